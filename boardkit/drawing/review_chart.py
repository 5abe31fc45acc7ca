"""The graph of a game's win chances. Importing this loads Matplotlib."""

from collections.abc import Mapping, Sequence
from itertools import cycle

from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator, PercentFormatter

from boardkit.drawing.charts import axes, legend_above
from boardkit.drawing.materials import darker
from boardkit.drawing.scene import scene_of
from boardkit.engine.rules import Rules
from boardkit.engine.words import titled

DASHES = ("-", (0, (4, 1.2)), (0, (1, 1)), (0, (5, 1, 1, 1)))  # so that color is not needed


def chances_chart(chances: Mapping[str, Sequence[float]], rules: Rules, ax: Axes | None) -> Axes:
    is_alone, sides = len(chances) == 1, scene_of(rules.start()).sides
    ax = axes(ax, "Step", "Turns in all" if is_alone else "Chance to win")
    for (seat, values), dashes in zip(chances.items(), cycle(DASHES)):
        color = darker(sides[seat].color, 0.15) if seat in sides else None
        ax.plot([abs(it) for it in values], color=color, linestyle=dashes, label=titled(seat))
        ax.set_xlim(0, max(1, len(values) - 1))
    ax.xaxis.set_major_locator(MaxNLocator(7, integer=True))
    if not is_alone:
        ax.set(ylim=(-0.02, 1.02), yticks=[0, 0.25, 0.5, 0.75, 1])
        ax.yaxis.set_major_formatter(PercentFormatter(1))
        legend_above(ax, 4)
    return ax
