"""The league table, and bots that fail."""

import os
import sys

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
        (RULES, [first, "clever"], "no bot 'clever'"),
        (bk.Wahoo(players=1), [first, "greedy"], "two or more players"),
    ],
)
def test_mistakes_are_named(rules, bots, cause):
    with pytest.raises(bk.BoardkitError, match=cause):
        bk.tournament(rules, bots)
