"""One step of a game: a roll, a move, or the players stopping."""

from dataclasses import dataclass, replace

from boardkit.engine.checks import one_of
from boardkit.engine.dice import Dice
from boardkit.engine.errors import IllegalMove
from boardkit.engine.rules import teams_of
from boardkit.engine.state import Move, State, checked_roll
from boardkit.engine.words import titled


@dataclass(frozen=True, kw_only=True, repr=False)
class Step:
    """A roll has `dice` and a move has `move`. A resignation or a draw has neither.

    `before` and `after` are the states on either side, and `text` says what happened.

    >>> import boardkit as bk
    >>> step = bk.Game(bk.Wahoo()).roll(6)
    >>> step.dice, step.ends_turn, step.text
    ((6,), False, 'Red rolled a 6.')
    """

    before: State
    after: State
    dice: Dice = ()
    move: Move | None = None
    typed: bool = False  # real dice, typed in
    resigned: str | None = None

    @property
    def ends_turn(self) -> bool:
        return ends_turn(self.before, self.move or self.dice, self.after)

    @property
    def text(self) -> str:
        """What happened, in plain English."""
        if self.move:
            sentence = self.before.describe_move(self.move, self.after)
        elif self.dice:
            sentence = self.before.describe_roll(self.dice, self.after)
        elif self.resigned:
            sentence = f"{titled(self.resigned)} resigned."
        else:
            sentence = "The players agreed to a draw."
        return f"{sentence} {self.after.status()}" if self.after.winner else sentence

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"<Step: {self.text}>"


def ends_turn(before: State, action: Move | Dice, after: State) -> bool:
    return after.is_over or before.ends_turn(action, after)


def roll_step(state: State, faces: Dice, *, typed: bool = False) -> Step:
    after = state.roll(*faces)
    return Step(before=state, after=after, dice=checked_roll(state, faces), typed=typed)


def move_step(state: State, move: Move | str) -> Step:
    legal = state.find_move(move)
    return Step(before=state, after=state.after_move(legal), move=legal)


def resign_step(state: State, seat: str) -> Step:
    """Of two players or teams the other wins. With any other number, nobody does."""
    one_of(seat, "The seat that resigns", state.rules.seats)
    others = [team for team in teams_of(state.rules) if seat not in team]
    winner = others[0][0] if len(others) == 1 else None
    return Step(before=state, after=_stopped(state, winner), resigned=seat)


def draw_step(state: State) -> Step:
    return Step(before=state, after=_stopped(state, None))


def _stopped(state: State, winner: str | None) -> State:
    if state.is_over:
        raise IllegalMove(f"The game is already over. {state.status()}")
    return replace(state, dice=(), winner=winner, stopped=True)
