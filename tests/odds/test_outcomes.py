import math
from collections import Counter
from fractions import Fraction

import pytest

import boardkit as bk
from boardkit.odds.outcomes import TooManyOutcomesError, outcomes, sorted_in_runs

BAG, TWIN = bk.Bag({"red": 3, "blue": 1, "green": 2}), bk.Bag({"red": 3, "blue": 1, "green": 2})
LOADED = bk.Die(weights=[1, 0, 3])


def one_by_one(draws, results=()):
    if len(results) == len(draws.devices):
        yield results, Fraction(1)
        return
    device = draws.device_after(results)
    for face in device.faces:
        for whole, chance in one_by_one(draws, (*results, face)):
            yield whole, chance * device.weight_of[face] / sum(device.weights)


@pytest.mark.parametrize("runs", [(0, 1, 2, 3), (0, 0, 0, 0), (0, 0, 2, 2), (0, 1, 1, 1)])
@pytest.mark.parametrize(
    "devices",
    [
        [LOADED] * 4,
        [BAG] * 4,
        [BAG, BAG, TWIN, TWIN],
        [BAG, LOADED, BAG, bk.Coin(heads=2)],
        [LOADED, LOADED, {1: BAG, 3: bk.Coin(heads=4)}, BAG],
        [BAG, {"red": BAG, "blue": TWIN, "green": LOADED}, BAG, BAG],
    ],
)
def test_the_table_agrees_with_following_each_path(devices, runs):
    draws, expected = bk.Draws(*devices), Counter()
    for results, chance in one_by_one(draws):
        expected[sorted_in_runs(results, runs)] += chance
    table = outcomes(draws, runs=runs)
    total = sum(table.values())
    assert {results: Fraction(ways, total) for results, ways in table.items()} == expected


def test_hands_are_counted_without_listing_their_orders():
    hands = outcomes(bk.Draws(*[bk.Bag(dict.fromkeys(range(13), 4))] * 5), runs=[0] * 5)
    full_houses = (n for hand, n in hands.items() if sorted(Counter(hand).values()) == [2, 3])
    assert Fraction(sum(full_houses), sum(hands.values())) == Fraction(3744, math.comb(52, 5))
    tosses = outcomes(bk.Draws(*[bk.Coin()] * 1000), runs=[0] * 1000)
    assert tosses[("heads",) * 400 + ("tails",) * 600] == math.comb(1000, 400)


@pytest.mark.parametrize("device", [bk.Die(), bk.Bag(dict.fromkeys(range(52), 1))])
def test_too_large_a_table_is_refused(device):
    with pytest.raises(TooManyOutcomesError):
        outcomes(bk.Draws(*[device] * 20))


def test_a_table_that_just_fits_is_counted():
    draws = bk.Draws(BAG, BAG, BAG, BAG)
    size = len(outcomes(draws))
    assert len(outcomes(draws, most=size)) == size
    with pytest.raises(TooManyOutcomesError):
        outcomes(draws, most=size - 1)


def test_the_tree_of_a_medical_test():
    health = bk.Spinner({"sick": 0.01, "well": 0.99})
    tests = {"sick": bk.Spinner({"+": 0.9, "-": 0.1}), "well": bk.Spinner({"+": 0.05, "-": 0.95})}
    assert str(bk.Draws(health, tests).tree()).splitlines() == [
        "sick (1/100)",
        "    + (9/10) -> 9/1000 = 0.9%",
        "    - (1/10) -> 1/1000 = 0.1%",
        "well (99/100)",
        "    + (1/20) -> 99/2000 = 5.0%",
        "    - (19/20) -> 1881/2000 = 94.1%",
    ]


@pytest.mark.parametrize(
    ("mistake", "advice"),
    [
        (lambda: bk.Die().times(3).tree(), "lambda result"),
        (lambda: bk.Die().times(24).tree(lambda it: it == 6), "one label for each branch"),
        (lambda: bk.Die().times(2).tree(lambda step: step.dice), "must take one result"),
        (lambda: bk.Die(mystery=True).times(2).tree(), "mystery"),
    ],
)
def test_a_tree_that_cannot_be_drawn_says_why(mistake, advice):
    with pytest.raises(bk.BoardkitError, match=advice):
        mistake()
