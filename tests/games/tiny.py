"""Two tiny games written with public names only, each unlike the built-in ones.

In Pig the choice comes before the roll, and there is no board. Snakes and Ladders has no choices.
"""

from dataclasses import dataclass, replace

from boardkit import Move, Rules, State

NAMES = ("Ann", "Ben", "Cy")
ROLL, HOLD = Move("roll"), Move("hold")

LADDERS = {1: 38, 4: 14, 9: 31, 21: 42, 28: 84, 36: 44, 51: 67, 71: 91, 80: 100}
SNAKES = {16: 6, 47: 26, 49: 11, 56: 53, 62: 19, 64: 60, 87: 24, 93: 73, 95: 75, 98: 78}
LAST_SQUARE = 100


def seat_number(state):
    return state.rules.seats.index(state.turn)


def changed(values, index, value):
    return (*values[:index], value, *values[index + 1 :])


@dataclass(frozen=True, kw_only=True, repr=False)
class Pig(Rules):
    """Roll to add to the pot, or hold to bank it. A 1 loses the pot and the turn."""

    players: int = 2
    goal: int = 100

    @property
    def seats(self):
        return NAMES[: self.players]

    def start(self):
        return PigState(rules=self, turn=self.seats[0], scores=(0,) * self.players)

    def bots(self):
        return {"hold at 20": hold_at_20}


@dataclass(frozen=True, kw_only=True, repr=False)
class PigState(State):
    scores: tuple[int, ...]
    pot: int = 0
    rolling: bool = False

    @property
    def total(self):
        return self.scores[seat_number(self)] + self.pot

    def __str__(self):
        scores = (
            f"{seat} {score}" for seat, score in zip(self.rules.seats, self.scores, strict=True)
        )
        return f"Pot: {self.pot}\n{', '.join(scores)}"

    def waits_for_dice(self):
        return self.rolling

    def legal_moves(self):
        return ROLL, HOLD

    def after_move(self, move):
        if move == ROLL:
            return replace(self, rolling=True)
        banked = replace(self, scores=changed(self.scores, seat_number(self), self.total), pot=0)
        if self.total >= self.rules.goal:
            return replace(banked, winner=self.turn)
        return replace(banked, turn=self.next_seat)

    def after_roll(self, dice):
        if dice == (1,):
            return replace(self, rolling=False, pot=0, turn=self.next_seat)
        return replace(self, rolling=False, pot=self.pot + dice[0])

    def ends_turn(self, action, after):
        return action in (HOLD, (1,))


def hold_at_20(state, rng):
    return HOLD if state.pot >= 20 or state.total >= state.rules.goal else ROLL


@dataclass(frozen=True, kw_only=True, repr=False)
class SnakesAndLadders(Rules):
    """Start off the board and reach 100 by an exact roll. An overshoot stays put."""

    players: int = 2

    @property
    def seats(self):
        return NAMES[: self.players]

    def start(self):
        return self.position({})

    def position(self, pieces, *, turn=NAMES[0]):
        squares = tuple(pieces.get(seat, 0) for seat in self.seats)
        winner = self.seats[squares.index(LAST_SQUARE)] if LAST_SQUARE in squares else None
        return SnakesState(rules=self, turn=winner or turn, winner=winner, squares=squares)


@dataclass(frozen=True, kw_only=True, repr=False)
class SnakesState(State):
    squares: tuple[int, ...]

    @property
    def pieces(self):
        return dict(zip(self.rules.seats, self.squares, strict=True))

    def after_roll(self, dice):
        square = self.pieces[self.turn]
        if square + dice[0] <= LAST_SQUARE:
            square = (LADDERS | SNAKES).get(square + dice[0], square + dice[0])
        return self.rules.position(self.pieces | {self.turn: square}, turn=self.next_seat)

    def position_keywords(self):
        return {"pieces": self.pieces, "turn": self.turn}
