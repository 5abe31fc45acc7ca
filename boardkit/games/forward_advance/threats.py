"""Which rolls let a player capture each opposing marker.

The search plays real moves, so it finds jumps, super markers and clearing the way. It is quick
because it drops a line as soon as no marker has the dice left to get there, and because of three
dice a capture that needs help takes two: so help matters only on the squares beside the victim.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import combinations

from boardkit.engine.dice import Dice
from boardkit.engine.state import Move
from boardkit.games.forward_advance.grid import DIAGONAL_NUMBERS, OPPONENT
from boardkit.games.forward_advance.state import ForwardAdvanceState
from boardkit.odds.chance import Chance
from boardkit.odds.threats import Threat, Threats, Ways

FAR = 99


def threats(state: ForwardAdvanceState, attacker: str, *, fresh_turn: bool) -> Threats:
    if fresh_turn:
        state = replace(state, turn=attacker, dice=(), captured=None)
    victim = OPPONENT[attacker]
    return {(victim, square): _threat(state, square) for square in sorted(state.pieces[victim])}


def _threat(state: ForwardAdvanceState, square: str) -> Threat:
    if state.is_over:
        return Threat(0)
    rules, hunt = state.rules, _Hunt(state, square)
    if state.needs_roll:
        total = sum(rules.die.weights) ** rules.dice_per_roll
        rolls = {dice: p for dice, p in rules.roll_chances.items() if hunt.succeeds_with(dice)}
        counts = {dice: int(chance * total) for dice, chance in rolls.items()}
    else:
        total, counts = 1, {state.dice: 1} if hunt.succeeds_with(state.dice) else {}
    return Threat(sum(counts.values()), total, find_ways=partial(_ways, counts, total))


def _ways(counts: dict[Dice, int], total: int) -> Ways:
    likeliest = sorted(counts, key=lambda dice: -counts[dice])
    return [((dice,), Chance(counts[dice], total)) for dice in likeliest]


class _Hunt:
    """The attempt on one marker."""

    def __init__(self, state: ForwardAdvanceState, square: str) -> None:
        self.start, self.square, self.rules = state, square, state.rules
        self.victim = state.pieces[OPPONENT[state.turn]][square]
        self.known: dict[Dice, bool] = {}
        self.costs: dict[tuple[str, int], int] = {}
        self.beside = {ray[0] for ray in self.rules.grid.rays(square, DIAGONAL_NUMBERS[0])}
        self.fewest: dict[int, int] = {}  # of each number's dice that could do it
        for at, number in state.pieces[state.turn].items():
            self.fewest[number] = min(self._cost(at, number), self.fewest.get(number, FAR))

    def succeeds_with(self, dice: Dice) -> bool:
        if dice not in self.known:
            self.known[dice] = self._decide(dice)
        return self.known[dice]

    def _decide(self, dice: Dice) -> bool:
        if not dice or self.rules.shelters(self.square, OPPONENT[self.start.turn]):
            return False
        if all(dice.count(number) < cost for number, cost in self.fewest.items()):
            return False
        # Dice may be left unused, so whatever part of a roll can do, the roll can.
        if any(map(self.succeeds_with, combinations(dice, len(dice) - 1))):
            return True
        return self._search(replace(self.start, dice=dice))

    def _search(self, state: ForwardAdvanceState) -> bool:
        if state.is_over or state.turn != self.start.turn:
            return False
        moves = state.moves()
        if any(move.target == self.square for move in moves):
            return True
        return any(self._search(state.after_move(move)) for move in self._hopeful(state, moves))

    def _hopeful(self, state: ForwardAdvanceState, moves: Sequence[Move]) -> Iterator[Move]:
        if state.captured is not None:  # One far square for it is as good as another.
            yield from {it.target in self.beside and it.target: it for it in moves}.values()
            return
        own = state.pieces[state.turn]
        strikers = {at: n for at, n in own.items() if self._can_strike(at, n, state.dice.count(n))}
        for move in moves:
            is_help = move.captures or move.source in self.beside or move.target in self.beside
            if move.source in strikers or (is_help and move.source):
                number = own[str(move.source)]
                yield from [move] * self._leaves_hope(strikers, number, state.dice, move)

    def _leaves_hope(
        self, strikers: dict[str, int], number: int, unspent: Dice, move: Move
    ) -> bool:
        source, target = str(move.source), str(move.target)
        left = unspent.count(number) - self.rules.grid.distance(source, target)
        if self._can_strike(target, number, left):
            return True
        others = ((at, n) for at, n in strikers.items() if at != source)
        return any(n != number or self._can_strike(at, n, left) for at, n in others)

    def _can_strike(self, source: str, number: int, dice: int) -> bool:
        return bool(dice) and self._cost(source, number) <= dice

    def _cost(self, source: str, number: int) -> int:
        """The fewest dice that a marker would need if nothing were in its way."""
        if (source, number) not in self.costs:
            if number > self.victim:
                self.costs[source, number] = self._steps(source, self.square, number)
            else:
                self.costs[source, number] = self._as_super(source, number)
        return self.costs[source, number]

    def _as_super(self, source: str, number: int) -> int:
        """A weak marker must reach a safe square, and strike from it in one straight move."""
        rules, opponent = self.rules, OPPONENT[self.start.turn]
        costs = (
            self._steps(source, safe, number) + distance
            for ray in rules.grid.rays(self.square, number)
            for distance, safe in enumerate(ray, 1)
            if rules.shelters(safe, self.start.turn)
            and not (safe in self.start.pieces[opponent] and rules.shelters(safe, opponent))
        )
        return min(costs, default=FAR)

    def _steps(self, source: str, target: str, number: int) -> int:
        squares = self.rules.grid.squares
        (file, rank), (other_file, other_rank) = squares[source], squares[target]
        across, up = abs(file - other_file), abs(rank - other_rank)
        return max(across, up) if number in DIAGONAL_NUMBERS else across + up
