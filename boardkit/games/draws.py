"""The plainest game: one roll, toss, spin or draw of each device, in order."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import Any, Self

from boardkit.drawing.devices_scene import DevicesScene, devices_scene
from boardkit.engine.checks import a_list, whole_number
from boardkit.engine.dice import Dice, Die, Face, roll_chances
from boardkit.engine.errors import BoardkitError
from boardkit.engine.rules import Rules
from boardkit.engine.state import State
from boardkit.engine.words import counted, listed, shown

MOST_DEVICES = 1_000


@dataclass(frozen=True, init=False, repr=False)
class Draws(Rules):
    """A bag that is given twice is one bag. Two bags that merely hold the same are two."""

    devices: tuple[Die, ...] = ()
    sources: tuple[int, ...] = ()  # for each place, the first at which that very bag is used

    def __new__(cls, *devices: Die, **keywords: object) -> Self:
        if keywords:
            raise BoardkitError(f"Draws takes only devices, in order, not {listed(keywords)}=.")
        return object.__new__(cls)

    def __init__(self, *devices: Die) -> None:
        if not 1 <= len(devices) <= MOST_DEVICES or not all(isinstance(it, Die) for it in devices):
            raise BoardkitError(
                f"Draws takes 1 to {MOST_DEVICES:,} dice, coins, spinners or bags, "
                f"as in Draws(bag, bag, Coin()), not {shown(devices)}."
            )
        firsts: dict[int, int] = {}
        sources = tuple(
            firsts.setdefault(id(it), n) if it.runs_out else n for n, it in enumerate(devices)
        )
        for first in firsts.values():
            _require_enough(devices[first], sources.count(first))
        self._settle(devices=devices, sources=sources)

    @property  # type: ignore[misc]
    def die(self) -> Die:
        """Whatever asks the rules for their die is asking whether to keep a secret."""
        return next((it for it in self.devices if it.mystery), self.devices[0])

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
        place = len(results)
        drawn = zip(results, self.sources, strict=False)
        return self.devices[place].after(*(it for it, at in drawn if at == self.sources[place]))

    def scene(self, state: DrawsState) -> DevicesScene:
        return devices_scene(self.devices, self.sources, state.results)

    def keywords(self) -> dict[str, Any]:
        return {"devices": self.devices, "sources": self.sources}

    @classmethod
    def _from_keywords(cls, keywords: Mapping[str, Any]) -> Self:
        devices = a_list(keywords.get("devices"), "devices", '[{"weights": [1, 1]}]')
        sources = a_list(keywords.get("sources"), "sources", "[0, 0, 2]")
        places = [whole_number(it, "Each source", 0, len(devices) - 1) for it in sources]
        rules = cls(*(devices[place] for place in places))
        if rules.keywords() != keywords:
            raise BoardkitError("Its sources do not fit its devices.")
        return rules

    def _uses(self) -> str:
        return listed(dict.fromkeys(it.words.uses for it in self.devices))

    def _with_dice(self, change: Callable[[Die], Die]) -> Self:
        return type(self)(*map(change, self.devices))

    def __hash__(self) -> int:
        return hash((self.devices, self.sources))  # not `die`, which revealing one may change

    def __repr__(self) -> str:
        def written(place: int, source: int) -> str:
            name = f"bag{source + 1 if source else ''}"
            if source != place:
                return name
            is_shared = self.sources.count(source) > 1
            return f"{f'{name} := ' * is_shared}{self.devices[place]!r}"

        return f"Draws({', '.join(written(*it) for it in enumerate(self.sources))})"


def _require_enough(bag: Die, draws: int) -> None:
    if draws > sum(bag.weights):
        raise BoardkitError(
            f"A bag of {counted(sum(bag.weights), 'counter')} is empty before draw {draws}. "
            "Draw less often, or put each one back.",
            in_code="Bag(..., replace=True) does that.",
        )


@dataclass(frozen=True, kw_only=True, repr=False)
class DrawsState(State):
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
        return replace(self, results=results, stopped=len(results) == len(self.rules.devices))

    def status(self) -> str:
        if self.is_over:
            return f"You got {listed(self.results) or 'nothing'}."
        return f"Your {self.next_device().words.use}."
