"""Results from paper. Each import is added, replaced or undone whole."""

import json
import secrets
from collections import Counter
from datetime import datetime

from cattrs import structure

from boardkit.engine.errors import BoardkitError
from boardkit.storage.database import Database
from boardkit.storage.rows import Import, PaperRow

MOST_PAPER_ROWS = 1_000


def imports_of(database: Database, class_id: str, lesson: str) -> list[Import]:
    def rows(import_id: str) -> list[object]:
        found = database.read("SELECT * FROM paper WHERE import_id = ? ORDER BY rowid", import_id)
        return [row | {"counts": json.loads(row["counts"])} for row in found]

    sql = "SELECT * FROM imports WHERE class_id = ? AND lesson = ? ORDER BY rowid"
    return [
        structure(it | {"task": json.loads(it["task"]), "rows": rows(it["id"])}, Import)
        for it in database.read(sql, class_id, lesson)
    ]


def add_import(database: Database, class_id: str, lesson: str, new: Import, replaces: str) -> None:
    """A row that was set aside in the import that this replaces stays aside, if it is unchanged."""
    earlier = imports_of(database, class_id, lesson)
    kept = [it for it in earlier if it.id != replaces]
    if sum(len(it.rows) for it in (*kept, new)) > MOST_PAPER_ROWS:
        raise BoardkitError(f"A lesson holds up to {MOST_PAPER_ROWS:,} rows from paper.")
    aside = _contents([row for it in earlier if it.id == replaces for row in it.rows if row.aside])
    undo_import(database, replaces)
    import_id, now = secrets.token_hex(6), datetime.now().isoformat(" ", "minutes")
    values = (import_id, class_id, lesson, new.source, now, json.dumps(new.task))
    database.write("INSERT INTO imports VALUES (?, ?, ?, ?, ?, ?)", *values)
    for row in new.rows:
        about = (secrets.token_hex(6), import_id, row.name, json.dumps(row.counts))
        database.write("INSERT INTO paper VALUES (?, ?, ?, ?, ?)", *about, aside[row.content] > 0)
        aside[row.content] -= 1


def undo_import(database: Database, import_id: str) -> None:
    database.write("DELETE FROM imports WHERE id = ?", import_id)


def set_row_aside(database: Database, row_id: str, is_on: bool) -> None:
    database.write("UPDATE paper SET aside = ? WHERE id = ?", is_on, row_id)


def _contents(rows: list[PaperRow]) -> Counter[object]:
    return Counter(row.content for row in rows)
