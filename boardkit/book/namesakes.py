"""Whether homework is from this class's pupil, or from one of the same name in another class."""

from boardkit.book import naming
from boardkit.book.book import Book
from boardkit.book.classes import all_classes
from boardkit.book.pupils import author_digest
from boardkit.book.rows import SchoolClass
from boardkit.lessons.hand_in.writing import HandIn


def classes_that_know(book: Book, new: HandIn) -> list[SchoolClass]:
    """Any that the pupil named after their own name, or else those that have work of theirs."""
    classes, (_, added) = all_classes(book), naming.apart(new.name)
    named = [it for it in classes if added and naming.loosely(it.name) == naming.loosely(added)]
    return named or [it for it in classes if _has_their_work(book, it.id, new)]


def _has_their_work(book: Book, class_id: str, new: HandIn) -> bool:
    """Two pupils can share a browser, so the name must agree as well."""
    sql = """SELECT DISTINCT signed FROM sittings WHERE class_id = ? AND signed != ''
        AND (id LIKE '%' || ? OR (lesson = ? AND seed = ?))"""
    author, seed = author_digest(class_id, new.author), str(new.work["seed"])
    rows = book.read(sql, class_id, author, new.notebook, seed)
    return any(naming.could_be_one(it["signed"], new.name) for it in rows)


def other_classes_with(book: Book, class_id: str, name: str) -> list[str]:
    """The names of those that have a row with this name."""
    sql = """SELECT pupils.name, classes.name AS class FROM pupils
        JOIN classes ON class_id = classes.id WHERE joined_to = '' AND class_id != ?"""
    rows, name = book.read(sql, class_id), naming.loosely(name)
    return sorted({it["class"] for it in rows if naming.loosely(it["name"]) == name})
