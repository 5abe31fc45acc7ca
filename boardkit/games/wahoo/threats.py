"""The chance of capturing each opposing marble, when the whole turn is played for it.

This works back from the last roll: a face is worth 1 if it captures, the best of its moves if it
earns another roll, and otherwise nothing. One pass serves every target, because their counts sit
side by side in one long integer, each in its own field of bits.
"""

import heapq
import math
from collections.abc import Callable
from fractions import Fraction
from functools import cache, partial

from boardkit.engine.dice import Dice
from boardkit.games.wahoo.chase import PLACES, Chase, Onward, Places, as_bits
from boardkit.games.wahoo.state import WahooState
from boardkit.odds.chance import NOTHING, Chance
from boardkit.odds.threats import Threat, Threats, Ways

MOST_WAYS = 40

Counts = int  # a field for each target


def threats(state: WahooState, attacker: str, *, fresh_turn: bool) -> Threats:
    rules, lane = state.rules, state.rules.lanes[attacker]
    our_names = {theirs: ours for ours, shared in enumerate(lane.crossings) for theirs in shared}
    victims = {
        (rules.seats[seat], rules.track.written(place)): our_names.get((seat, place))
        for seat, marbles in enumerate(state.marbles)
        for place in marbles
        if seat != lane.seat
    }
    targets = [place for place in victims.values() if place is not None]
    if state.is_over or not targets:
        return dict.fromkeys(victims, Threat(0))
    start, rolled = as_bits(state.marbles[lane.seat]), () if fresh_turn else state.dice
    found = _answers(
        lambda: _Odds(Chase(rules, attacker, start, as_bits(targets), rolled), start, targets)
    )
    return {key: Threat(0) if at is None else found[at] for key, at in victims.items()}


def _answers(search: Callable[[], "_Odds"]) -> dict[int, Threat]:
    """A search takes megabytes, so no answer keeps it. Asking for the rolls runs it once more."""

    @cache
    def all_ways() -> dict[int, Ways]:
        again = search()
        return {target: again.ways(target) for target in again.shifts}

    def ways_to(target: int) -> Ways:
        return all_ways()[target]

    odds = search()
    return {target: odds.threat(target, partial(ways_to, target)) for target in odds.shifts}


class _Odds:
    """`counts[n][own]` says in how many of `cases[n]` each target falls, after n rolls.

    An arrangement from which none falls is left out.
    """

    def __init__(self, chase: Chase, start: Places, targets: list[int]) -> None:
        self.chase, self.start = chase, start
        self.open = chase.still_in_reach()
        depth = len(chase.layers)
        self.sizes = [sum(chase.weights(n).values()) for n in range(depth)]
        self.cases = [math.prod(self.sizes[n:]) for n in range(depth + 1)]
        self.width = self.cases[0].bit_length()
        # Each field has a spare bit on top, for `_best`.
        self.shifts = {target: i * (self.width + 1) for i, target in enumerate(targets)}
        self.spare_bits = sum(1 << shift + self.width for shift in self.shifts.values())
        self.shots = {place: self._shots_from(place) for place in PLACES}
        self.counts: list[dict[Places, Counts]] = [{} for _ in range(depth + 1)]
        for rolls_made in reversed(range(depth)):
            self._count_layer(rolls_made)

    def _shots_from(self, place: int) -> list[tuple[int, Places, Counts]]:
        """Each route onto a target: its face, what must be clear, and a 1 in the target's field."""
        return [
            (face, as_bits(route.in_the_way), 1 << self.shifts[route.target])
            for face, routes in self.chase.routes.items()
            for route in routes[place]
            if route.target in self.shifts
        ]

    def _hits(self, own: Places) -> dict[int, Counts]:
        """For each face, a 1 in the field of every target that it captures at once."""
        hits: dict[int, Counts] = {}
        for place in self.chase.movers(own):
            for face, way, target in self.shots[place]:
                if not own & way:
                    hits[face] = hits.get(face, 0) | target
        return hits

    def _count_layer(self, rolls_made: int) -> None:
        weights, later = self.chase.weights(rolls_made), self.counts[rolls_made + 1]
        onward = [(f, moves) for f, moves in self.chase.onward.items() if later and f in weights]
        certain, counts = self.cases[rolls_made + 1], self.counts[rolls_made]
        for own in self.chase.layers[rolls_made]:
            hits, count = self._hits(own), 0
            for face, moves in onward:
                count += weights[face] * self._best(hits.pop(face, 0) * certain, moves[own], later)
            for face, targets in hits.items():
                count += weights.get(face, 0) * certain * targets
            if count:
                counts[own] = count

    def _best(self, best: Counts, moves: Onward, later: dict[Places, Counts]) -> Counts:
        """The largest count in each field, among `best` and what the moves lead to."""
        spare_bits, width = self.spare_bits, self.width
        for after in moves:
            other = later.get(after, 0)
            if best and other:
                # Subtracting borrows a field's spare bit exactly where `other` is the smaller.
                kept = ((other | spare_bits) - best) & spare_bits
                best ^= (best ^ other) & (kept - (kept >> width))
            else:
                best = best or other
        return best

    def _field(self, counts: Counts, target: int) -> int:
        return counts >> self.shifts[target] & (1 << self.width) - 1

    # One target's answer

    def _chance(self, target: int) -> Fraction:
        return Fraction(self._field(self.counts[0].get(self.start, 0), target), self.cases[0])

    def threat(self, target: int, find_ways: Callable[[], Ways]) -> Threat:
        chance = self._chance(target)
        is_open = self.open >> target & 1 and chance < 1
        unexplored = min(self.chase.unexplored, 1 - chance) if is_open else NOTHING
        # Count in as few rolls as will do: 7 of 36, however far the search went for other targets.
        total = next(
            n for n in map(self._cases_in, range(1, len(self.cases))) if not n % chance.denominator
        )
        return Threat(int(chance * total), total, unexplored, find_ways)

    def _cases_in(self, rolls: int) -> int:
        return self.cases[0] // self.cases[rolls]

    def ways(self, target: int) -> Ways:
        """Follow the best moves, always extending the likeliest line, until enough have hit."""
        ways: Ways = []
        lines: list[tuple[Fraction, tuple[Dice, ...], Places | None]]
        lines = [(Fraction(-1), (), self.start)]  # negative, as a heap gives its smallest first
        while lines and len(ways) < MOST_WAYS:
            chance, rolls, own = heapq.heappop(lines)
            if own is None:
                total = self._cases_in(len(rolls))
                ways.append((rolls, Chance(int(-chance * total), total)))
                continue
            for face, share, after in self._useful_faces(own, len(rolls), target):
                heapq.heappush(lines, (chance * share, (*rolls, (face,)), after))
        rest = self._chance(target) - sum(chance for _, chance in ways)
        return [*ways, ((), Chance(rest))] if rest else ways

    def _useful_faces(
        self, own: Places, rolls_made: int, target: int
    ) -> list[tuple[int, Fraction, Places | None]]:
        """Each face that captures (None) or keeps hope alive, with its chance and best move."""
        hits, later = self._hits(own), self.counts[rolls_made + 1]

        def worth(after: Places) -> int:
            return self._field(later.get(after, 0), target)

        useful: list[tuple[int, Fraction, Places | None]] = []
        for face, weight in self.chase.weights(rolls_made).items():
            share = Fraction(weight, self.sizes[rolls_made])
            moves = self.chase.onward.get(face, {}).get(own, ())
            if self._field(hits.get(face, 0), target):
                useful.append((face, share, None))
            elif any(map(worth, moves)):
                useful.append((face, share, max(moves, key=worth)))
        return useful
