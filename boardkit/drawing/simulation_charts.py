"""Charts of many games: who won them, and how long they took."""

import math
from collections.abc import Mapping

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator, PercentFormatter
from numpy.typing import NDArray

from boardkit.drawing.charts import BARS, LINE, axes

MAX_BARS = 50


def win_rates(rates: Mapping[str, tuple[float, float, float]], ax: Axes | None) -> Axes:
    """A bar for each player's (rate, low, high), with whiskers for the interval."""
    ax = axes(ax, "", "games won, with 95% interval")
    value, low, high = np.array(list(rates.values())).T
    whiskers = np.abs([value - low, high - value])
    ax.bar(range(len(rates)), value, yerr=whiskers, color=BARS, ecolor=LINE, capsize=5)
    ax.set_xticks(range(len(rates)), list(rates), parse_math=False)
    ax.yaxis.set_major_formatter(PercentFormatter(xmax=1))
    return ax


def histogram(counts: NDArray[np.int32], what: str, unfinished: int, ax: Axes | None) -> Axes:
    left_out = f" ({unfinished:,} unfinished left out)" if unfinished else ""
    ax = axes(ax, f"{what} in a game{left_out}", "games")
    if len(counts):
        # Every bar covers as many whole numbers as the next, or some would tower for no reason.
        low, high = int(counts.min()), int(counts.max())
        width = math.ceil((high - low + 1) / MAX_BARS)
        edges = np.arange(low, high + width + 1, width) - 0.5
        ax.hist(counts, bins=edges.tolist(), color=BARS, edgecolor="white", linewidth=0.5)
    for axis in ax.xaxis, ax.yaxis:
        axis.set_major_locator(MaxNLocator("auto", integer=True))
    return ax
