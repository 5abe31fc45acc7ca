"""A game's figures and trials, held to the engine and to `markov`."""

import math
import random
from collections import Counter
from dataclasses import replace
from fractions import Fraction
from statistics import fmean, stdev

import pytest

import boardkit as bk
from boardkit.lessons.designs.figures import figures_of, run, slices
from boardkit.lessons.designs.race_trials import STOPPED
from boardkit.lessons.designs.results import Result
from boardkit.lessons.designs.stall import FIRST_STALL

LADDERS = {1: 38, 4: 14, 9: 31, 21: 42, 28: 84, 36: 44, 51: 67, 71: 91, 80: 100}
CHUTES = {16: 6, 47: 26, 49: 11, 56: 53, 62: 19, 64: 60, 87: 24, 93: 73, 95: 75, 98: 78}
CLASSIC = bk.Race(jumps=LADDERS | CHUTES)
BUSY = bk.Race(squares=9, jumps={2: 6, 8: 3}, again=[3, 4], miss=[6], die=bk.Die(4))
TRAPPED = bk.Race(squares=6, die=bk.Die(faces=[2, 3]))  # nobody can finish from 5
# Only a 1 gets past each of these chutes.
SLOW = bk.Race(squares=40, jumps={it: 1 for it in range(3, 40) if it % 6 > 1} | {6: 1, 12: 1})
SMALL = [
    replace(BUSY, players=1),
    replace(BUSY, finish="bounce"),
    replace(BUSY, finish="past", send_back=True),
    replace(BUSY, players=3, send_back=True, finish="bounce"),
    bk.Race(squares=4, players=4, miss=[1], again=[2], die=bk.Spinner({-1: 1, 0: 1, 1: 3, 2: 1})),
    bk.Race(squares=5, players=3, jumps={4: 1}, die=bk.Die(2)),
    bk.Race(squares=5, die=bk.Spinner({1: 1})),
    bk.Race(squares=5, again=[1, 2, 3, 4], finish="bounce"),
    TRAPPED,
    bk.Race(squares=5, die=bk.Die(faces=[2, 4])),
    bk.Race(squares=6, die=bk.Die(2), jumps={2: 6, 4: 3, 5: 3}, again=[3]),  # an endless turn
]


def test_the_classic_board_gives_the_published_length():
    assert figures_of(replace(CLASSIC, players=1)).mean == pytest.approx(39.2251223, abs=5e-8)


@pytest.mark.parametrize("race", SMALL, ids=repr)
def test_the_figures_are_those_of_markov(race):
    figures, chain = figures_of(race), bk.markov(race, progress=False)
    assert figures.is_exact
    assert figures.wins == pytest.approx(
        {k: float(p) for k, p in chain.win_chance.items()}, abs=1e-9
    )
    assert figures.mean == pytest.approx(float(chain.expected_turns), abs=1e-9)
    assert figures.nobody == pytest.approx(float(chain.endless_chance), abs=1e-9)
    if not figures.may_never_end:
        for turns in (1, 4, 7, 60):
            assert figures.at_most(turns) == pytest.approx(float(chain.turns.cdf(turns)), abs=1e-9)


def test_a_race_of_thousands_of_turns_is_still_exact():
    figures, chain = figures_of(SLOW), bk.markov(SLOW, progress=False)
    assert figures.is_exact
    assert figures.mean > 5_000
    assert figures.mean == pytest.approx(float(chain.expected_turns), rel=1e-9)
    assert figures.wins["red"] == pytest.approx(float(chain.win_chance["red"]), abs=1e-9)
    median = figures.quantile(0.5)
    assert figures.at_most(median - 1) < 0.5 <= figures.at_most(median)


def by_the_engine(race, rng, landings):
    state, turns = race.start(), 0
    while not state.is_over:
        dice = (state.next_device().roll(rng),)
        going, after = state.trip(dice), state.roll(*dice)
        landings.update({going.landed, going.end} if going.path else ())
        turns += state.ends_turn(dice, after)
        state = after
    return Result(state.winner, turns)


@pytest.mark.parametrize("race", [SMALL[1], SMALL[3], SMALL[4]], ids=repr)
def test_trials_and_landings_agree_with_the_engine(race):
    figures, rng, landings = figures_of(race), random.Random(1), Counter()
    played = [by_the_engine(race, rng, landings) for _ in range(600)]
    for square, times in figures.landings.items():
        assert landings[square] / len(played) == pytest.approx(times, rel=0.15, abs=0.03)
    assert figures.landings[race.squares] == pytest.approx(1)
    for results in (played, [*run(race, 4_000, 1).elements()]):
        lengths, root = [it.number for it in results], math.sqrt(len(results))
        assert abs(fmean(lengths) - figures.mean) < 4 * stdev(lengths) / root
        for seat, chance in figures.wins.items():
            assert abs(fmean(it.winner == seat for it in results) - chance) < 2 / root


def test_a_large_race_with_sending_back_is_estimated_the_same_each_time():
    race = bk.Race(squares=45, jumps={40: 9}, send_back=True)
    figures, chain = figures_of(race), bk.markov(race, progress=False)
    low, high = figures.interval("red")
    assert not figures.is_exact
    assert low < chain.win_chance["red"] < high
    assert abs(figures.mean - chain.expected_turns) < figures.margin < 1
    assert figures.landings[45] == pytest.approx(1)
    figures_of.cache_clear()
    assert figures_of(race) == figures


def test_a_race_that_is_too_long_to_estimate_says_so():
    figures = figures_of(replace(SLOW, players=4, send_back=True))
    assert "still going after 1,000 turns" in figures.trouble
    assert figures.mean is None


@pytest.mark.parametrize("race", [TRAPPED, SMALL[-1]], ids=repr)
def test_a_game_that_does_not_end_is_stopped_and_counted(race):
    trials = run(race, 200, 1)
    assert trials.total() == 200
    assert trials[STOPPED] / 200 == pytest.approx(figures_of(race).nobody, abs=0.1)


@pytest.mark.parametrize("game", [CLASSIC, FIRST_STALL], ids=["race", "stall"])
def test_slices_add_up_to_the_run_and_a_longer_run_keeps_its_first_games(game):
    parts = [*slices(game, 3_000, 5)]
    assert len(parts) > 1
    assert sum(parts, Counter()) == run(game, 3_000, 5) >= run(game, 10, 5) != run(game, 10, 7)


def test_a_stall_has_exact_fractions():
    figures = figures_of(FIRST_STALL)
    assert (figures.wins, figures.mean) == ({"you": Fraction(1, 6)}, Fraction(-1, 6))
    assert run(FIRST_STALL, 6_000, 1)[Result("you", 4)] == pytest.approx(1_000, abs=120)


def test_a_seed_gives_the_games_that_it_always_gave():
    # A pupil's work keeps only the seed, so other games would be other results than they saw.
    assert sorted(it.number for it in run(CLASSIC, 5, 1).elements()) == [21, 43, 60, 73, 124]
    assert run(FIRST_STALL, 100, 1)[Result("you", 4)] == 17
