"""Charts for a projector. Importing this loads Matplotlib."""

import textwrap
from collections import Counter
from collections.abc import Sequence
from statistics import fmean

from matplotlib.axes import Axes
from matplotlib.ticker import FuncFormatter, MaxNLocator, PercentFormatter

from boardkit.drawing.charts import BARS, EXACT, LINE, in_percent, quick_axes
from boardkit.sampling.trial_charts import band, whole_count
from boardkit.sampling.trials import Trials

SIZE = (4.8, 2.4)
COLUMNS = 33
ROWS_AT_FULL_SIZE = 9


def dots(
    values: Sequence[float],
    label: str,
    exact: float | None,
    *,
    is_share: bool,
    spans: Sequence[float] = (),
) -> Axes:
    """One dot for each value, stacked where they would touch. The axis also covers `spans`."""
    ax = quick_axes(label, "", SIZE, left=0.22)
    marked = [*values, *spans, *([] if exact is None else [exact])]
    low, high = min(marked), max(marked)
    margin = max((high - low) * 0.04, 0.02)
    width = (high - low + 2 * margin) / COLUMNS
    stacks: Counter[int] = Counter()
    columns, heights = [round((value - low) / width) for value in values], []
    for column in columns:
        stacks[column] += 1
        heights.append(stacks[column])
    # Each stack stands at the mean of its values, so that equal answers stay just where they are.
    pairs = list(zip(columns, values, strict=True))
    places = [fmean(value for other, value in pairs if other == column) for column in columns]
    tallest = max(ROWS_AT_FULL_SIZE, *heights)
    size = max(12, 70 * (ROWS_AT_FULL_SIZE / tallest) ** 2)
    ax.scatter(places, heights, s=size, color=BARS, edgecolor=LINE, zorder=3)
    ax.set(xlim=(low - margin, high + margin), ylim=(0.3, tallest + 0.7), yticks=[])
    ax.spines["left"].set_visible(False)
    ax.xaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
    if is_share:
        ax.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    if exact is not None:
        ax.axvline(exact, color=EXACT, linestyle="--")
        above = ax.get_xaxis_transform()
        ax.text(exact, 1.02, "Exact", color=EXACT, ha="center", transform=above)
    return ax


def votes(choices: Sequence[str], given: Sequence[str], answer: str | None) -> Axes:
    ax = quick_axes("Pupils", "", SIZE, left=1.8)
    counts = [given.count(choice) for choice in choices]
    bars = ax.barh(
        range(len(choices)), counts, color=[LINE if c == answer else BARS for c in choices]
    )
    ax.bar_label(
        bars,
        [f"{n}{' ✓' * (c == answer)}" for c, n in zip(choices, counts, strict=True)],
        padding=3,
    )
    names = [textwrap.fill(choice, 22) for choice in choices]
    ax.set_yticks(range(len(choices)), names, parse_math=False)
    ax.set_xlim(0, max(3, *counts) * 1.2)
    ax.xaxis.set_major_locator(MaxNLocator(integer=True))
    ax.invert_yaxis()
    ax.grid(False)
    return ax


def closing_in(trials: Trials, label: str, unit: str, exact: float | None) -> Axes:
    """The pooled estimate, as one pupil's trials after another's are added."""
    ax = quick_axes(f"{unit.capitalize()}s pooled", label, SIZE)
    # The first few trials swing so widely that they would flatten the rest.
    readings = [it for it in trials.readings() if it.trials * 100 >= len(trials)]
    last = readings[-1]
    band(ax, readings, exact, marker=".")
    ax.vlines(last.trials, last.low, last.high, color=LINE)
    ax.set_xlim(0, last.trials * 1.05)
    ax.xaxis.set_major_locator(MaxNLocator(5, integer=True))
    ax.xaxis.set_major_formatter(FuncFormatter(whole_count))
    ax.yaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    if not trials.is_numeric:
        in_percent(ax)
    return ax
