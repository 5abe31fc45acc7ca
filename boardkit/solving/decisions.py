"""A game as flat arrays: each state owns some options, and each option has some edges."""

from array import array
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import partial

import numpy as np

from boardkit.engine.dice import Dice, require_known
from boardkit.engine.state import State
from boardkit.engine.step import ends_turn
from boardkit.solving.goal import Goal
from boardkit.solving.linear import Array
from boardkit.solving.walk import Walk, move_edge, roll_edges


class Decisions:
    """State i owns the options from `first_option[i]` up to the next state's, and so with edges.

    An option is a move, or else rolling. A state is `settled` if it is over or its worth is
    `known`. It has one option with no edges, so that every state has a choice.
    """

    def __init__(
        self, walk: Walk, goal: Goal, known: Callable[[State], Array | None] | None
    ) -> None:
        lists = _Lists(walk, goal)
        seat_numbers = {seat: number for number, seat in enumerate(goal.seats)}
        movers, settled, given = array("h"), array("i"), array("d")
        first_option = array("i", [0])
        for state in walk.visit(lists.targets, partial(_onward, goal)):
            worth = goal.final(state) if state.is_over else known(state) if known else None
            if worth is not None:
                settled.append(len(movers))
                given.extend(worth)
                lists.end_option()
            elif state.waits_for_dice():
                lists.add_roll(state)
            else:
                lists.add_moves(state)
            movers.append(seat_numbers[state.turn])
            first_option.append(len(lists.first_edge) - 1)
        self.goal, self.size, self.mover = goal, len(movers), np.asarray(movers)
        self.first_option, self.first_edge = np.asarray(first_option), np.asarray(lists.first_edge)
        self.target, self.chance = np.asarray(lists.targets), np.asarray(lists.chances)
        self.ends_turn = np.asarray(lists.turn_ends)  # empty unless the player is alone
        self.settled = np.zeros(self.size, dtype=bool)
        self.settled[settled] = True
        self.given = np.asarray(given).reshape(-1, goal.width)


def _onward(goal: Goal, state: State) -> list[State]:
    if state.waits_for_dice():
        return [edge.after for edge in roll_edges(state)]
    return [after for _, after in goal.options(state)]


class _Lists:
    """The edges so far. This runs millions of times, so it makes no object that it can avoid."""

    def __init__(self, walk: Walk, goal: Goal) -> None:
        self._walk, self._goal, self._alone = walk, goal, len(goal.seats) == 1
        self.targets, self.chances, self.turn_ends = array("i"), array("d"), array("b")
        self.first_edge = array("i", [0])
        self._exact: Mapping[Dice, Fraction] = {}
        self._rolls: list[Dice] = []
        self._floats = array("d")

    def end_option(self) -> None:
        self.first_edge.append(len(self.targets))

    def add_moves(self, state: State) -> None:
        targets, number = self.targets, self._walk.number
        for move, after in self._goal.options(state):
            targets.append(number(after))
            self.chances.append(1.0)
            self.first_edge.append(len(targets))
            if self._alone:
                self.turn_ends.append(bool(ends_turn(state, move, after)))

    def add_roll(self, state: State) -> None:
        if (exact := state._roll_chances()) is not self._exact:
            require_known(state.next_device())
            self._exact, self._rolls = exact, list(exact)
            self._floats = array("d", map(float, exact.values()))
        targets, numbers = self.targets, self._walk.numbers
        for dice in self._rolls:
            after = state.after_roll(dice)
            number = numbers.get(after)
            if number is None:
                number = self._new_number(state, dice, after)
            elif self._alone:
                self.turn_ends.append(bool(ends_turn(state, dice, after)))
            targets.append(number)
        self.chances.extend(self._floats)
        self.first_edge.append(len(targets))

    def _new_number(self, state: State, dice: Dice, after: State) -> int:
        """A forced move is made at once, which spares a state."""
        ends = after.is_over or (self._alone and ends_turn(state, dice, after))
        if not (ends or after.waits_for_dice()):
            moves = tuple(after.legal_moves())
            if len(moves) == 1:
                after, _, ends = move_edge(after, moves[0])
        if self._alone:
            self.turn_ends.append(bool(ends))
        return self._walk.number(after)
