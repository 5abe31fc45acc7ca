"""Charts of an experiment: how often each result came, and how the estimate settles."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from matplotlib.axes import Axes
from matplotlib.ticker import FuncFormatter, MaxNLocator, NullLocator

from boardkit.drawing.charts import BARS, EXACT, LINE, quick_axes
from boardkit.odds.trials import Trials, result_name

SIZE = (4.6, 3.0)
VISIBLE = 0.001  # an exact chance below this would only stretch the axis


def histogram(trials: Trials, exact: Mapping[Any, Any] | None = None) -> Axes:
    ax = quick_axes("Result", "Share of trials", SIZE)
    likely = [value for value, chance in (exact or {}).items() if chance > VISIBLE]
    values = [True, False] if trials.is_event else _ordered({*trials.counts, *likely})
    xs = [float(value) for value in values] if trials.is_numeric else list(range(len(values)))
    shares = [trials.counts[value] / len(trials) for value in values]
    ax.bar(xs, shares, color=BARS, label="Trials")
    if exact is not None:
        chances = [float(exact.get(value, 0)) for value in values]
        ax.plot(xs, chances, "D", color=EXACT, markersize=6, label="Exact", clip_on=False)
        _legend(ax)
    if trials.is_numeric:
        ax.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    else:
        ax.set_xticks(xs, [result_name(value) for value in values], parse_math=False)
    _in_percent(ax)
    return ax


def running_chart(trials: Trials, exact: float | None = None) -> Axes:
    followed = "Mean" if trials.is_numeric else f"Share of {result_name(trials.followed)}"
    ax = quick_axes("Number of trials", f"{followed} so far".replace("$", r"\$"), SIZE)
    readings = trials.readings()
    counts = [reading.trials for reading in readings]
    lows, highs = [r.low for r in readings], [r.high for r in readings]
    ax.fill_between(counts, lows, highs, color=BARS, alpha=0.3, linewidth=0, label="95% band")
    ax.plot(counts, [r.value for r in readings], color=LINE, marker="o", markevery=[-1])
    if exact is not None:
        ax.axhline(exact, color=EXACT, linestyle="--", label="Exact")
    ax.set(xscale="log", xlim=(1, max(10, len(trials)) * 1.15))
    ax.xaxis.set_major_formatter(FuncFormatter(lambda count, _: f"{count:,.0f}"))
    ax.xaxis.set_minor_locator(NullLocator())
    if not trials.is_numeric:
        ax.set_ylim(-0.02, 1.02)
        _in_percent(ax)
    _legend(ax)
    return ax


def faces_chart(tally: Counter[int], faces: int, title: str) -> Axes:
    """How often each face came, against the level that a fair die tends to."""
    ax = quick_axes("Face", "Share of rolls", SIZE)
    xs, total = range(1, faces + 1), tally.total()
    ax.bar(xs, [tally[face] / total for face in xs], color=BARS)
    for face in xs:
        ax.annotate(f"{tally[face]:,}", (face, 0), (0, 4), textcoords="offset points", ha="center")
    ax.axhline(1 / faces, color=EXACT, linestyle="--", label="Fair")
    ax.set(xticks=xs, ylim=(0, max(2.5 / faces, 1.1 * max(tally.values()) / total)))
    ax.set_title(f"{title}: {total:,} rolls", loc="left", size=11)
    _in_percent(ax)
    ax.legend(loc="upper right", frameon=False)
    return ax


def _in_percent(ax: Axes) -> None:
    ax.yaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))  # no 2.5% labeled as 2%
    ax.yaxis.set_major_formatter(FuncFormatter(lambda share, _: f"{round(100 * share, 6):g}%"))


def _legend(ax: Axes) -> None:
    ax.legend(loc="lower right", bbox_to_anchor=(1, 1), ncols=2, frameon=False, borderaxespad=0)


def _ordered(values: set[Any]) -> list[Any]:
    try:
        return sorted(values)
    except TypeError:
        return sorted(values, key=str)
