"""Questions that rest on a cut, a slip or a float's last bits: each is right, or is refused."""

import random
import time
from fractions import Fraction
from itertools import count

import numpy as np
import pytest

import boardkit as bk

DIE = bk.Die()
TWO = DIE.times(2)
SPINS = bk.Spinner({"six": 1, "other": 5}).times(10).start()
WAIT = bk.Future(SPINS, rolls=10, until=lambda state: "six" in state.results)


@pytest.mark.parametrize(
    "ask",
    [
        lambda: WAIT.chance(lambda state: len(state.results) == 10),
        lambda: WAIT.chance(lambda steps: len(steps) == 10),
        lambda: WAIT.chance(lambda state: len(state.results) <= 40),
        lambda: WAIT.chance(lambda state: len(state.results) % 2 == 0),
        lambda: WAIT.chance(lambda state: True, given=lambda steps: len(steps) == 10),
        lambda: WAIT.distribution(lambda state: state.results.count("other")).mean,
        lambda: WAIT.distribution(lambda state: (len(state.results), state.results[0])),
    ],
)
def test_what_would_change_if_the_wait_went_on_is_refused(ask):
    with pytest.raises(bk.BoardkitError, match="cut off"):
        ask()


def test_what_the_cut_leaves_alone_is_answered():
    assert WAIT.chance(lambda state: "six" in state.results) == 1 - Fraction(5, 6) ** 10
    assert WAIT.chance(lambda steps: len(steps) == 9) == Fraction(5**8, 6**9)
    misses = WAIT.distribution(lambda state: state.results.count("other"))
    assert misses["10 or more"] == Fraction(5, 6) ** 10
    capped = bk.Future(SPINS, rolls=10, until=lambda s: "six" in s.results or len(s.results) == 10)
    assert capped.distribution(lambda steps: len(steps)).mean == 6 * (1 - Fraction(5, 6) ** 10)


@pytest.mark.parametrize("prize", [lambda s: 2 ** len(s.results), lambda roll_count: 2**roll_count])
def test_the_st_petersburg_game_has_no_mean(prize):
    game = bk.Future(bk.Coin().times(30).start(), rolls=30, until=lambda s: "heads" in s.results)
    prizes = game.distribution(prize)
    assert prizes[8] == Fraction(1, 8)
    assert "Mean" not in repr(prizes)
    with pytest.raises(bk.BoardkitError, match="cut off"):
        _ = prizes.mean
    assert len(bk.Experiment(game, prize, seed=1).run(20).results) == 20


@pytest.mark.parametrize("rolls", [7, 10])
def test_a_long_wait_with_a_die_points_to_a_spinner(rolls):
    future = bk.Future(DIE.times(rolls).start(), rolls=rolls, until=lambda s: 6 in s.results)
    with pytest.raises(bk.BoardkitError, match=r"Spinner\(\{'six': 1, 'other': 5\}\)"):
        future.distribution(lambda roll_count: roll_count)
    assert WAIT.distribution(lambda roll_count: roll_count)["10 or more"] == Fraction(5, 6) ** 9


@pytest.mark.parametrize(
    ("event", "fix"),
    [
        (lambda d: (it == 6 for it in d), r"any\(\) or all\(\)"),
        (lambda d: [it == 6 for it in d], r"any\(\) or all\(\)"),
        (lambda d: d[0] > DIE.roll(), "itself random"),
        (lambda d: random.random() < 0.001, "itself random"),
        (lambda d, calls=count(): next(calls) % 2, "itself random"),  # noqa: B008
        (lambda d: d == 6, "with a tuple"),
        (lambda d: d != [6, 6], "with a tuple"),
    ],
)
def test_a_slip_in_an_event_is_named(event, fix):
    for ask in [
        lambda: TWO.chance(event),
        lambda: TWO.distribution(sum, given=event),
        lambda: bk.Future(TWO.start(), rolls=2).chance(lambda state: event(state.results)),
    ]:
        with pytest.raises(bk.BoardkitError, match=fix):
            ask()


def test_an_event_takes_one_tuple_and_may_give_the_results_that_it_found():
    with pytest.raises(bk.BoardkitError, match=r"d\[0\] > d\[1\]"):
        TWO.chance(lambda a, b: a > b)
    assert TWO.chance(lambda d: [it for it in d if it == 6]) == Fraction(11, 36)


def test_decimals_mean_what_was_written():
    tenths = TWO.total().map(lambda total: Fraction(total, 10))
    assert tenths.chance(lambda it: it <= 0.7) == tenths.cdf(0.7) == Fraction(7, 12)
    assert tenths.chance(lambda it: it == 0.7) == Fraction(1, 6)
    assert tenths.chance(lambda it: it >= Fraction(7, 10)) == Fraction(7, 12)
    tenth = np.float32(0.1)
    coarse = TWO.distribution(lambda d: tenth * d[0] + tenth * d[1])
    assert (len(coarse), coarse[0.7]) == (11, Fraction(1, 6))
    with pytest.raises(bk.BoardkitError, match="own floats"):
        TWO.distribution(lambda d: np.float32(d[0]) / 7)


def test_a_function_that_would_take_hours_is_refused():
    with pytest.raises(bk.BoardkitError, match=r"too slow.*658,008.*sample"):
        DIE.times(35).distribution(lambda dice: time.sleep(0.01), any_order=True)


def test_a_long_chain_is_refused_with_advice_that_works():
    wet, dry = bk.Spinner({"rain": 3, "sun": 1}), bk.Spinner({"rain": 1, "sun": 3})
    month, shorter = (bk.Draws(wet, *[{"rain": wet, "sun": dry}] * days) for days in (29, 28))
    with pytest.raises(bk.BoardkitError, match=r"count\(result\).mean"):
        month.chance(lambda days: days[-1] == "rain")
    last = month.count("rain").mean - shorter.count("rain").mean
    assert last == Fraction(1, 2) + Fraction(1, 2**31)
