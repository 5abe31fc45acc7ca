"""The class book as a file that the teacher keeps, and opens on any computer."""

from cattrs import BaseValidationError

from boardkit.book.book import Book, now
from boardkit.book.classes import all_classes, drop_unused_class
from boardkit.book.migrations import upgraded_book
from boardkit.book.reading import class_record
from boardkit.book.work import add_sets, own_sets
from boardkit.engine.errors import BoardkitError
from boardkit.lessons.records import records_in
from boardkit.lessons.sets.reading import read_set

# The tables that a copy holds, each with its key. No secret, device or game is among them.
KEYS = {
    "classes": ("id",),
    "pupils": ("id",),
    "assignments": ("class_id", "lesson"),
    "sittings": ("id",),
    "imports": ("id",),
}


def copy_of(book: Book) -> bytes:
    _merge(book, into=(copy := Book()))
    copy.set("sets_changed", book.setting("sets_changed") or 0)
    book.set("copied", now())
    return copy.serialize()


def needs_a_copy(book: Book) -> bool:
    copied, newer = int(book.setting("copied") or 0), "SELECT 1 FROM {} WHERE changed > ? LIMIT 1"
    has_newer_work = any(
        book.read(newer.format(it), copied) for it in ("pupils", "sittings", "imports")
    )
    return has_newer_work or _sets_changed(book) > copied


def open_copy(book: Book, data: bytes) -> list[str]:
    """Add all that it holds, and return its classes' names. Nothing here is removed."""
    try:
        copy, _ = upgraded_book(data)
        _read_through(copy)
    except BoardkitError as error:
        raise BoardkitError(f"That file cannot be opened as a class book: {error}.") from None
    was_copied = not needs_a_copy(book)
    _merge(copy, into=book)
    drop_unused_class(book)
    if was_copied:
        book.set("copied", now())
    return [it.name for it in all_classes(copy)]


def _read_through(copy: Book) -> None:
    """So that nothing gets into the book which its pages could not read."""
    try:
        for about in all_classes(copy):
            record = class_record(copy, about.id, None, True)
            pupils, lessons = (
                {it.id for it in record.pupils},
                {it.lesson for it in record.assignments},
            )
            for it in record.sittings:
                records_in(it.work)
                if it.pupil not in pupils or it.lesson not in lessons:
                    raise ValueError
        for made in own_sets(copy).values():
            read_set(made)
    except (BaseValidationError, ValueError, LookupError, TypeError, AttributeError):
        raise BoardkitError("it is damaged") from None


def _merge(source: Book, into: Book) -> None:
    for table, key in KEYS.items():
        columns = ", ".join(it["name"] for it in into.read(f"PRAGMA table_info({table})"))
        here = into.read(f"SELECT {', '.join(key)}, changed FROM {table}")
        changed = {tuple(row[it] for it in key): row["changed"] for row in here}
        for row in source.read(f"SELECT {columns} FROM {table} ORDER BY rowid"):
            if row["changed"] > changed.get(tuple(row[it] for it in key), -1):
                into.put(table, row)
    own, is_newer = own_sets(into), _sets_changed(source) > _sets_changed(into)
    add_sets(
        into, {name: it for name, it in own_sets(source).items() if is_newer or name not in own}
    )


def _sets_changed(book: Book) -> int:
    return int(book.setting("sets_changed") or 0)
