"""The moves and captures of one player's marbles, for thousands of arrangements at once.

Opponents never block a marble, so only the player's own marbles matter. A batch of arrangements
is an array with a row for each marble, in order, and a column for each arrangement. Its entries
are spots: a place plus one, so that the holding row is 0.

A player who gets home goes on with a partner's marbles, whose spots come after the player's own.
Until then, one more row has a bit for each of those that the player has sent back.
"""

from functools import lru_cache
from itertools import combinations
from typing import TYPE_CHECKING, Any

import numpy as np

from boardkit.engine.state import Place
from boardkit.games.wahoo.state import WahooState
from boardkit.games.wahoo.track import HOLDING, MOST_ROUTES, Lane

if TYPE_CHECKING:
    from boardkit.games.wahoo.rules import Wahoo

Batch = np.ndarray[Any, Any]
Piece = tuple[str, Place]


class WayTables:
    """Every route as a table. A face has a way for each route that it may offer one marble."""

    def __init__(self, rules: "Wahoo") -> None:
        routes, self.size = rules.lanes[rules.seats[0]].routes, rules.track.center + 2
        ways = [
            (face, nth)
            for face in rules.die.faces
            for nth in range(MOST_ROUTES)
            if any(found[nth:] for found in routes[face].values())
        ]
        self.of = {face: [n for n, it in enumerate(ways) if it[0] == face] for face, _ in ways}
        spots = self.size * (2 if rules.partners else 1)
        self.targets = np.zeros((len(ways), spots), np.uint8)  # 0 where there is no such route
        self.closed = np.zeros((spots, spots), np.uint16)  # a bit for each way, by spot and blocker
        for spot in range(spots):
            first = spot - spot % self.size - HOLDING
            for way, (face, nth) in enumerate(ways):
                found = routes[face][spot - first][nth:]
                self.targets[way, spot] = first + found[0].target if found else 0
                blockers = [first + it for it in found[0].in_the_way] if found else slice(None)
                self.closed[spot, blockers] |= 1 << way
        self.reach = self._reach([face in rules.again_on for face, _ in ways])

    def _reach(self, rolls_again: list[bool]) -> Batch:
        """Where a marble could land in one turn, if nothing were in its way."""
        reach = np.zeros(self.closed.shape, bool)
        for _ in range(2):  # A second pass, because leaving the center is a move to a lower spot.
            for spot in reversed(range(len(reach))):
                for target, again in zip(self.targets[:, spot], rolls_again, strict=True):
                    if target:
                        reach[spot] |= reach[target] & again
                        reach[spot, target] = True
        return reach


ways_of = lru_cache(maxsize=8)(WayTables)


class Hunt:
    """`victims` are the opposing marbles. In a set of them, the first is the lowest bit."""

    def __init__(self, state: WahooState, attacker: str) -> None:
        self.rules = rules = state.rules
        self.ways, self._state = ways_of(rules), state
        lane = rules.lanes[attacker]
        self._lanes = [lane, *([rules.lanes[lane.partner]] if lane.partner else [])]
        others = (color for color in rules.seats if color not in rules.team_of(attacker))
        self.victims = [(color, place) for color in others for place in state.pieces[color]]
        self.victim_at = self._bits_for(self.victims)
        self.hopes = np.bitwise_or.reduce(self.ways.reach * self.victim_at, axis=1)
        self.start = self._spots(state.marbles[lane.seat], 0)[:, None]
        if lane.partner:
            self._prepare_to_take_over(self._lanes[1])

    def _spots(self, places: tuple[int, ...], first: int) -> Batch:
        waiting = [HOLDING] * (self.rules.marbles - len(places))
        spots = [first + place - HOLDING for place in (*waiting, *places)]
        return np.array(spots + [0] * self.rules.partners, np.uint8)

    def _bits_for(self, pieces: list[Piece]) -> Batch:
        """For each spot, the bit of any of these pieces that is in that hole."""
        seats, numbers = self.rules.seats, self.rules.track.numbers
        bits = {(seats.index(c), numbers[place]): 1 << n for n, (c, place) in enumerate(pieces)}
        holes = (shared for lane in self._lanes for shared in ((), *lane.crossings))
        return np.array([sum(bits.get(it, 0) for it in shared) for shared in holes], np.uint32)

    def _prepare_to_take_over(self, partner: Lane) -> None:
        size, theirs = self.ways.size, self._state.marbles[partner.seat]
        pieces = [(partner.color, place) for place in self._state.pieces[partner.color]]
        self._partner_at = self._bits_for(pieces).astype(np.uint8)
        left = (
            tuple(place for n, place in enumerate(theirs) if not sent_back >> n & 1)
            for sent_back in range(1 << len(theirs))
        )
        self._takeovers = np.stack([self._spots(it, size) for it in left], axis=1)
        self._is_home = np.array([self.rules.track.is_home(it + HOLDING) for it in range(2 * size)])
        self.hopes[:size] |= self.in_reach(self._takeovers)
        self.start = self._taken_over(self.start)

    def _taken_over(self, own: Batch) -> Batch:
        are_home = self._is_home[own[:-1]].all(axis=0)
        return np.where(are_home, self._takeovers[:, own[-1]], own)

    def in_reach(self, own: Batch) -> int:
        """The victims that any of these arrangements might still land on."""
        return int(np.bitwise_or.reduce(self.hopes[own[: self.rules.marbles]], axis=None))

    def is_hopeful(self, own: Batch) -> Batch:
        found: Batch = (self.hopes != 0).take(own[: self.rules.marbles]).any(axis=0)
        return found

    def free(self, own: Batch) -> Batch:
        """By way, marble and arrangement: whether that move is legal."""
        marbles, closed = own[: self.rules.marbles].astype(np.intp), self.ways.closed
        pairs = marbles[:, None] * len(closed) + marbles
        shut = np.bitwise_or.reduce(closed.take(pairs), axis=1)
        bits = 1 << np.arange(len(self.ways.targets), dtype=np.uint16)
        found: Batch = shut & bits[:, None, None] == 0
        return found

    def hits(self, own: Batch, free: Batch) -> dict[int, Batch]:
        """By face and arrangement, the victims that can be captured at once."""
        shots = self.victim_at[self.ways.targets].take(own[: self.rules.marbles], axis=1) * free
        by_way = np.bitwise_or.reduce(shots, axis=1)
        return {face: np.bitwise_or.reduce(by_way[ways]) for face, ways in self.ways.of.items()}

    def moves(self, own: Batch, free: Batch, face: int) -> tuple[Batch, Batch]:
        """What each move leads to, by row, move and arrangement, and which moves are legal."""
        ways, count = self.ways.of[face], self.rules.marbles
        landings = self.ways.targets[ways].take(own[:count], axis=1).reshape(-1, own.shape[1])
        after, every = np.repeat(own[:, None], len(landings), axis=1), np.arange(len(landings))
        after[every % count, every] = landings
        for low, high in combinations(after[:count], 2):  # For so few rows, this beats sort().
            low[:], high[:] = np.minimum(low, high), np.maximum(low, high)
        if self.rules.partners:
            after[-1] |= self._partner_at[landings]
            after = self._taken_over(after)
        return after, free[ways].reshape(landings.shape)
