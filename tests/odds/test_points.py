"""Playing for points, against plain recursion in fractions."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache
from itertools import combinations, product

import pytest

import boardkit as bk
from tests.games.tiny import Pig


@dataclass(frozen=True, kw_only=True, repr=False)
class Box(bk.Rules):
    """Shut the Box: shut tiles that add up to the roll, until that cannot be done."""

    tiles: int = 6
    seats = ("you",)
    dice_per_roll = 2

    def start(self):
        return BoxState(rules=self, turn="you", up=frozenset(range(1, self.tiles + 1)))


def ways(up, total):
    return [it for n in range(1, 5) for it in combinations(sorted(up), n) if sum(it) == total]


@dataclass(frozen=True, kw_only=True, repr=False)
class BoxState(bk.State):
    up: frozenset[int]

    def after_roll(self, dice):
        return replace(self, dice=dice, stopped=not ways(self.up, sum(dice)))

    def legal_moves(self):
        return [bk.Move("+".join(map(str, it))) for it in ways(self.up, sum(self.dice))]

    def after_move(self, move):
        up = self.up - set(map(int, move.notation.split("+")))
        return replace(self, up=up, dice=(), winner=None if up else "you")


def less_the_tiles_left(state):
    return -sum(state.up)


@cache
def fewest_left(up):
    return sum(
        min((fewest_left(up - set(it)) for it in ways(up, a + b)), default=Fraction(sum(up)))
        for a, b in product(range(1, 7), repeat=2)
    ) / Fraction(36)


@pytest.mark.parametrize("scale", [1, 1e-12, 1e12])
def test_shut_the_box(scale):
    rules = Box(tiles=7)
    solution = bk.solve(rules, score=lambda state: -scale * sum(state.up))
    expected = -float(fewest_left(rules.start().up))
    assert solution.expected_score(rules.start()) / scale == pytest.approx(expected, abs=1e-11)
    assert "on average" in repr(solution)


def test_playing_for_points_wins_less_often():
    rules = Box(tiles=7)
    solution, start = bk.solve(rules, score=less_the_tiles_left), rules.start()
    played = bk.markov(rules, bots=solution.bot).win_chance
    assert solution.win_chance(start) == pytest.approx(played)
    assert played["you"] < bk.solve(rules).win_chance(start)["you"] - 1e-6


@dataclass(frozen=True, kw_only=True, repr=False)
class Offer(bk.Rules):
    """Ann wins now with 1 point, or lets Ben choose between his roll and a share."""

    seats = ("Ann", "Ben")

    def start(self):
        return OfferState(rules=self, turn="Ann")


@dataclass(frozen=True, kw_only=True, repr=False)
class OfferState(bk.State):
    points: tuple[int, int] = (0, 0)

    def waits_for_dice(self):
        return self.turn == "Ben" and not self.dice

    def legal_moves(self):
        return map(bk.Move, ("win", "offer") if self.turn == "Ann" else ("take", "share"))

    def after_move(self, move):
        if move == "offer":
            return replace(self, turn="Ben")
        points = {"win": (1, 0), "take": (0, sum(self.dice)), "share": (8, 2.5)}[move.notation]
        return replace(self, points=points, winner=self.turn)


def test_each_player_raises_their_own_score_even_past_a_win():
    rules = Offer()
    solution = bk.solve(rules, score=lambda end: dict(zip(rules.seats, end.points, strict=True)))
    assert solution.best_move(rules.start()) == "offer"
    # Ben shares on a 1 or a 2.
    assert solution.expected_score(rules.start()) == pytest.approx({"Ann": 16 / 6, "Ben": 23 / 6})


@pytest.mark.parametrize(
    ("rules", "score", "advice"),
    [
        (Box(tiles=2), 3, "function of the final state"),
        (Box(tiles=2), lambda state: None, "must give a number, but gave None"),
        (Box(tiles=2), lambda state: float("nan"), "must give a number"),
        (Offer(), lambda state: 1, "a number for each seat"),
        (Offer(), lambda state: {"Ann": 1, "Bob": 2}, "a number for each seat"),
        (Pig(players=1, die=bk.Die(weights=[1, 0, 0, 0, 0, 0])), lambda state: 1, "never ends"),
        (Box(tiles=2), None, "knows no score"),
    ],
)
def test_mistakes_are_explained(rules, score, advice):
    with pytest.raises(bk.BoardkitError, match=advice):
        bk.solve(rules, score=score).expected_score(rules.start())
