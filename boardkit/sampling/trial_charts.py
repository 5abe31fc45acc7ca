"""Charts of an experiment: how often each result came, and how the estimate settles."""

from collections.abc import Mapping, Sequence
from typing import Any

from matplotlib.axes import Axes
from matplotlib.ticker import FuncFormatter, MaxNLocator, NullLocator

from boardkit.drawing.charts import (
    BARS,
    CARD_SIZE,
    EXACT,
    LINE,
    in_percent,
    legend_above,
    quick_axes,
)
from boardkit.odds.distribution import in_order
from boardkit.sampling.trials import Reading, Trials, result_name

VISIBLE = 0.001  # an exact chance below this would only stretch the axis


def histogram(trials: Trials, exact: Mapping[Any, Any] | None = None) -> Axes:
    ax = quick_axes("Result", "Share of trials", CARD_SIZE)
    likely = [value for value, chance in (exact or {}).items() if chance > VISIBLE]
    values = [True, False] if trials.is_event else in_order({*trials.counts, *likely})
    xs = [float(value) for value in values] if trials.is_numeric else list(range(len(values)))
    shares = [trials.counts[value] / len(trials) for value in values]
    ax.bar(xs, shares, color=BARS, label="Trials")
    if exact is not None:
        chances = [float(exact.get(value, 0)) for value in values]
        ax.plot(xs, chances, "D", color=EXACT, markersize=6, label="Exact", clip_on=False)
        legend_above(ax)
    if trials.is_numeric:
        ax.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    else:
        ax.set_xticks(xs, [result_name(value) for value in values], parse_math=False)
    in_percent(ax)
    return ax


def running_chart(trials: Trials, exact: float | None = None) -> Axes:
    followed = "Mean" if trials.is_numeric else f"Share of {result_name(trials.followed)}"
    ax = quick_axes("Number of trials", f"{followed} so far".replace("$", r"\$"), CARD_SIZE)
    band(ax, trials.readings(), exact, marker="o", markevery=[-1])
    ax.set(xscale="log", xlim=(1, max(10, len(trials)) * 1.15))
    ax.xaxis.set_major_formatter(FuncFormatter(whole_count))
    ax.xaxis.set_minor_locator(NullLocator())
    if not trials.is_numeric:
        ax.set_ylim(-0.02, 1.02)
        in_percent(ax)
    return ax


def band(ax: Axes, readings: Sequence[Reading], exact: float | None, **style: Any) -> None:
    """The running estimate within its interval, and the exact value if it may be shown."""
    counts = [it.trials for it in readings]
    lows, highs = [it.low for it in readings], [it.high for it in readings]
    ax.fill_between(counts, lows, highs, color=BARS, alpha=0.3, linewidth=0, label="95% band")
    ax.plot(counts, [it.value for it in readings], color=LINE, **style)
    if exact is not None:
        ax.axhline(exact, color=EXACT, linestyle="--", label="Exact")
    legend_above(ax)


def whole_count(count: float, _: object) -> str:
    return f"{count:,.0f}"
