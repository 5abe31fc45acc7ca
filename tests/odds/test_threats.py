"""Threats, against known figures and a plain search of the engine's own moves."""

import pickle
import random
from fractions import Fraction
from functools import cache

import pytest

import boardkit as bk
from boardkit.odds.threats import threats_from
from tests.games.tiny import Pig

LOADED = bk.Die([1, 1, 1, 1, 1, 3])


def brute_force(start, color, place, rolls):
    """The best chance of the capture within so many rolls, trying every move."""

    @cache
    def value(state, rolls):
        if state.is_over or state.turn != start.turn:
            return 0
        if state.needs_roll:
            chances = state.chances().items() if rolls else ()
            return sum(chance * value(state.roll(*dice), rolls - 1) for dice, chance in chances)
        afters = [state.play(move) for move in state.moves()]
        if any(place not in after.pieces[color] for after in afters):
            return 1
        return max(value(after, rolls) for after in afters)

    return value(start, rolls)


def test_one_marble_from_one_to_seven_holes_behind():
    rules = bk.Wahoo(players=2, marbles=1)
    for gap, count in enumerate([1, 7, 43, 259, 1555, 9331, 17107], 1):
        (threat,) = bk.threats(rules.position({"red": [34], "yellow": [6 + gap]})).values()
        assert (threat.count, threat.total, threat.is_exact) == (count, 6**gap, True)


@pytest.mark.parametrize(
    ("red", "green", "count"),
    [
        ({"b4": 6}, {"b5": 1}, 91),
        ({"b4": 6, "a5": 5}, {"b5": 1}, 152),
        ({"b3": 4}, {"b5": 3}, 16),
        ({"d4": 2}, {"c4": 6}, 91),  # super
        ({"d4": 2}, {"b4": 6}, 0),  # super only for the first step
        ({"d4": 2, "c3": 3}, {"b4": 6}, 3),  # but the 3 can step in, to be jumped
        ({"c5": 6}, {"d5": 1}, 0),  # safe
    ],
)
def test_forward_advance_figures(red, green, count):
    (threat,) = bk.threats(bk.ForwardAdvance().position({"red": red, "green": green})).values()
    assert (threat.count, threat.total, threat.is_exact) == (count, 216, True)
    assert sum(chance for _, chance in threat.ways) == threat


@pytest.mark.parametrize(
    "house",
    [
        {},
        {"center": True},
        {"die": LOADED, "jump_overtakes": False},
        {"again_when_blocked": True, "enter_on": (2,)},
        {"again_on": (), "corner_jump": False},
    ],
)
@pytest.mark.parametrize("dice", [(), (6,), (3,)])
def test_wahoo_agrees_with_brute_force(house, dice):
    rules = bk.Wahoo(players=3, marbles=2, **house)
    pieces = {"red": [22, 56], "blue": [5] if dice else [2, 5], "yellow": [5, 33]}
    state = rules.position(pieces, turn="blue", dice=dice)
    found = bk.threats(state)
    assert set(found) == {("red", 22), ("red", 56), ("yellow", 5), ("yellow", 33)}
    again = sum(rules.roll_chances[face,] for face in rules.again_on)
    for (color, place), threat in found.items():
        least = brute_force(state, color, place, rolls=6)
        assert least <= threat <= least + again**6
        assert threat.unexplored < 1e-4
        assert sum(chance for _, chance in threat.ways) == threat


@pytest.mark.parametrize("marbles", [[44, 47], [46, 57], [50, 51]])
def test_an_exact_wahoo_threat_is_what_the_whole_search_gives(marbles):
    rules = bk.Wahoo(players=2, marbles=2, die=LOADED)
    state = rules.position({"red": marbles, "yellow": [21, 25]})
    for (color, place), threat in bk.threats(state).items():
        assert threat.is_exact
        assert threat == brute_force(state, color, place, rolls=40)


def test_spare_marbles_give_a_bound_that_holds():
    state = bk.Wahoo(players=2).position({"red": [34, 8, 20], "yellow": [9]})
    threat = bk.threats(state)["yellow", 9]
    assert 0 < threat.unexplored < 1e-4
    assert threat > Fraction(43, 216)
    assert "lower bound" in str(threat)
    chances = [chance for rolls, chance in threat.ways if rolls]
    assert chances == sorted(chances, reverse=True)
    assert threat.ways[0] == (((3,),), Fraction(1, 6))
    assert pickle.loads(pickle.dumps(threat)).ways == threat.ways


@pytest.mark.parametrize("seed", range(12))
def test_forward_advance_agrees_with_brute_force(seed):
    rng = random.Random(seed)
    rules = bk.ForwardAdvance(safe=rng.choice(["any", "own"]))
    squares = rng.sample([file + rank for file in "cde" for rank in "3456"], 7)
    numbers = rng.sample(range(1, 7), 2)
    red = dict(zip(squares[:3], numbers * 2, strict=False))
    green = dict(zip(squares[3:], rng.sample(range(1, 7), 4), strict=True))
    state = rules.position(
        {"red": red, "green": green}, dice=[numbers[0], *rng.choices(numbers, k=2)]
    )
    assert {square for (_, square), threat in bk.threats(state).items() if threat} == captures(
        state
    )


def captures(start):
    """The squares on which some way of playing the turn captures the marker now there."""
    found, seen, states = set(), set(), [start]
    while states:
        state = states.pop()
        if state.turn == start.turn and state not in seen:
            seen.add(state)
            found |= {move.target for move in state.moves() if move.captures}
            # Far from the fight, one square for a captured marker is as good as another.
            moves = state.moves() if state.captured is None else state.moves()[:1]
            states += map(state.play, moves) if len(state.dice) > (state.captured is None) else []
    return found & set(start.pieces["green"])


def test_forward_advance_honors_a_loaded_die():
    state = bk.ForwardAdvance(die=LOADED).position({"red": {"b4": 6}, "green": {"b5": 1}})
    assert bk.threats(state)["green", "b5"] == 1 - Fraction(5, 8) ** 3


def test_threats_from_another_seat():
    for rules, pieces, other in [
        (bk.Wahoo(players=2), {"red": [33], "yellow": [2]}, "yellow"),
        (bk.ForwardAdvance(), {"red": {"b4": 1}, "green": {"b5": 6}}, "green"),
    ]:
        found = threats_from(rules.position(pieces, dice=[1]), other)
        assert found == bk.threats(rules.position(pieces, turn=other))
        assert all(found.values())


def test_nothing_is_threatened_once_the_game_is_over():
    rules = bk.Wahoo(players=2)
    game = bk.Game(rules, start=rules.position({"red": [30], "yellow": [4]}))
    game.agree_draw()
    assert bk.threats(game.state) == {("yellow", 4): 0}


def test_a_game_without_pieces_has_no_threats():
    with pytest.raises(bk.BoardkitError, match="no pieces"):
        bk.threats(Pig().start())
