"""What a class has been given. Only the teacher's own copy of a set ever gets here."""

import json
from collections import Counter
from collections.abc import Iterable

from cattrs import structure

from boardkit.book.book import Book, now
from boardkit.book.rows import Assignment
from boardkit.book.work import own_sets
from boardkit.storage.codec import Json


def assignment_of(book: Book, class_id: str, lesson: str) -> Assignment:
    sql = "SELECT * FROM assignments WHERE class_id = ? AND lesson = ?"
    rows = book.read(sql, class_id, lesson)
    return structure(rows[0], Assignment) if rows else Assignment(lesson)


def change_assignment(book: Book, class_id: str, lesson: str, **columns: object) -> None:
    book.put("assignments", {"class_id": class_id, "lesson": lesson, **columns, "changed": now()})


def assign(book: Book, class_id: str, lesson: str, *, is_in_use: bool = False) -> None:
    """It follows the lesson's edits until somebody has begun it, and then stands still."""
    if not book.read("SELECT 1 FROM sittings WHERE class_id = ? AND lesson = ?", class_id, lesson):
        latest = {} if is_in_use else own_sets(book).get(lesson)
        restate(book, class_id, lesson, latest or set_for(book, class_id, lesson))


def lessons_done_by(book: Book, class_id: str) -> list[str]:
    return [
        it["lesson"]
        for it in book.read("SELECT DISTINCT lesson FROM sittings WHERE class_id = ?", class_id)
    ]


def restate(book: Book, class_id: str, lesson: str, made: Json) -> None:
    """Take the lesson as it now is. The teacher's page then marks everything again."""
    change_assignment(book, class_id, lesson, made=made, title=made.get("title", ""), steps=[])
    sql = "UPDATE sittings SET outcomes = 'null' WHERE class_id = ? AND lesson = ?"
    book.write(sql, class_id, lesson)


def set_for(book: Book, class_id: str, lesson: str) -> Json:
    """As this class was given it, or else as she has it, or else as another class was given it."""
    sql = """SELECT class_id, made FROM assignments WHERE lesson = ? AND made != '{}'
        ORDER BY changed"""
    given = {row["class_id"]: row["made"] for row in book.read(sql, lesson)}
    made: Json = given.get(class_id) or own_sets(book).get(lesson) or [{}, *given.values()][-1]
    return made


def set_titles(book: Book) -> dict[str, str]:
    sql = "SELECT lesson, title FROM assignments WHERE made != '{}' ORDER BY changed"
    given = {row["lesson"]: row["title"] for row in book.read(sql)}
    return given | {name: it["title"] for name, it in own_sets(book).items() if it["items"]}


def commonest_set(works: Iterable[Json]) -> Json:
    """Of the copies that pupils' work has brought, since any one may have been changed."""
    copies = Counter(json.dumps(it["set"]) for it in works if it.get("set"))
    made: Json = json.loads(max(copies, key=copies.__getitem__, default="{}"))
    return made
