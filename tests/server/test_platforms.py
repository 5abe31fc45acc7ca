"""What macOS and Windows do differently, set up here on purpose."""

import html
import os
import shutil
import socket
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import ExitStack, closing
from pathlib import Path

import psutil
import pytest

import boardkit as bk
from boardkit.book import file
from boardkit.server import open_files, scratch
from boardkit.server.pages import Limits
from tests import launch
from tests.protocol import NEWCOMER, Visitor
from tests.server.test_commands import fetch, start_lab_kernel

ROOT = Path(__file__).parents[2]
CLASSROOM = ["classroom", "--host=127.0.0.1", "--pupils=1"]

posix_only = pytest.mark.skipif(os.name == "nt", reason="needs POSIX limits or links")


def serve_after(prelude, *arguments, **options):
    """A real command, in a Python that `prelude` has made into another system's."""
    script = f"{prelude}\nfrom boardkit.cli import main\nmain()"
    return launch.serve([sys.executable, "-c", script, *arguments, *launch.ANY_PORT], **options)


# Open files


def limit_files(soft, hard):
    return f"import resource; resource.setrlimit(resource.RLIMIT_NOFILE, ({soft}, {hard}))"


@posix_only
@pytest.mark.parametrize("command", [["app"], CLASSROOM], ids=["app", "classroom"])
def test_a_low_limit_on_open_files_is_raised(command):
    with serve_after(limit_files(40, 4096), *command) as server:
        visitors = [Visitor().arrive(server.url) for _ in range(3)]
        assert [visitor.ending() for visitor in visitors] == [None] * 3
        assert "Warning" not in server.output()


@posix_only
def test_a_limit_that_will_not_rise_makes_the_class_smaller():
    with serve_after(limit_files(256, 256), *CLASSROOM) as server:
        assert "only 256 files, so it takes 3 devices" in server.output()
        visitors = [Visitor().arrive(server.url)]
        before = psutil.Process(server.process.pid).num_fds()
        visitors += [Visitor().arrive(server.url) for _ in range(2)]
        each = (psutil.Process(server.process.pid).num_fds() - before) / 2
        (late := Visitor()).tap(late.get(server.url), NEWCOMER)
        assert "The class is full: it takes 3 devices" in late.get(server.origin).text
        assert [visitor.ending() for visitor in visitors] == [None] * 3
    assert each + 5 <= open_files.FOR_A_PAGE  # A browser opens five more connections than these.


@posix_only
def test_an_infinite_hard_limit_is_not_believed(monkeypatch):
    import resource

    granted = []

    def setrlimit(_, limits):
        if not 0 < limits[0] <= 3000:
            raise ValueError("current limit exceeds maximum limit")
        granted.append(limits)

    monkeypatch.setattr(resource, "getrlimit", lambda _: (256, resource.RLIM_INFINITY))
    monkeypatch.setattr(resource, "setrlimit", setrlimit)
    assert open_files.within_open_files(Limits()) == Limits()
    assert granted == [(3000, resource.RLIM_INFINITY)]


# Windows' select()

ONLY_SELECT = """
import select, selectors
def windows_select(readers, writers, failed, timeout=None, real=select.select):
    if max(len(readers), len(writers)) > 512:
        raise ValueError("too many file descriptors in select()")
    return real(readers, writers, failed, timeout)
select.select = windows_select
selectors.DefaultSelector = selectors.SelectSelector
if hasattr(select, "poll"):  # Elsewhere, the selector has kept the real one.
    selectors.SelectSelector._select = staticmethod(windows_select)
"""


@pytest.mark.parametrize("command", [["app"], CLASSROOM], ids=["app", "classroom"])
def test_more_sockets_than_select_takes(command):
    open_files.within_open_files(Limits())  # for this end of them
    with serve_after(ONLY_SELECT, *command) as server, ExitStack() as stack:
        early = Visitor().arrive(server.url)
        for _ in range(64 * 12):  # Each pupil has six connections, and a kernel as many again.
            stack.enter_context(socket.create_connection(("127.0.0.1", server.port)))
        late = Visitor().arrive(server.url)
        for visitor in (early, late):
            visitor.press("How to play")
            visitor.reads("Move exactly what you roll")


# Windows' registry

TYPES = {
    ".js": "javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
    ".woff2": "font/woff2",
    ".wasm": "application/wasm",
}
BAD_REGISTRY = f"""
import mimetypes
def read_windows_registry(self, strict=True):
    for extension in {list(TYPES)}:
        self.add_type("text/plain", extension)
mimetypes.MimeTypes.read_windows_registry = read_windows_registry
mimetypes.knownfiles.clear()
mimetypes.init()
"""


@pytest.mark.parametrize(
    ("command", "route"), [("app", "/voila/labextensions"), ("lab", "/lab/extensions")]
)
def test_files_get_their_types_whatever_the_registry_says(command, route, tmp_path):
    (folder := tmp_path / "labextensions" / "sample").mkdir(parents=True)
    for extension in TYPES:
        (folder / f"file{extension}").touch()
    with serve_after(BAD_REGISTRY, command, env={"JUPYTER_PATH": str(tmp_path)}) as server:
        (visitor := Visitor()).get(f"{server.origin}/app.ipynb")
        for extension, expected in TYPES.items():
            reply = visitor.get(f"{server.origin}{route}/sample/file{extension}")
            assert expected in reply.headers["Content-Type"]


# Kernels find the server's boardkit

WHERE = """
import boardkit, loky
def where():
    import boardkit
    return boardkit.__file__
print("kernel", where(), "worker", loky.get_reusable_executor(1).submit(where).result())
"""


@pytest.fixture
def checkout(tmp_path):
    """A copy to which no .pth file leads."""
    folder = tmp_path.resolve() / "Zoë's $HOME"
    for name in ("boardkit", "notebooks"):
        shutil.copytree(ROOT / name, folder / name)
    return folder


def test_kernels_and_their_workers_use_the_servers_boardkit(checkout):
    with launch.serve_cells([WHERE], cwd=checkout) as server:
        page = html.unescape(fetch(server, "/app.ipynb")[1])
    package = checkout / "boardkit" / "__init__.py"
    assert f"kernel {package} worker {package}" in page


def test_labs_kernels_use_the_servers_boardkit(checkout, tmp_path):
    with launch.serve_lab(tmp_path / "mine", cwd=checkout) as lab:
        start_lab_kernel(lab)
        environment = launch.wait_until(lab.kernels, "a kernel")[0].environ()
    ask = [sys.executable, "-Xutf8", "-c", "import boardkit; print(boardkit.__path__[0])"]
    found = subprocess.check_output(ask, env=environment, cwd=tmp_path, encoding="utf-8")
    assert Path(found.strip()) == checkout / "boardkit"


# A kernel that cannot start

# Every kernel runs this first. It counts the start, and goes wrong until it is mended.
SITECUSTOMIZE = """
import os, pathlib, sys
here = pathlib.Path(__file__).parent
if "ipykernel_launcher" in sys.orig_argv and not (here / "mended").exists():
    (here / f"start-{{os.getpid()}}").touch()
    {fault}
"""


@pytest.mark.parametrize(
    ("fault", "why"),
    [
        ("sys.modules['boardkit'] = None", "LeanKernel' could not be imported"),
        ("sys.modules['ipykernel'] = None", "import of ipykernel halted"),
        ("os._exit(9)", "it ended without a word"),
    ],
    ids=["no boardkit", "no ipykernel", "killed"],
)
def test_a_kernel_that_cannot_start_says_why_and_is_not_tried_unasked(fault, why, tmp_path):
    (tmp_path / "sitecustomize.py").write_text(SITECUSTOMIZE.format(fault=fault))
    path = os.pathsep.join([str(tmp_path), str(ROOT)])
    with launch.serve_cells(["print(6 * 7, 'works')"], env={"PYTHONPATH": path}) as server:
        launch.wait_until(lambda: "could not start a kernel" in server.output(), "the reason")
        assert why in server.output().splitlines()[-1]
        assert len(list(tmp_path.glob("start-*"))) == 1
        status, page = fetch(server, "/app.ipynb")
        assert (status, server.kernels()) == (500, [])
        assert why in html.unescape(page)
        assert 'http-equiv="refresh"' not in page
        (tmp_path / "mended").touch()
        assert "42 works" in fetch(server, "/app.ipynb")[1]


def test_a_python_that_has_gone_is_named():
    with serve_after("import sys; sys.executable += '-gone'", "app") as server:
        status, page = fetch(server, "/app.ipynb")
        assert "could not start a kernel" in server.output()
    assert status == 500
    assert "FileNotFoundError" in page


# The data folder


async def saved_and_read(path):
    first = file.BookFile(path)
    for owner in ("made whole", "added to"):
        first.write("INSERT INTO work (owner, notebook, record) VALUES (?, '', '{}')", owner)
        await first.save()
        assert first.trouble == ""
    return len(file.BookFile(path).read("SELECT * FROM work"))


@pytest.mark.anyio
@pytest.mark.parametrize("name", ["100%41 #1", pytest.param("why?mode=ro", marks=posix_only)])
async def test_data_on_a_windows_share_with_an_odd_name(name, tmp_path, monkeypatch):
    uri = Path.as_uri
    monkeypatch.setattr(Path, "as_uri", lambda path: uri(path).replace("///", "//server/"))
    assert await saved_and_read(tmp_path / name / "app.sqlite3") == 2


@pytest.mark.anyio
async def test_a_file_that_cannot_be_opened_is_not_called_damaged(tmp_path, monkeypatch):
    await saved_and_read(path := tmp_path / "app.sqlite3")
    monkeypatch.setattr(file, "SECONDS_FOR_A_LOCK", 0)
    with closing(sqlite3.connect(path)) as other_program:
        other_program.execute("BEGIN EXCLUSIVE")
        with pytest.raises(bk.BoardkitError, match=r"Cannot open .*: database is locked"):
            file.BookFile(path)


# Temporary folders


@pytest.mark.parametrize("command", ["app", "lab"])
def test_a_killed_servers_folder_goes_at_the_next_start_and_a_running_ones_stays(command, tmp_path):
    def folders():
        return set(tmp_path.glob("boardkit-*"))

    env = {"TMPDIR": str(tmp_path)}
    with launch.serve_app(env=env) as running:
        [kept] = folders()
        with launch.serve_app(env=env) as killed:
            [left] = folders() - {kept}
            parent = psutil.Process(killed.process.pid)
            for process in (family := [parent, *parent.children(recursive=True)]):
                process.kill()
            launch.wait_until(lambda: not any(map(launch.is_alive, family)), "them to end")
        assert left.exists()
        with serve_after("", command, env=env):
            assert not left.exists()
        assert fetch(running, "/")[0] == 200
        assert (kept / "notebooks" / "app.ipynb").exists()


@posix_only
def test_a_folder_that_only_looks_like_ours_is_left_alone(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    with scratch.scratch_folder() as folder:
        (folder / "notebooks").mkdir()
        shutil.copytree(folder, tmp_path / "boardkit-copy")
        shutil.copytree(folder, elsewhere := tmp_path / "kept" / folder.name)
    folder.symlink_to(elsewhere)  # which fails unless the folder went with its server
    (tmp_path / "boardkit-notebooks").mkdir()
    (tmp_path / "boardkit-0.1.tar.gz").touch()
    before = set(tmp_path.rglob("*"))
    scratch.remove_abandoned_folders()
    assert set(tmp_path.rglob("*")) == before
