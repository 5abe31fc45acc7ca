"""What a class has handed in: on their devices, and on paper."""

from boardkit.storage.database import Database
from boardkit.storage.imports import imports_of
from boardkit.storage.roster import Roster
from boardkit.storage.rows import LessonWork, PupilWork
from boardkit.storage.sets import stored_set
from boardkit.storage.work import day_of_work, saved_work


def lesson_work(roster: Roster, class_id: str, lesson: str) -> LessonWork:
    database, sql = roster.database, "SELECT * FROM set_aside WHERE class_id = ? AND lesson = ?"
    marks = database.read(sql, class_id, lesson)
    pupils = [
        PupilWork(
            pupil,
            saved_work(database, pupil.id, lesson),
            [mark["activity"] for mark in marks if mark["owner"] == pupil.id],
            day_of_work(database, pupil.id, lesson),
        )
        for pupil in roster.pupils(class_id)
        if pupil.arrived
    ]
    imports, made = imports_of(database, class_id, lesson), stored_set(database, class_id, lesson)
    return LessonWork(class_id, lesson, pupils, imports, made or None)


def class_work(roster: Roster, class_id: str, lesson: str | None) -> list[LessonWork]:
    """For that lesson, or with None for every notebook that has any."""
    if lesson is not None:
        return [lesson_work(roster, class_id, lesson)]
    sql = (
        "SELECT work.notebook FROM work JOIN pupils ON owner = id WHERE class_id = ? "
        "UNION SELECT lesson FROM imports WHERE class_id = ? ORDER BY 1"
    )
    rows = roster.database.read(sql, class_id, class_id)
    return [lesson_work(roster, class_id, row["notebook"]) for row in rows]


def set_aside(database: Database, where: tuple[str, str, str, str], is_on: bool) -> None:
    """`where` is a class, a lesson, a pupil and a record."""
    add = "INSERT OR IGNORE INTO set_aside VALUES (?, ?, ?, ?)"
    remove = "DELETE FROM set_aside WHERE (class_id, lesson, owner, activity) = (?, ?, ?, ?)"
    database.write(add if is_on else remove, *where)
