"""Threats, against known figures and a plain search of the engine's own moves."""

import pickle
import random
import re
from dataclasses import replace
from fractions import Fraction
from functools import cache

import pytest

import boardkit as bk
from boardkit.coaching.danger import dangers_to
from boardkit.games.wahoo.hunt import Hunt
from boardkit.games.wahoo.threat_trials import estimates
from boardkit.odds.threats import threats_from
from tests.games.tiny import Pig
from tests.widgets.looking import words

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


@pytest.mark.parametrize(
    ("players", "pieces"),
    [
        (4, {"red": [54, 58], "yellow": [3, 20], "blue": [19, 38]}),  # Red gets home in mid-turn,
        (4, {"red": [47, 58], "yellow": [20], "green": [45, 8]}),  # perhaps over Yellow's marble,
        (4, {"red": [57, 58], "yellow": [5], "green": [5, 44]}),  # or is there already.
        (6, {"red": [81, 86], "green": [61, 70], "blue": [7, 19], "purple": [48]}),
    ],
)
def test_partners_agree_with_brute_force(players, pieces):
    state = bk.Wahoo(players=players, partners=True, marbles=2, center=True).position(pieces)
    found = bk.threats(state)
    assert {color for color, _ in found} == set(pieces) - set(state.rules.team_of("red"))
    assert any(it > 0.01 for it in found.values())
    for (color, place), threat in found.items():
        least = brute_force(state, color, place, rolls=7)
        assert least <= threat <= least + Fraction(1, 3) ** 7
        assert sum(chance for _, chance in threat.ways) == threat


@pytest.mark.parametrize("house", [{}, {"again_when_blocked": True, "enter_on": (2,)}])
@pytest.mark.parametrize("dice", [(), (6,)])
def test_trials_come_near_the_count(house, dice):
    rules = bk.Wahoo(players=2, marbles=2, die=LOADED, **house)
    state = rules.position({"red": [21, 30], "yellow": [5, 14]}, dice=dice)
    tried = estimates(Hunt(state, "red"), dice)
    for piece, threat in bk.threats(state).items():
        assert abs(tried[piece].value - threat) < 0.05 < threat


def test_a_turn_too_long_to_count_is_estimated_on_the_board_and_still_coached():
    rules = bk.Wahoo(players=2, again_on=(1, 2, 3, 4, 6))
    state = rules.position({"red": [0, 9, 17, 26], "yellow": [2]}, dice=[4])
    with pytest.raises(bk.BoardkitError, match="too long to count"):
        bk.threats(state)
    board = bk.Board(bk.Game(rules, start=state), odds=True)
    assert re.search(r"about [\d.]+% \(95% interval .* 1,000 turns", words(board))
    assert dangers_to(replace(state, turn="yellow"), "yellow") == {}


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
