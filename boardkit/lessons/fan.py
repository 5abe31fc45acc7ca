"""A tree as a left-to-right fan. It is a CSS grid with a row for each path, so it can stretch."""

from collections.abc import Callable, Iterator
from html import escape

from boardkit.odds.tree import Tree

ALONG = 0.6  # how far along its line a branch's box lies. Nearer the fork, two would touch.

Part = Callable[[Tree], str]


def fan(root: Tree, *, on_line: Part, at_tip: Part, at_end: Part | None = None) -> str:
    """The three give the HTML on a branch's line, at its tip, and at the end of a whole path."""
    leaves = list(root.leaves())
    depth = max(len(leaf.path) for leaf in leaves)
    cells = list(_cells(root, 1, on_line, at_tip))
    for row, leaf in enumerate(leaves if at_end else (), 1):
        place = f"{row} / {2 * len(leaf.path) + 2} / auto / -1"
        cells.append(_cell("bk-end", place, at_end(leaf) if at_end else ""))
    columns = f"auto{' minmax(var(--bk-fork), 9em) auto' * depth}{' auto' * bool(at_end)}"
    is_deep = at_end and depth > 2 and all(len(it.branches) <= 2 for it in (root, *root.levels()))
    kind = "bk-fan bk-deep" if is_deep else "bk-fan"
    style = f"--rows: {len(leaves)}; --depth: {depth}; grid-template-columns: {columns}"
    grid = f'<div class="{kind}" style="{style}">{"".join(cells)}</div>'
    return f'<div class="bk-wide">{grid}</div>'


def _cell(kind: str, place: str, content: str) -> str:
    return f'<div class="{kind}" style="grid-area: {place}">{content}</div>'


def _rows(branch: Tree) -> int:
    return len(list(branch.leaves()))


def _cells(branch: Tree, row: int, on_line: Part, at_tip: Part) -> Iterator[str]:
    column, rows = 2 * len(branch.path) + 1, _rows(branch)
    yield _cell("bk-tip", f"{row} / {column} / span {rows}", at_tip(branch))
    if branch.branches:
        yield _cell("bk-fork", f"{row} / {column + 1} / span {rows}", _fork(branch, on_line))
    for twig in branch.branches:
        yield from _cells(twig, row, on_line, at_tip)
        row += _rows(twig)


def _fork(branch: Tree, on_line: Part) -> str:
    lines, marks, above = "", "", 0
    for twig in branch.branches:
        end = (above + _rows(twig) / 2) / _rows(branch)
        lines += f'<line x1="0" y1="50%" x2="100%" y2="{end:.1%}"/>'
        where = f"left: {ALONG:.0%}; top: {0.5 + ALONG * (end - 0.5):.1%}"
        marks += f'<span style="{where}"><small>{escape(twig.label)}</small>{on_line(twig)}</span>'
        above += _rows(twig)
    return f'<svg aria-hidden="true">{lines}</svg>{marks}'
