"""Exact chances, against brute force, icepool, seeded trials and published figures."""

import copy
import math
import pickle
import random
import statistics
from collections import Counter
from fractions import Fraction
from itertools import product
from xml.etree import ElementTree

import icepool
import pytest

import boardkit as bk
from boardkit.odds.chance import Chance
from boardkit.odds.policy import highest_with_noise, move_chances
from tests.games.tiny import Pig, SnakesAndLadders

LOADED = [1, 1, 1, 1, 1, 3]
ADVANCE = bk.ForwardAdvance().start()
WAHOO = bk.Wahoo(players=1).start()
ONE_ROLL = bk.Future(ADVANCE, steps=1)


def has_equal_dice(steps):
    return len(set(steps[0].dice)) < 3


def has_a_six(steps):
    return 6 in steps[0].dice


def is_out(state):
    return bool(state.pieces["red"])


def enters(step):
    return "1 or 6" if step.dice in ((1,), (6,)) else "other"


def counts(chance):
    return chance.count, chance.total


def assert_close(tally, chances):
    """Each share is within four standard errors of its chance."""
    trials = tally.total()
    assert set(tally) <= set(chances)
    for value, chance in chances.items():
        error = math.sqrt(chance * (1 - chance) / trials)
        assert abs(tally[value] / trials - chance) <= 4 * error + 1 / trials


def test_equal_dice_are_counted_in_ordered_rolls():
    assert str(ONE_ROLL.chance(has_equal_dice)) == "96 of 216 = 4/9 = 44.4% (exact)"
    different = ONE_ROLL.distribution(lambda steps: len(set(steps[0].dice)))
    assert [chance.count for chance in different.values()] == [6, 90, 120]


def test_the_sixes_in_a_roll():
    sixes = ONE_ROLL.distribution(lambda steps: steps[0].dice.count(6))
    assert [chance.count for chance in sixes.values()] == [125, 75, 15, 1]
    assert (sixes.mean, sixes.variance) == (Fraction(1, 2), Fraction(5, 12))
    assert counts(ONE_ROLL.chance(has_a_six)) == (91, 216)
    assert counts(ONE_ROLL.chance(lambda state: False)) == (0, 216)


def test_a_condition_shrinks_the_total():
    assert counts(ONE_ROLL.chance(has_equal_dice, given=has_a_six)) == (31, 91)
    assert counts(ONE_ROLL.chance(has_a_six, given=has_equal_dice)) == (31, 96)


def test_a_marble_is_never_due():
    def missed_three(steps):
        return [enters(step) for step in steps if step.dice][:3] == ["other"] * 3

    assert bk.Future(WAHOO, rolls=4).chance(is_out, given=missed_three) == Fraction(1, 3)
    assert 1 - bk.Future(WAHOO, rolls=5).chance(is_out) == Fraction(32, 243)
    wait = bk.Future(WAHOO, rolls=100, until=is_out).distribution(lambda roll_count: roll_count)
    assert wait.is_exact
    assert (float(wait.mean), wait.median, max(wait, key=wait.get)) == (pytest.approx(3), 2, 1)


def test_a_turn_of_pig_matches_the_published_table():
    future = bk.Future(Pig().start(), turns=1, bots="hold at 20")
    scores = future.distribution(lambda state: state.scores[0])
    table = [0.624541, 0.099713, 0.094991, 0.074189, 0.054196, 0.035198, 0.017173]
    assert list(scores) == [0, *range(20, 26)]
    assert [round(float(chance), 6) for chance in scores.values()] == table
    assert sum(scores.values()) == 1


@pytest.mark.parametrize("weights", [[1] * 6, LOADED, [0, 2, 1, 5, 0, 1]])
def test_the_sum_of_a_roll_agrees_with_icepool(weights):
    start = bk.ForwardAdvance(die=bk.Die(weights=weights)).start()
    ours = bk.Future(start, steps=1).distribution(lambda state: sum(state.dice))
    theirs = 3 @ icepool.Die({face: w for face, w in enumerate(weights, 1) if w})
    assert {total: chance.count for total, chance in ours.items()} == dict(theirs.items())
    assert (ours.mean, ours.variance) == (theirs.mean(), theirs.variance())
    assert [ours.quantile(q / 10) for q in range(11)] == [
        theirs.quantile_low(q, 10) for q in range(11)
    ]


@pytest.mark.parametrize(
    "house", [{}, {"center": True}, {"die": bk.Die(weights=LOADED), "again_on": ()}]
)
def test_three_rolls_agree_with_brute_force(house):
    rules = bk.Wahoo(players=2, **house)
    start = rules.position({"red": [2, 5], "yellow": [36, 47]})
    expected = Counter()
    for faces in product(range(1, 7), repeat=3):
        game = bk.Game(rules, bots="greedy", start=start)
        for face in faces:
            game.roll(face)
            game.step()
        expected[game.state.pieces] += math.prod(rules.die.weights[face - 1] for face in faces)
    future = bk.Future(start, rolls=3)
    for quantity in (lambda state: state.pieces, lambda steps: steps[-1].after.pieces):
        assert {k: chance.count for k, chance in future.distribution(quantity).items()} == expected


@pytest.mark.parametrize(
    ("future", "quantity"),
    [
        (bk.Future(WAHOO, turns=1, bots="random"), lambda state: len(state.pieces["red"])),
        (bk.Future(Pig(die=bk.Die(weights=LOADED)).start(), rolls=2), lambda state: state.pot),
        (bk.Future(SnakesAndLadders().start(), turns=3), lambda state: state.squares[0]),
        (bk.Future(WAHOO, rolls=6, until=is_out), lambda roll_count: roll_count),
    ],
)
def test_trials_agree_with_the_exact_answer(future, quantity):
    tally = Counter(future.sample(quantity, seed) for seed in range(1500))
    assert_close(tally, future.distribution(quantity))


@pytest.mark.parametrize("start", [ADVANCE, WAHOO], ids=["forward", "wahoo"])
@pytest.mark.parametrize("bots", ["greedy", "random"])
def test_a_sample_is_of_that_very_trial(start, bots):
    future = bk.Future(start, turns=6, bots=bots)
    for seed in range(20):
        game = future.trial(seed)
        assert future.sample(lambda steps: steps, seed) == game.history
        assert game.state.is_over or sum(step.ends_turn for step in game.history) == 6


def test_an_endless_turn_gives_a_bound_that_holds():
    rules = bk.Wahoo(players=1, again_when_blocked=True)
    chance = bk.Future(rules.start(), turns=1).chance(
        lambda steps: sum(bool(step.dice) for step in steps) % 2 == 0
    )
    assert 0 < chance.unexplored < 1e-4
    assert chance < Fraction(1, 4) <= chance + chance.unexplored
    assert "lower bound" in str(chance)


def test_a_chance_is_a_fraction_that_keeps_its_counts():
    chance = Chance(96, 216, Fraction(1, 10**5))
    for twin in (copy.copy(chance), copy.deepcopy(chance), pickle.loads(pickle.dumps(chance))):
        assert (*counts(twin), twin.unexplored) == (96, 216, chance.unexplored)
    assert (1 - chance, hash(chance)) == (Fraction(5, 9), hash(Fraction(4, 9)))
    assert 0.4 < chance < 0.5
    assert f"{chance:.1%} {chance:>4} {chance:.2}" == "44.4%  4/9 0.44"
    assert statistics.mean([chance, chance]) == chance
    assert str(Chance(1, 6**9000)) == "almost 0% (exact)"


def test_a_distribution_of_any_values_shows_itself():
    words = ONE_ROLL.distribution(lambda steps: "<six>" if has_a_six(steps) else None)
    assert "&lt;six&gt;" in words._repr_html_()
    assert "91 of 216" in str(words)
    assert [bar.get_height() for bar in words.plot().patches] == [91 / 216, 125 / 216]
    with pytest.raises(bk.BoardkitError, match="Only numbers have a mean"):
        _ = words.mean


def test_a_tree_groups_its_branches():
    tree = bk.Future(WAHOO, rolls=2, until=is_out, bots="random").tree(enters)
    assert str(tree).splitlines() == [
        "1 or 6 (2/6) -> 2/6 = 1/3 = 33.3%",
        "other (4/6)",
        "    1 or 6 (2/6) -> 8/36 = 2/9 = 22.2%",
        "    other (4/6) -> 16/36 = 4/9 = 44.4%",
    ]
    assert "8/36 = 2/9 = 22.2%" in ElementTree.fromstring(tree._repr_svg_()).itertext()


def test_a_mystery_die_can_be_tried_but_not_counted():
    die = bk.Die(LOADED, mystery=True)
    future = bk.Future(bk.Wahoo(die=die).start(), steps=1)
    assert future.sample(has_a_six, 1) in (True, False)
    for ask in (lambda: future.chance(has_a_six), future.tree, lambda: bk.threats(future.state)):
        with pytest.raises(bk.BoardkitError, match="mystery"):
            ask()
    die.reveal()
    assert counts(future.chance(has_a_six)) == (3, 8)


@pytest.mark.parametrize(
    ("mistake", "advice"),
    [
        (lambda: bk.Future(WAHOO), "exactly one"),
        (lambda: bk.Future(WAHOO, rolls=1, turns=1), "exactly one"),
        (lambda: bk.Future(WAHOO, rolls=-1), "whole number"),
        (lambda: bk.Future(bk.Wahoo(), rolls=1), "needs a state"),
        (lambda: bk.Future(WAHOO, rolls=1, bots="clever"), "no bot"),
        (lambda: ONE_ROLL.chance(True), "function of one argument"),
        (lambda: ONE_ROLL.chance(lambda s: s[0]), "named steps"),
        (lambda: ONE_ROLL.chance(has_a_six, given=lambda state: False), "never happens"),
        (lambda: ONE_ROLL.distribution(lambda state: []), "tuple"),
        (lambda: ONE_ROLL.distribution(has_a_six).quantile(50), "from 0 to 1"),
        (lambda: bk.Future(WAHOO, rolls=3).tree(), "group the branches"),
        (lambda: bk.Future(ADVANCE, turns=3, bots="random").chance(has_a_six), "simulate"),
    ],
)
def test_mistakes_say_what_would_work(mistake, advice):
    with pytest.raises(bk.BoardkitError, match=advice):
        mistake()


# Bots


def test_a_bots_draws_are_counted():
    def fickle(state, rng):
        moves = list(state.moves()[:3])
        if rng.randint(0, 1):
            rng.shuffle(moves)
        return moves[0]

    state = ADVANCE.roll(1, 2, 6)
    shares = [Fraction(2, 3), Fraction(1, 6), Fraction(1, 6)]
    assert move_chances(fickle, state) == dict(zip(state.moves(), shares, strict=False))


@pytest.mark.parametrize(
    "bot",
    [
        lambda state, rng: state.moves()[rng.random() < 0.5],
        lambda state, rng: random.choice(state.moves()),
        lambda state, rng: max(state.moves(), key=lambda move: rng.randrange(100)),
    ],
)
def test_a_bot_that_cannot_be_counted_is_refused(bot):
    with pytest.raises(bk.BoardkitError, match="simulate"):
        move_chances(bot, ADVANCE.roll(1, 2, 6))


def test_noisy_scores_agree_with_brute_force():
    scores = {"a": (0, 5), "b": (2, 3), "c": (-9, 4), "d": (1, 6)}
    draws = list(product(*(range(base, base + noise) for base, noise in scores.values())))
    wins = Counter("abcd"[draw.index(max(draw))] for draw in draws)
    assert highest_with_noise(scores) == {k: Fraction(n, len(draws)) for k, n in wins.items()}


def test_the_racer_plays_as_its_formula_says():
    state = bk.ForwardAdvance().position({"red": {"d3": 6, "f3": 2}}, dice=[2, 6])
    greedy, rng = state.rules.bots()["greedy"], random.Random(1)
    assert_close(Counter(greedy(state, rng) for _ in range(600)), move_chances("greedy", state))
