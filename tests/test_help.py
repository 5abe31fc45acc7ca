"""What a student meets in a notebook: help(), completion and types."""

import doctest
import pydoc
import re
from importlib import import_module
from pathlib import Path

import jedi
import pytest

import boardkit as bk
from boardkit import lessons
from tests.test_released_interface import results

ROOT = Path(__file__).parents[1]
WITH_EXAMPLES = [
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
    for path in sorted(ROOT.glob("boardkit/**/*.py"))
    if ">>> " in path.read_text(encoding="utf-8")
]


@pytest.mark.parametrize("module", WITH_EXAMPLES)
def test_the_examples_print_what_they_say(module, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    tried = doctest.testmod(import_module(module), extraglobs={"bk": bk}, optionflags=flags)
    assert not tried.failed


@pytest.mark.filterwarnings("ignore:Widget.* is deprecated")  # help() reads every attribute
def test_all_that_is_public_has_an_example_and_names_no_missing_file():
    names = [getattr(module, name) for module in (bk, lessons) for name in module.__all__]
    things = [*names, *map(type, [*results().values(), bk.ForwardAdvance().start()])]
    assert [it for it in things if ">>> " not in (it.__doc__ or "")] == []
    pages = {it: pydoc.render_doc(it) for it in (bk, lessons, *things)}
    assert [it for it, page in pages.items() if re.search(r"\bdocs/|\w\.md\b", page)] == []


def completions(text, **names):
    return {it.name for it in jedi.Interpreter(text, [{"bk": bk, **names}]).complete()}


@pytest.mark.parametrize("rules", [bk.Wahoo(), bk.ForwardAdvance()], ids=repr)
def test_a_games_own_names_complete_and_our_workings_do_not(rules):
    game = bk.Game(rules)
    board = bk.Board(game)
    assert "pieces" in completions("game.state.", game=game)
    assert "pieces" in completions("board.game.state.", board=board)
    assert "position" in completions("game.rules.", game=game)
    assert "pieces" in completions(f"import boardkit\nboardkit.Game(boardkit.{rules!r}).state.")
    workings = {"engine", "activities", "watch", "_steps", "lane_of", "simulator", "send_state"}
    for thing in (bk, lessons, game, game.state, rules, board):
        assert not workings & completions("thing.", thing=thing)
    board.close()


def test_questions_complete_before_anything_has_run():
    assert "total" in completions("bk.Die().times(2).")
    assert "sd" in completions("bk.Die().times(2).total().")


def test_mypy_knows_a_games_own_state(tmp_path, monkeypatch):
    api = pytest.importorskip("mypy.api")
    monkeypatch.chdir(ROOT)
    program = (
        "from boardkit.engine.game import Game\n"
        "from boardkit.games.wahoo.rules import Wahoo\n"
        "from boardkit.games.forward_advance.rules import ForwardAdvance\n"
        "Game(Wahoo()).state.pieces['red'][0]\n"
        "Game(ForwardAdvance()).state.pieces['red']['a1']\n"
        "Game(Wahoo()).state.captured\n"
    )
    (tmp_path / "mypy.ini").write_text(
        "[mypy]\nfollow_imports = skip\n"
        "[mypy-boardkit.engine.*,boardkit.games.*.rules,boardkit.games.*.state]\n"
        "follow_imports = silent\n"
    )
    options = ["--config-file", tmp_path / "mypy.ini", "--cache-dir", tmp_path, "-c", program]
    errors = [it for it in api.run([*map(str, options)])[0].splitlines() if ": error:" in it]
    assert [it.split(":")[1] for it in errors] == ["6"]
