"""A distribution's questions, and floats that are tallied as they were meant."""

import math
from dataclasses import dataclass, replace
from fractions import Fraction

import numpy as np
import pytest

import boardkit as bk
from boardkit.odds.distribution import Distribution


def of_two(quantity):
    two = bk.Future(bk.Draws(bk.Die(), bk.Die()).start(), rolls=2)
    return two.distribution(lambda state: quantity(*state.results))


TOTALS, FIRST = of_two(lambda a, b: a + b), of_two(lambda a, b: a)


def test_a_value_that_cannot_occur_has_chance_0():
    assert (TOTALS[13].count, TOTALS[13].total, TOTALS["red"]) == (0, 36, 0)
    assert (13 in TOTALS, 12 in TOTALS, len(TOTALS), TOTALS.get(13)) == (False, True, 11, None)


def test_questions_about_a_total():
    assert TOTALS.sd == pytest.approx(math.sqrt(35 / 6))
    assert [TOTALS.cdf(it).count for it in (1, 4, 4.5, math.inf)] == [0, 6, 6, 36]
    assert TOTALS.chance(lambda total: total >= 10) == Fraction(1, 6)
    assert TOTALS.map(lambda total: total % 2) == {0: Fraction(1, 2), 1: Fraction(1, 2)}


@pytest.mark.parametrize(
    ("floats", "exact"),
    [
        (lambda a, b: 0.1 * a + 0.1 * b, lambda a, b: Fraction(a + b, 10)),
        (lambda a, b: 0.1 * a + 0.1 * b - 0.7, lambda a, b: Fraction(a + b - 7, 10)),
        (lambda a, b: (0.1 * a + 0.1 * b - 0.7) ** 2, lambda a, b: Fraction(a + b - 7, 10) ** 2),
        (lambda a, b: a / 3 + b / 3, lambda a, b: Fraction(a + b, 3)),
        (lambda a, b: np.mean([0.1 * a, 0.1 * b]), lambda a, b: Fraction(a + b, 20)),
        (lambda a, b: 0.1 * a + 0.1 * (7 - a), lambda a, b: Fraction(7, 10)),
        (lambda a, b: 1e-20 * a + 1e-20 * b, lambda a, b: Fraction(a + b, 10**20)),
        (lambda a, b: 1 + 1e-14 * a, lambda a, b: 1 + Fraction(a, 10**14)),
        (lambda a, b: 1e15 + a, lambda a, b: 10**15 + a),
        (lambda a, b: a + 1e-12 * b, lambda a, b: a + Fraction(b, 10**12)),
        (lambda a, b: 0.5 ** (a * b * 3), lambda a, b: Fraction(1, 2) ** (a * b * 3)),
        (lambda a, b: [0.0, 1e-20, 1.0][a % 3], lambda a, b: [0, Fraction(1, 10**20), 1][a % 3]),
    ],
)
def test_floats_are_tallied_as_fractions_would_be(floats, exact):
    ours, truth = of_two(floats), of_two(exact)
    assert list(ours.values()) == list(truth.values())
    for value, chance in truth.items():
        assert (ours[float(value)], ours.cdf(float(value))) == (chance, truth.cdf(value))


def test_floats_read_as_they_would_be_written():
    tenths = TOTALS.map(lambda total: 0.1 * total)
    assert list(tenths) == [total / 10 for total in TOTALS]
    assert (tenths.mean, tenths[0.1 + 0.2], tenths[Fraction(7, 10)]) == (0.7, TOTALS[3], TOTALS[7])
    assert of_two(lambda a, b: (0.1 * a + 0.1 * b, a > 0))[0.7, True] == Fraction(1, 6)


def test_a_share_is_read_as_it_was_meant():
    assert [FIRST.quantile(n / 6) for n in range(7)] == [1, 1, 2, 3, 4, 5, 6]
    assert (FIRST.quantile(1 - 1 / 6), FIRST.quantile(5 / 6 + 1e-12)) == (5, 6)
    assert [TOTALS.quantile(float(TOTALS.cdf(it))) for it in TOTALS] == list(TOTALS)


def test_what_the_unexplored_part_could_change_is_refused():
    partly = Distribution({1: 49, 2: 30, 3: 20}, 100)
    assert (partly.quantile(0.4), partly.quantile(0.7), partly.cdf(2).is_exact) == (1, 2, False)
    assert (partly.mean, type(partly.mean)) == (169 / 99, float)
    assert "Mean: about 1.7071, an estimate" in repr(partly)
    with pytest.raises(bk.BoardkitError, match="not counted"):
        partly.quantile(0.5)


@dataclass(frozen=True, kw_only=True)
class UntilHeads(bk.Rules):
    heads: int = 70
    seats = ("you",)

    def start(self):
        return Tossing(rules=self, turn="you")


@dataclass(frozen=True, kw_only=True)
class Tossing(bk.State):
    heads: int = 0

    def after_roll(self, dice):
        heads = self.heads + (dice == ("heads",))
        return replace(self, heads=heads, stopped=heads == self.rules.heads)


@pytest.mark.parametrize("heads", [3, 70, 71, 100])
def test_the_median_wait_for_many_heads(heads):
    assert bk.markov(UntilHeads(heads=heads, die=bk.Coin())).rolls.quantile(0.5) == 2 * heads - 1


def test_a_sample_follows_the_chances_and_its_seed():
    sample = TOTALS.sample(20_000, seed=1)
    assert (sample.shape, sample.dtype.kind) == ((20_000,), "i")
    assert np.mean(sample == 7) == pytest.approx(1 / 6, abs=0.01)
    assert list(sample) == list(TOTALS.sample(20_000, seed=1)) != list(TOTALS.sample(20_000))
    assert set(FIRST.map(lambda a: a % 2 or "even").sample(50, seed=1)) == {1, "even"}


def test_pandas_gets_a_row_for_each_value():
    assert TOTALS.to_pandas().iloc[5].to_dict() == {"value": 7, "count": 6, "chance": 1 / 6}


def test_pairs_make_a_two_way_table():
    table = of_two(lambda a, b: (a == 6, min(b, 2)))
    assert [line.split() for line in repr(table).splitlines()[:4]] == [
        ["1", "2", "total"],
        ["False", "5/36", "25/36", "30/36"],
        ["True", "1/36", "5/36", "6/36"],
        ["total", "6/36", "30/36", "36/36"],
    ]
    assert table.to_pandas().loc[True, 2] == 5 / 36


@pytest.mark.parametrize(
    ("ask", "words"),
    [
        (lambda: TOTALS.chance(7), "must be a function"),
        (lambda: TOTALS.map(lambda total: [total]), "cannot be tallied"),
        (lambda: TOTALS.map(lambda total: math.nan), "nan"),
        (lambda: TOTALS.cdf("7"), "takes a number"),
        (lambda: TOTALS.map(str).sd, "Only numbers"),
        (lambda: TOTALS.sample(-1), "size of a sample"),
    ],
)
def test_a_mistake_is_named(ask, words):
    with pytest.raises(bk.BoardkitError, match=words):
        ask()
