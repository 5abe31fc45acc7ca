"""Planning a whole turn: a search through the ways to spend the dice, on a scratch board."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from benchmarks.yardstick.outlook import LAST_STEP, distances, geometry_of, threats
from boardkit.engine.state import Move
from boardkit.games.forward_advance.grid import NUMBERS, OPPONENT, Grid
from boardkit.games.forward_advance.state import ForwardAdvanceState

# Everything is counted in steps.
STRAGGLER = 0.04  # The game waits for the last number, so a long way counts extra.
SPARE = 0.2  # what the further marker of a number matters, beside the nearer
CAPTURE = 0.95
THREAT = 0.3
DEEP = 0.25  # for going on to the back rank, which lets the next marker in
CROWDING = 4.0  # for a spare that takes a square which another number needs
WIN = 1_000.0
BREADTH = 2  # how many first moves of each number are followed up


def number_cost(distances: Sequence[float]) -> float:
    if not distances:
        return 0.0
    nearer, further = min(distances), max(distances)
    return nearer * (1 + STRAGGLER * nearer) + SPARE * further


class Hop(NamedTuple):
    """A move on the scratch board."""

    number: int
    source: int
    target: int
    dice: int


class Plan(NamedTuple):
    gain: float
    hops: tuple[Hop, ...] = ()


@lru_cache(maxsize=16)
def _rays(grid: Grid) -> list[list[list[list[int]]]]:
    index = grid.index
    return [
        [[[index[it] for it in ray] for ray in grid.rays(square, number)] for square in index]
        for number in NUMBERS
    ]


class Planner:
    """Captured markers just leave the scratch board. Where they go back is chosen afterward."""

    def __init__(self, state: ForwardAdvanceState) -> None:
        rules, color, opponent = state.rules, state.turn, OPPONENT[state.turn]
        board, index = geometry_of(rules, color), rules.grid.index
        self._squares, self._rays = list(index), _rays(rules.grid)
        self._is_across, self._is_safe = board.is_across.tolist(), board.is_safe.tolist()
        self._is_theirs_safe = board.is_theirs_safe.tolist()
        self._scores_once, self._scored = rules.scoring == "once", set(state.scored[color])
        self._own: dict[int, list[int]] = {number: [] for number in NUMBERS}
        self._on = [0] * len(index)  # our numbers are positive, and theirs negative
        for owner, sign in ((color, 1), (opponent, -1)):
            for square, number in state.pieces[owner].items():
                self._on[index[square]] = sign * number
        for at, number in enumerate(self._on):
            if number > 0:
                self._own[number].append(at)
        self._plans: dict[tuple[int, ...], Plan] = {}
        self._costs: dict[tuple[int, ...], float] = {}
        self._distance = distances(rules, color, state.pieces).tolist()
        self._threat = threats(rules, color, state.pieces).tolist()
        urgency = math.sqrt((_ranks_left(state, color) + 4) / (_ranks_left(state, opponent) + 4))
        self._prizes = {index[at]: CAPTURE * urgency * it for at, it in _setbacks(state)}
        self._threat_weight = THREAT * urgency
        room = sum(not self._on[n] for n, is_across in enumerate(self._is_across) if is_across)
        self._crowding = CROWDING * (room <= len(state.needed(color)) + 1)
        self._deep = (DEEP * board.is_back_rank).tolist()

    def best(self, dice: Sequence[int]) -> Plan:
        """The best way to spend these dice, which may be to leave some."""
        key = (*dice, *self._on, len(self._scored))  # Many orders of moves come to the same thing.
        if key not in self._plans:
            self._plans[key] = self._search(dice)
        return self._plans[key]

    def moves(self, hops: Sequence[Hop]) -> list[Move]:
        ends = ((self._squares[hop.source], self._squares[hop.target]) for hop in hops)
        return [Move(f"{source}-{target}", source, target) for source, target in ends]

    def _search(self, dice: Sequence[int]) -> Plan:
        best = Plan(0.0)
        for number in sorted(set(dice)):
            options = sorted(self._options(number, dice.count(number)), reverse=True)
            # With a die to spare, a poor step can lead to a good one, so all are followed up.
            for gain, hop in options if dice.count(number) > 1 else options[:BREADTH]:
                is_hopeless = gain < -1 and dice.count(number) == hop.dice
                if (
                    not is_hopeless
                    and (plan := self.starting_with(hop, dice, gain)).gain > best.gain
                ):
                    best = plan
        return best

    def starting_with(self, hop: Hop, dice: Sequence[int], gain: float) -> Plan:
        left = list(dice)
        for _ in range(hop.dice):
            left.remove(hop.number)
        undo = self._make(hop)
        rest = Plan(WIN) if self._has_won(hop) else self.best(left) if left else Plan(0.0)
        self._take_back(hop, *undo)
        return Plan(gain + rest.gain - 0.001, (hop, *rest.hops))  # the shorter of two equal plans

    def first_hops(self, dice: Sequence[int]) -> list[tuple[float, Hop]]:
        """Every legal move with what it gains by itself, the most first."""
        options = (it for number in set(dice) for it in self._options(number, dice.count(number)))
        return sorted(options, reverse=True)

    def _options(self, number: int, dice: int) -> Iterator[tuple[float, Hop]]:
        own, on = self._own[number], self._on
        now = self._cost(number, own)
        for source in list(own):
            others = [square for square in own if square != source]
            for ray in self._rays[number - 1][source]:
                for spent, target in enumerate(ray[:dice], 1):
                    if not on[target] or self._may_capture(number, source, target):
                        gain = now - self._cost(number, [*others, target])
                        prize = self._prizes[target] if on[target] else 0
                        yield gain + prize, Hop(number, source, target, spent)
                    if not on[target]:
                        break

    def _may_capture(self, number: int, source: int, target: int) -> bool:
        victim = -self._on[target]
        is_open = victim > 0 and not self._is_theirs_safe[target]
        return is_open and (number > victim or self._is_safe[source])

    def _cost(self, number: int, squares: list[int]) -> float:
        key = (number, number in self._scored, *squares)
        if key not in self._costs:
            self._costs[key] = self._weigh(number, squares)
        return self._costs[key]

    def _weigh(self, number: int, squares: list[int]) -> float:
        distance, threat = self._distance[number - 1], self._threat[number - 1]
        cost, across = 0.0, 0
        for square in squares:
            cost -= self._threat_weight * threat[square] + self._deep[square]
            across += self._is_across[square]
        if number in self._scored or (self._scores_once and across):
            return cost + self._crowding * across * (number in self._scored)
        return cost + number_cost([distance[it] for it in squares]) + self._crowding * (across > 1)

    def _has_won(self, hop: Hop) -> bool:
        return self._is_across[hop.target] and all(
            number in self._scored or any(self._is_across[square] for square in squares)
            for number, squares in self._own.items()
        )

    def _make(self, hop: Hop) -> tuple[int, set[int]]:
        undo = self._on[hop.target], self._scored
        own = self._own[hop.number]
        own[own.index(hop.source)] = hop.target
        self._on[hop.source], self._on[hop.target] = 0, hop.number
        if self._scores_once and self._is_across[hop.target]:
            self._scored = self._scored | {hop.number}
        return undo

    def _take_back(self, hop: Hop, victim: int, scored: set[int]) -> None:
        own = self._own[hop.number]
        own[own.index(hop.target)] = hop.source
        self._on[hop.source], self._on[hop.target], self._scored = hop.number, victim, scored


def _plain_distances(state: ForwardAdvanceState, color: str) -> dict[int, dict[str, float]]:
    """As if the board were empty, for each number that still counts."""
    found: dict[int, dict[str, float]] = {n: {} for n in NUMBERS if n not in state.scored[color]}
    for square, number in state.pieces[color].items():
        if number in found:
            ranks = state.rules.grid.ranks_to_go(color, square)
            found[number][square] = ranks + LAST_STEP * bool(ranks)
    return found


def _ranks_left(state: ForwardAdvanceState, color: str) -> float:
    return sum(min(it.values(), default=0) for it in _plain_distances(state, color).values())


def _setbacks(state: ForwardAdvanceState) -> Iterator[tuple[str, float]]:
    """What it would cost the opponent to have each marker sent to the back rank."""
    opponent, back = OPPONENT[state.turn], state.rules.grid.ranks - 2 + LAST_STEP
    by_number = _plain_distances(state, opponent)
    for square, number in state.pieces[opponent].items():
        now = by_number.get(number, {})
        then = [back if other == square else ranks for other, ranks in now.items()]
        yield square, number_cost(then) - number_cost(list(now.values())) + 0.1
