"""A bar chart of chances."""

from collections.abc import Mapping
from typing import Any

from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator, PercentFormatter

from boardkit.drawing.charts import EXACT, axes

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
