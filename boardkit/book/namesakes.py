"""Whether homework is from this class's pupil, or from one of the same name in another class."""

import operator

from boardkit.book import naming
from boardkit.book.book import Book
from boardkit.book.classes import all_classes
from boardkit.book.pupils import author_digest
from boardkit.book.rows import Pupil, SchoolClass
from boardkit.lessons.hand_in.writing import HandIn


def classes_that_know(book: Book, new: HandIn) -> list[SchoolClass]:
    """Those that have work of this pupil's, and any that the pupil put after their name."""
    classes, (_, added) = all_classes(book), naming.apart(new.name)
    named = [it for it in classes if added and naming.loosely(it.name) == naming.loosely(added)]
    # Two pupils can share a browser, so the name must agree too, and in full if it has a class.
    agrees = operator.eq if named else naming.could_be_one
    return [
        it
        for it in classes
        if it in named or any(agrees(name, new.name) for name in _signed(book, it.id, new))
    ]


def _signed(book: Book, class_id: str, new: HandIn) -> list[str]:
    """The names on a class's work from the same author, or from the same start of this lesson."""
    sql = """SELECT DISTINCT signed FROM sittings WHERE class_id = ? AND signed != ''
        AND (id LIKE '%' || ? OR (lesson = ? AND seed = ?))"""
    author, seed = author_digest(class_id, new.author), str(new.work["seed"])
    return [it["signed"] for it in book.read(sql, class_id, author, new.notebook, seed)]


def signs_with_class(book: Book, class_id: str, name: str) -> bool:
    """Whether this class has work signed with the name and then the class: "Sam Jones (9C)"."""
    sql = """SELECT DISTINCT signed, classes.name AS class FROM sittings
        JOIN classes ON class_id = classes.id WHERE class_id = ? AND signed LIKE '%)'"""
    return any(
        naming.loosely(who) == naming.loosely(name)
        and naming.loosely(added) == naming.loosely(it["class"])
        for it in book.read(sql, class_id)
        for who, added in [naming.apart(it["signed"])]
    )


def follows_a_plain_name(book: Book, class_id: str, row: Pupil, new: HandIn) -> bool:
    """Whether this is a row's first "Sam Jones (9C)", after another author's plain "Sam Jones"."""
    if not naming.apart(new.name)[1]:
        return False
    sql = "SELECT id, signed, seed FROM sittings WHERE pupil = ? AND signed != ''"
    author, seed = author_digest(class_id, new.author), str(new.work["seed"])
    work = book.read(sql, row.id)
    plain = [it for it in work if not naming.apart(it["signed"])[1]]
    is_first = len(work) - len(plain) == 1
    return is_first and any(not it["id"].endswith(author) and it["seed"] != seed for it in plain)


def other_classes_with(book: Book, class_id: str, name: str) -> list[str]:
    """The names of those that have a row with this name."""
    sql = """SELECT pupils.name, classes.name AS class FROM pupils
        JOIN classes ON class_id = classes.id WHERE joined_to = '' AND class_id != ?"""
    rows, name = book.read(sql, class_id), naming.loosely(name)
    return sorted({it["class"] for it in rows if naming.loosely(it["name"]) == name})
