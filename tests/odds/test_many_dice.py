"""The questions that a Draws answers, held against icepool and against listing every outcome."""

import math
from collections import Counter
from fractions import Fraction

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import boardkit as bk
from boardkit.games.draws_future import DrawsFuture

DIE = bk.Die()
WEATHER = bk.Spinner({"rain": 0.3, "dry": 0.7})
NEXT_DAY = {"rain": bk.Spinner({"rain": 0.6, "dry": 0.4}), "dry": bk.Spinner({"rain": 1, "dry": 3})}

weights = st.dictionaries(st.integers(-4, 9), st.integers(1, 4), min_size=1, max_size=4)
pools = st.lists(st.tuples(weights, st.integers(1, 4), st.booleans()), min_size=1, max_size=3)


def shares(theirs):
    return {value: Fraction(ways, theirs.denominator()) for value, ways in theirs.items() if ways}


@settings(max_examples=40, deadline=None)
@given(pools, st.randoms(use_true_random=False))
def test_any_mix_of_dice_and_bags_agrees_with_icepool(pools, random):
    devices, parts = [], []
    for contents, uses, runs_out in pools:
        uses = min(uses, sum(contents.values())) if runs_out else uses
        devices += [bk.Bag(contents, replace=not runs_out)] * uses
        deal = icepool.Deck(contents).deal if runs_out else icepool.Die(contents).pool
        parts.append(deal(uses).expand())
    random.shuffle(devices)
    ours = bk.Draws(*devices)
    hands = icepool.map(lambda *hands: tuple(sorted(sum(hands, ()))), *parts, star=False)
    keep, face = random.randint(1, len(devices)), random.choice(devices[0].faces)
    for answer, quantity in [
        (ours.total(), sum),
        (ours.total(highest=keep), lambda hand: sum(hand[-keep:])),
        (ours.total(lowest=keep), lambda hand: sum(hand[:keep])),
        (ours.highest(), max),
        (ours.lowest(), min),
        (ours.count(face), lambda hand: hand.count(face)),
        (ours.distribution(tuple, any_order=True), tuple),
    ]:
        assert answer == shares(hands.map(quantity, star=False))


def test_large_pools_agree_with_icepool():
    mixed = bk.Draws(*[DIE, bk.Die(faces=[0, 0, 5, 15])] * 20)
    assert mixed.total() == shares(20 @ icepool.d6 + 20 @ icepool.Die([0, 0, 5, 15]))
    assert DIE.times(40).total(highest=9) == shares(icepool.d6.highest(40, 9))
    prizes = [0, 1, 1_000_000]
    assert bk.Die(faces=prizes).times(9).total() == shares(9 @ icepool.Die(prizes))


def test_dependent_stages_agree_with_following_every_line():
    bag, other = bk.Bag({1: 2, 2: 2, 5: 1}), bk.Bag({1: 1, 2: 3, 5: 2})
    then = {1: bag, 2: other, 5: bk.Spinner({1: 1, 5: 6})}
    draws = bk.Draws(bag, then, then, other, then)
    future = bk.Future(draws.start(), rolls=5)
    for answer, quantity in [
        (draws.total(), sum),
        (draws.total(lowest=2), lambda results: sum(sorted(results)[:2])),
        (draws.highest(), max),
        (draws.count(2), lambda results: results.count(2)),
        (draws.distribution(tuple), tuple),
        (draws.distribution(tuple, any_order=True), lambda results: tuple(sorted(results))),
    ]:
        assert answer == future.distribution(lambda state, of=quantity: of(state.results))


def is_full_house(ranks):
    return sorted(Counter(ranks).values()) == [2, 3]


def test_classic_problems_take_one_line():
    assert DIE.times(7).chance(lambda dice: len(set(dice)) == 6).count == 15_120
    assert bk.Coin().times(16).chance(lambda coins: coins == coins[::-1]) == Fraction(1, 256)
    assert DIE.times(5).chance(is_full_house).count == 300
    deck = bk.Bag(dict.fromkeys("A23456789TJQK", 4))
    assert deck.times(5).chance(is_full_house, any_order=True) == Fraction(3_744, 2_598_960)
    assert bk.Spinner(DIE.times(2).total()).times(24).count(12)[0] == Fraction(35, 36) ** 24
    two_days = bk.Draws(WEATHER, NEXT_DAY)
    rained = two_days.chance(lambda days: days[0] == "rain", given=lambda days: days[1] == "rain")
    assert rained == Fraction(180, 355)


def test_a_thousand_dice_print_and_convert():
    totals = DIE.times(1_000).total()
    assert (totals.mean, totals.variance) == (3_500, Fraction(35_000, 12))
    assert (totals[1_001].count, totals.median) == (1_000, 3_500)
    assert totals.quantile(1) == 6_000
    assert "Mean: 3500." in repr(totals)
    assert str(totals[6_000]) == "almost 0% (exact)"
    assert totals.to_pandas()["chance"].sum() == pytest.approx(1)
    assert totals.sample(1_000, seed=1).std() == pytest.approx(totals.sd, rel=0.1)


def test_any_order_sorts_the_results():
    assert DIE.times(2).chance(lambda dice: dice[0] > dice[1]) == Fraction(15, 36)
    assert DIE.times(2).chance(lambda dice: dice[0] > dice[1], any_order=True) == 0


def test_what_is_too_large_gets_advice_that_works():
    def has_a_six(dice):
        return 6 in dice

    with pytest.raises(bk.BoardkitError, match="add any_order=True"):
        DIE.times(12).chance(has_a_six)
    assert DIE.times(12).chance(has_a_six, any_order=True) == 1 - Fraction(5, 6) ** 12
    for draws, result in [(DIE.times(200), 6), (bk.Draws(WEATHER, *[NEXT_DAY] * 99), "rain")]:
        with pytest.raises(bk.BoardkitError, match=r"count\(\) can take") as refusal:
            draws.chance(has_a_six)
        assert "any_order" not in str(refusal.value)
        assert len(draws.count(result)) == len(draws.devices) + 1
    with pytest.raises(bk.BoardkitError, match=r"sample\(10_000\) gives"):
        DIE.times(1_000).total(highest=500)
    assert [len(results) for results in DIE.times(1_000).sample(3)] == [1_000] * 3


def test_a_bag_that_could_run_low_is_counted_before_it_is_listed():
    bag = bk.Bag({"red": 15, "blue": 15})
    with pytest.raises(bk.BoardkitError, match="add any_order=True"):
        bag.times(30).chance(any)
    assert len(bk.Bag({"red": 2, "blue": 28}).times(30).distribution(tuple)) == math.comb(30, 2)


def test_a_mystery_die_is_never_given_away():
    secret = bk.Die(weights=[1, 1, 1, 1, 1, 3], mystery=True)
    for draws in (secret.times(500), bk.Draws(bk.Coin(), {"heads": DIE, "tails": secret})):
        for ask, *arguments in [["total"], ["lowest"], ["count", 7], ["chance", any]]:
            with pytest.raises(bk.BoardkitError, match="mystery"):
                getattr(draws, ask)(*arguments)


@pytest.mark.parametrize(
    ("ask", "words"),
    [
        (lambda: DIE.times(3).total(highest=4), "highest"),
        (lambda: DIE.times(3).total(highest=1, lowest=1), "not both"),
        (lambda: bk.Coin().times(3).total(), r"count\('heads'\)"),
        (lambda: bk.Coin().times(3).count("H"), "'heads' and 'tails'"),
        (lambda: DIE.times(3).count(math.isfinite), "one result"),
        (lambda: DIE.times(3).chance(6), "must be a function"),
        (lambda: DIE.times(3).chance(any, given=lambda dice: 7 in dice), "never happens"),
        (lambda: DIE.times(3).distribution(sorted), "cannot be tallied"),
    ],
)
def test_a_mistake_is_named(ask, words):
    with pytest.raises(bk.BoardkitError, match=words):
        ask()


def test_adding_distributions_gets_advice_that_works():
    two = DIE.times(2).total()
    with pytest.raises(bk.BoardkitError, match=r"Draws\(Spinner\(a\), Spinner\(b\)\).total"):
        two + two
    assert bk.Draws(bk.Spinner(two), bk.Spinner(two)).total() == DIE.times(4).total()


def test_an_experiment_too_large_to_count_points_to_its_trials():
    with pytest.raises(bk.BoardkitError, match=r"any_order=True.*run more trials"):
        DrawsFuture(DIE.times(24)).distribution(lambda dice: 6 in dice)
