"""What the players play for: to win, or for points.

A state's worth is an array: each seat's chance to win, then each seat's expected score if they
play for points, and last the turns that a lone player has left.
"""

import math
from collections.abc import Callable, Mapping
from numbers import Real
from typing import Any

import numpy as np

from boardkit.engine.errors import BoardkitError
from boardkit.engine.rules import Rules
from boardkit.engine.state import Move, State
from boardkit.engine.words import shown
from boardkit.solving.linear import Array

Scoring = Callable[[Any], float | Mapping[str, float]]

TOLERANCE = 1e-10  # a smaller gain than this is taken for rounding error
TURNS = -1


def final_worth(state: State) -> Array:
    return np.array(Goal(state.rules).final(state))


class Goal:
    def __init__(self, rules: Rules, score: Scoring | None = None) -> None:
        if score is not None and not callable(score):
            raise BoardkitError(
                "score must be a function of the final state, such as "
                f"lambda state: state.points, not {shown(score)}."
            )
        self.rules, self.score, self.seats = rules, score, rules.seats
        self.for_points = score is not None
        self.wins, self.scores = slice(len(self.seats)), slice(len(self.seats), TURNS)
        self.width = len(self.seats) * (1 + self.for_points) + 1

    def final(self, state: State) -> list[float]:
        winners = state.winners
        return [*(float(seat in winners) for seat in self.seats), *self._points(state), 0.0]

    def aims(self) -> Array:
        """Row i, times a worth, is what seat i wants to be high."""
        aims, own = np.zeros((len(self.seats), self.width)), np.eye(len(self.seats))
        if self.for_points:
            aims[:, self.scores] = own
            return aims
        # Rivals' chances count against a player, so that a draw is better than a loss.
        teams = map(self.rules.team_of, self.seats)
        rivals = np.array([[seat not in team for seat in self.seats] for team in teams])
        aims[:, self.wins] = own - rivals / rivals.sum(axis=1, keepdims=True).clip(min=1)
        return aims

    def options(self, state: State) -> list[tuple[Move, State]]:
        """The moves that are worth a look, and where they lead."""
        options = []
        # Not `state.moves()` unless it has a fault to explain: it keeps its answer on the state.
        for move in tuple(state.legal_moves()) or state.moves():
            after = state.after_move(move)
            # Nothing beats a win now. Looking no further keeps a game finite where, as in Pig,
            # a player could roll on forever.
            if after.winner is not None and not self.for_points and state.turn in after.winners:
                return [(move, after)]
            options.append((move, after))
        return options

    def _points(self, state: State) -> list[float]:
        if self.score is None:
            return []
        given = self.score(state)
        by_seat = given if isinstance(given, Mapping) else {self.seats[0]: given}
        points = [by_seat.get(seat) for seat in self.seats]
        if len(by_seat) == len(points) and all(map(_is_number, points)):
            return [float(by_seat[seat]) for seat in self.seats]
        example = dict.fromkeys(self.seats, 0)
        wanted = f"a number for each seat, as in {example}" if len(points) > 1 else "a number"
        raise BoardkitError(f"score must give {wanted}, but gave {shown(given)} for {state!r}.")


def _is_number(value: object) -> bool:
    return isinstance(value, Real | np.bool_) and math.isfinite(value)
