"""Bar charts of chances and of rolls."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator, PercentFormatter

from boardkit.drawing.charts import BARS, CARD_SIZE, EXACT, axes, in_percent, quick_axes

VISIBLE = 1e-4  # of the tallest bar; a shorter one would only stretch the axis
MOST_LEVEL_NAMES = 8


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


def faces_chart(tally: Counter[int], faces: int, title: str) -> Axes:
    """How often each face came, against the level that a fair die tends to."""
    ax = quick_axes("Face", "Share of rolls", CARD_SIZE)
    xs, total = range(1, faces + 1), tally.total()
    ax.bar(xs, [tally[face] / total for face in xs], color=BARS)
    for face in xs:
        ax.annotate(f"{tally[face]:,}", (face, 0), (0, 4), textcoords="offset points", ha="center")
    ax.axhline(1 / faces, color=EXACT, linestyle="--", label="Fair")
    ax.set(xticks=xs, ylim=(0, max(2.5 / faces, 1.1 * max(tally.values()) / total)))
    ax.set_title(f"{title}: {total:,} rolls", loc="left", size=11)
    in_percent(ax)
    ax.legend(loc="upper right", frameon=False)
    return ax
