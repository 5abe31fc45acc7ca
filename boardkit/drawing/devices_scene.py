"""Some devices on a table, over a row of the results so far."""

from __future__ import annotations

import math
import textwrap
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from boardkit.drawing.axis import shortened
from boardkit.drawing.colors import INK, PAPER
from boardkit.drawing.devices import MOST_SECTORS, Pose, is_die, pose, result_look, sack
from boardkit.drawing.labels import fitted, short_names
from boardkit.drawing.materials import MAPLE, WALNUT, faded, grain, marble_look, plank
from boardkit.drawing.scene import Scene, Side
from boardkit.drawing.shapes import Box, Circle, Look, Outline, Point, Text, placed
from boardkit.engine.devices import Bag, Coin
from boardkit.engine.dice import Dice, Die
from boardkit.engine.state import State
from boardkit.engine.step import Step
from boardkit.engine.words import counted, listed, titled

WIDTH, HEIGHT, MARGIN = 480, 316, 20
DEVICES_Y, RESULTS_Y = 98, 252
MOST_DEVICES, MOST_RESULTS = 3, 7


@dataclass(frozen=True, kw_only=True)
class DevicesScene(Scene):
    """Its marks are whatever the latest use moved, and `marks_at` gives them on their way."""

    marks_at: Callable[[float], Look] = field(compare=False)

    def showing(self, state: State, history: Sequence[Step] = ()) -> Scene:
        return self  # the state holds its own results


def portrait(device: Die) -> Scene:
    """One device at rest, on no table."""
    fixed, moving = pose(device, None, large=True)
    words = _holding(device, device.weights)
    return Scene(
        width=220,
        height=190,
        backdrop=(),
        notes=(*placed(fixed + moving, 110, 74), *_caption(words, 110, 168, 216)),
        description=_described(device, device.weights),
    )


def devices_scene(
    devices: Sequence[Die], sources: Sequence[int], results: Dice, uses: int
) -> DevicesScene:
    """`sources` gives, for each known use, the place of the first use of that very device."""
    table, latest = _Table(devices, sources, results, uses), len(results) - 1
    notes = [shape for source in table.stands for shape in table.device(source)]
    notes += [shape for place in table.slots for shape in table.slot(place)]
    notes += [shape for place in table.slots if place < latest for shape in table.result(place)]
    shown = (_described(devices[source], table.left(source)) for source in table.stands)
    so_far = f" So far: {listed(results)}." if results else ""
    return DevicesScene(
        width=WIDTH,
        height=HEIGHT,
        backdrop=_BACKDROP,
        notes=notes,
        marks=table.in_use(1),
        marks_at=table.in_use,
        description=" ".join(shown) + so_far,
        sides={"you": Side(INK, marble_look(WALNUT, 16, "Y"), Point(WIDTH / 2, RESULTS_Y))},
    )


class _Table:
    """Where each device stands and each result lies, when only the latest few will fit."""

    def __init__(
        self, devices: Sequence[Die], sources: Sequence[int], results: Dice, uses: int
    ) -> None:
        # A counter goes back into the one bag. In a crowd, one coin too stands for all like it.
        is_crowded, firsts = len(set(sources)) > MOST_DEVICES, dict[Die, int]()
        sources = [
            firsts.setdefault(it, at)
            if not it.runs_out and (is_crowded or isinstance(it, Bag))
            else at
            for it, at in zip(devices, sources, strict=True)
        ]
        self.devices, self.sources, self.results = devices, sources, results
        now = max(0, len(results) - 1)
        self.stands = _spread(sorted(set(sources)), sources[now], MOST_DEVICES, 220)
        self.slots = _spread(range(uses), now, MOST_RESULTS, 100)

    def given_by(self, source: int) -> Dice:
        return tuple(it for it, at in zip(self.results, self.sources, strict=False) if at == source)

    def left(self, source: int) -> tuple[int, ...]:
        device = self.devices[source]
        gone = Counter(self.given_by(source) if device.runs_out else ())
        return tuple(weight - gone[face] for face, weight in device.weight_of.items())

    def pose(self, place: int, time: float = 1) -> Pose:
        return pose(self.devices[place], self.results[place], time, large=True, use=place)

    def device(self, source: int) -> Look:
        """As it now rests, but for whatever the latest use moved."""
        device, x = self.devices[source], self.stands[source]
        used = [place for place in range(len(self.results)) if self.sources[place] == source]
        fixed, moving = self.pose(used[-1]) if used else pose(device, None, large=True)
        if isinstance(device, Bag):
            fixed, moving = sack(device, self.left(source)), ()
        is_in_use = len(self.results) - 1 in used
        room = (WIDTH - 2 * MARGIN) / len(self.stands) - 6
        return (
            *placed(fixed if is_in_use else fixed + moving, x, DEVICES_Y),
            *_caption(_holding(device, self.left(source)), x, DEVICES_Y + 94, room),
        )

    def slot(self, place: int) -> Look:
        x, ink = self.slots[place], faded(INK, 0.7)
        if place < len(self.results) - 1:
            return ()
        ring = Circle(x, RESULTS_Y, 20, fill=faded(PAPER, 0.7), stroke=faded(INK, 0.4), line=1.5)
        return ring, Text(x, RESULTS_Y, _ordinal(place + 1), 13 if place < 99 else 10, ink)

    def result(self, place: int) -> Look:
        x, face = self.slots[place], self.results[place]
        look = placed(result_look(self.devices[place], face), x, RESULTS_Y)
        name = shortened(face, 14) if isinstance(face, str) else ""
        room = min(100, (WIDTH - 2 * MARGIN) / len(self.slots)) - 4
        return (*look, Text(x, RESULTS_Y + 36, name, fitted(name, room, 15), INK)) if name else look

    def in_use(self, time: float) -> Look:
        if not self.results:
            return ()
        place, face = len(self.results) - 1, self.results[-1]
        device, x = self.devices[place], self.stands[self.sources[place]]
        result = self.result(place) if time == 1 else ()
        if not isinstance(device, Bag):
            return (*placed(self.pose(place, time).moving, x, DEVICES_Y), *result)
        # The counter comes up through the neck, and swings round the bag down to its place.
        out, down = min(1, time / 0.4), max(0, (time - 0.4) / 0.6)
        swing = math.copysign(70, self.slots[place] - x) * math.sin(math.pi * down)
        at_x = x + (self.slots[place] - x) * down + swing
        at_y = DEVICES_Y - 70 * out + (RESULTS_Y - DEVICES_Y + 70) * down**2
        return result or placed(result_look(device, face), at_x, at_y, 0.6 + 0.4 * out)


def _spread(items: Sequence[int], now: int, most: int, widest: float) -> dict[int, float]:
    """The x of up to `most` items, among which are `now` and the one after it."""
    first = max(0, min(items.index(now) + 2, len(items)) - most)
    shown = items[first : first + most]
    pitch = min(widest, (WIDTH - 2 * MARGIN) / len(shown))
    return {it: WIDTH / 2 + (n - (len(shown) - 1) / 2) * pitch for n, it in enumerate(shown)}


def _holding(device: Die, left: tuple[int, ...]) -> str:
    """What the picture alone might leave in doubt."""
    if device.own_faces:
        return f"faces {', '.join(map(str, device.own_faces))}"
    if is_die(device):
        return f"{len(left)} sides"
    if isinstance(device, Coin):
        return "heads or tails"
    kinds = [(face, n) for face, n in zip(device.labels, left, strict=True) if n]
    if isinstance(device, Bag):
        is_named = isinstance(device.labels[0], str) and len(kinds) <= 4
        counts = (f"{n:,} {face}" for face, n in kinds)
        return ", ".join(counts) or "empty" if is_named else counted(sum(left), "counter")
    if sum(left) > MOST_SECTORS:
        return ", ".join(f"{face}: {counted(n, 'part')}" for face, n in kinds)
    written = {it.text for it in pose(device, None, large=True).fixed if isinstance(it, Text)}
    cut = (f"{short_names(device)[it]} is {it}" for it, _ in kinds if str(it) not in written)
    return ", ".join(cut) or counted(sum(left), "equal part")


def _described(device: Die, left: tuple[int, ...]) -> str:
    if is_die(device) or isinstance(device, Coin):
        return f"A {device.words.device}: {_holding(device, left)}."
    unit = "counter" if isinstance(device, Bag) else "equal part"
    kinds = zip(device.labels, left, strict=True)
    parts = listed(f"{counted(n, unit)} marked {face}" for face, n in kinds if n)
    return f"{titled(device.words.device)}: {parts or 'empty'}."


def _caption(words: str, x: float, y: float, room: float) -> list[Outline]:
    lines = textwrap.wrap(words, round(room / 8), max_lines=2, placeholder="…")
    top = y - 8 * (len(lines) - 1)
    return [Text(x, top + 16 * n, it, fitted(it, room, 16), INK) for n, it in enumerate(lines)]


def _ordinal(number: int) -> str:
    ending = {1: "st", 2: "nd", 3: "rd"}.get(number % 10) if number % 100 // 10 != 1 else None
    return f"{number}{ending or 'th'}"


_BACKDROP = (
    *plank(WIDTH, HEIGHT),
    *grain(WIDTH, HEIGHT),
    Box(MARGIN - 2, MARGIN - 2, WIDTH - 2 * MARGIN + 4, 194, 9, fill=MAPLE),
    Box(MARGIN - 2, RESULTS_Y - 33, WIDTH - 2 * MARGIN + 4, 80, 9, fill=MAPLE),
)
