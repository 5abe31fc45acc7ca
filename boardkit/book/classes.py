"""The teacher's classes. One is open: pupils can join it, and her page starts at it."""

import secrets
from datetime import datetime

from cattrs import structure

from boardkit.book.book import Book, now
from boardkit.book.rows import SchoolClass
from boardkit.engine.errors import BoardkitError
from boardkit.storage import names

FIRST_CLASS = "Class 1"
CLASSES = """SELECT *,
    (SELECT count(*) FROM pupils WHERE class_id = classes.id AND joined_to = '') AS size,
    EXISTS (SELECT 1 FROM pupils WHERE class_id = classes.id AND is_listed) AS has_list
    FROM classes"""


def all_classes(book: Book) -> list[SchoolClass]:
    return structure(book.read(f"{CLASSES} ORDER BY rowid"), list[SchoolClass])


def one_class(book: Book, class_id: str) -> SchoolClass:
    for row in book.read(f"{CLASSES} WHERE id = ?", class_id):
        return structure(row, SchoolClass)
    raise BoardkitError("That class has been deleted.")


def open_id(book: Book) -> str:
    """A book always has an open class, so this may begin one."""
    class_id = book.setting("open_class")
    if not book.read("SELECT 1 FROM classes WHERE id = ?", class_id):
        others = all_classes(book)
        open_class(book, class_id := others[-1].id if others else add_class(book, FIRST_CLASS))
    return class_id


def open_class(book: Book, class_id: str) -> None:
    if class_id != book.setting("open_class"):
        book.write("DELETE FROM devices")
        book.set("open_class", class_id)


def add_class(book: Book, name: str) -> str:
    code = names.new_code(names.CLASS_CODE, [it.code for it in all_classes(book)])
    about = {"id": secrets.token_hex(6), "code": code, "name": _free_name(book, name)}
    started = datetime.now().isoformat(" ", "minutes")
    book.put("classes", about | {"started": started, "changed": now()})
    return about["id"]


def rename_class(book: Book, class_id: str, name: str) -> None:
    book.change("classes", class_id, name=_free_name(book, name, class_id))


def _free_name(book: Book, typed: str, class_id: str = "") -> str:
    if not (name := names.checked_class_name(typed)):
        raise BoardkitError("Type a name for the class first.")
    if book.read("SELECT 1 FROM classes WHERE name = ? AND id != ?", name, class_id):
        raise BoardkitError(f"You already have a class called “{name}”.")
    return name


def delete_class(book: Book, class_id: str) -> None:
    pupils = "SELECT id FROM pupils WHERE class_id = ?"
    book.write(f"DELETE FROM work WHERE owner IN ({pupils})", class_id)
    book.write("DELETE FROM classes WHERE id = ?", class_id)


def drop_unused_class(book: Book) -> None:
    """The one that a new book begins with, to make way for real ones."""
    sql = """DELETE FROM classes WHERE name = ?
        AND id NOT IN (SELECT class_id FROM pupils UNION SELECT class_id FROM imports)"""
    book.write(sql, FIRST_CLASS)
