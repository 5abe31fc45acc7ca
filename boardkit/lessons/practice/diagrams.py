"""A problem's tables, grids, Venn diagrams and trees, as HTML for the screen and for paper."""

import operator
from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from html import escape

from boardkit.engine.dice import Dice, Die
from boardkit.engine.words import titled
from boardkit.games.draws import Draws
from boardkit.lessons.activities.fill_in import STYLE, paper_box
from boardkit.lessons.activities.venn import LAYOUTS
from boardkit.lessons.fan import fan
from boardkit.lessons.practice.figures import decimal
from boardkit.lessons.practice.stories import Survey
from boardkit.lessons.printing import paper
from boardkit.lessons.sample_space import axes_of
from boardkit.lessons.stacking import stacked
from boardkit.odds.chance import Chance
from boardkit.odds.tree import Tree, unsimplified

Branching = Callable[[Dice], Mapping[str, str]]  # after a path, what is written on each branch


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


def tree(branching: Branching, stages: Iterable[str]) -> str:
    """A branch with nothing written on it gets an empty box."""
    names = list(stages)

    def grown(path: Dice) -> Tree:
        labels = branching(path) if len(path) < len(names) else {}
        return Tree(path, branches=[grown((*path, it)) for it in labels])

    def on_line(branch: Tree) -> str:
        written = branching(branch.path[:-1])[branch.label]
        return f"<i>{stacked(written)}</i>" if written else paper_box("")

    drawn = fan(grown(()), on_line=on_line, at_tip=lambda it: escape(titled("".join(it.path[-1:]))))
    return _styled(f'<p class="bk-how">{escape(titled(", then ".join(names)))}</p>{drawn}')


def tree_of(
    devices: Sequence[Die], stages: Iterable[str], *, decimals: bool = False, known: int = 2
) -> str:
    """The tree of some draws, with the chances written on its first `known` stages."""
    draws = Draws(*devices)

    def written(count: int, total: int) -> str:
        return decimal(Fraction(count, total)) if decimals else unsimplified(Chance(count, total))

    def branching(path: Dice) -> dict[str, str]:
        weights = draws.device_after(path).weight_of
        total, is_known = sum(weights.values()), len(path) < known
        return {it: written(count, total) if is_known else "" for it, count in weights.items()}

    return tree(branching, stages)
