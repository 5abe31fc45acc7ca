"""Choosing dice, coins, spinners or bags, and how often each is used."""

import re
from collections import Counter
from collections.abc import Callable

from boardkit.engine.devices import Bag, Coin, Spinner
from boardkit.engine.dice import Die, Face
from boardkit.engine.errors import BoardkitError
from boardkit.engine.state import State
from boardkit.games.draws import Draws
from boardkit.lessons.printing import paper
from boardkit.lessons.sets.explaining import uses_in
from boardkit.lessons.sets.parts import MOST_DEVICES
from boardkit.widgets.ui import UI, show

MOST_TIMES, MOST_LABELS, LONGEST_LIST = 12, 12, 300
PLAIN: dict[str, Die] = {"A die": Die(), "A coin": Coin()}
PLAIN |= {f"A die with {sides} sides": Die([1] * sides) for sides in (4, 8, 10, 12, 20)}
SPINNER, BAG, NOTHING = "A spinner", "A bag", "Nothing"
FIRST, EXAMPLE = "First", "3 red, 2 blue"


class DeviceRow:
    def __init__(self, ui: UI, name: str, use: tuple[Die, int] | None, changed: Callable[[], None]):
        device, times = use or (None, 1)
        self._plain = PLAIN | ({} if _kind(device) else {"As it was": device or Die()})
        kinds = [*self._plain, SPINNER, BAG, *[NOTHING] * (name != FIRST)]
        self._kind = ui.dropdown(
            name, [(it, it) for it in kinds], _kind(device) or "As it was", changed
        )
        holding = listing(device) if isinstance(device, Spinner | Bag) else EXAMPLE
        self._holding = ui.field("It holds", holding, lambda _: changed(), placeholder=EXAMPLE)
        options = [(str(n), n) for n in range(1, max(MOST_TIMES, times) + 1)]
        self._times = ui.dropdown("How many times", options, times, changed)
        is_refilled = isinstance(device, Bag) and not device.runs_out
        self._back = ui.checkbox("Put each counter back", is_refilled, changed)
        self.widget = ui.box("bk-column", self._kind, self._holding, self._times, self._back)

    def show_what_applies(self) -> None:
        kind = self._kind.value
        show(self._holding, kind in (SPINNER, BAG))
        show(self._times, kind != NOTHING)
        show(self._back, kind == BAG and self._times.value > 1)

    def devices(self) -> list[Die]:
        kind, device = self._kind.value, self._plain.get(self._kind.value)
        if kind in (SPINNER, BAG):
            holding = read_contents(self._holding.value)
            device = Bag(holding, replace=self._back.value) if kind == BAG else Spinner(holding)
        return [device] * self._times.value if device else []


def _kind(device: Die | None) -> str:
    if isinstance(device, Spinner | Bag):
        return BAG if isinstance(device, Bag) else SPINNER
    return next((name for name, it in PLAIN.items() if it == device), "") if device else NOTHING


class DeviceForm:
    def __init__(self, ui: UI, draws: Draws, changed: Callable[[State | BoardkitError], None]):
        self._changed, self._picture = changed, ui.html("bk-on-table")
        uses: list[tuple[Die, int] | None] = [*uses_in(draws)]
        uses += [None] * (len(uses) == 1)
        names = ("And then" if place else FIRST for place in range(len(uses)))
        self._rows = [DeviceRow(ui, *it, self._chosen) for it in zip(names, uses, strict=True)]
        self.widget = ui.box("bk-column", *(it.widget for it in self._rows), self._picture)
        self._show(draws)

    def _chosen(self) -> None:
        for row in self._rows:
            row.show_what_applies()
        try:
            draws = Draws(*(device for row in self._rows for device in row.devices()))
            if len(draws.devices) > MOST_DEVICES:
                raise BoardkitError(f"That is over {MOST_DEVICES} results in all, the limit.")
        except BoardkitError as error:
            self._changed(error)
        else:
            self._show(draws)
            self._changed(draws.start())

    def _show(self, draws: Draws) -> None:
        for row in self._rows:
            row.show_what_applies()
        self._picture.value = paper.picture(draws.start(), printed=False)


def read_contents(text: str) -> dict[Face, int]:
    """As in "3 red, 2 blue", "red 3; blue 2", "red, red, blue", "1, 2, 5" or "2 x 1, 3 x 5"."""
    found = Counter[Face]()
    for part in re.split(r"[,;]|\band\b", text[: LONGEST_LIST + 1].lower()):
        if part := " ".join(part.split()).strip("."):
            label, times = _labelled(part)
            found[int(label) if re.fullmatch(r"-?[0-9]{1,4}", label) else label] += times
    if not 1 <= len(found) <= MOST_LABELS or len(text) > LONGEST_LIST:
        raise BoardkitError(f"List up to {MOST_LABELS} kinds of thing, as in “{EXAMPLE}”.")
    return dict(found)


def _labelled(part: str) -> tuple[str, int]:
    if first := re.fullmatch(
        r"([0-9]{1,4})(?: ?[x\u00d7*] ?(?=-?\d)| [x\u00d7*] | |(?=[a-z]))(.+)", part
    ):
        return first[2], int(first[1])
    if last := re.fullmatch(r"(.+?)(?: ?[:=] ?| [x\u00d7*] ?| )([0-9]{1,4})", part):
        return last[1], int(last[2])
    return part, 1


def listing(device: Die) -> str:
    times = " " if isinstance(device.labels[0], str) else " x "
    return ", ".join(f"{count}{times}{label}" for label, count in device.weight_of.items())
