"""Results from paper. Each import is added, replaced or undone whole."""

import secrets
from collections import Counter
from dataclasses import replace
from datetime import datetime

from cattrs import structure

from boardkit.book.book import Book, now
from boardkit.book.rows import Import
from boardkit.engine.errors import BoardkitError

MOST_PAPER_ROWS = 1_000


def imports_of(book: Book, class_id: str, lesson: str | None) -> list[Import]:
    sql = "SELECT * FROM imports WHERE class_id = ? AND lesson = coalesce(?, lesson) ORDER BY rowid"
    return structure(book.read(sql, class_id, lesson), list[Import])


def add_import(book: Book, class_id: str, new: Import, replaces: str) -> None:
    """A row that was set aside in the import that this replaces stays aside, if it is unchanged."""
    earlier = imports_of(book, class_id, new.lesson)
    kept = [it for it in earlier if it.id != replaces]
    if sum(len(it.rows) for it in (*kept, new)) > MOST_PAPER_ROWS:
        raise BoardkitError(f"A lesson holds up to {MOST_PAPER_ROWS:,} rows from paper.")
    replaced = (row for it in earlier if it.id == replaces for row in it.rows)
    aside, rows = Counter(row.content for row in replaced if row.aside), []
    for row in new.rows:
        rows.append(replace(row, aside=aside[row.content] > 0))
        aside[row.content] -= 1
    undo_import(book, replaces)
    own = replaces or secrets.token_hex(6)  # so that an older copy of the book brings no twin
    added = {"id": own, "added": datetime.now().isoformat(" ", "minutes")}
    book.put("imports", vars(new) | added | {"class_id": class_id, "rows": rows, "changed": now()})


def undo_import(book: Book, import_id: str) -> None:
    book.write("DELETE FROM imports WHERE id = ?", import_id)


def set_row_aside(book: Book, import_id: str, place: int, is_on: bool) -> None:
    for done in book.read("SELECT rows FROM imports WHERE id = ?", import_id):
        done["rows"][place]["aside"] = is_on
        book.change("imports", import_id, rows=done["rows"])
