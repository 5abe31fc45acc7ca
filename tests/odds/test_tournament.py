"""The league table, and bots that fail."""

import os
import random
import re
import sys
from itertools import permutations

import pytest

import boardkit as bk
from boardkit.sampling import tournament

RULES = bk.Wahoo(players=2, marbles=2)


def first(state, rng):
    return state.moves()[0]


def test_a_clear_lead_is_called_and_twins_are_not():
    league = bk.tournament(bk.Wahoo(players=2), ["greedy", first, first], games=40, seed=1)
    assert next(iter(league.win_rates)) == "greedy"
    assert {rate.trials for rate in league.win_rates.values()} == {80}
    assert [set(pair) for pair in league.too_close] == [{"first", "first (2)"}]
    assert "Too close to call: first" in str(league)
    assert league.head_to_head("greedy", "first").low > 0.5


@pytest.mark.parametrize("players", [2, 3, 4])
def test_seats_are_shared_equally(players):
    seats = {"a": [], "b": []}

    def spy(name):
        def bot(state, rng):
            seats[name].append(state.turn)
            return state.moves()[0]

        return bot

    rules = bk.Wahoo(players=players, marbles=1, again_on=[])
    league = bk.tournament(rules, {name: spy(name) for name in seats}, games=4, max_turns=players)
    assert sorted(seats["a"]) == sorted(seats["b"]) == sorted(rules.seats * 2)
    assert league.undecided == 4


def test_the_seed_decides_everything():
    one, two = (bk.tournament(RULES, ["random", first], games=10, seed=5) for _ in range(2))
    assert one.win_rates == two.win_rates


def test_a_failing_bot_loses_with_its_reason_and_the_rest_play_on():
    bots = {
        "<b>divides</b>": lambda state, rng: 1 / 0,
        "forgets": lambda state, rng: None,
        "quits": lambda state, rng: sys.exit("bye"),
        "fine": first,
    }
    league = bk.tournament(RULES, bots, games=4, seed=1)
    assert league.win_rates["fine"].successes == 12
    for reason in ("raised ZeroDivisionError", "returned None, which is not a legal", "SystemExit"):
        assert reason in str(league)
    assert league.forfeits[0].state.moves()
    assert "<b>" not in league._repr_html_()


@pytest.mark.parametrize("rules", [RULES, bk.Wahoo(partners=True), bk.ForwardAdvance()], ids=repr)
def test_a_bot_that_never_moves_wins_nothing(rules):
    bots = {"divides": lambda state, rng: 1 / 0, "forgets": lambda state, rng: None, "fine": first}
    league = bk.tournament(rules, bots, games=6, seed=1)
    wins = {name: rate.successes for name, rate in league.win_rates.items()}
    assert wins == {"fine": 12, "divides": 0, "forgets": 0}
    assert league.undecided == 6
    assert all(f"{name} lost 12 games because" in str(league) for name in ("divides", "forgets"))


@pytest.mark.skipif(os.name == "nt", reason="needs POSIX signals")
def test_an_endless_loop_is_stopped(monkeypatch):
    def endless(state, rng):
        while True:
            pass

    monkeypatch.setattr(sys.modules[tournament.__name__], "SECONDS_FOR_A_MOVE", 0.5)
    league = bk.tournament(RULES, [endless, first], games=20, seed=1)
    assert league.win_rates["first"].successes == 20
    assert "endless lost 3 games because it took too long" in str(league)


@pytest.mark.parametrize(
    ("rules", "bots", "cause"),
    [
        (RULES, [first], "number of bots"),
        (RULES, "no-such-folder", "no folder"),
        (RULES, [first, "clever"], "no bot 'clever'"),
        (bk.Wahoo(players=1), [first, "greedy"], "two or more players"),
    ],
)
def test_mistakes_are_named(rules, bots, cause):
    with pytest.raises(bk.BoardkitError, match=cause):
        bk.tournament(rules, bots)


BOT = "# Zoë\ndef bot(state, rng):\n    return state.moves()[0]\n"
GOOD = {
    "bom.py": BOT.replace("\n", "\r\n").encode("utf-8-sig"),
    "Zoë's bot (1).PY": BOT.encode("cp1252"),
    "notepad.py.txt": BOT.encode("utf-16"),
    "random.py": f"import random\nprint(random.random())\n{BOT}".encode(),
    "Group 2/bot.py": f"def pick(a, b): ...\n{BOT}".replace("bot", "mine").encode(),
    "data.py": b"from __future__ import annotations\nfrom dataclasses import dataclass\n"
    + f"@dataclass\nclass Plan:\n    depth: int\n{BOT}".encode(),
    "crashes.py": b"def bot(state, rng): 1 / 0",
}
BAD = {
    "typo.py": ("def bot(state, rng)\n", "SyntaxError.*line 1"),
    "needs.py": ("import not_installed", "not_installed"),
    "quits.py": ("raise SystemExit", "SystemExit"),
    "asks.py": ("input()", "input"),
    "empty.py": ("", "no function bot"),
    "two.py": ("def a(state, rng): ...\ndef b(state, rng): ...", "has a and b"),
    "work.ipynb": ("{}", "notebook"),
}


def test_a_folder_plays_what_it_can_and_names_the_rest(tmp_path, capsys):
    (tmp_path / "Group 2").mkdir()
    bad = {name: text.encode() for name, (text, _) in BAD.items()}
    for name, data in (GOOD | bad | {"._bom.py": b"\0", "notes.txt": b"Hello"}).items():
        (tmp_path / name).write_bytes(data)
    league = bk.tournament(RULES, tmp_path, games=1, seed=1)
    names = {"bom", "Zoë's bot (1)", "notepad", "random", "Group 2/bot", "data", "crashes"}
    assert set(league.win_rates) == names
    assert {it.bot for it in league.forfeits} == {"crashes"}
    assert len(league.left_out) == len(BAD)
    for name, (_, why) in BAD.items():
        assert re.search(f"{name.removesuffix('.py')} did not play .*{why}", str(league))
    assert capsys.readouterr().out == ""


def test_each_student_imports_their_own_helper(tmp_path):
    for name, end in {"Eve": 0, "Sam": -1}.items():
        (folder := tmp_path / name).mkdir()
        (folder / "helper.py").write_text(f"def pick(moves, rng): return moves[{end}]")
        (folder / "main.py").write_text(
            "from helper import pick\ndef bot(state, rng): return pick(state.moves(), rng)"
        )
    (tmp_path / "quits.py").write_text("import sys\nsys.exit()")
    league = bk.tournament(RULES, tmp_path, games=2, seed=1)
    assert league.left_out == {"quits": "called exit(), which raises SystemExit, as it loaded"}
    bots = {"Eve/main": first, "Sam/main": lambda state, rng: state.moves()[-1]}
    alike = bk.tournament(RULES, bots, games=2, seed=1)
    assert set(league.win_rates) == set(bots)
    assert league.replay(0).history == alike.replay(0).history


@pytest.mark.skipif(os.name == "nt", reason="needs POSIX signals")
def test_a_folder_with_too_few_bots_says_why(tmp_path, monkeypatch):
    monkeypatch.setattr("boardkit.sampling.bot_files.SECONDS_TO_LOAD", 0.5)
    (tmp_path / "fine.py").write_text(BOT, encoding="utf-8")
    (tmp_path / "loops.py").write_text("while True: pass")
    with pytest.raises(bk.BoardkitError, match="loops took over"):
        bk.tournament(RULES, str(tmp_path))


def test_the_tables_and_the_replays_agree():
    bots = {
        "first": first,
        "unseeded": lambda state, rng: random.choice(state.moves()),
        "late": lambda state, rng: state.moves()[bool(state.pieces[state.turn]) * 9],
    }
    league = bk.tournament(RULES, bots, games=6, seed=1)
    table, grid, games = league.to_pandas(), league.grid(), league.games()
    assert table.wins.to_dict() == {it: list(games.winner).count(it) for it in bots}
    assert table.forfeits["late"] == games.forfeit.sum() == 12
    for a, b in permutations(bots, 2):
        assert grid.loc[a, b] == league.head_to_head(a, b).value
    for number, winner in games[~games.forfeit].winner.items():
        game = league.replay(number)
        assert game.names[game.state.winner] == winner
    failed = [league.replay(number).state for number in games[games.forfeit].index]
    assert failed == [it.state for it in league.forfeits]
