"""A problem's tables, grids, Venn diagrams and trees, as HTML for the screen and for paper."""

import operator
from collections.abc import Callable, Iterable, Mapping, Sequence
from html import escape

from boardkit.engine.dice import Die
from boardkit.engine.words import titled
from boardkit.games.draws import Draws, Stage
from boardkit.lessons.activities.fill_in import STYLE, paper_box
from boardkit.lessons.activities.venn import LAYOUTS
from boardkit.lessons.fan import fan
from boardkit.lessons.practice.figures import decimal
from boardkit.lessons.practice.stories import Survey
from boardkit.lessons.printing import paper
from boardkit.lessons.sample_space import axes_of
from boardkit.lessons.stacking import stacked
from boardkit.odds.tree import Tree, unsimplified


def _styled(html: str) -> str:
    return f'<div class="bk-diagram"><style>{STYLE}</style>{html}</div>'


def table(heads: Sequence[object], *rows: Sequence[object]) -> str:
    return _styled(f'<div class="bk-wide">{paper.table(heads, rows, "bk-data")}</div>')


def color_table(name: str, values: Mapping[str, object]) -> str:
    """It runs downward, since a row of words would not fit on a phone."""
    return table(["Color", name], *([titled(color), value] for color, value in values.items()))


def number_table(heading: str, name: str, values: Mapping[int, object]) -> str:
    return table([heading, *values], [name, *values.values()])


def grid(
    first: Die, second: Die, entry: Callable[..., object], *, filled: bool, sign: str = ""
) -> str:
    """A square for each pair of results. If it is not `filled`, its first row shows the way."""
    down, across = axes_of(Draws(first, second))
    rows = [[titled(str(it)), *(entry(it, other) for other in across)] for it in down]
    shown = rows if filled else [rows[0], *(row[:1] for row in rows[1:])]
    return table([sign, *(it[0].upper() if isinstance(it, str) else it for it in across)], *shown)


def totals(die: Die, *, filled: bool) -> str:
    return grid(die, die, operator.add, filled=filled, sign="+")


def venn(survey: Survey, *, filled: bool = True) -> str:
    def content(region: tuple[int, ...]) -> str:
        return str(survey.counts[region]) if filled else paper_box("")

    titles = [it.label for it in survey.traits]
    return _styled(LAYOUTS[len(titles)].html(titles, content))


def tree_of(
    devices: Sequence[Stage], stages: Iterable[str], *, decimals: bool = False, known: int = 2
) -> str:
    """The tree of some draws, with chances on its first `known` stages and boxes on the rest."""

    def on_line(branch: Tree) -> str:
        written = decimal(branch.chance) if decimals else unsimplified(branch.chance)
        return f"<i>{stacked(written)}</i>" if len(branch.path) <= known else paper_box("")

    root = Draws(*devices).tree()
    drawn = fan(root, on_line=on_line, at_tip=lambda it: escape(titled("".join(it.path[-1:]))))
    return _styled(f'<p class="bk-how">{escape(titled(", then ".join(stages)))}</p>{drawn}')
