"""Keeping work with its lesson when the number in front of the lesson's file changes."""

from boardkit.book.book import Book
from boardkit.notebook_folder.lessons import current_name

COLUMNS = {
    **dict.fromkeys(("classes", "assignments", "sittings", "imports", "fair_games"), "lesson"),
    **dict.fromkeys(("work", "devices"), "notebook"),
}


def follow_lessons(book: Book, lessons: list[str]) -> None:
    """Call it as a book is opened. Two lessons that it has kept apart are never made one."""
    book.lessons = lessons
    sql = " UNION ".join(f"SELECT {it} AS name FROM {table}" for table, it in COLUMNS.items())
    names = {row["name"]: current_name(str(row["name"]), lessons) for row in book.read(sql)}
    for old, new in names.items():
        if old != new and [*names.values()].count(new) == 1:
            for table, column in COLUMNS.items():
                book.write(f"UPDATE {table} SET {column} = ? WHERE {column} = ?", new, old)
