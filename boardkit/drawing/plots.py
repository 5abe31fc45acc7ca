"""What `.plot()` draws in a notebook. Importing this loads Matplotlib, so no page does."""

import io
import math
from collections.abc import Mapping, Sequence
from itertools import cycle
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter
from numpy.typing import NDArray

from boardkit.drawing.chart import BARS, EXACT, GRID, LINE
from boardkit.drawing.colors import WHITE
from boardkit.drawing.materials import darker
from boardkit.drawing.scene import scene_of
from boardkit.engine.errors import BoardkitError
from boardkit.engine.rules import Rules
from boardkit.engine.words import shown, titled

VISIBLE = 1e-4  # of the tallest bar; a shorter one would only stretch the axis
MOST_LEVEL_NAMES = 8
MAX_BARS = 50
DASHES = ("-", (0, (4, 1.2)), (0, (1, 1)), (0, (5, 1, 1, 1)))  # so that color is not needed


class _Figure(Figure):
    """A figure that shows itself in a notebook without pyplot."""

    def _repr_png_(self) -> bytes:
        file = io.BytesIO()
        self.savefig(file, format="png")
        return file.getvalue()


class _Axes(Axes):
    """Axes that show their figure, so that a cell can end with `something.plot()`."""

    def _repr_png_(self) -> Any:
        return self.figure._repr_png_() if isinstance(self.figure, _Figure) else None


def axes(ax: Axes | None, x_label: str, y_label: str) -> Axes:
    """Label the given axes, or else new ones in boardkit's style."""
    if ax is not None and not isinstance(ax, Axes):
        raise BoardkitError(f"ax must be Matplotlib axes, or be left out, not {shown(ax)}.")
    if ax is None:
        ax = _Figure(figsize=(6, 3.4), layout="constrained").add_subplot(axes_class=_Axes)
        ax.spines[["top", "right"]].set_visible(False)
        ax.grid(axis="y", color=GRID)
        ax.set_axisbelow(True)
    ax.set(xlabel=x_label, ylabel=y_label)
    return ax


def chance_bars(chances: Mapping[Any, float], title: str, ax: Axes | None = None) -> Axes:
    """Whole numbers stand on a number line, and other values side by side."""
    ax = axes(ax, "Value", "Chance")
    least = VISIBLE * max(chances.values())
    bars = {value: chance for value, chance in chances.items() if chance >= least}
    if all(type(value) is int for value in bars):
        ax.bar(list(bars), list(bars.values()), color=EXACT)
        ax.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    else:
        ax.bar(range(len(bars)), list(bars.values()), color=EXACT)
        names = [str(value).replace("$", r"\$") for value in bars]  # $ would begin a formula
        ax.set_xticks(range(len(bars)), names, rotation=90 * (len(bars) > MOST_LEVEL_NAMES))
    ax.yaxis.set_major_formatter(PercentFormatter(1))
    ax.set_title(title)
    return ax


def length_stems(chances: Mapping[int, float], unit: str, note: str, ax: Axes | None) -> Axes:
    """Stems, since a game has too many possible lengths for bars."""
    ax = axes(ax, f"Length of the game in {unit}", "Chance")
    ax.plot(list(chances), list(chances.values()), "o", color=EXACT, markersize=3)
    ax.vlines(list(chances), 0, list(chances.values()), color=EXACT, linewidth=0.8)
    ax.set_ylim(bottom=0)
    ax.locator_params(axis="x", integer=True)
    ax.set_title(note, loc="right", size=9)
    return ax


def chances_chart(
    chances: Mapping[str, Sequence[float]],
    rules: Rules,
    name: str,
    is_chance: bool,
    ax: Axes | None,
) -> Axes:
    sides = scene_of(rules.start()).sides
    ax = axes(ax, "Step", name)
    for (seat, values), dashes in zip(chances.items(), cycle(DASHES)):
        color = darker(sides[seat].color, 0.15) if seat in sides else None
        ax.plot(values, color=color, linestyle=dashes, label=titled(seat))
        ax.set_xlim(0, max(1, len(values) - 1))
    ax.xaxis.set_major_locator(MaxNLocator(7, integer=True))
    if is_chance:
        ax.set(ylim=(-0.02, 1.02), yticks=[0, 0.25, 0.5, 0.75, 1])
        ax.yaxis.set_major_formatter(PercentFormatter(1))
        ax.legend(loc="lower right", bbox_to_anchor=(1, 1), ncols=4, frameon=False, borderaxespad=0)
    return ax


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
        ax.hist(counts, bins=edges.tolist(), color=BARS, edgecolor=WHITE, linewidth=0.5)
    for axis in ax.xaxis, ax.yaxis:
        axis.set_major_locator(MaxNLocator("auto", integer=True))
    return ax
