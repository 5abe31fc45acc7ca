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
    chances = bk.ForwardAdvance(die=bk.Die(weights=weights)).start().chances()
    assert chances == {roll: Fraction(count, len(sides) ** 3) for roll, count in counts.items()}


def test_changing_the_chances_changes_no_state():
    state = bk.Wahoo().start()
    state.chances().clear()
    assert len(state.chances()) == 6


@pytest.mark.parametrize(
    ("weights", "reason"),
    [
        (1, "number of faces"),
        ("111111", "must be a list such as"),
        ([1], "number of faces"),
        ([0.0] * 6, "add up to 0"),
        ([1, 1, "1"], "Each weight"),
        ([0.5, 0.6], "add up to 1.1"),
        ([1, 2, 3, 4, 5, 6], "faces=.*weights="),
        ([0, 1], "faces=.*weights="),
        ([-1, 0, 1], "faces=.*weights="),
        ([3] * 6, "faces=.*weights="),
        ([1, 1, 1, 2, 2, 3], "faces=.*weights="),
        ([1, 1, 2, 2, 3, 3], "faces=.*weights="),
        ([0, 0, 0, 1, 1, 1], "faces=.*weights="),
        ([1, 4, 4, 4, 4, 4], "faces=.*weights="),
        ([2, 2, 2, 2, 6, 6], "faces=.*weights="),
        (range(10), "faces=.*weights="),
        ([4, 4, 4, 4, 0, 0], "faces=.*weights="),
        ([1, 2, 2, 3, 3, 4], "faces=.*weights="),
        (range(10**12), "more than 1,000 items"),
    ],
)
def test_an_impossible_die_is_refused(weights, reason):
    with pytest.raises(bk.BoardkitError, match=reason):
        bk.Die(weights)


@pytest.mark.parametrize(("weights", "reason"), [([0] * 6, "at least one"), ([1, -1], "not -1")])
def test_impossible_weights_are_refused(weights, reason):
    with pytest.raises(bk.BoardkitError, match=reason):
        bk.Die(weights=weights)


def test_a_list_that_is_unlike_faces_means_weights_and_every_repr_makes_its_die():
    in_order = [1, 1], [1, 1, 1, 1, 1, 3], [2, 2, 2, 2, 2, 1], [0, 0, 0, 0, 0, 1]
    for weights in (*in_order, [3, 1, 1, 1, 1, 3], [3, 0, 1, 1, 2, 5]):
        assert bk.Die(iter(weights)).weights == tuple(weights)
    for weights in filter(any, product(range(4), repeat=4)):
        assert eval(repr(bk.Die(weights=weights)), {"Die": bk.Die}).weights == weights


def test_a_die_is_made_from_its_sides_its_faces_or_its_weights():
    assert bk.Die(20) == bk.Die([1] * 20) == bk.Die(faces=range(1, 21))
    efron = bk.Die(faces=[4, 4, 4, 4, 0, 0])
    assert efron.times(1).start().chances() == {(0,): Fraction(1, 3), (4,): Fraction(2, 3)}
    for die in (efron, bk.Die(20), bk.Die(weights=range(1, 7)), bk.Die([3, 1, 1, 1, 1, 3])):
        assert eval(repr(die), {"Die": bk.Die}) == die
    with pytest.raises(bk.BoardkitError, match="only one of"):
        bk.Die(6, faces=[1, 2])
