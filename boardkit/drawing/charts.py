"""What all charts share. Importing this loads Matplotlib, so do it only where one is drawn."""

import io
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MaxNLocator

from boardkit.engine.errors import BoardkitError
from boardkit.engine.words import shown

# Told apart by lightness and by form too: bars are trials, dark marks are exact.
BARS = "#5fa89d"
EXACT = "#7a1f12"
LINE = "#1d5c54"
CARD_SIZE = (4.6, 3.0)  # in inches, for a chart beside others on a page


class Chart(Figure):
    """A figure that shows itself in a notebook without pyplot."""

    def _repr_png_(self) -> bytes:
        file = io.BytesIO()
        self.savefig(file, format="png")
        return file.getvalue()


class ChartAxes(Axes):
    """Axes that show their figure, so that a cell can end with `something.plot()`."""

    def _repr_png_(self) -> Any:
        return self.figure._repr_png_() if isinstance(self.figure, Chart) else None


def axes(ax: Axes | None, x_label: str, y_label: str, size: tuple[float, float] = (6, 3.4)) -> Axes:
    """Label the given axes, or else new ones in boardkit's style."""
    if ax is not None and not isinstance(ax, Axes):
        raise BoardkitError(f"ax must be Matplotlib axes, or be left out, not {shown(ax)}.")
    if ax is None:
        ax = Chart(figsize=size, layout="constrained").add_subplot(axes_class=ChartAxes)
        ax.spines[["top", "right"]].set_visible(False)
        ax.grid(axis="y", color="#e4dccd")
        ax.set_axisbelow(True)
    ax.set(xlabel=x_label, ylabel=y_label)
    return ax


def quick_axes(x_label: str, y_label: str, size: tuple[float, float], left: float = 0.8) -> Axes:
    """Axes with margins fixed in inches, for a page. Fitting them would double the drawing time."""
    ax, (width, height) = axes(None, x_label, y_label, size), size
    figure: Any = ax.figure
    figure.set_layout_engine(None)
    figure.subplots_adjust(left / width, 0.52 / height, 1 - 0.22 / width, 1 - 0.3 / height)
    return ax


def in_percent(ax: Axes) -> None:
    ax.yaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))  # no 2.5% labeled as 2%
    ax.yaxis.set_major_formatter(FuncFormatter(lambda share, _: f"{round(100 * share, 6):g}%"))


def legend_above(ax: Axes, columns: int = 2) -> None:
    ax.legend(
        loc="lower right", bbox_to_anchor=(1, 1), ncols=columns, frameon=False, borderaxespad=0
    )
