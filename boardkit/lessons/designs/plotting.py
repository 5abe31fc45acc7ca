"""Charts of a game's results: bars for the trials, and dark marks for the game's own figures."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import accumulate

from boardkit.drawing.axis import Axis, named_axis, number_axis
from boardkit.drawing.chart import BARS, DASHED, Chart
from boardkit.drawing.shapes import Box, Look
from boardkit.engine.words import listed
from boardkit.lessons.designs.figures import Figures
from boardkit.lessons.designs.saying import kind, rounded, share
from boardkit.widgets.pictures import DIAMOND

MOST_BARS, MOST_SPOKEN = 25, 40
SHOWN = 0.995  # The longest few games would only stretch the axis.


def named_bars(
    names: Sequence[str],
    counts: Sequence[int],
    chances: Sequence[float],
    key: str,
    colors: Sequence[str] = (),
) -> str:
    """`chances` is empty until the answer is shown, and `key` says what kind they are."""
    keys = {key: DIAMOND} if chances and any(counts) else {}
    axis = named_axis(names, "")
    chart = _bars(axis, range(len(names)), 1, counts, chances, sum(counts), keys, colors)
    spoken = [f"{name}: {times:,}" for name, times in zip(names, counts, strict=True)]
    for place, chance in enumerate(chances):
        spoken[place] += f" ({key.lower()}: {share(chance)})"
    return chart.html(f"Bar chart. {listed(spoken[:MOST_SPOKEN])}.")


def histogram(
    counts: Mapping[int, int],
    games: int,
    figures: Figures | None,
    title: str,
    *,
    step: int = 1,
    guess: float | None = None,
) -> tuple[str, int, int]:
    """The chart, how many numbers each bar has (a multiple of `step`), and the last one shown."""
    possible = [it for it, chance in figures.numbers.items() if chance] if figures else []
    low = min([*counts, *possible])
    ends = [figures.quantile(SHOWN)] if figures else []
    if counts:
        totals = zip(sorted(counts), accumulate(counts[it] for it in sorted(counts)), strict=True)
        ends.append(next(it for it, total in totals if total >= SHOWN * sum(counts.values())))
    high = max(ends)
    width = step * _round_up((high - low + 1) / step / MOST_BARS)
    starts = range((low - 1) // width * width + 1, high + 1, width)
    binned = Counter[int]()
    for number, times in counts.items():
        binned[(number - starts[0]) // width] += times
    chances = [
        figures.at_most(it + width - 1) - figures.at_most(it - 1) for it in starts if figures
    ]
    places = [it + (width - 1) / 2 for it in starts]
    axis = number_axis([places[0] - 0.7 * width, places[-1] + 0.7 * width], title, form="whole")
    keys: dict[str, Look] = {kind(figures): DIAMOND} if figures and games else {}
    if guess is not None and axis.low <= guess <= axis.high:
        keys["Your prediction"] = DASHED
    heights = [binned[it] for it in range(len(starts))]
    chart = _bars(axis, places, width, heights, chances, games, keys)
    if guess is not None and "Your prediction" in keys:
        chart.dashes((guess, 0), (guess, chart.y.high), 21)
    tallest = starts[max(range(len(starts)), key=(heights if games else chances).__getitem__)]
    span = rounded(tallest) + f" to {rounded(tallest + width - 1)}" * (width > 1)
    last = starts[-1] + width - 1
    return chart.html(f"Histogram. {title}. The tallest bar is at {span}."), width, last


def _bars(
    axis: Axis,
    places: Sequence[float],
    spacing: int,
    counts: Sequence[int],
    chances: Sequence[float],
    games: int,
    keys: Mapping[str, Look],
    colors: Sequence[str] = (),
) -> Chart:
    """The marks stand at the counts to expect. With no games, the bars are the chances."""
    heights, marks = (counts, [it * games for it in chances]) if games else (chances, [])
    top = 1.1 * max([*heights, *marks])
    title, form = ("How many", "whole") if games else ("Chance", "%")
    chart = Chart(axis, number_axis([0, top], title, form=form), keys)
    for number, (place, height) in enumerate(zip(places, heights, strict=True)):
        chart.bar(place, height, spacing)
        if colors and isinstance(bar := chart.shapes[-1], Box):
            chart.shapes[-1] = replace(bar, fill=colors[number] or BARS)
    for place, height in zip(places, marks, strict=False):
        chart.mark(DIAMOND, place, height, 7.5 if len(places) <= 12 else 5)
    return chart


def _round_up(rough: float) -> int:
    """To 1, 2, 5, 10, 20..."""
    power: int = 10 ** max(0, math.floor(math.log10(rough)))
    return next(it * power for it in (1, 2, 5, 10) if it * power >= rough)
