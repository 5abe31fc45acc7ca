"""What a classroom's kernel loads, and what it keeps from one page to the next."""

import sys

import pytest

from tests import launch
from tests.protocol import NEWCOMER, Visitor

CENSUS = """
import comm, gc, sys, ipywidgets
from boardkit.session.session import Session

def alive(kind):
    return sum(issubclass(type(it), kind) for it in gc.get_objects())

strays = [it for it in comm.get_comm_manager().comms.values() if it.target_name != "jupyter.widget"]
sys.pages_served = getattr(sys, "pages_served", 0) + 1
debugger = [name for name, module in sys.modules.items() if module and "pydevd" in name]
ipywidgets.HTML(
    f"page {sys.pages_served}: {alive(Session)} sessions, {alive(bk.Game)} games, "
    f"{len(strays)} stray comms, {len(In)} cells, {len(debugger)} of the debugger"
)
"""
SERVE = (
    "import pathlib, sys; from boardkit.server.classroom.serving import serve_classroom; "
    "serve_classroom(pathlib.Path(sys.argv[1]), data=pathlib.Path(sys.argv[2]), "
    "host='127.0.0.1', port=0, pupils=1, open_browser=False)"
)


@pytest.fixture(scope="module")
def censuses(tmp_path_factory):
    """What a kernel holds on its first page, and on its third."""
    folder, data = tmp_path_factory.mktemp("notebooks"), tmp_path_factory.mktemp("data")
    board = "import boardkit as bk\nboard = bk.Board(bk.Game(bk.Wahoo(), seed=1))\nboard"
    launch.write_notebook(folder / "app.ipynb", [board, CENSUS])
    pupil, found = Visitor(), {}

    def has_reached_a_third_page():
        page, census = pupil.open(server.origin).reads(r"page (\d+): (.*debugger)").groups()
        found[int(page)] = census
        pupil.press("Roll")
        pupil.reads("rolled")
        pupil.close()
        return 3 in found

    with launch.serve([sys.executable, "-c", SERVE, str(folder), str(data)]) as server:
        pupil.tap(pupil.get(server.url), NEWCOMER)
        launch.wait_until(has_reached_a_third_page, "a kernel to be used again", seconds=120)
        assert "Traceback" not in server.output()
    return found[1], found[3]


def test_old_pages_are_collected(censuses):
    first, third = censuses
    assert first.startswith("1 sessions, 1 games")
    assert third == first


def test_pillow_loads_only_when_it_is_used():
    cell = """
import ipywidgets, sys
before = "PIL._imaging" in sys.modules
from PIL import Image
ipywidgets.HTML(f"loaded: {before}, size: {Image.new('RGB', (2, 3)).size}")
"""
    with launch.serve_cells(["import boardkit as bk\nbk.App()", cell]) as server:
        pupil = Visitor().open(server.url)
        assert "loaded: False, size: (2, 3)" in pupil.words()
        pupil.close()


def test_the_debugger_is_not_loaded(censuses):
    assert censuses[0].endswith(" 0 of the debugger")
