"""What the open class has handed in: on their devices, and on paper."""

import json
import secrets
from collections.abc import Sequence

from boardkit.engine.errors import BoardkitError
from boardkit.storage.roster import Roster
from boardkit.storage.rows import PAPER, LessonWork, PaperRow, PupilWork
from boardkit.storage.work import saved_work

MOST_PAPER_ROWS = 1_000


def lesson_work(roster: Roster, lesson: str) -> LessonWork:
    database, where = roster.database, (roster.class_id, lesson)
    marks = database.read("SELECT * FROM set_aside WHERE class_id = ? AND lesson = ?", *where)

    def aside(owner: str) -> list[str]:
        return [mark["activity"] for mark in marks if mark["owner"] == owner]

    pupils = [
        PupilWork(pupil, saved_work(database, pupil.id, lesson), aside(pupil.id))
        for pupil in roster.pupils()
        if pupil.arrived
    ]
    sql = "SELECT * FROM paper WHERE class_id = ? AND lesson = ? ORDER BY file, name, id"
    paper = [
        PaperRow(it["id"], it["file"], it["name"], json.loads(it["tally"]), bool(aside(it["id"])))
        for it in database.read(sql, *where)
    ]
    return LessonWork(lesson, pupils, paper)


def class_work(roster: Roster, lesson: str | None) -> list[LessonWork]:
    """For that lesson, or with None for every notebook that has any."""
    if lesson is not None:
        return [lesson_work(roster, lesson)]
    sql = (
        "SELECT work.notebook FROM work JOIN pupils ON owner = id WHERE class_id = ? "
        "UNION SELECT lesson FROM paper WHERE class_id = ? ORDER BY 1"
    )
    rows = roster.database.read(sql, *[roster.class_id] * 2)
    return [lesson_work(roster, row["notebook"]) for row in rows]


def set_aside(roster: Roster, lesson: str, owner: str, record: str, is_on: bool) -> None:
    add = "INSERT OR IGNORE INTO set_aside VALUES (?, ?, ?, ?)"
    remove = "DELETE FROM set_aside WHERE (class_id, lesson, owner, activity) = (?, ?, ?, ?)"
    roster.database.write(add if is_on else remove, roster.class_id, lesson, owner, record)


def add_paper(roster: Roster, lesson: str, file: str, rows: Sequence[tuple[str, list[int]]]) -> int:
    """Add a file's rows of name and tally, in such a way that no roll is counted twice.

    A file of the same name is taken for a correction, and its unchanged rows stay as they are.
    Return how many earlier rows it set aside.
    """
    earlier = lesson_work(roster, lesson).paper
    for other in {row.file for row in earlier}:
        own = [row for row in earlier if row.file == other]
        has_all = all(row in map(_content, own) for row in rows)
        if has_all and all(_content(row) in rows for row in own if not row.aside):
            raise BoardkitError(f"These rolls are here already, from {other}. Nothing was added.")
    if len(earlier) + len(rows) > MOST_PAPER_ROWS:
        raise BoardkitError(f"A lesson holds up to {MOST_PAPER_ROWS:,} rows from paper.")
    own = [row for row in earlier if row.file == file]
    replaced = [row for row in own if not row.aside and _content(row) not in rows]
    for row in replaced:
        set_aside(roster, lesson, row.id, PAPER, True)
    for name, tally in (row for row in rows if row not in map(_content, own)):
        values = (secrets.token_hex(6), roster.class_id, lesson, file, name, json.dumps(tally))
        roster.database.write("INSERT INTO paper VALUES (?, ?, ?, ?, ?, ?)", *values)
    return len(replaced)


def _content(row: PaperRow) -> tuple[str, list[int]]:
    return row.name, row.tally
