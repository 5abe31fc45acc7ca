"""What `.plot()` draws in a notebook. Importing this loads Matplotlib, so no page does."""

import math
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import cycle
from numbers import Real
from typing import Any

import numpy as np
from matplotlib import pyplot
from matplotlib.artist import getp
from matplotlib.axes import Axes
from matplotlib.cbook import normalize_kwargs
from matplotlib.colors import to_hex
from matplotlib.container import BarContainer
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator, PercentFormatter
from numpy.typing import NDArray

from boardkit.drawing.chart import BARS, EXACT, GRID, LINE
from boardkit.drawing.colors import WHITE
from boardkit.drawing.materials import darker
from boardkit.drawing.scene import scene_of
from boardkit.engine.checks import one_of
from boardkit.engine.errors import BoardkitError
from boardkit.engine.rules import Rules
from boardkit.engine.words import shown, titled

Options = dict[str, Any]

VISIBLE = 1e-4  # of the tallest stem; a shorter one would only stretch the axis
MOST_LEVEL_NAMES = 8
MOST_BARS, MOST_BINS = 80, 50
DOT = "."
KINDS = ("bar", "line")
MOST_STACKED = 4  # parts of a tuple, each on a line of its own
COLORS = (EXACT, "C1", "C0", LINE, "C6", "C9", "C4", "C8")  # for charts on the same axes
DASHES = ("-", (0, (4, 1.2)), (0, (1, 1)), (0, (5, 1, 1, 1)))  # so that color is not needed
OF_THE_AXES = ("title", "xlabel", "ylabel", "xlim", "ylim", "xticks", "yticks")


@contextmanager
def _chart(ax: Axes | None, options: Options, **words: str) -> Iterator[tuple[Axes, Options]]:
    """Give the axes and the options for the marks. The rest, which pandas named, apply after."""
    style = normalize_kwargs(options, Line2D)
    settings = {name: style.pop(name) for name in OF_THE_AXES if name in style}
    settings |= {f"{it}scale": "log" for it in "xy" if style.pop(f"log{it}", False)}
    grid, legend, turn = (style.pop(name, None) for name in ("grid", "legend", "rot"))
    if "kind" in style:
        one_of(style["kind"], "kind", KINDS)
    figures = pyplot.get_fignums()
    ax = _axes(ax, style.pop("figsize", None), joins="label" in style)
    if not ax.has_data():
        ax.set(**{name: text for name, text in words.items() if not getp(ax, name)})
    elif ax.get_title() in ax.get_legend_handles_labels()[1]:
        ax.set_title("")  # It named the first chart alone, as the legend now does.
    try:
        yield ax, style
    except (AttributeError, TypeError, ValueError) as error:  # how Matplotlib refuses an option
        for number in set(pyplot.get_fignums()) - set(figures):
            pyplot.close(number)
        raise BoardkitError(f"This chart cannot be drawn with those options: {error}") from error
    ax.set(**settings)
    if grid is not None:
        ax.grid(grid)
    if turn is not None:
        ax.tick_params(axis="x", labelrotation=turn)
    is_needed = "label" in style or len(set(ax.get_legend_handles_labels()[1])) > 1
    if legend or (legend is None and is_needed):
        ax.legend()


def _axes(ax: Axes | None, size: tuple[float, float] | None, joins: bool) -> Axes:
    """Those given, or pyplot's current ones if they are empty or to be joined, or new ones."""
    if ax is not None and not isinstance(ax, Axes):
        raise BoardkitError(f"ax must be Matplotlib axes, or be left out, not {shown(ax)}.")
    if ax is not None:
        return ax
    if pyplot.get_fignums() and (joins or not (size or pyplot.gca().has_data())):
        if size:
            pyplot.gcf().set_size_inches(size)
        return pyplot.gca()
    ax = pyplot.figure(figsize=size or (6, 3.4), layout="constrained").add_subplot()
    ax.spines[["top", "right"]].set_visible(False)
    ax.grid(axis="y", color=GRID)
    ax.set_axisbelow(True)
    return ax


def _layer(ax: Axes) -> int:
    """How many charts the axes hold already."""
    bars = sum(isinstance(it, BarContainer) for it in ax.containers)
    return bars + sum(line.get_marker() == DOT for line in ax.lines)


def _color(ax: Axes, first: str = EXACT) -> str:
    """One that the axes do not have yet."""
    taken = {to_hex(it.get_facecolor()) for it in ax.patches}
    taken |= {to_hex(it.get_color()) for it in ax.lines}
    return next((it for it in (first, *COLORS) if to_hex(it) not in taken), first)


def _bars(ax: Axes, xs: Sequence[Any], heights: Any, style: Options, gap: float = 1) -> None:
    """Each chart's bars are narrower than the last one's, so that all of them show."""
    if style.pop("kind", "line" if "marker" in style else "bar") == "line":
        line: Options = {"color": _color(ax), "zorder": 3}
        (ax.errorbar if "yerr" in style else ax.plot)(xs, heights, **line | style)
        return
    width = 0.8 * gap * 0.6 ** _layer(ax)
    usual: Options = {"width": width, "color": _color(ax), "alpha": 0.8, "zorder": 2}
    ax.bar(xs, heights, **usual | style)


def _named_bars(ax: Axes, values: Sequence[Any], heights: Any, style: Options) -> None:
    is_long = any(isinstance(it, tuple) and len(it) > MOST_STACKED for it in values)
    are_level = len(values) <= MOST_LEVEL_NAMES and not is_long
    _bars(ax, [_name(it, are_level) for it in values], heights, style)
    ax.tick_params(axis="x", labelrotation=0 if are_level else 90)


def _name(value: Any, is_level: bool) -> str:
    is_stacked = is_level and isinstance(value, tuple) and len(value) > 1
    name = "\n".join(map(str, value)) if is_stacked else str(value)
    return name.replace("$", r"\$")  # $ would begin a formula


def _stems(ax: Axes, xs: Sequence[float], heights: Sequence[float], style: Options) -> None:
    """Over another chart the dots stand alone, since close stems would hide it."""
    if "kind" in style:
        _bars(ax, xs, heights, style, min(np.diff(sorted(xs)), default=1))
        return
    usual: Options = {"color": _color(ax), "marker": DOT, "linestyle": "", "zorder": 3}
    is_first = not _layer(ax)
    (dots,) = ax.plot(xs, heights, **usual | {k: v for k, v in style.items() if k != "width"})
    if is_first:
        ax.vlines(xs, 0, heights, color=dots.get_color(), linewidth=0.8, alpha=0.4)
    dots.sticky_edges.y.append(0)


def chance_bars(
    chances: Mapping[Any, float], title: str, /, ax: Axes | None = None, **options: Any
) -> Axes:
    """Numbers stand on a number line, and other values side by side."""
    with _chart(ax, options, title=title, xlabel="Value", ylabel="Chance") as (ax, style):
        style = {"label": title} | style
        if all(map(_is_number, chances)):
            _on_number_line(ax, chances, style, 0 if options.get("logy") else VISIBLE)
        else:
            _named_bars(ax, list(chances), list(chances.values()), style)
        ax.yaxis.set_major_formatter(PercentFormatter(1))
    return ax


def _is_number(value: Any) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool) and math.isfinite(value)


def _on_number_line(ax: Axes, chances: Mapping[Any, float], style: Options, visible: float) -> None:
    least = visible * max(chances.values()) if len(chances) > MOST_BARS else 0
    xs, heights = zip(*((float(x), y) for x, y in chances.items() if y >= least), strict=True)
    gap = min(np.diff(sorted(set(xs))), default=1)
    if max(xs) - min(xs) > MOST_BARS * gap:
        _stems(ax, xs, heights, style)
    else:
        _bars(ax, xs, heights, style, gap)
    is_whole = all(x.is_integer() for x in xs)
    ax.xaxis.set_major_locator(
        MaxNLocator("auto", steps=[1, 2, 5, 10], integer=is_whole, min_n_ticks=1)
    )


def length_stems(
    chances: Mapping[int, float], unit: str, note: str, ax: Axes | None, **options: Any
) -> Axes:
    """Stems, since a game has too many possible lengths for bars."""
    with _chart(ax, options, xlabel=f"Length of the game in {unit}", ylabel="Chance") as (
        ax,
        style,
    ):
        _stems(ax, list(chances), list(chances.values()), {"label": "Calculated"} | style)
        ax.locator_params(axis="x", integer=True)
        ax.yaxis.set_major_formatter(PercentFormatter(1))
        ax.annotate(note, (1, -0.2), xycoords="axes fraction", ha="right", va="top", size=9)
    return ax


def chances_chart(
    chances: Mapping[str, Sequence[float]],
    rules: Rules,
    name: str,
    is_chance: bool,
    ax: Axes | None,
    **options: Any,
) -> Axes:
    sides = scene_of(rules.start()).sides
    one_of(options.pop("kind", "line"), "kind", ["line"])
    options.setdefault("legend", is_chance or "label" in options)
    with _chart(ax, options, xlabel="Step", ylabel=name) as (ax, style):
        for (seat, values), dashes in zip(chances.items(), cycle(DASHES)):
            color = darker(sides[seat].color, 0.15) if seat in sides else None
            label = f"{style.get('label', '')} {titled(seat)}".lstrip()
            look: Options = {"color": color, "linestyle": dashes, **style, "label": label}
            ax.plot(values, **look)
        ax.margins(x=0)
        ax.xaxis.set_major_locator(MaxNLocator(7, integer=True))
        if is_chance:
            ax.set(ylim=(-0.02, 1.02), yticks=[0, 0.25, 0.5, 0.75, 1])
            ax.yaxis.set_major_formatter(PercentFormatter(1))
    return ax


def win_rates(
    rates: Mapping[str, tuple[float, float, float]], ax: Axes | None, **options: Any
) -> Axes:
    """A bar for each player's (rate, low, high), with whiskers for the interval."""
    with _chart(ax, options, ylabel="Games won, with 95% interval") as (ax, style):
        value, low, high = np.array(list(rates.values())).T
        whiskers = {"yerr": np.abs([value - low, high - value]), "ecolor": LINE, "capsize": 5}
        _named_bars(ax, list(rates), value, {"color": _color(ax, BARS)} | whiskers | style)
        ax.yaxis.set_major_formatter(PercentFormatter(1))
    return ax


def histogram(
    counts: NDArray[np.int32], what: str, unfinished: int, ax: Axes | None, **options: Any
) -> Axes:
    """Heights are the share of games for each whole number, so exact chances fit over them."""
    left_out = f" ({unfinished:,} unfinished left out)" if unfinished else ""
    words = {"xlabel": f"{what} in a game{left_out}", "ylabel": "Share of games"}
    with _chart(ax, options, **words) as (ax, style):
        if len(counts):
            # Every bar covers as many whole numbers as the next, or some would tower for no reason.
            low, high = int(counts.min()), int(counts.max())
            width = math.ceil((high - low + 1) / MOST_BINS)
            edges = np.arange(low, high + width + 1, width) - 0.5
            usual: Options = {"color": _color(ax, BARS), "edgecolor": WHITE, "alpha": 0.7}
            usual |= {"bins": edges.tolist(), "density": True, "label": "Simulated"}
            if style.pop("kind", None) == "line":
                usual |= {"histtype": "step", "edgecolor": style.get("color", usual["color"])}
            ax.hist(counts, **usual | style)
        ax.xaxis.set_major_locator(MaxNLocator("auto", integer=True))
        ax.yaxis.set_major_formatter(PercentFormatter(1))
    return ax
