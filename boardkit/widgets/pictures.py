"""Charts as images in a page. Matplotlib is loaded when the first one is drawn."""

import io
from base64 import b64encode
from collections import Counter
from collections.abc import Iterator, Mapping
from html import escape
from typing import Any

from boardkit.engine.words import listed
from boardkit.sampling.trials import Trials, result_name


def chart_html(ax: Any, description: str) -> str:
    """`description` says in words what the chart shows, for those who cannot see it."""
    from matplotlib import rc_context

    file = io.BytesIO()
    with rc_context({"svg.fonttype": "none"}):  # Letters are smaller and quicker than outlines.
        ax.figure.savefig(file, format="svg")
    source = f"data:image/svg+xml;base64,{b64encode(file.getvalue()).decode()}"
    return f'<img class="bk-chart" src="{source}" alt="{escape(description)}">'


def trial_charts_html(trials: Trials, exact: Mapping[Any, Any] | None) -> Iterator[str]:
    """The histogram, and then the running estimate."""
    from boardkit.sampling import trial_charts

    counts = listed(f"{result_name(value)}: {n:,}" for value, n in trials.counts.most_common(12))
    yield chart_html(trial_charts.histogram(trials, exact), f"Histogram. {counts}.")
    aim = None if exact is None else trials.exact_reading(exact)
    about = f"The estimate so far. {trials.summary()}"
    yield chart_html(trial_charts.running_chart(trials, aim), about)


def faces_chart_html(tally: Counter[int], faces: int, title: str) -> str:
    from boardkit.drawing.bars import faces_chart

    counts = listed(f"{face}: {tally[face]:,}" for face in range(1, faces + 1))
    return chart_html(faces_chart(tally, faces, title), f"{title}. {counts}.")
