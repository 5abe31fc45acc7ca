"""The table of outcomes: each way that some devices can fall, and how many cases it stands for."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from typing import Any, Protocol

from boardkit.engine.dice import Dice, Die, require_known
from boardkit.engine.errors import BoardkitError

MOST_OUTCOMES = 3_000_000  # enough for every hand of five cards
MOST_RESULTS = 25_000_000  # in all of the outcomes together

Table = dict[Dice, int]


class Stages(Protocol):
    """Devices that are used one after another, as in `Draws`."""

    @property
    def devices(self) -> Sequence[Die]: ...

    @property
    def sources(self) -> Sequence[object]: ...

    @property
    def branches(self) -> Sequence[Any]:
        """Each `device` that the last result may pick, with its `place`."""

    def device_after(self, results: Dice) -> Die: ...


class TooManyOutcomesError(BoardkitError):
    def __init__(self) -> None:
        super().__init__("There are too many ways for this to go to count them all.")


def outcomes(draws: Stages, *, runs: Sequence[int] = (), most: int = MOST_OUTCOMES) -> Table:
    """Each outcome that can happen, with the number of equally likely cases that give it.

    `runs` has a number for each place, in rising order. Among places with the same number, order
    does not matter and the results are sorted: (0, 0, 0) counts three results in any order.
    """
    runs = runs or range(len(draws.devices))
    most, blocks = min(most, MOST_RESULTS // len(runs)), list(_blocks(draws, runs))
    if not may_fit(draws, runs, most):
        raise TooManyOutcomesError
    table: Table = {(): 1}
    upcoming = _Upcoming(draws)
    if len(blocks) == len(runs):
        upcoming.require_at_most(most)
    for block in blocks:
        table = _extended(table, upcoming, block, most)
    if len(blocks) == len(set(runs)):
        return table
    merged = Counter[Dice]()
    for results, ways in table.items():
        merged[sorted_in_runs(results, runs)] += ways
    return dict(merged)


def may_fit(draws: Stages, runs: Sequence[int], most: int = MOST_OUTCOMES) -> bool:
    """False if the table is sure to be too large, which can be told at once."""
    return fewest_outcomes(draws, runs) <= min(most, MOST_RESULTS // len(runs))


def fewest_outcomes(draws: Stages, runs: Sequence[int]) -> int:
    return math.prod(_fewest(draws, block) for block in _blocks(draws, runs))


def sorted_in_runs(results: Dice, runs: Sequence[int]) -> Dice:
    """As the table has them. Numbers come before words."""
    are_words = (isinstance(it, str) for it in results)
    return tuple(face for *_, face in sorted(zip(runs, are_words, results, strict=True)))


def _blocks(draws: Stages, runs: Sequence[int]) -> Iterator[range]:
    """The stretches of places that use one device, and whose order nothing rests on."""
    devices, picked, first = draws.devices, _picked(draws), 0
    for place, device in enumerate(devices[1:], 1):
        is_as_before = (
            runs[place] == runs[first]
            and (device is devices[first] or device == devices[first])
            and (not device.runs_out or draws.sources[place] == draws.sources[first])
        )
        if not is_as_before or not picked.isdisjoint((place - 1, place, place + 1)):
            yield range(first, place)
            first = place
    yield range(first, len(devices))


def _picked(draws: Stages) -> set[int]:
    """The places at which the last result picks the device."""
    return {it.place for it in draws.branches}


class _Upcoming:
    """The next device. It is worked out once for all the results that leave things alike."""

    def __init__(self, draws: Stages) -> None:
        self._draws, self._picked, self._known = draws, _picked(draws), dict[object, Die]()
        self._sources = {(it.place, it.after): it.source for it in draws.branches}
        bags = {place for place, it in enumerate(draws.devices) if it.runs_out}
        self._bag_places = bags | {it.place for it in draws.branches if it.device.runs_out}

    def fixed_at(self, place: int) -> Die | None:
        """The device at this place, if it is the same whatever came before."""
        can_vary = place in self._picked or place in self._bag_places
        return None if can_vary else self._draws.devices[place]

    def after(self, results: Dice) -> Die:
        situation = self._situation(results)
        if situation not in self._known:
            self._known[situation] = self._draws.device_after(results)
        return self._known[situation]

    def require_at_most(self, most: int) -> None:
        """Count the outcomes without listing them: one run of results stands for all like it."""
        like: list[tuple[Dice, int]] = [((), 1)]
        for place in range(len(self._draws.devices)):
            if sum(len(self.after(results).faces) * count for results, count in like) > most:
                raise TooManyOutcomesError
            if place + 1 == len(self._draws.devices):
                return
            merged: dict[object, tuple[Dice, int]] = {}
            for results, count in like:
                for face in self.after(results).faces:
                    situation = self._situation(longer := (*results, face))
                    merged[situation] = longer, count + merged.get(situation, ((), 0))[1]
            like = list(merged.values())

    def _situation(self, results: Dice) -> object:
        """All that the rest depends on: the last result if it picks, and what has been drawn."""
        usual, length = self._draws.sources, len(results)
        out = [
            (self._sources.get((place, results[place - 1]), usual[place]), results[place])
            for place in self._bag_places
            if place < length
        ]
        return length, length in self._picked and results[-1], *sorted(out)


def _extended(table: Table, upcoming: _Upcoming, block: range, most: int) -> Table:
    if stage := upcoming.fixed_at(block.start):
        devices, uses = [stage] * len(table), {stage: len(table)}
    else:
        devices = list(map(upcoming.after, table))
        uses = Counter(devices)
    if sum(_hand_count(_stock(it, len(block)), len(block)) * n for it, n in uses.items()) > most:
        raise TooManyOutcomesError
    hands = {device: _hands(device, len(block)) for device in uses}
    if not block.start:
        return hands[devices[0]]
    # A spinner of 4 parts and one of 6 must both be counted in twelfths.
    cases = math.lcm(*(sum(it.values()) for it in hands.values()))
    for device, own in hands.items():
        scale = cases // sum(own.values())
        hands[device] = {hand: ways * scale for hand, ways in own.items()}
    return {
        results + hand: so_far * ways
        for (results, so_far), device in zip(table.items(), devices, strict=True)
        for hand, ways in hands[device].items()
    }


def _hands(device: Die, size: int) -> Table:
    """What so many uses of a device can give, sorted. They are built up a face at a time."""
    require_known(device)
    if size == 1:
        return {(face,): device.weight_of[face] for face in device.faces}
    power = math.perm if device.runs_out else pow
    stock = dict(zip(device.faces, _stock(device, size), strict=True))
    hands: dict[int, list[Dice]] = defaultdict(list, {0: [()]})  # by length
    ways: dict[int, list[int]] = defaultdict(list, {0: [1]})
    to_come = sum(stock.values())
    for face in sorted(stock):
        to_come -= stock[face]
        for held in sorted(hands, reverse=True):
            for more in range(max(1, size - held - to_come), min(stock[face], size - held) + 1):
                factor = math.comb(held + more, more) * power(device.weight_of[face], more)
                added = (face,) * more
                hands[held + more] += [hand + added for hand in hands[held]]
                ways[held + more] += [so_far * factor for so_far in ways[held]]
    return dict(zip(hands[size], ways[size], strict=True))


def _stock(device: Die, size: int) -> list[int]:
    """How often each face can come in so many uses."""
    return [weight if device.runs_out else size for weight in device.weights if weight]


def _hand_count(stock: Iterable[int], size: int) -> int:
    counts = [1] + [0] * size  # of the hands of each length, from the faces so far
    for most in stock:
        sums = [0, *accumulate(counts)]
        counts = [sums[length + 1] - sums[max(0, length - most)] for length in range(size + 1)]
    return counts[size]


def _fewest(draws: Stages, block: range) -> int:
    """Whatever came before, a block can fall in at least this many ways."""
    stage = draws.devices[block.start]
    if picks := [it.device for it in draws.branches if it.place == block.start]:
        emptied = (it.runs_out * block.start // min(filter(None, it.weights)) for it in picks)
        return max(1, min(len(it.faces) - gone for it, gone in zip(picks, emptied, strict=True)))
    stock = sorted(_stock(stage, len(block)))
    if stage.runs_out:  # The least is left to choose from if the rarest counters have gone.
        gone = draws.sources[: block.start].count(draws.sources[block.start])
        running = zip(stock, accumulate(stock), strict=True)
        stock = [min(count, so_far - gone) for count, so_far in running if so_far > gone]
    return _hand_count(stock, len(block))
