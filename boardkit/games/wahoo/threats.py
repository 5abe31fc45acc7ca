"""The chance of capturing each opposing marble, when the whole turn is played for it.

This works back from the last roll: a face is worth 1 if it captures, the best of its moves if it
earns another roll, and otherwise nothing. One pass serves every victim, each in its own column.
"""

import heapq
import math
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import cache, partial

import numpy as np

from boardkit.engine.dice import Dice
from boardkit.games.wahoo.chase import Chase, Layer
from boardkit.games.wahoo.hunt import Batch, Hunt
from boardkit.games.wahoo.state import WahooState
from boardkit.games.wahoo.threat_trials import estimates
from boardkit.odds.chance import NOTHING, Chance
from boardkit.odds.threats import Threat, Threats, Ways
from boardkit.sampling.estimate import TooLongToCount

MOST_WAYS = 40
LOOSEST_BOUND = Fraction(1, 100)
TOO_LONG = (
    "With this die and these house rules, a turn goes on too long to count its threats. "
    "Use fewer marbles or fewer extra rolls."
)


def threats(state: WahooState, attacker: str, *, fresh_turn: bool) -> Threats:
    hunt, rolled = Hunt(state, attacker), () if fresh_turn else state.dice
    if state.is_over or not hunt.victim_at.any():
        return dict.fromkeys(hunt.victims, Threat(0))

    @cache
    def all_ways() -> list[Ways]:
        """A search takes megabytes, so no answer keeps it. This runs it once more."""
        again = _Odds(Chase(hunt, rolled))
        return [again.ways(victim) for victim in range(len(hunt.victims))]

    def ways_to(victim: int) -> Ways:
        return all_ways()[victim]

    if (chase := Chase(hunt, rolled)).unexplored > LOOSEST_BOUND:
        raise TooLongToCount(TOO_LONG, partial(estimates, hunt, rolled))
    odds = _Odds(chase)
    return {piece: odds.threat(n, partial(ways_to, n)) for n, piece in enumerate(hunt.victims)}


class _Odds:
    """After n rolls, a victim falls in `counts[n][arrangement, victim]` of `cases[n]`.

    Each table ends with a row of zeros, which is where a move to NOWHERE leads.
    """

    def __init__(self, chase: Chase) -> None:
        self.chase, self.victims = chase, len(chase.hunt.victims)
        self.sizes = [sum(layer.weights.values()) for layer in chase.layers]
        self.cases = [math.prod(self.sizes[n:]) for n in range(len(self.sizes) + 1)]
        self.counts = [np.zeros((1, self.victims), np.uint8)]
        for rolls_made, layer in reversed([*enumerate(chase.layers)]):
            self.counts.insert(0, self._counted(layer, rolls_made))

    def _counted(self, layer: Layer, rolls_made: int) -> Batch:
        # The widest layers are the last, whose counts are small. The first may need any size.
        kind = np.min_scalar_type(self.cases[rolls_made])
        later, certain = self.counts[0], np.array([self.cases[rolls_made + 1]], kind)
        counts = np.zeros((layer.size + 1, self.victims), kind)
        for face, weight in layer.weights.items():
            best = self._spread(layer.hits[face]) * certain
            if face in layer.onward:
                best = np.maximum(best, later.take(layer.onward[face], axis=0).max(axis=0))
            counts[:-1] += best * weight
        return counts

    def _spread(self, bits: Batch) -> Batch:
        """With a column for each victim."""
        as_bytes = bits.astype("<u4").view(np.uint8)
        return np.unpackbits(as_bytes, bitorder="little").reshape(-1, 32)[:, : self.victims]

    # One victim's answer

    def _chance(self, victim: int) -> Fraction:
        return Fraction(int(self.counts[0][0, victim]), self.cases[0])

    def threat(self, victim: int, find_ways: Callable[[], Ways]) -> Threat:
        if not (self.chase.hunt.victim_at >> victim & 1).any():  # It is in its home row.
            return Threat(0)
        chance = self._chance(victim)
        is_open = self.chase.open >> victim & 1 and chance < 1
        unexplored = min(self.chase.unexplored, 1 - chance) if is_open else NOTHING
        # Count in as few rolls as will do: 7 of 36, however far the search went for other victims.
        total = next(
            n for n in map(self._cases_in, range(1, len(self.cases))) if not n % chance.denominator
        )
        return Threat(int(chance * total), total, unexplored, find_ways)

    def _cases_in(self, rolls: int) -> int:
        return self.cases[0] // self.cases[rolls]

    def ways(self, victim: int) -> Ways:
        """Follow the best moves, always extending the likeliest line, until enough have hit."""
        ways: Ways = []
        lines: list[tuple[Fraction, tuple[Dice, ...], int | None]]
        lines = [(Fraction(-1), (), 0)]  # negative, as a heap gives its smallest first
        while lines and len(ways) < MOST_WAYS:
            chance, rolls, own = heapq.heappop(lines)
            if own is None:
                total = self._cases_in(len(rolls))
                ways.append((rolls, Chance(int(-chance * total), total)))
                continue
            for face, share, after in self._useful_faces(own, len(rolls), victim):
                heapq.heappush(lines, (chance * share, (*rolls, (face,)), after))
        rest = self._chance(victim) - sum(chance for _, chance in ways)
        return [*ways, ((), Chance(rest))] if rest else ways

    def _useful_faces(
        self, own: int, rolls_made: int, victim: int
    ) -> Iterator[tuple[int, Fraction, int | None]]:
        """Each face that captures (None) or keeps hope alive, with its chance and best move."""
        layer, later = self.chase.layers[rolls_made], self.counts[rolls_made + 1][:, victim]
        for face, weight in layer.weights.items():
            share = Fraction(weight, self.sizes[rolls_made])
            if layer.hits[face][own] >> victim & 1:
                yield face, share, None
            elif face in layer.onward and later[moves := layer.onward[face][:, own]].any():
                yield face, share, int(moves[later[moves].argmax()])
