"""A race's exact figures, counted turn by turn in plain Python.

Where nobody is sent back the players never meet, so one player's chain serves for them all.
Otherwise a position has everybody's square, and only a small race can be counted.
"""

import math
from collections import defaultdict
from collections.abc import Iterator
from operator import mul
from typing import NamedTuple

from boardkit.games.race.rules import Race
from boardkit.games.race.trip import START, Trip
from boardkit.lessons.designs.race_trials import trips_of

# Work is limited, and not time, so that a slow tablet counts all that a laptop does.
MOST_POSITIONS, MOST_WORK, MOST_WORK_FOR_ONE_PIECE = 1_700, 2_000_000, 10_000_000
NEGLIGIBLE, SETTLED = 1e-16, 1e-13

# The pieces' squares, from the one that is to move. A minus sign means that it must miss a turn.
Position = tuple[int, ...]
# What a roll can lead to: each kind goes with a position's number, or for LANDS a square.
WINS, PASSES, AGAIN, LANDS = range(4)
Row = defaultdict[tuple[int, int], float]


class TooMuchWork(Exception):
    pass


class Counted(NamedTuple):
    wins: dict[str, float]
    mean: float  # infinite if the race may never end
    lengths: tuple[float, ...]  # the chance of 0, 1, 2... turns
    hazard: float  # beyond those, the chance that each further turn is the last
    landings: dict[int, float]


def squares_landed(going: Trip) -> set[int]:
    """A piece lands on both ends of a ladder or a chute, and nowhere if it does not move."""
    return {going.landed, going.end} - {START} if going.path else set()


def count_race(race: Race) -> Counted:
    pieces = race.players if race.send_back else 1
    if race.squares**pieces > MOST_POSITIONS:
        raise TooMuchWork
    chain, copies = _Chain(race, pieces), race.players // pieces
    now = [1.0] + [0.0] * (chain.size - 1)
    lengths, turns_from = [0.0], [0.0] * chain.size
    while sum(map(mul, now, chain.can_win)) * sum(now) ** (copies - 1) > NEGLIGIBLE:
        before, won, now = now, sum(map(mul, now, chain.wins)), chain.after_a_turn(now)
        was, left = sum(before), sum(now)
        # A seat gets its turn if no other has won, and those before it have had one turn more.
        seated = [left**seat * was ** (copies - 1 - seat) for seat in range(copies)]
        lengths += [won * it for it in seated]
        turns_from = _plus(turns_from, sum(seated), before)
        if chain.must_end and _has_settled(before, now, hazard := won / was):
            turns_from = _plus(turns_from, left ** (copies - 1) / hazard, now)
            return _summed(race, chain, lengths, turns_from, left**copies, hazard)
    return _summed(race, chain, lengths, turns_from)


def _plus(totals: list[float], times: float, chances: list[float]) -> list[float]:
    return [total + times * chance for total, chance in zip(totals, chances, strict=True)]


def _has_settled(before: list[float], now: list[float], hazard: float) -> bool:
    """Whether the chances only shrink, all alike. Every later turn is then just like this one."""
    shrunk = sum(now) / sum(before)
    floor = NEGLIGIBLE * hazard * sum(now)
    pairs = zip(before, now, strict=True)
    return 0 < hazard < 1 and all(abs(b - shrunk * a) <= SETTLED * b + floor for a, b in pairs)


def _summed(
    race: Race,
    chain: "_Chain",
    lengths: list[float],
    turns_from: list[float],
    rest: float = 0,
    hazard: float = 0.5,
) -> Counted:
    """`rest` is the chance of a longer race, whose further turns make a geometric series."""
    players, last = race.players, len(lengths) - 1
    in_a_round = -math.expm1(players * math.log1p(-hazard))
    wins = {
        seat: math.fsum(lengths[1 + place :: players])
        + rest * hazard * (1 - hazard) ** ((place - last) % players) / in_a_round
        for place, seat in enumerate(race.seats)
    }
    total = sum(wins.values())
    if chain.must_end or total > 1:  # so that rounding leaves a certain win certain
        wins = {seat: chance / total for seat, chance in wins.items()}
    if not chain.must_end:
        return Counted(wins, math.inf, tuple(lengths), 0, {})
    mean = math.fsum(map(mul, range(last + 1), lengths)) + rest * (last + 1 / hazard)
    landings = dict.fromkeys(range(1, race.squares + 1), 0.0)
    for position, square, times in chain.entries(LANDS):
        landings[square] += turns_from[position] * times
    return Counted(wins, mean, tuple(lengths), hazard if rest else 0, landings)


class _Chain:
    """A Markov chain whose step is a whole turn, however many rolls that takes."""

    def __init__(self, race: Race, pieces: int) -> None:
        self._race, self._work_left = race, MOST_WORK if pieces > 1 else MOST_WORK_FOR_ONE_PIECE
        self._trips, weights = trips_of(race), race.die.weight_of
        self._chances = [weights[it] / sum(race.die.weights) for it in race.die.faces]
        self._positions: list[Position] = [(START,) * pieces]
        self._numbers = {self._positions[0]: 0}
        self._rows = [self._one_roll(it) for it in self._positions]  # which grows as it is read
        self._fold_in_extra_rolls()
        self.size, self._steps = len(self._rows), list(self.entries(PASSES))
        self.wins = [row.get((WINS, 0), 0.0) for row in self._rows]
        self.can_win = self._can_win()
        self.must_end = all(self.can_win)

    def entries(self, wanted: int) -> Iterator[tuple[int, int, float]]:
        for position, row in enumerate(self._rows):
            yield from ((position, it, p) for (kind, it), p in row.items() if kind == wanted)

    def after_a_turn(self, chances: list[float]) -> list[float]:
        self._spend(len(self._steps) + self.size)
        after = [0.0] * self.size
        for source, target, chance in self._steps:
            after[target] += chances[source] * chance
        return after

    def _spend(self, work: int) -> None:
        self._work_left -= work
        if self._work_left < 0:
            raise TooMuchWork

    def _number(self, *squares: int) -> int:
        if squares not in self._numbers:
            self._numbers[squares] = len(self._positions)
            self._positions.append(squares)
        return self._numbers[squares]

    def _one_roll(self, position: Position) -> Row:
        (square, *others), row = position, Row(float)
        if square < 0:
            return Row(float, {(PASSES, self._number(*others, -square)): 1})
        self._spend(10 * len(self._chances))
        for going, chance in zip(self._trips[square], self._chances, strict=True):
            left = [START if abs(it) == going.end else it for it in others]
            if going.end == self._race.squares:
                row[WINS, 0] += chance
            elif going.again:
                row[AGAIN, self._number(going.end, *left)] += chance
            else:
                row[PASSES, self._number(*left, -going.end if going.miss else going.end)] += chance
            for landed in squares_landed(going):
                row[LANDS, landed] += chance
        return row

    def _fold_in_extra_rolls(self) -> None:
        """Put in place of each extra roll all that it leads to, as in solving equations."""
        for position in sorted({it for _, it, _ in self.entries(AGAIN)}, reverse=True):
            own = self._rows[position]
            own.pop((AGAIN, position), None)  # Coming back here only puts off what happens next.
            leaving = sum(chance for (kind, _), chance in own.items() if kind != LANDS)
            own = Row(float, {it: p / leaving for it, p in own.items() if leaving})
            self._rows[position] = own
            self._spend(len(self._rows))
            for row in self._rows:
                if chance := row.pop((AGAIN, position), 0):
                    self._spend(len(own))
                    for it, further in own.items():
                        row[it] += chance * further

    def _can_win(self) -> list[bool]:
        sources = defaultdict[int, list[int]](list)
        for source, target, _ in self._steps:
            sources[target].append(source)
        can_win = [chance > 0 for chance in self.wins]
        found = [position for position, it in enumerate(can_win) if it]
        for position in found:
            for source in sources[position]:
                if not can_win[source]:
                    can_win[source] = True
                    found.append(source)
        return can_win
