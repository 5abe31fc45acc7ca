"""`simulate` and its results. Seeded figures must lie within four standard errors."""

import csv
import io
import json
import sys
from dataclasses import dataclass, replace

import numpy as np
import pytest
from matplotlib.figure import Figure

import boardkit as bk
from boardkit.engine.streams import game_seed
from boardkit.sampling import simulation
from boardkit.sampling.results import as_json
from tests.games.tiny import Pig, PigState, SnakesAndLadders

SHORT = bk.Wahoo(players=2, marbles=1)


def last_move(state, rng):
    return state.moves()[-1]


def rows(results):
    return list(csv.DictReader(io.StringIO(results.to_csv())))


@pytest.mark.parametrize(
    ("rules", "bots"),
    [
        (bk.Wahoo(players=3, marbles=2), "random"),
        (SHORT, {"red": last_move, "yellow": "random"}),
        (bk.ForwardAdvance(size=(6, 6), scoring="once"), "greedy"),
        (Pig(goal=20), "random"),
        (SnakesAndLadders(), "random"),
    ],
)
def test_game_i_is_the_game_of_its_seed(rules, bots):
    results = bk.simulate(rules, bots=bots, games=4, seed=3, max_turns=70)
    for number, row in enumerate(rows(results)):
        game = bk.Game(rules, bots=bots, seed=game_seed(3, number))
        assert row["winner"] == (game.finish(max_turns=70).winner or "")
        steps = game.history
        assert results.replay(number).history == steps
        assert results.rolls[number] == sum(bool(step.dice) for step in steps)
        assert results.turns[number] == sum(step.ends_turn for step in steps)
        assert results.captures[number] == sum(step.move.captures for step in steps if step.move)


def test_an_endless_turn_stops_where_a_game_stops_it():
    rules = Pig(die=bk.Die(weights=[0, 1]))
    results = bk.simulate(rules, bots=lambda state, rng: "roll", games=1)
    assert results.unfinished == 1
    assert results.rolls[0] == sum(bool(step.dice) for step in results.replay(0).history)


def test_a_game_is_the_same_however_many_are_played():
    few, many = (bk.simulate(SHORT, games=games, seed=1) for games in (20, 20_000))
    assert many.to_csv().startswith(few.to_csv())


def test_a_run_without_a_seed_records_the_one_it_drew():
    first, second = (bk.simulate(SHORT, games=10) for _ in range(2))
    assert first.seed != second.seed
    assert rows(bk.simulate(SHORT, games=10, seed=first.seed)) == rows(first)


def test_four_random_players_match_a_separate_implementation():
    results = bk.simulate(bk.Wahoo(), bots="random", games=20_000, seed=1)
    assert results.mean_rolls.value == pytest.approx(478.8, abs=2.8)
    assert results.mean_turns.value == pytest.approx(321.3, abs=2)
    rates = [rate.value for rate in results.win_rates.values()]
    assert rates == pytest.approx([0.2541, 0.2510, 0.2494, 0.2455], abs=0.013)


@pytest.mark.parametrize(("players", "share"), [(2, 0.874), (4, 0.675)])
def test_greedy_beats_random_from_every_seat(players, share):
    rules = bk.Wahoo(players=players)
    bots = dict.fromkeys(rules.seats, "random") | {"red": "greedy"}
    results = bk.simulate(rules, bots=bots, games=10_000, seed=1, rotate=True)
    assert results.entrant_win_rates["greedy"].value == pytest.approx(share, abs=0.021)
    assert sum(results.entrant_wins.values()) == sum(results.wins.values()) == 10_000
    assert results.replay(1).bots[rules.seats[1]] == "greedy"


def test_a_loaded_die_from_a_position():
    rules = bk.Wahoo(players=1, marbles=1, again_on=(), die=bk.Die([1, 1, 1, 1, 1, 3]))
    start = rules.position({"red": [49]})  # only a 6 gets home at once
    results = bk.simulate(rules, start=start, games=4_000, seed=1, max_turns=1)
    assert results.win_rates["red"].value == pytest.approx(3 / 8, abs=0.031)
    assert results.unfinished == 4_000 - results.wins["red"]


def test_a_start_that_is_already_won():
    results = bk.simulate(SHORT, start=SHORT.position({"yellow": [55]}), games=3)
    assert (results.wins, results.turns.tolist()) == ({"red": 0, "yellow": 3}, [0, 0, 0])


def test_a_draw_is_not_an_unfinished_game():
    drawn = replace(Pig().start(), stopped=True)
    assert isinstance(drawn, PigState)
    results = bk.simulate(Pig(), start=drawn, games=2)
    assert (results.draws, results.unfinished, sum(results.wins.values())) == (2, 0, 0)


def test_a_subclass_never_gets_its_parents_simulator():
    @dataclass(frozen=True, kw_only=True, repr=False)
    class Backward(bk.Wahoo):
        def bots(self):
            return {"greedy": last_move}

    assert Backward().simulator() is None
    own = bk.simulate(Backward(players=2), games=3, seed=1)
    named = bk.simulate(bk.Wahoo(players=2), bots=last_move, games=3, seed=1)
    assert own.rolls.tolist() == named.rolls.tolist()


def test_an_interrupt_keeps_the_finished_games():
    seen = []

    def impatient(state, rng):
        seen.append(state)
        if len(seen) == 400:
            raise KeyboardInterrupt
        return last_move(state, rng)

    results = bk.simulate(SHORT, bots=impatient, games=1_000, seed=1)
    whole = bk.simulate(SHORT, bots=last_move, games=results.games + 1, seed=1)
    assert results.rolls.tolist() == whole.rolls[:-1].tolist()
    assert results.rolls.sum() < 400 <= whole.rolls.sum()
    assert results.interrupted
    assert "Interrupted: 1,000 were asked for" in repr(results)


def test_an_interrupt_before_any_game_has_finished():
    def impatient(state, rng):
        raise KeyboardInterrupt

    results = bk.simulate(SHORT, bots=impatient)
    assert repr(results).startswith("0 games")
    assert json.loads(as_json(results))["means"]["turns"]["value"] is None
    with pytest.raises(bk.BoardkitError, match="before any game"):
        results.plot()


@pytest.mark.parametrize("progress", [True, False])
def test_progress_goes_to_stderr(progress, monkeypatch, capsys):
    monkeypatch.setattr(simulation, "QUIET_SECONDS", 0)
    bk.simulate(SHORT, games=5, progress=progress)
    out, err = capsys.readouterr()
    assert (out, "/5" in err) == ("", progress)


@pytest.mark.parametrize(
    ("keywords", "advice"),
    [
        ({"games": 0}, "games must be a whole number from 1"),
        ({"games": 10**12}, "games must be"),
        ({"games": 2.5}, "games must be"),
        ({"workers": -1}, "workers must be"),
        ({"max_turns": None}, "max_turns must be"),
        ({"seed": -1}, "seed must be"),
        ({"rotate": "yes"}, "True or False"),
        ({"executor": 4}, "concurrent.futures"),
        ({"bots": {"red": "random"}}, "none for yellow"),
        ({"bots": "clever"}, "no bot 'clever'"),
        ({"start": bk.Wahoo().start()}, "a position of Wahoo"),
    ],
)
def test_nonsense_is_refused(keywords, advice):
    with pytest.raises(bk.BoardkitError, match=advice):
        bk.simulate(SHORT, **keywords)


def test_only_a_game_that_was_played_can_be_replayed():
    with pytest.raises(bk.BoardkitError, match="from 0 to 2"):
        bk.simulate(SHORT, games=3).replay(3)


def test_the_interval_of_a_few_games_is_students():
    results = bk.simulate(SHORT, games=5, seed=1)
    margin = 2.7764 * results.turns.std(ddof=1) / 5**0.5
    assert results.mean_turns.high == pytest.approx(results.turns.mean() + margin, rel=1e-4)


def test_a_bots_name_stays_text():
    def bot(state, rng):
        return last_move(state, rng)

    bot.__name__ = "=1+1<b>$^$"
    results = bk.simulate(
        SHORT, bots={"red": bot, "yellow": "random"}, games=20, rotate=True, seed=1
    )
    assert {row["winning_bot"] for row in rows(results)} == {"'=1+1<b>$^$", "random"}
    assert "=1+1&lt;b&gt;" in results._repr_html_()
    results.plot().figure.savefig(io.BytesIO())


def test_a_mystery_die_and_its_seed_stay_hidden_until_it_is_revealed():
    die = bk.Die([1111, 1, 1, 1, 1, 7777], mystery=True)
    rules = replace(SHORT, die=die)
    results = bk.simulate(rules, games=3, seed=987654, start=rules.position({"red": [4]}))

    def shown():
        return repr(results) + results._repr_html_() + results.to_csv() + as_json(results)

    assert not any(secret in shown() for secret in ("1111", "7777", "987654"))
    die.reveal()
    assert all(secret in shown() for secret in ("1111", "7777", "987654"))


def test_the_file_and_the_frame_hold_the_same_games(tmp_path):
    import pandas

    results = bk.simulate(SHORT, games=30, seed=1, max_turns=25, rotate=True)
    results.to_csv(tmp_path / "games.csv")
    saved, frame = pandas.read_csv(tmp_path / "games.csv", index_col="game"), results.to_pandas()
    assert 0 < results.unfinished == (~frame.finished).sum()
    assert frame.winning_bot.value_counts().to_dict() == results.entrant_wins
    assert saved.astype(frame.dtypes).equals(frame)


def test_a_frame_without_pandas(monkeypatch):
    monkeypatch.setitem(sys.modules, "pandas", None)
    with pytest.raises(bk.BoardkitError, match="pip install pandas"):
        bk.simulate(SHORT, games=1).to_pandas()


def test_charts_show_the_results():
    results = bk.simulate(SHORT, games=50, seed=1, max_turns=30)
    heights = [bar.get_height() for bar in results.plot().patches]
    assert heights == [wins / 50 for wins in results.wins.values()]
    ax = Figure().add_subplot()
    assert results.plot("turns", ax=ax) is ax
    games = [it.get_height() * it.get_width() * (50 - results.unfinished) for it in ax.patches]
    edges = [*(it.get_x() for it in ax.patches), 1_000]
    assert games == pytest.approx(np.histogram(results.turns[results.finished], edges)[0])


def test_rates_and_means_format_as_their_values():
    results = bk.simulate(SHORT, games=8, seed=1)
    rate, mean = results.win_rates["red"], results.mean_turns
    assert f"{rate:.1%} {mean:.2f}" == f"{results.wins['red'] / 8:.1%} {results.turns.mean():.2f}"
    assert "95% interval" in f"{rate}"


def test_the_mean_captures_are_those_of_the_replayed_games():
    results = bk.simulate(bk.Wahoo(players=2, marbles=2), games=6, seed=1)
    steps = [step for number in range(6) for step in results.replay(number).history]
    captures = sum(step.move.captures for step in steps if step.move)
    assert results.mean_captures.value == pytest.approx(captures / 6)
    assert captures
