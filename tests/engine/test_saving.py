"""Saved games. The files in saved/ were written by version 1 and must open for ever."""

import json
import os
import stat
from contextlib import suppress
from functools import reduce
from operator import getitem
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import boardkit as bk
from boardkit.engine.replaying import loads
from boardkit.games.registry import GAMES

SAVED = Path(__file__).parent / "saved"
WAHOO = (SAVED / "wahoo-1.json").read_text(encoding="utf-8")
FORWARD_ADVANCE = (SAVED / "forward-advance-1.json").read_text(encoding="utf-8")


def opened(data):
    return loads(data.encode() if isinstance(data, str) else data, GAMES, "game.json")


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.json"


def test_a_version_1_game_of_wahoo_opens():
    game = bk.load(SAVED / "wahoo-1.json")
    assert game.rules == bk.Wahoo(players=2, marbles=2, center=True, die=bk.Die([1] * 5 + [2]))
    assert (game.seed, game.bots) == (7, {"red": "random", "yellow": "greedy"})
    assert (len(game.history), game.state.winner) == (92, "yellow")
    assert game.state.pieces == {"red": (9, 55), "yellow": (56, 58)}


def test_a_version_1_game_of_forward_advance_opens():
    game = bk.load(SAVED / "forward-advance-1.json")
    assert game.rules == bk.ForwardAdvance(scoring="once", size=(8, 6))
    assert game.history[0].before.pieces["red"]["a1"] == 6
    assert (len(game.history), game.history[-1].text) == (56, "Red resigned. Green wins.")
    assert game.state.scored == {"red": (6,), "green": (2, 6)}


def test_functions_and_undone_steps_are_not_saved(path):
    game = bk.Game(bk.Wahoo(players=2), bots={"red": lambda *_: "pass", "yellow": "greedy"})
    game.roll()
    game.undo()
    game.save(path)
    loaded = bk.load(str(path))
    assert (loaded.bots, loaded.history, loaded.undone) == ({"yellow": "greedy"}, (), ())


def test_a_draw_is_saved(path):
    game = bk.Game(bk.ForwardAdvance())
    game.agree_draw()
    game.save(path)
    assert bk.load(path).history == game.history


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16-le", "utf-16-be", "cp1252"])
def test_a_file_saved_again_by_notepad_opens(path, encoding):
    mark = "\ufeff" if "16" in encoding else ""
    path.write_text(mark + WAHOO, encoding=encoding, newline="\r\n")
    assert bk.load(path).history == opened(WAHOO).history


def test_a_file_laid_out_again_opens():
    text = json.dumps(json.loads(FORWARD_ADVANCE), indent="\t", sort_keys=True)
    assert opened(text).history == opened(FORWARD_ADVANCE).history


def test_a_file_cut_short_anywhere_says_where():
    for length in range(WAHOO.index('"version"'), len(WAHOO.rstrip())):
        with pytest.raises(bk.BoardkitError, match=r"cut short.*line \d+, column \d+"):
            opened(WAHOO[:length])


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ('"version": 1', '"version": 2', "version 2, from a newer boardkit.*upgrade"),
        ('"Wahoo"', '"Chess"', "'Wahoo' or 'ForwardAdvance', not 'Chess'"),
        ('"players": 2', '"players": 9', 'In "game" and "rules": players must be'),
        ('"players"', '"cls"', "no house rule 'cls'"),
        ('"seed": 7', '"seed": 8', r"At step \d+: The file has the roll"),
        ('"seed": 7', '"seed": 8, "seed": 7', "gives 'seed' twice"),
        ('"seed": 7,', "", 'Its "seed" is missing'),
        ('"greedy"', '"os.system"', "has no bot 'os.system'"),
        ('"red": []', '"red": [99]', 'In "start".*not 99'),
        ('"typed": [6]', '"typed": [2]', "At step 2: 'enter' is not legal"),
        ('"typed": [6]', '"jump": [6]', "At step 1: .* is not a step"),
        ('"winner": "yellow"', '"winner": "red"', "winner as 'red'.*lead to 'yellow'"),
        ("{", "// mine\n{", "line 1, column 1, where it has '// mine'"),
    ],
)
def test_an_edited_file_says_where_it_goes_wrong(old, new, reason):
    with pytest.raises(bk.BoardkitError, match=f"^Cannot open game.json.*{reason}"):
        opened(WAHOO.replace(old, new, 1))


def test_a_file_without_its_last_step_is_refused():
    record = json.loads(WAHOO)
    record["steps"].pop()
    with pytest.raises(bk.BoardkitError, match="steps as 92, but its steps lead to 91"):
        opened(json.dumps(record))


FOREIGN = {
    "It is empty": b" \n",
    'lacks "format"': b'{"cells": [], "nbformat": 4}',
    "not a saved game: the JSON breaks": b"name,score\n",
    "byte 0 is not text": b"\x89PNG\r\n\x1a\n",
    "nested too deeply": b"[" * 200_000,
    "an enormous number": b"9" * 5_000,
    "over 2 MB": WAHOO.encode() + b" " * 2_000_000,
}


@pytest.mark.parametrize("reason", FOREIGN)
def test_a_foreign_or_oversized_file_is_refused(path, reason):
    path.write_bytes(FOREIGN[reason])
    with pytest.raises(bk.BoardkitError, match=reason):
        bk.load(path)


def places(value, path=()):
    """The path to every value in some JSON, taking only the ends of long lists."""
    keys = (
        value if isinstance(value, dict) else (0, -1) if isinstance(value, list) and value else ()
    )
    for key in keys:
        yield (*path, key)
        yield from places(value[key], (*path, key))


WORDS = st.sampled_from(["red", "c", "d4", "move", "roll", "typed", "dice", "self", "\ud800"])
ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text("a1-@", max_size=5) | WORDS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner, max_size=2),
    max_leaves=4,
)


@pytest.mark.parametrize("text", [WAHOO, FORWARD_ADVANCE], ids=["wahoo", "forward-advance"])
@settings(max_examples=150)
@given(data=st.data())
def test_any_value_anywhere_opens_or_gives_a_boardkit_error(text, data):
    record = json.loads(text)
    *parents, key = data.draw(st.sampled_from(list(places(record))))
    reduce(getitem, parents, record)[key] = data.draw(ANY_JSON)
    with suppress(bk.BoardkitError):
        assert len(opened(json.dumps(record)).history) == len(record["steps"])


def test_a_failed_save_leaves_the_old_file_and_no_litter(path, monkeypatch):
    def full_disk(descriptor):
        raise OSError(28, "No space left on device")

    path.write_text("older")
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(bk.BoardkitError, match="No space left"):
        opened(WAHOO).save(path)
    assert (path.read_text(), list(path.parent.iterdir())) == ("older", [path])


def test_a_game_too_long_to_open_is_not_saved(path, monkeypatch):
    game = opened(WAHOO)
    monkeypatch.setattr("boardkit.engine.saving.MAX_BYTES", len(WAHOO))
    with pytest.raises(bk.BoardkitError, match="92 steps is too long to save"):
        game.save(path)
    assert not path.exists()


def test_a_read_only_file_is_not_replaced(path):
    path.write_text("older")
    path.chmod(stat.S_IREAD)
    with pytest.raises(bk.BoardkitError, match="read-only"):
        opened(WAHOO).save(path)
    assert path.read_text() == "older"


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such modes, and restricts links")
def test_saving_again_keeps_a_files_mode_and_a_link_to_it(path):
    path.touch(0o600)
    link = path.with_name("browser.json")
    link.symlink_to(path)
    opened(WAHOO).save(link)
    assert link.is_symlink()
    assert (stat.S_IMODE(path.stat().st_mode), bk.load(path).seed) == (0o600, 7)


@pytest.mark.parametrize("name", [None, 3, "", "a\0b", "folder", "missing/game.json"])
def test_a_bad_path_is_explained(tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "folder").mkdir()
    for act in (opened(WAHOO).save, bk.load):
        with pytest.raises(bk.BoardkitError, match=r"name of a file|Cannot (save|open)"):
            act(name)
