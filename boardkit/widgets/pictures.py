"""The charts on a pupil's page: of trials, and of a device's faces."""

import math
import textwrap
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from numbers import Real
from typing import Any

from boardkit.drawing.axis import Axis, named_axis, number_axis
from boardkit.drawing.chart import BAND, CARD, DASHED, EXACT, LINE, Chart, width_of
from boardkit.drawing.devices import is_die
from boardkit.drawing.shapes import Box, Circle, Path, Point, Stamp
from boardkit.drawing.svg import Label
from boardkit.engine.dice import Die
from boardkit.engine.words import counted, listed
from boardkit.odds.distribution import in_order
from boardkit.odds.waits import OrMore
from boardkit.sampling.trials import Reading, Trials, labels_in, result_name

VISIBLE = 0.001  # an exact chance below this would only stretch the axis
DIAMOND = (Path(((-6, 0), (0, -6), (6, 0), (0, 6)), fill=EXACT),)


def trial_charts_html(
    trials: Trials, exact: Mapping[Any, Any] | None, *, intervals: bool = True
) -> list[str]:
    """The histogram, and the running estimate: with `intervals`, in its band on a log axis."""
    if trials.cut_off is not None:  # Its mean is not known.
        return [histogram_html(trials, exact or {})]
    aim = None if exact is None else trials.exact_reading(exact)
    return [histogram_html(trials, exact or {}), _running_estimate(trials, aim, intervals)]


@dataclass(frozen=True)
class Poster:
    """A chart under some lines of text, as a picture for a saved notebook."""

    paragraphs: tuple[str, ...]
    shapes: tuple[Any, ...]

    def png(self, width: int = 520) -> bytes:
        from boardkit.drawing import png  # Pillow is loaded only if it is needed

        lines = [line for it in self.paragraphs for line in textwrap.wrap(it, 52)]
        words = [Label(10, 14 + 18 * n, line, 13, anchor="start") for n, line in enumerate(lines)]
        top = 18 * len(lines) + 10
        return png.encoded([*words, Stamp(self.shapes, 0, top)], CARD.x, top + CARD.y, width)


def histogram_html(trials: Trials, exact: Mapping[Any, Any]) -> str:
    counts = listed(f"{result_name(value)}: {n:,}" for value, n in trials.counts.most_common(12))
    return histogram(trials, exact).html(f"Histogram. {counts}.")


def histogram(trials: Trials, exact: Mapping[Any, Any]) -> Chart:
    exact = dict(exact.items())  # so that a plain 10 finds "10 or more"
    likely = [value for value, chance in exact.items() if chance > VISIBLE]
    cut = [it for it in likely if isinstance(it, OrMore)]
    values = [True, False] if trials.is_event else in_order({*cut, *trials.counts, *likely})
    is_numeric = trials.is_numeric and all(isinstance(value, Real) for value in likely)
    xs, spacing, axis = _places(values, is_numeric)
    shares = [trials.counts[value] / len(trials) for value in values]
    chances = [float(exact.get(value, 0)) for value in values if exact]
    heights = number_axis([0, 1.08 * max(shares + chances)], "Share of trials", form="%")
    chart = Chart(axis, heights, {"Exact": DIAMOND} if exact else {})
    for x, share in zip(xs, shares, strict=True):
        chart.bar(x, share, spacing)
    for x, chance in zip(xs, chances, strict=False):
        chart.mark(DIAMOND, x, chance, 7.5 if len(xs) <= 20 else 4.5)
    return chart


def _places(values: list[Any], is_numeric: bool) -> tuple[Sequence[float], float, Axis]:
    """Where the bars stand, how far apart, and on what: a number line, or else side by side."""
    if not is_numeric or not all(map(math.isfinite, values)):
        return range(len(values)), 1, _results_axis(values)
    xs = [float(value) for value in values]
    is_whole = all(x.is_integer() for x in xs)
    gaps = [b - a for a, b in pairwise(xs) if not math.isclose(a, b)]
    spacing = min(gaps, default=1)
    ends = xs[0] - 0.7 * spacing, xs[-1] + 0.7 * spacing
    axis = number_axis(ends, "Result", form="whole" if is_whole else "")
    if isinstance(last := values[-1], OrMore):  # Its words need the room of several numbers.
        clear = {x: it for x, it in axis.ticks.items() if x < last - 0.15 * (ends[1] - ends[0])}
        axis = axis._replace(ticks={**clear, xs[-1]: str(last).replace(" ", "\n", 1)})
    return xs, spacing, axis


def _results_axis(values: list[Any]) -> Axis:
    """Where "red, red" and "red, blue" would be cut short, they are RR and RB, as in a textbook."""
    names = [result_name(value) for value in values]
    initials = ["".join(it[:1].upper() for it in labels_in(value)) for value in values]
    axis = named_axis(names, "Result")
    are_distinct = all(initials) and len(set(initials)) == len(values)
    is_cut = list(axis.ticks.values()) != names
    return named_axis(initials, "Result") if is_cut and are_distinct else axis


def _running_estimate(trials: Trials, exact: float | None, intervals: bool) -> str:
    if intervals:
        decades = max(1, math.log10(len(trials)))
        ticks = {float(n): f"{10**n:,}" for n in range(int(decades) + 1)}
        counts = Axis(0, decades * 1.03, ticks, "Number of trials")
        readings = {math.log10(it.trials): it for it in trials.readings()}
    else:
        counts = number_axis([0, 1.03 * max(10, len(trials))], "Number of trials", form="whole")
        readings = {it.trials: replace(it, low=math.nan, high=math.nan) for it in trials.readings()}
    if trials.is_numeric:
        levels = number_axis(extremes(readings, exact), "Mean so far", pad=0.05)
    else:
        title = f"Percentage of {result_name(trials.followed)} so far"
        levels = number_axis([0, 1], title, form="%")
    chart = estimate_chart(counts, levels, readings, exact, has_band=intervals)
    return chart.html(f"The estimate so far. {trials.summary(intervals=intervals)}")


def extremes(readings: Mapping[float, Reading], exact: float | None) -> list[float]:
    """All that an estimate's chart must cover."""
    numbers = [number for it in readings.values() for number in (it.low, it.value, it.high)]
    return numbers if exact is None else [*numbers, exact]


def estimate_chart(
    x: Axis,
    y: Axis,
    readings: Mapping[float, Reading],
    exact: float | None,
    size: Point = CARD,
    *,
    has_band: bool = True,
) -> Chart:
    """Readings by their place on `x`, within their 95% band, and the exact value if it is given."""
    keys = {"95% band": (Box(-8, -6, 16, 12, fill=BAND),)} if has_band else {}
    chart = Chart(x, y, keys | ({} if exact is None else {"Exact": DASHED}), size)
    known = [(at, it) for at, it in readings.items() if math.isfinite(it.low)]
    rim = [(at, it.low) for at, it in known] + [(at, it.high) for at, it in reversed(known)]
    if len(known) > 1:
        chart.shapes.append(Path(tuple(chart.at(*point) for point in rim), fill=BAND))
    chart.line(rim[len(known) - 1 : len(known) + 1], LINE, 1.5)  # the latest interval
    points = [(at, it.value) for at, it in readings.items() if math.isfinite(it.value)]
    chart.line(points, LINE)
    if exact is not None and math.isfinite(exact):
        chart.dashes((x.low, exact), (x.high, exact))
    chart.shapes += [Circle(*chart.at(*point), 4, fill=LINE) for point in points[-1:]]
    return chart


def faces_chart_html(tally: Counter[int], faces: int | Die, title: str) -> str:
    """How often each face came, against the level that it tends to.

    `faces` is a device, or a die's number of faces. `tally` goes by a face's place, from 1.
    A die is held against a fair one, since whether it is fair is often the question.
    """
    device = faces if isinstance(faces, Die) else Die([1] * faces)
    is_plain = is_die(device) and not device.own_faces
    weights = [1] * len(device.weights) if is_plain else device.weights
    levels, is_level = [it / sum(weights) for it in weights], len(set(weights)) == 1
    counts = {str(face): tally[place] for place, face in enumerate(device.labels, 1)}
    total, words = tally.total(), device.words
    top = max(2.5 / len(counts), 1.1 * max(*levels, max(counts.values()) / max(1, total)))
    heading = f"{title}: {counted(total, words.use, words.uses)}"
    chart = Chart(
        named_axis(list(counts), "Face" if is_die(device) else "Result"),
        number_axis([0, min(1, top)], heading, form="%"),
        {"Fair" if is_level else "Exact": DASHED},
    )
    has_room = width_of(f"{max(counts.values()):,}") * len(counts) < chart.right - chart.left
    for x, times in enumerate(counts.values()):
        chart.bar(x, times / max(1, total))
        chart.shapes += [Label(chart.at(x, 0).x, chart.bottom - 11, f"{times:,}", 13)] * has_room
    if is_level:
        chart.dashes((chart.x.low, levels[0]), (chart.x.high, levels[0]))
    else:
        for x, level in enumerate(levels):
            chart.dashes((x - 0.48, level), (x + 0.48, level), 2 * (22 // len(levels)) + 1)
    return chart.html(f"{title}. {listed(f'{face}: {n:,}' for face, n in counts.items())}.")
