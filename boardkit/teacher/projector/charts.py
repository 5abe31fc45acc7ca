"""The projector's charts, as HTML. `exact` and `answer` are None until they are revealed."""

import textwrap
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from itertools import groupby, pairwise
from statistics import fmean, median_low
from typing import Any

from boardkit.drawing.axis import Axis, named_axis, number_axis
from boardkit.drawing.chart import BARS, DASHED, EDGE, LINE, ROW, Chart, chart_html, width_of
from boardkit.drawing.shapes import Box, Circle, Point, Shape
from boardkit.drawing.svg import Label
from boardkit.engine.words import listed
from boardkit.sampling.trials import Trials
from boardkit.widgets.pictures import DIAMOND, VISIBLE, estimate_chart, extremes

SIZE = Point(330, 200)
COLUMNS, ROWS_AT_FULL_SIZE = 22, 8
MOST_LISTED = 40
WAITING = '<p class="bk-waiting">Nothing yet</p>'


def dots_html(
    name: str,
    values: Sequence[float],
    title: str,
    exact: float | None,
    *,
    is_share: bool,
    spans: Sequence[float] = (),
) -> str:
    """One dot for each value, stacked where they would touch. The axis also covers `spans`."""
    marked = [*values, *spans, *([] if exact is None else [exact])]
    x = number_axis(marked, title, form="%" * is_share, pad=0.05)
    ordered = sorted(values)
    stacks = [list(it) for _, it in groupby(ordered, lambda value: round(x.share(value) * COLUMNS))]
    rows = max(ROWS_AT_FULL_SIZE, *map(len, stacks))
    chart = Chart(x, Axis(0, rows, {}), {} if exact is None else {"Exact": DASHED}, SIZE)
    if exact is not None:
        chart.dashes((exact, 0), (exact, rows), 17)
    radius = max(3, 6.5 * ROWS_AT_FULL_SIZE / rows)
    for stack in stacks:  # Each stands at its mean, so that equal answers stay just where they are.
        places = (chart.at(fmean(stack), row + 0.55) for row in range(len(stack)))
        chart.shapes += [Circle(*place, radius, fill=BARS, stroke=LINE) for place in places]
    spoken = listed(format(it, ".1%" if is_share else ".2f") for it in ordered[:MOST_LISTED])
    return chart.html(f"{name}: {spoken}.")


def votes_html(name: str, counts: Mapping[str, int], right: Collection[str]) -> str:
    """Each choice in full, over a bar of those who picked it."""
    y = 0.0
    shapes: list[Shape] = []
    for choice, count in counts.items():
        for words in textwrap.wrap(choice, 36):
            shapes.append(Label(EDGE, (y := y + ROW) - 6, words, anchor="start"))
        width = max(2, 0.8 * SIZE.x * count / max(3, *counts.values()))
        shapes.append(Box(EDGE, y + 6, width, ROW, 2, fill=LINE if choice in right else BARS))
        figure = f"{count}{' ✓' * (choice in right)}"
        shapes.append(Label(EDGE + width + 8, y + 17, figure, anchor="start"))
        y += ROW + 14
    spoken = listed(f"{choice}: {count}" for choice, count in counts.items())
    return chart_html(shapes, Point(SIZE.x, max(y, SIZE.y)), f"{name}. {spoken}.")


def kinds_html(kinds: Sequence[Any], trials: Trials, exact: Mapping[Any, Any] | None) -> str:
    """A bar for the share of each face or label, under a mark for its exact chance."""
    kinds = [*kinds, *(it for it, p in (exact or {}).items() if it not in kinds and p > VISIBLE)]
    counts = [trials.counts[it] for it in kinds]
    chances = [float(exact.get(it, 0)) for it in kinds if exact]
    top = max([max(counts) / len(trials), *chances])
    y = number_axis([0, 1.3 * top], "Share", form="%")
    keys = {"Exact": DIAMOND} if exact else {}
    chart = Chart(named_axis([*map(str, kinds)], "Result"), y, keys, SIZE)
    has_room = width_of(f"{max(counts):,}") * len(kinds) < chart.right - chart.left
    for x, times in enumerate(counts):
        chart.bar(x, times / len(trials))
        over = chart.at(x, max([times / len(trials), *chances[x : x + 1]]))  # clear of the mark
        chart.shapes += [Label(over.x, over.y - 15, f"{times:,}", 13)] * has_room
    for x, chance in enumerate(chances):
        chart.mark(DIAMOND, x, chance, 7 if len(kinds) <= 12 else 4.5)
    spoken = [f"{kind}: {times:,}" for kind, times in zip(kinds, counts, strict=True)]
    for x, chance in enumerate(chances):
        spoken[x] += f" (exact chance {chance:.1%})"
    return chart.html(f"Every result. {listed(spoken[:MOST_LISTED])}.")


def pooled_html(trials: Trials, title: str, exact: float | None, *, has_band: bool = True) -> str:
    """The pooled estimate as each result is added. All get the same width, however many trials."""
    *steps, _ = trials.readings()
    sizes = (after.trials - before.trials for before, after in pairwise(steps))
    usual = median_low([steps[0].trials, *sizes])
    # The first few trials swing so widely that they would flatten the rest.
    readings = {float(n): it for n, it in enumerate(steps, 1) if it.trials * 2 >= usual}
    if not has_band:
        readings = {n: replace(it, low=it.value, high=it.value) for n, it in readings.items()}
    x = number_axis([0, len(steps) * 1.05], "Pupils or groups pooled", form="whole")
    y = number_axis(extremes(readings, exact), title, form="%" * (not trials.is_numeric), pad=0.08)
    chart = estimate_chart(x, y, readings, exact, SIZE, has_band=has_band)
    return chart.html(f"The pooled estimate. {trials.summary(intervals=has_band)}")
