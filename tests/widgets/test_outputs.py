"""What a widget leaves in a notebook, and when it is let go, in a real kernel."""

import pytest
from jupyter_client.manager import start_new_kernel

import boardkit as bk

WIDGET = "application/vnd.jupyter.widget-view+json"
START = """
import boardkit as bk, ipywidgets
from ipywidgets.widgets.widget import _instances
from tests.widgets.looking import control, press, words
game = bk.Game(bk.Wahoo(players=2))
"""


@pytest.fixture(scope="module")
def kernel(request):
    manager, client = start_new_kernel(cwd=request.config.rootpath)
    yield client
    client.stop_channels()
    manager.shutdown_kernel(now=True)


@pytest.fixture
def run(kernel, request):
    """Run code as Lab runs a cell, and give each thing that it displayed or updated."""

    def run(code, cell="another"):
        request_ = kernel.session.msg("execute_request", {"code": code, "silent": False})
        request_["metadata"] = {"cellId": request.node.name + cell}
        kernel.shell_channel.send(request_)
        shown = []
        while True:
            message = kernel.get_iopub_msg(timeout=120)
            content = message["content"]
            assert message["msg_type"] != "error", content["evalue"]
            if message["msg_type"].endswith(("display_data", "execute_result")):
                shown.append(content["data"])
            is_ours = message["parent_header"].get("msg_id") == request_["msg_id"]
            if is_ours and content.get("execution_state") == "idle":
                return shown

    run(START)
    return run


def pictures(shown):
    return [it["image/png"] for it in shown if "image/png" in it]


def test_the_picture_follows_the_game(run):
    assert WIDGET in run("bk.Board(game)", "board")[0]
    twin = bk.Game(bk.Wahoo(players=2))
    twin.roll(6)
    twin.play("enter")
    latest = pictures(run("game.roll(6); game.play('enter');"))[-1]
    assert latest == bk.Board(twin)._repr_mimebundle_()["image/png"]


def test_an_experiments_picture_is_its_chart_and_keeps_a_mystery(run):
    make = (
        "future = bk.Future(bk.Draws(bk.Die(weights={}, mystery=True)).start(), rolls=1)\n"
        "(it := bk.Experiment(future, lambda state: state.results[0], seed=1))"
    )
    # These two dice are so alike that the same trials fall the same way.
    charts = []
    for weights in [10**6] * 6, [10**6] * 5 + [10**6 - 1]:
        before = pictures(run(make.format(weights), "experiment"))[-1]
        charts += pictures(run("for _ in range(20): it._record_next()"))[-1:]
        assert charts[-1] != before
    assert charts[0] == charts[1]
    assert pictures(run("press(it, 'Reveal the die')"))[-1] != charts[1]


@pytest.mark.parametrize("code", ["bk.Board(game)", "board = bk.Board(game)\nboard"])
def test_running_a_cell_again_frees_its_board(run, code):
    run(code, "board")
    run("count = len(_instances)")
    for _ in range(3):
        run(code, "board")
    run("assert len(_instances) == count")


@pytest.mark.parametrize(
    "use", ["kept = board", "kept = {'a': [board]}", "board", "ipywidgets.HBox([board])"]
)
def test_a_board_that_is_still_used_stays_open(run, use):
    run("board = bk.Board(game)\nboard", "board")
    run(f"first = board.model_id\n{use}", "use")
    run("board = bk.Board(game)\nboard", "board")
    run("assert first in _instances")


def test_the_board_and_the_next_cell_give_a_hole_the_same_number(run):
    run("""
import re
from tests.widgets.test_places import markup
state = game.rules.position({"red": [5], "yellow": [35, 50]}, turn="yellow", dice=[5])
board = bk.Board(bk.Game(state.rules, start=state))
press(board, "Options")
control(board, "Number the holes").value = True
assert sorted(map(int, re.findall(r"(\\d+)</text>", markup(board)))) == [5, 35, 50]
assert "Yellow: 35 and 50." in markup(board)
press(board, "Pick hole 35", "Move to hole 40")
board._settle()
assert board.game.history[-1].text in words(board)
""")
