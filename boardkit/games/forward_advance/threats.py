"""Which rolls let a player capture each opposing marker.

The search plays real moves, so it finds jumps, super markers and clearing the way. It is quick
because it drops a line as soon as no marker has the dice left to get there.
"""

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

    def succeeds_with(self, dice: Dice) -> bool:
        if dice not in self.known:
            self.known[dice] = self._decide(dice)
        return self.known[dice]

    def _decide(self, dice: Dice) -> bool:
        if not dice or self.rules.shelters(self.square, OPPONENT[self.start.turn]):
            return False
        if not self._in_range(dict(self.start.pieces[self.start.turn]), dice):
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
        markers = {at: n for at, n in state.pieces[state.turn].items() if n in state.dice}
        hopeful = (move for move in moves if self._leaves_hope(markers, state.dice, move))
        return any(self._search(state.after_move(move)) for move in hopeful)

    def _leaves_hope(self, before: dict[str, int], unspent: Dice, move: Move) -> bool:
        if move.source is None:
            return move.target is not None  # putting a marker back costs nothing
        source, target = str(move.source), str(move.target)
        markers, dice = dict(before), list(unspent)
        number = markers[target] = markers.pop(source)
        for _ in range(self.rules.grid.distance(source, target)):
            dice.remove(number)
        return self._in_range(markers, tuple(dice))

    def _in_range(self, markers: dict[str, int], dice: Dice) -> bool:
        return any(n in dice and self._cost(at, n) <= dice.count(n) for at, n in markers.items())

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
