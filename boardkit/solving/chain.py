"""A game and its bots as the steps of a Markov chain, and the flow of chance along them."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import Self

import numpy as np

from boardkit.engine.bots import BotChoice
from boardkit.engine.state import State
from boardkit.odds.chance import CERTAIN
from boardkit.odds.policy import move_chances
from boardkit.solving.graph import Edge, Walk, move_edge, roll_edges, ways_out
from boardkit.solving.linear import SMALL, Array, Solver, solver


class Steps:
    """Step i leads from `source[i]` to `target[i]` with `chance[i]`. State 0 is the start.

    A step is a roll together with the move that follows it, or else a move alone.
    """

    def __init__(self, states: list[State], table: Array, chance: Array) -> None:
        self.states, self._table, self.chance = states, table, chance
        self.source, self.target = table[:, 0], table[:, 1]
        self.counts = {"rolls": table[:, 2] == 1, "turns": table[:, 3] == 1}
        self.exact: bool = chance.dtype == object
        self.over = np.array([state.is_over for state in states])
        links = zip(self.source.tolist(), self.target.tolist(), strict=True)
        self.can_end = np.zeros(len(states), dtype=bool)
        self.can_end[list(ways_out(np.flatnonzero(self.over).tolist(), links))] = True

    @classmethod
    def of(cls, start: State, bots: Mapping[str, BotChoice]) -> Self:
        walk = Walk(start, "for a Markov chain")
        # Alone, a game's own bot keeps to a small part of the positions, unless it picks at random.
        walk.heeds_bound = len(bots) > 1 or not isinstance(bots[start.turn], str)
        rows, chances = [], []
        for number, state in walk:
            edges = list(_edges(state, bots))
            walk.heeds_bound |= len(edges) > len(state._roll_chances())
            for after, chance, ends_turn in edges:
                rows.append((number, walk.number(after), state.needs_roll, ends_turn))
                chances.append(chance)
        kind = object if len(walk.states) <= SMALL else float
        return cls(walk.states, np.array(rows, dtype=int).reshape(-1, 4), np.array(chances, kind))

    def in_floats(self) -> "Steps":
        return Steps(self.states, self._table, self.chance.astype(float))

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
