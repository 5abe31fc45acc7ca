"""A game and its bots as the steps of a Markov chain, and the flow of chance along them."""

from array import array
from collections.abc import Iterator, Mapping
from copy import copy
from fractions import Fraction
from typing import Self

import numpy as np

from boardkit.engine.bots import BotChoice
from boardkit.engine.state import State
from boardkit.odds.chance import CERTAIN
from boardkit.odds.policy import move_chances
from boardkit.solving.equations import solver
from boardkit.solving.graph import ways_out
from boardkit.solving.linear import SMALL, Array, Solver
from boardkit.solving.walk import Edge, Walk, move_edge, roll_edges


class Steps:
    """Step i leads from `source[i]` to `target[i]` with `chance[i]`. State 0 is the start.

    A step is a roll together with the move that follows it, or else a move alone.
    """

    def __init__(self, walk: Walk, bots: Mapping[str, BotChoice]) -> None:
        start = walk.states[0]
        # Alone, a game's own bot keeps to a small part of the positions, unless it picks at random.
        walk.heeds_bound = len(bots) > 1 or not isinstance(bots[start.turn], str)
        targets, floats, fractions = array("i"), array("d"), []
        widths, rolls, turns = array("i"), array("b"), array("b")
        for state in walk.visit(targets, lambda it: (edge.after for edge in _edges(it, bots))):
            edges = [] if state.is_over else list(_edges(state, bots))
            walk.heeds_bound = walk.heeds_bound or len(edges) > len(state._roll_chances())
            widths.append(len(edges))
            rolls.append(bool(state.needs_roll))
            for after, chance, ends_turn in edges:
                targets.append(walk.number(after))
                floats.append(chance.numerator / chance.denominator)
                turns.append(bool(ends_turn))
            if len(walk.states) <= SMALL:
                fractions += [edge.chance for edge in edges]
        walk.numbers.clear()  # to make room for the arithmetic
        self.states, self.exact = walk.states, len(walk.states) <= SMALL
        self.source: Array = np.arange(len(widths), dtype=np.int32).repeat(widths)
        self.target: Array = np.asarray(targets)
        self.chance: Array = np.array(fractions, object) if self.exact else np.asarray(floats)
        self.counts = {"rolls": np.array(rolls, bool)[self.source], "turns": np.array(turns, bool)}
        self.over = np.array([state.is_over for state in self.states])
        self.can_end = ways_out(self.over, self.source, self.target) >= 0

    def in_floats(self) -> Self:
        rough = copy(self)
        rough.exact, rough.chance = False, self.chance.astype(float)
        return rough

    def zeros(self, *shape: int) -> Array:
        return np.full(shape or len(self.states), Fraction(0) if self.exact else 0.0)

    def at_start(self) -> Array:
        chances = self.zeros()
        chances[0] += 1
        return chances

    def visits(self, along: Array | bool = True) -> Solver:
        """From where play begins to the expected visits to each state, using only these steps.

        Play is not followed past the point of no return, so that the visits stay finite.
        """
        used = self.can_end[self.source] & along
        return solver(len(self.states), self.target[used], self.source[used], self.chance[used])

    def pushed(self, chances: Array, along: Array) -> Array:
        """Where the chance on each state goes in one of these steps."""
        used = self.can_end[self.source] & along
        after = self.zeros()
        np.add.at(after, self.target[used], chances[self.source[used]] * self.chance[used])
        return after


def _edges(state: State, bots: Mapping[str, BotChoice]) -> Iterator[Edge]:
    if not state.needs_roll:
        yield from _moves(state, bots, CERTAIN)
        return
    for roll in roll_edges(state):
        if roll.ends_turn or roll.after.needs_roll:
            yield roll
        else:
            yield from _moves(roll.after, bots, roll.chance)


def _moves(state: State, bots: Mapping[str, BotChoice], so_far: Fraction) -> Iterator[Edge]:
    for move, chance in move_chances(bots[state.turn], state).items():
        if chance:
            yield move_edge(state, move, so_far if chance == 1 else so_far * chance)
