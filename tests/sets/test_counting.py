"""The chance of a teacher's event, against worked cases and plain enumeration."""

import itertools
import math
from dataclasses import replace
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import boardkit as bk
from boardkit.engine.errors import BoardkitError
from boardkit.lessons import rolls_allow
from boardkit.lessons.sets import clauses
from boardkit.lessons.sets.building import own_activity
from boardkit.lessons.sets.counting import count, results_of
from boardkit.lessons.sets.explaining import slips, suggested_text, working
from boardkit.lessons.sets.parts import JOINS, Clause, OwnTask, Situation
from tests.sets import samples
from tests.sets.samples import BAG, CAPTURE, CHASE, DICE, SIX, SKIRMISH

FOUR_DICE = bk.Draws(*[bk.Die()] * 4).start()
ENTER = Clause("can", feat="bring a marble in")


@pytest.mark.parametrize(
    ("situation", "ways", "total"),
    [
        (samples.BOTH_RED, 3 * 2, 5 * 4),
        (samples.SIX_GIVEN_EIGHT, 2, 5),
        (samples.SIX_OR_DOUBLE, 11 + 6 - 1, 36),
        (Situation(FOUR_DICE, (SIX,)), 6**4 - 5**4, 6**4),
        (Situation(BAG, (Clause("first", ("red",)),), given=Clause("second", ("blue",))), 6, 8),
        (Situation(CHASE, (CAPTURE,)), 1, 6),
        # A 4 and then anything, or 1 and 3, 2 and 2, or 3 and 1. A 5 or a 6 runs past.
        (samples.IN_TWO_ROLLS, 6 + 3, 36),
        (replace(samples.IN_TWO_ROLLS, clauses=(Clause("cannot", feat="capture"),)), 27, 36),
        (replace(samples.IN_TWO_ROLLS, given=Clause("first", (1, 2, 3))), 3, 18),
        (Situation(bk.Wahoo().start(), (ENTER,), rolls=3), 6**3 - 4**3, 6**3),
        (Situation(DICE, (Clause("total", number=13),)), 0, 36),
    ],
)
def test_worked_cases(situation, ways, total):
    chance = count(situation).chance
    assert (chance.count, chance.total) == (ways, total)


def can_do(state, feat, rolls, player):
    """Every line of play, with nothing remembered or skipped."""
    if state.is_over or (state.needs_roll and not rolls):
        return False
    if state.needs_roll:
        return can_do(replace(state, turn=player).roll(*rolls[0]), feat, rolls[1:], player)
    return any(
        feat in state.feats(move) or can_do(state.play(move), feat, rolls, player)
        for move in state.moves()
    )


@pytest.mark.parametrize("feat", ["capture", "get a marble home", "jump a corner"])
def test_a_feat_in_three_rolls_agrees_with_trying_every_line(feat):
    start = bk.Wahoo(players=2, marbles=3).position({"red": [2, 46], "yellow": [41]})
    orders = itertools.product([(face,) for face in range(1, 7)], repeat=3)
    ways = sum(can_do(start, feat, rolls, "red") for rolls in orders)
    assert 0 < ways < 216
    assert count(Situation(start, (Clause("can", feat=feat),), rolls=3)).chance.count == ways


@settings(max_examples=15)
@given(st.sets(st.integers(0, 20), min_size=1, max_size=3), st.integers(1, 22))
def test_a_capture_in_one_roll_agrees_with_the_threats(reds, target):
    rules = bk.Wahoo(players=2, again_on=())  # so that a turn is one roll
    start = rules.position({"red": sorted(reds - {target}), "yellow": [target + 28]})
    assert count(Situation(start, (CAPTURE,))).chance == sum(bk.threats(start).values())


@pytest.mark.parametrize("reds", [{"c3": 5}, {"c4": 1, "e3": 2}, {"d4": 3, "b2": 1, "c3": 1}])
def test_so_does_one_with_three_dice(reds):
    start = SKIRMISH.rules.position({"red": reds, "green": {"c5": 4}})
    [threat] = bk.threats(start).values()
    assert count(Situation(start, (CAPTURE,))).chance == threat > 0


def is_so(clause, results):
    hits, n = sum(it in clause.faces for it in results), clause.number
    numbers = [it for it in results if isinstance(it, int)] or [0]
    total, product = sum(numbers), math.prod(numbers)
    return {
        "some": hits > 0,
        "none": hits == 0,
        "all": hits == len(results),
        "exactly": hits == n,
        "at least": hits >= n,
        "at most": hits <= n,
        "same": results == results[:1] * len(results),
        "total": total == n,
        "total at least": total >= n,
        "total at most": total <= n,
        "total even": total % 2 == 0,
        "total odd": total % 2 == 1,
        "product": product == n,
        "product at least": product >= n,
        "product at most": product <= n,
        "product even": any(it % 2 == 0 for it in numbers),
        "product odd": all(it % 2 for it in numbers),
        "difference": abs(numbers[0] - numbers[-1]) == n,
        "different": all(a != b for a, b in itertools.combinations(results, 2)),
        "first not": results[0] not in clause.faces,
        "second not": results[-1] not in clause.faces,
        "third": any(it in clause.faces for it in results[2:3]),
        "first": results[0] in clause.faces,
        "second": any(it in clause.faces for it in results[1:2]),
        "last": results[-1] in clause.faces,
    }[clause.test]


def every_order(devices):
    """Each equally likely outcome. Counters are numbered, so that none is drawn twice."""
    parts = [[face for face, n in it.weight_of.items() for _ in range(n)] for it in devices]
    for picks in itertools.product(*(range(len(it)) for it in parts)):
        drawn = [(id(it), pick) for it, pick in zip(devices, picks, strict=True) if it.runs_out]
        if len(set(drawn)) == len(drawn):
            yield tuple(own[pick] for own, pick in zip(parts, picks, strict=True))


NUMBERED = [bk.Die(weights=[1, 0, 2]), bk.Spinner({1: 1, 5: 2}), bk.Bag({1: 2, 2: 1, 3: 1})]
NUMBERED += [bk.Bag({1: 2, 2: 1, 3: 1}), bk.Die([1] * 4)]  # That bag is not the same one.
NAMED = [bk.Coin(), bk.Coin(heads=2), bk.Bag({"red": 3, "blue": 1})]
NAMED += [bk.Bag({"red": 1, "blue": 2}, replace=True)]


@st.composite
def situations(draw):
    pool = draw(st.sampled_from([NUMBERED, NAMED, NUMBERED + NAMED]))
    start = bk.Draws(*draw(st.lists(st.sampled_from(pool), min_size=1, max_size=4))).start()
    of = results_of(Situation(start, ()))

    def clause():
        test = draw(st.sampled_from(clauses.tests_for(of)))
        faces = draw(st.lists(st.sampled_from(of.faces), min_size=1, max_size=2, unique=True))
        number = draw(st.integers(0, of.size * (3 if "total" in test else 1)))
        takes_faces = test in clauses.TAKES_FACES
        takes_number = test in (*clauses.COUNTS, *clauses.SCORES)
        return Clause(test, tuple(faces) * takes_faces, number * takes_number)

    event = tuple(clause() for _ in range(draw(st.integers(1, 2))))
    join = draw(st.sampled_from(JOINS))
    return Situation(start, event, join, clause() if draw(st.booleans()) else None)


@settings(max_examples=120)
@given(situations())
def test_any_event_of_any_devices_agrees_with_listing_the_outcomes(it):
    kept = [r for r in every_order(it.start.rules.devices) if not it.given or is_so(it.given, r)]
    if not kept:
        with pytest.raises(BoardkitError, match="It is impossible that"):
            count(it)
        return
    truths = [[is_so(clause, results) for clause in it.clauses] for results in kept]
    ways = sum(map(any if it.join == "or" else all, truths))
    assert (count(it).chance.count, count(it).chance.total) == (ways, len(kept))
    assert [*working(it)][-1] == f"So the probability is {ways}/{len(kept)}."
    asked = own_activity(OwnTask(it))
    assert asked.judge(f"{ways}/{len(kept)}").verdict == "right"
    for slip, reply in slips(it).items():
        assert asked.judge(f"{slip.numerator}/{slip.denominator}").reply == reply


@pytest.mark.parametrize(
    ("situation", "cause"),
    [
        (Situation(bk.Draws(*[bk.Die()] * 24).start(), (SIX,)), "too large to count"),
        (Situation(CHASE, (CAPTURE,), rolls=12), "too large to count"),
        (
            Situation(DICE, (SIX,), given=Clause("total", number=1)),
            "impossible that the total is 1",
        ),
        (Situation(CHASE.rules.position({"red": [58]}), (CAPTURE,)), "This game is over"),
        (Situation(CHASE.roll(2), (CAPTURE,)), "about to roll"),
    ],
)
def test_what_cannot_be_counted_says_why(situation, cause):
    with pytest.raises(BoardkitError, match=cause):
        count(situation)


def test_the_words_the_working_and_the_slips():
    assert suggested_text(samples.BOTH_RED, "question") == (
        "A bag holds 5 counters: 3 red and 2 blue. Two are drawn one by one, and not put back. "
        "What is the probability that both draws are red?"
    )
    assert "puts each counter back" in slips(samples.BOTH_RED)[Fraction(9, 25)]
    assert "must not count twice: 11 + 6 \u2212 1." in " ".join(working(samples.SIX_OR_DOUBLE))
    assert "counts twice" in slips(samples.SIX_OR_DOUBLE)[Fraction(17, 36)]
    assert "swapped the two events" in slips(samples.SIX_GIVEN_EIGHT)[Fraction(2, 11)]
    many = bk.Draws(*[bk.Bag({"red": 30, "blue": 2})] * 21).start()
    assert "Twenty-one are" in suggested_text(replace(samples.BOTH_RED, start=many), "question")


@pytest.mark.parametrize(
    "situation",
    [samples.IN_TWO_ROLLS, samples.SIX_GIVEN_EIGHT, Situation(SKIRMISH, (CAPTURE,))],
)
def test_an_experiment_is_of_the_event_that_was_counted(situation):
    task = own_activity(OwnTask(situation, "experiment"))
    assert task.futures.chance(task.quantity, given=task.given) == count(situation).chance


def test_the_working_multiplies_only_where_each_roll_stands_alone():
    waiting = Situation(bk.Wahoo(enter_on=(6,)).start(), (ENTER,), rolls=3)
    for it in (waiting, Situation(bk.Draws(*[bk.Die()] * 3).start(), (SIX,))):
        assert "5/6 \u00d7 5/6 \u00d7 5/6 = 125/216" in " ".join(working(it))
        assert "3 \u00d7 1/6" in own_activity(OwnTask(it)).judge("1/2").reply
    chase = " ".join(working(samples.IN_TWO_ROLLS))  # A 1 and then a 3 will do too.
    assert "missing" not in chase
    assert "enough in 6 of them. It takes 2 rolls in 3 more." in chase
    assert "There is 1: a 4." in " ".join(working(Situation(CHASE, (CAPTURE,))))


def test_rolls_allow_takes_the_dice_in_order():
    waiting = CHASE.rules.position({"yellow": [32]})  # on red's hole 4
    assert rolls_allow(waiting, "capture", [6, 4])
    assert not rolls_allow(waiting, "capture", (4, 6))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((CHASE, "captrue", (4,)), "captrue"),
        ((CHASE, "capture", 4), "results"),
        ((CHASE, "capture", (7,)), "7"),
        ((CHASE, "capture", ([4],)), "4"),
        ((SKIRMISH, "capture", (2, 2)), "3"),
        ((CHASE.rules, "capture", (4,)), "rolls_allow"),
        ((CHASE.roll(2), "capture", (4,)), "roll"),
    ],
)
def test_rolls_allow_refuses_a_slip_in_its_arguments(arguments, cause):
    with pytest.raises(BoardkitError, match=cause):
        rolls_allow(*arguments)
