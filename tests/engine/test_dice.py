"""Dice and their exact chances."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

import boardkit as bk


@pytest.mark.parametrize("weights", [[1] * 6, [3, 0, 1, 1, 2, 5]])
def test_chances_match_a_count_of_every_ordered_roll(weights):
    sides = [face for face, weight in enumerate(weights, 1) for _ in range(weight)]
    counts = Counter(tuple(sorted(roll)) for roll in product(sides, repeat=3))
    chances = bk.ForwardAdvance(die=bk.Die(weights)).start().chances()
    assert chances == {roll: Fraction(count, len(sides) ** 3) for roll, count in counts.items()}


def test_changing_the_chances_changes_no_state():
    state = bk.Wahoo().start()
    state.chances().clear()
    assert len(state.chances()) == 6


@pytest.mark.parametrize(
    ("weights", "reason"),
    [
        (6, "must be a list such as"),
        ("111111", "must be a list such as"),
        ([1], "number of faces"),
        ([0] * 6, "at least one face"),
        ([1, -1], "not -1"),
        ([0.5, 0.5], "whole number"),
        (range(10**12), "more than 1,000 items"),
    ],
)
def test_an_impossible_die_is_refused(weights, reason):
    with pytest.raises(bk.BoardkitError, match=reason):
        bk.Die(weights)
