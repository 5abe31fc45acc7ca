"""What the import form shows of a sheet: its cells as they were read, and what they add up to."""

from collections import Counter
from collections.abc import Sequence
from html import escape
from typing import Any

from boardkit.engine.words import counted, listed, titled
from boardkit.lessons.sheets.cells import Row, letter
from boardkit.lessons.sheets.counting import NamedCounts
from boardkit.lessons.sheets.sheet import Sheet, Use
from boardkit.lessons.sheets.targets import Target
from boardkit.sampling.trials import result_name

ROWS_AT_EACH_END, LONGEST_CELL, MOST_NAMES_LISTED = 6, 60, 8


def cells_table(rows: Sequence[Row], sheet: Sheet | None) -> str:
    """The first and last rows. With a `sheet`, each column says what it was taken for."""
    uses, heading = (sheet.uses, sheet.heads.number) if sheet else ({}, 0)
    units = titled(sheet.target.units) if sheet else ""
    words = {Use.NAME: "Names", Use.COUNT: "Counts", Use.FACE: "Counted", Use.IGNORE: "Left out"}
    columns = range(max(len(row.cells) for row in rows))
    notes = (words.get(uses[n], units) if n in uses else "" for n in columns)
    heads = "".join(f"<th>{letter(n)} <i>{note}</i></th>" for n, note in enumerate(notes))
    lines = []
    for row in rows if len(rows) <= 2 * ROWS_AT_EACH_END else _ends(rows):
        is_out = row.number < heading or (sheet and row.number in sheet.left_out)
        look = "bk-import-heads" if row.number == heading else "bk-import-out" if is_out else ""
        cells = "".join(f"<td>{escape(row.cell(n)[:LONGEST_CELL])}</td>" for n in columns)
        lines.append(f'<tr class="{look}"><th>{row.number or "…"}</th>{cells}</tr>')
    table = f"<table><tr><th>Row</th>{heads}</tr>{''.join(lines)}</table>"
    return f'<div class="bk-import-table" tabindex="0">{table}</div>'


def _ends(rows: Sequence[Row]) -> list[Row]:
    return [*rows[:ROWS_AT_EACH_END], Row(0, ()), *rows[-ROWS_AT_EACH_END:]]


def size_of(target: Target, entries: NamedCounts) -> str:
    return counted(sum(sum(counts.values()) for _, counts in entries), target.unit, target.units)


def summary(target: Target, entries: NamedCounts) -> str:
    totals: Counter[Any] = sum((Counter(counts) for _, counts in entries), Counter())
    names = [name for name, _ in entries]
    if len(names) > MOST_NAMES_LISTED:
        names[MOST_NAMES_LISTED - 1 :] = [f"{len(names) - MOST_NAMES_LISTED + 1} more"]
    is_short = not target.activity or target.is_yes_or_no
    results = [it for it in target.results.values() if is_short or it in totals]
    kind = "Result " if target.activity else "Face "
    kind *= not (target.is_yes_or_no or target.is_wordy)
    tiles = (f"<li>{kind}{escape(result_name(it))}<b>{totals[it]:,}</b></li>" for it in results)
    return (
        f"<p><b>{size_of(target, entries)}</b>, from {escape(listed(names))}.</p>"
        f'<ul class="bk-import-counts">{"".join(tiles)}</ul>'
    )
