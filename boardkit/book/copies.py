"""The class book as a file that the teacher keeps, and opens on any computer."""

import re
import sqlite3
from collections.abc import Iterator

from cattrs import BaseValidationError

from boardkit.book.book import Book, now
from boardkit.book.classes import all_classes, drop_unused_class
from boardkit.book.comments import comments_to, keep_comment
from boardkit.book.migrations import upgraded_book
from boardkit.book.pupils import pupils_of
from boardkit.book.reading import class_record
from boardkit.book.renaming import follow_lessons
from boardkit.book.rows import COUNTS, ClassRecord
from boardkit.book.work import add_sets, own_sets, own_site
from boardkit.engine.errors import BoardkitError
from boardkit.lessons.assessment import require
from boardkit.lessons.designs.design import read_design
from boardkit.lessons.designs.fair import could_give, results_of
from boardkit.lessons.hand_in.reading import LATEST_TIME
from boardkit.lessons.limits import MOST_TRIALS
from boardkit.lessons.records import LABEL, Record, TryItRecord, records_in
from boardkit.lessons.sets.reading import read_set
from boardkit.storage.codec import Json
from boardkit.storage.names import distinct

# The tables that a copy holds. No secret, device or saved game is among them.
TABLES = ("classes", "pupils", "assignments", "sittings", "imports", "fair_games", "fair_plays")
UNREADABLE = (
    *(sqlite3.Error, BaseValidationError, BoardkitError, RecursionError),
    *(ValueError, LookupError, TypeError, AttributeError, OverflowError),
)


def copy_of(book: Book) -> bytes:
    _merge(book, into=(copy := Book()))
    book.set("copied", now())
    return copy.serialize()


def needs_a_copy(book: Book) -> bool:
    copied, newer = _time(book, "copied"), "SELECT 1 FROM {} WHERE changed > ? LIMIT 1"
    has_newer_work = any(
        book.read(newer.format(it), copied)
        for it in ("pupils", "sittings", "imports", "fair_plays")
    )
    return has_newer_work or any(_time(book, it) > copied for it in own_sets(book))


def open_copy(book: Book, data: bytes) -> list[str]:
    """Add all that it holds, and name the classes and pupils that are new. Nothing is removed."""
    try:
        copy = _rehearsed(upgraded_book(data)[0], book)
    except BoardkitError as error:
        fault = str(error).removesuffix(".")
        raise BoardkitError(f"That file cannot be opened as a class book: {fault}.") from None
    was_copied = not needs_a_copy(book)
    drop_unused_class(book)
    known = {it["id"] for it in book.read("SELECT id FROM classes UNION SELECT id FROM pupils")}
    _merge(copy, into=book)
    if was_copied:
        book.set("copied", now())
    return [*_newcomers(book, known)]


def _newcomers(book: Book, known: set[str]) -> Iterator[str]:
    for about in all_classes(book):
        if about.id in known:
            new = (it for it in pupils_of(book, about.id) if not (it.id in known or it.joined_to))
            yield from (f"{it.called} in {about.name}" for it in new)
        else:
            yield about.name


def _rehearsed(given: Book, real: Book) -> Book:
    """Its rows, once they have gone into a spare book. So the real one gets all or nothing."""
    try:
        _merge(given, into=(copy := Book()))  # whose tables are as strict as ours
        follow_lessons(copy, real.lessons)
        _merge(Book(copy.serialize()), into=(spare := Book(real.serialize())))
        for about in all_classes(spare):
            _read_through(class_record(spare, about.id, None, True))
        for name, made in own_sets(spare).items():
            require(read_set(made).notebook == name, "a set with no id")
    except UNREADABLE:
        raise BoardkitError("it is damaged") from None
    return copy


def _read_through(record: ClassRecord) -> None:
    rows, lessons = {it.id for it in record.pupils}, {it.lesson for it in record.assignments}
    for lesson in {record.about.lesson, *lessons}:
        require(not re.search(r"^/|\.\./", lesson), "a lesson that is somewhere else")
    for given in record.assignments:
        require(given.counts in ("", *COUNTS), "an unknown way to count")
        require(not given.made or read_set(given.made).notebook == given.lesson, "another set")
        records_in({"lesson": [it.label for it in given.steps]})
    for it in record.sittings:
        require(it.pupil in rows and it.lesson in lessons, "another class's work")
        require(0 <= it.time < LATEST_TIME and int(it.seed) == it.work["seed"], "odd numbers")
        require(all(outcome.record for outcome in it.outcomes or ()), "a mark for no record")
        for stored in it.work["lesson"]:
            _read_record(stored)
    for entry in record.fair:
        game = read_design(entry.design).game
        require(entry.pupil in rows, "another class's game")
        require(all(could_give(game, it) for it in results_of(entry)), "an impossible play")
    for done in record.imports:
        require(done.task is None or Record.read(done.task).fingerprint, "a task with no label")
        results = {result for row in done.rows for result, _ in row.counts}
        require(not done.labels or results <= {*range(1, len(done.labels) + 1)}, "unknown faces")


def _read_record(stored: Json) -> None:
    require(stored["id"] and all(type(stored.get(it, "")) is str for it in LABEL), "an odd label")
    if isinstance(record := Record.read(stored), TryItRecord):
        for run in record.runs.values():  # The last batch may pass the limit.
            require(len(run.trials()) <= 2 * MOST_TRIALS, "too many trials")


def _merge(source: Book, into: Book) -> None:
    """Where both have a row, the one that was changed later wins."""
    _settle_assignments(source, into)
    for table in TABLES:
        columns = ", ".join(it["name"] for it in into.read(f"PRAGMA table_info({table})"))
        here = {_key(it): _age(it) for it in into.read(f"SELECT {columns} FROM {table}")}
        for row in source.read(f"SELECT {columns} FROM {table} ORDER BY rowid"):
            if _age(row) > here.get(_key(row), (0, -1)):
                into.put(table, _with_own_name(into, row) if table == "classes" else row)
    for pupil in (it["id"] for it in source.read("SELECT id FROM pupils")):
        for record, text in comments_to(source, pupil).items():
            if record not in comments_to(into, pupil):
                keep_comment(into, pupil, record, text)
    own, theirs = own_sets(into), own_sets(source)
    newer = [it for it in theirs if it not in own or _time(source, it) > _time(into, it)]
    add_sets(into, {it: theirs[it] for it in newer}, own_site(source))
    for name in newer:
        into.set(name, _time(source, name))


def _key(row: Json) -> object:
    return row["id"] if "id" in row else (row["class_id"], row["lesson"])


def _age(row: Json) -> tuple[int, int]:
    """A sitting with newer work in it wins, whatever has been done to the other since."""
    return row.get("time", 0), int(row["changed"])


def _time(book: Book, setting: str) -> int:
    return int(book.setting(setting) or 0)


def _with_own_name(book: Book, about: Json) -> Json:
    others = [it.name for it in all_classes(book) if it.id != about["id"]]
    return about | {"name": distinct(about["name"], others)}


def _settle_assignments(one: Book, other: Book) -> None:
    """One that has work beats one that has none. Marks from a version that loses are made again."""
    sql = """SELECT *, (class_id, lesson) IN (SELECT class_id, lesson FROM sittings) AS has_work
        FROM assignments"""
    ours, where = {_key(it): it for it in other.read(sql)}, "WHERE class_id = ? AND lesson = ?"
    for theirs in one.read(sql):
        if own := ours.get(key := (theirs["class_id"], theirs["lesson"])):
            is_beaten = (theirs["has_work"], theirs["changed"]) > (own["has_work"], own["changed"])
            loser = other if is_beaten else one
            loser.write(f"UPDATE assignments SET changed = -1 {where}", *key)
            if (own["made"], own["steps"]) != (theirs["made"], theirs["steps"]):
                loser.write(f"UPDATE sittings SET outcomes = 'null' {where}", *key)
