"""The plainest game: one roll, toss, spin or draw of each device, in order."""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from fractions import Fraction
from functools import cached_property
from itertools import accumulate
from operator import attrgetter, mul
from typing import Any, NamedTuple, Self

from boardkit.drawing.devices_scene import MOST_RESULTS, DevicesScene, devices_scene
from boardkit.engine.checks import a_list, whole_number
from boardkit.engine.dice import MOST_USES, Dice, Die, Face, roll_chances
from boardkit.engine.errors import BoardkitError
from boardkit.engine.rules import Rules
from boardkit.engine.state import State
from boardkit.engine.streams import Stream, game_seed, series_seed
from boardkit.engine.words import counted, listed, shown
from boardkit.odds.asking import ExactQuestions
from boardkit.odds.lines import Horizon, Search
from boardkit.odds.outcomes import TooManyOutcomesError, outcomes
from boardkit.odds.tree import Tree, grow

MOST_OUTCOMES_IN_A_TREE = 50_000

MOST_TRIALS = 1_000_000

Stage = Die | Mapping[Any, Die]


class Branch(NamedTuple):
    """The device that is used at a place, if the result before it was `after`."""

    place: int
    after: Face
    device: Die
    source: int


@dataclass(frozen=True, init=False, repr=False)
class Draws(ExactQuestions, Rules):
    """One roll, toss, spin or draw of each device, in order.

    Each of the `stages` is a Die, Coin, Spinner or Bag, or a dict that picks one by the last
    result. A bag that is given twice is one bag. Two bags that merely hold the same are two.

    >>> import boardkit as bk
    >>> bk.Draws(bk.Coin(), bk.Die()).chance(lambda results: results == ("heads", 6))
    1 of 12 = 1/12 = 8.3% (exact)
    >>> bk.Die().times(10).total().mean
    Fraction(35, 1)
    """

    _workings = ("branches", "device_after", "sources")

    # Where a dict picks the device, `devices` holds only its first. `device_after` knows better.
    devices: tuple[Die, ...] = ()
    sources: tuple[int, ...] = ()  # for each place, the first at which that very bag is used
    branches: tuple[Branch, ...] = ()  # their sources are numbered on from the last place

    def __new__(cls, *stages: Stage, **keywords: object) -> Self:
        if keywords:
            raise BoardkitError(f"Draws takes only devices, in order, not {listed(keywords)}=.")
        return object.__new__(cls)

    def __init__(self, *stages: Stage) -> None:
        _check_stages(stages)
        firsts: dict[int, int] = {}

        def source(device: Stage, number: int) -> int:
            is_bag = isinstance(device, Die) and device.runs_out
            return firsts.setdefault(id(device), number) if is_bag else number

        sources = tuple(source(it, place) for place, it in enumerate(stages))
        picks = [
            (place, after, device)
            for place, stage in enumerate(stages)
            if not isinstance(stage, Die)
            for after, device in _picks(stage, stages[place - 1], place).items()
        ]
        branches = tuple(Branch(*it, source(it[2], n)) for n, it in enumerate(picks, len(stages)))
        stand_ins = {it.place: it.device for it in reversed(branches)}
        devices = tuple(stand_ins.get(place, it) for place, it in enumerate(stages))
        self._settle(devices=devices, sources=sources, branches=branches)
        for first in firsts.values():
            picked = {it.place for it in branches if it.source == first}
            # If a dict may pass it over, whether it runs out depends on the results.
            sure = [at for at in picked if all(it.source == first for it in self._at(at).values())]
            _require_enough(self._every_device[first], sources.count(first) + len(sure))

    @cached_property
    def _every_device(self) -> tuple[Die, ...]:
        """By source."""
        return (*self.devices, *(it.device for it in self.branches))

    def _at(self, place: int) -> dict[Face, Branch]:
        return {it.after: it for it in self.branches if it.place == place}

    @property  # type: ignore[misc]
    def die(self) -> Die:
        """Whatever asks the rules for their die is asking whether to keep a secret."""
        return next((it for it in self._every_device if it.mystery), self.devices[0])

    @property
    def roll_chances(self) -> Mapping[Dice, Fraction]:
        return roll_chances(self.die, 1)

    @property
    def seats(self) -> tuple[str, ...]:
        return ("you",)

    def start(self) -> DrawsState:
        return DrawsState(rules=self, turn="you")

    def device_after(self, results: tuple[Face, ...]) -> Die:
        """The next device, without whatever has been drawn from it."""
        place, sources = len(results), self._sources_along(results)
        drawn = (it for it, at in zip(results, sources, strict=False) if at == sources[place])
        device = self._every_device[sources[place]]
        return device.after(*drawn) if device.runs_out else device

    def roll(self, rng: random.Random | None = None) -> Dice:
        """One trial: the result of each device, using `rng` or else the `random` module."""
        results: Dice = ()
        for device in self.devices:
            is_settled = not (device.runs_out or self.branches)
            results += ((device if is_settled else self.device_after(results)).roll(rng),)
        return results

    def sample(self, size: int, *, seed: int | None = None) -> list[Dice]:
        """The results of `size` trials. The same `seed` gives the same trials.

        >>> [sum(results) for results in Die().times(10).sample(3, seed=1)]
        [37, 49, 30]
        """
        first, size = series_seed(seed), whole_number(size, "The size of a sample", 0, MOST_TRIALS)
        return [self.roll(Stream(game_seed(first, number))) for number in range(size)]

    def _sources_along(self, results: tuple[Face, ...]) -> Sequence[int]:
        """The source for each place, as far as these results settle it."""
        if not self.branches:
            return self.sources
        sources = list(self.sources)
        for place, after, _, source in self.branches:
            if results[place - 1 : place] == (after,):
                sources[place] = source
        return sources

    def tree(self, label: Callable[[Any], object] | None = None) -> Tree:
        """A probability tree with a fork for each stage. It draws itself in a notebook.

        label: a function of one result. Results with the same label share a branch.

        >>> Die().times(2).tree(lambda result: "six" if result == 6 else "other")
        other (5/6)
            other (5/6) -> 25/36 = 69.4%
            six (1/6) -> 5/36 = 13.9%
        six (1/6)
            other (5/6) -> 5/36 = 13.9%
            six (1/6) -> 1/36 = 2.8%
        """
        try:
            outcomes(self, most=MOST_OUTCOMES_IN_A_TREE)
        except TooManyOutcomesError:
            raise BoardkitError(
                "There are too many outcomes for a tree. Use fewer stages, or a spinner with one "
                "label for each branch, as in Spinner({'six': 1, 'other': 5}).times(4).tree()."
            ) from None
        search = Search(Horizon("rolls", len(self.devices), None), {})
        return grow(self.start(), search, label, of="result")

    def scene(self, state: DrawsState) -> DevicesScene:
        # A device that has yet to be picked is not on the table, and nor is any after it.
        undecided = (it.place for it in self.branches if it.place > len(state.results))
        sources = self._sources_along(state.results)[: next(undecided, None)]
        devices = [self._every_device[it] for it in sources]
        firsts: dict[int, int] = {}
        places = [firsts.setdefault(it, place) for place, it in enumerate(sources)]
        return devices_scene(devices, places, state.results, len(self.devices))

    def position_bound(self, start: DrawsState) -> int:
        widest = [len(it.faces) for it in self.devices]
        for it in self.branches:
            widest[it.place] = max(widest[it.place], len(it.device.faces))
        return sum(accumulate(widest[len(start.results) :], mul, initial=1))

    def keywords(self) -> dict[str, Any]:
        plain = {"devices": self.devices, "sources": self.sources}
        return {**plain, "branches": self.branches} if self.branches else plain

    @classmethod
    def _from_keywords(cls, keywords: Mapping[str, Any]) -> Self:
        devices = a_list(keywords.get("devices"), "devices", '[{"weights": [1, 1]}]')
        sources = a_list(keywords.get("sources"), "sources", "[0, 0, 2]")
        branches = [Branch(*it) for it in keywords.get("branches", ())]
        every = [*devices, *(it.device for it in branches)]
        for source in (*sources, *(it.source for it in branches)):
            whole_number(source, "Each source", 0, len(every) - 1)
        rules = cls(*_stages(every, sources, branches))
        if rules.keywords() != keywords:
            raise BoardkitError("Its sources do not fit its devices.")
        return rules

    def _uses(self) -> str:
        return listed(dict.fromkeys(it.words.uses for it in self._every_device))

    def _with_dice(self, change: Callable[[Die], Die]) -> Self:
        changed = [change(it) for it in self._every_device]
        return type(self)(*_stages(changed, self.sources, self.branches))

    def __hash__(self) -> int:
        return hash((self.devices, self.sources))  # not `die`, which revealing one may change

    def __repr__(self) -> str:
        count, first = len(self.devices), self.devices[0]
        is_one_device = len(set(self.sources if first.runs_out else self.devices)) == 1
        if is_one_device and count > 3 and not self.branches:
            return f"{first!r}.times({count})"
        uses, named = Counter([*self.sources, *(it.source for it in self.branches)]), set[int]()

        def written(stage: Any) -> str:
            if isinstance(stage, dict):
                return f"{{{', '.join(f'{face!r}: {written(it)}' for face, it in stage.items())}}}"
            name, device = f"bag{stage + 1 if stage else ''}", repr(self._every_device[stage])
            if uses[stage] == 1 or stage in named:
                return name if stage in named else device
            named.add(stage)
            return f"({name} := {device})" if self.branches else f"{name} := {device}"

        numbers = range(len(self._every_device))
        return f"Draws({', '.join(map(written, _stages(numbers, self.sources, self.branches)))})"


Die._in_order = Draws


def _stages(every: Sequence[Any], sources: Sequence[int], branches: Sequence[Branch]) -> list[Any]:
    """The arguments that make a Draws, given what stands for each source."""
    dicts: dict[int, dict[Face, Any]] = {}
    for it in branches:
        dicts.setdefault(it.place, {})[it.after] = every[it.source]
    return [dicts.get(place, every[source]) for place, source in enumerate(sources)]


def _options(stage: Stage) -> Iterable[Die]:
    return stage.values() if isinstance(stage, Mapping) else [stage]


def _check_stages(stages: tuple[Stage, ...]) -> None:
    are_devices = all(isinstance(it, Die) for stage in stages for it in _options(stage))
    if not 1 <= len(stages) <= MOST_USES or not are_devices:
        raise BoardkitError(
            f"Draws takes 1 to {MOST_USES:,} dice, coins, spinners or bags, as in "
            f"Draws(bag, bag, Coin()), or dicts of them, not {shown(stages)}."
        )
    if not isinstance(stages[0], Die):
        raise BoardkitError("A dict picks a device by the last result, so it cannot come first.")


def _picks(stage: Mapping[Any, Die], before: Stage, place: int) -> dict[Face, Die]:
    """A device for each result that can come before, in the order of those results."""
    labels = dict.fromkeys(face for it in _options(before) for face in it.labels)
    faces = dict.fromkeys(face for it in _options(before) for face in it.faces)
    where = f"The dict at stage {place + 1}"
    wanted = f"Its keys must be the results of stage {place}: {listed(map(repr, faces))}."
    for key in stage:
        if key not in labels:
            raise BoardkitError(f"{where} has the key {shown(key)}, which never comes. {wanted}")
    for face in faces:
        if face not in stage:
            raise BoardkitError(f"{where} has no device for {face!r}. {wanted}")
    return {face: stage[face] for face in faces}


def _require_enough(bag: Die, draws: int) -> None:
    if draws > sum(bag.weights):
        raise BoardkitError(
            f"A bag of {counted(sum(bag.weights), 'counter')} is empty before draw {draws}. "
            "Draw less often, or put each one back.",
            in_code="Bag(..., replace=True) does that.",
        )


@dataclass(frozen=True, kw_only=True, repr=False)
class DrawsState(State):
    """A `Draws` in progress, with its `results` so far.

    >>> import boardkit as bk
    >>> bk.Die().times(3).start().roll(6).roll(2).results
    (6, 2)
    """

    rules: Draws
    results: tuple[Any, ...] = ()

    def next_device(self) -> Die:
        """When all have been used, it is the last, as it was before its use."""
        return self._device

    @cached_property
    def _device(self) -> Die:
        return self.rules.device_after(self.results[: len(self.rules.devices) - 1])

    def after_roll(self, dice: Dice) -> DrawsState:
        results = self.results + dice
        return replace(self, results=results, stopped=len(results) >= len(self.rules.devices))

    def __eq__(self, other: object) -> bool:
        if isinstance(other, tuple | list):  # It would never be equal, for an "exact" chance of 0.
            raise BoardkitError("This is a state, and not its results. Compare state.results.")
        return type(other) is type(self) and _essence(self) == _essence(other)

    def waits_for_dice(self) -> bool:
        return True

    def _rolls_left(self) -> int:
        return len(self.rules.devices) - len(self.results)

    def _for_questions(self) -> DrawsState:
        return replace(self, dice=self.results)  # No move spends them, so they are all still here.

    def status(self) -> str:
        is_long = len(self.results) > MOST_RESULTS
        if self.is_over and is_long and all(isinstance(it, int) for it in self.results):
            return f"Your total is {sum(self.results):,}."
        if self.is_over:
            return f"You got {listed(self.results) or 'nothing'}."
        return f"Your {self.next_device().words.use}."


_essence = attrgetter(*(it.name for it in fields(DrawsState) if it.compare))
