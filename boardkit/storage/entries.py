"""What the open class has handed in: on their devices, and on paper."""

import json
import secrets
from collections.abc import Sequence
from typing import Any

from boardkit.engine.errors import BoardkitError
from boardkit.storage.roster import Roster, Row
from boardkit.storage.work import saved_work

PAPER = "paper"  # stands for the activity, in a row that was imported
MOST_PAPER_ROWS = 1_000


def entries(roster: Roster, lesson: str) -> dict[str, list[Row]]:
    """Each pupil's activities and each row from paper, marked if they are set aside."""
    database, where = roster.database, (roster.class_id, lesson)
    marks = database.read("SELECT * FROM set_aside WHERE class_id = ? AND lesson = ?", *where)
    aside = {(mark["owner"], mark["activity"]) for mark in marks}

    def with_work(pupil: Row) -> Row:
        done = (saved_work(database, pupil["id"], lesson) or {}).get("lesson", {})
        activities = {key: it | {"aside": (pupil["id"], key) in aside} for key, it in done.items()}
        shown = {name: pupil[name] for name in ("id", "nickname", "resume_code")}
        return shown | {"activities": activities}

    paper = database.read("SELECT * FROM paper WHERE class_id = ? AND lesson = ?", *where)
    return {
        "pupils": [with_work(pupil) for pupil in roster.pupils() if pupil["arrived"]],
        "paper": [
            row | {"tally": json.loads(row["tally"]), "aside": (row["id"], PAPER) in aside}
            for row in sorted(paper, key=lambda row: (row["file"], row["name"], row["id"]))
        ],
    }


def lessons_with_entries(roster: Roster) -> list[str]:
    sql = (
        "SELECT work.notebook FROM work JOIN pupils ON owner = id WHERE class_id = ? "
        "UNION SELECT lesson FROM paper WHERE class_id = ? ORDER BY 1"
    )
    return [row["notebook"] for row in roster.database.read(sql, *[roster.class_id] * 2)]


def set_aside(roster: Roster, lesson: str, owner: str, activity: str, is_on: bool) -> None:
    add = "INSERT OR IGNORE INTO set_aside VALUES (?, ?, ?, ?)"
    remove = "DELETE FROM set_aside WHERE (class_id, lesson, owner, activity) = (?, ?, ?, ?)"
    roster.database.write(add if is_on else remove, roster.class_id, lesson, owner, activity)


def add_paper(roster: Roster, lesson: str, file: str, rows: Sequence[Sequence[Any]]) -> int:
    """Add a file's rows of name and tally, in such a way that no roll is counted twice.

    A file of the same name is taken for a correction, and its unchanged rows stay as they are.
    Return how many earlier rows it set aside.
    """
    earlier, given = entries(roster, lesson)["paper"], [list(row) for row in rows]
    for other in {row["file"] for row in earlier}:
        own = [row for row in earlier if row["file"] == other]
        has_all = all(row in map(_content, own) for row in given)
        if has_all and all(_content(row) in given for row in own if not row["aside"]):
            raise BoardkitError(f"These rolls are here already, from {other}. Nothing was added.")
    if len(earlier) + len(rows) > MOST_PAPER_ROWS:
        raise BoardkitError(f"A lesson holds up to {MOST_PAPER_ROWS:,} rows from paper.")
    own = [row for row in earlier if row["file"] == file]
    replaced = [row for row in own if not row["aside"] and _content(row) not in given]
    for row in replaced:
        set_aside(roster, lesson, row["id"], PAPER, True)
    for name, tally in (row for row in given if row not in map(_content, own)):
        values = (secrets.token_hex(6), roster.class_id, lesson, file, name, json.dumps(tally))
        roster.database.write("INSERT INTO paper VALUES (?, ?, ?, ?, ?, ?)", *values)
    return len(replaced)


def _content(row: Row) -> list[Any]:
    return [row["name"], row["tally"]]
