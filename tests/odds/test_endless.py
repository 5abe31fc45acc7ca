"""An endless game is refused early, with advice that works, and a long one is not."""

from dataclasses import dataclass, field, replace

import pytest

import boardkit as bk
from boardkit.coaching.survey import has_coach
from tests.games.tiny import HOLD, Pig, PigState
from tests.widgets.looking import labels, press, words

game = dataclass(frozen=True, kw_only=True, repr=False)


@game
class CountedState(PigState):
    turns: int = 0

    def after_roll(self, dice):
        return replace(super().after_roll(dice), turns=self.turns + (dice == (1,)))


@game
class LoggedState(PigState):
    rolls: tuple[int, ...] = ()

    def after_roll(self, dice):
        return replace(super().after_roll(dice), rolls=self.rolls + dice)


@game
class UncomparedState(CountedState):
    turns: int = field(default=0, compare=False)


def pig_of(kind, goal):
    class OwnPig(Pig):
        def start(self):
            return kind(rules=self, turn="Ann", scores=(0, 0))

    return OwnPig(goal=goal)


@game
class Walk(bk.Rules):
    """Each toss moves on or stays. The limit is not a house rule, so it cannot be read off."""

    die: bk.Die = field(default_factory=lambda: bk.Die([1, 1]))
    seats = ("you",)

    def start(self):
        return WalkState(rules=self, turn="you")

    def has_arrived(self, square):
        return square >= 9_000


@game
class WalkState(bk.State):
    square: int = 0

    def after_roll(self, dice):
        square = self.square + dice[0] - 1
        return replace(
            self, square=square, winner="you" if self.rules.has_arrived(square) else None
        )


class ExactWalk(Walk):
    def has_arrived(self, square):
        return square == 9_000


@game
class ChosenWalk(Walk):
    length: int = 9_000

    def has_arrived(self, square):
        return square == self.length


class BoundedWalk(ExactWalk):
    def position_bound(self, start):
        return 9_001


@pytest.mark.parametrize(
    ("name", "ask"),
    [
        ("turns", lambda: bk.solve(pig_of(CountedState, 100))),
        ("turns", lambda: bk.markov(pig_of(CountedState, 100), bots="hold at 20")),
        ("turns", lambda: bk.coach(pig_of(CountedState, 10).start())),
        ("rolls", lambda: bk.solve(pig_of(LoggedState, 10))),
        ("pot", lambda: bk.markov(Pig(), bots="random")),
        ("pot", lambda: bk.solve(Pig(), score=lambda it: {"Ann": it.scores[0], "Ben": 0})),
    ],
    ids=["solve", "markov", "coach", "a list", "a bot rolls on", "for points"],
)
def test_the_field_that_grows_is_named(name, ask):
    with pytest.raises(bk.BoardkitError, match=f"'{name}' in its states keeps growing"):
        ask()


def test_a_page_gives_up_on_a_list_that_grows():
    assert not has_coach(pig_of(LoggedState, 10))


def test_a_counter_that_is_not_compared_changes_no_answer():
    counted, plain = pig_of(UncomparedState, 16), Pig(goal=16)
    expected = bk.solve(plain).win_chance(plain.start())
    assert bk.solve(counted).win_chance(counted.start()) == pytest.approx(expected)


@pytest.mark.parametrize("rules", [Walk(), ChosenWalk(), BoundedWalk()], ids=repr)
def test_a_number_with_a_distant_limit_is_followed_to_it(rules):
    assert bk.markov(rules).expected_rolls == pytest.approx(18_000)


def test_pig_to_100_is_only_large():
    with pytest.raises(bk.BoardkitError, match="the limit is 10,000"):
        bk.solve(Pig(), max_states=10_000)


def test_a_board_says_why_a_faulty_solution_gives_no_coach():
    class Faulty(Pig):
        def solved(self):
            raise FileNotFoundError("<pig>.solution")

    board = bk.Board(bk.Game(Faulty(goal=5)))
    assert "no coach or review, because of an error. FileNotFoundError: <pig>.sol" in words(board)
    assert "in solved)" in words(board)
    assert "Coach" not in labels(board)
    press(board, "Hold")
    assert board.game.history[0].move == HOLD
