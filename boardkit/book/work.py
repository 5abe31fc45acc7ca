"""Saved pages that no class marks. The teacher's sets are her work in Make a lesson."""

from boardkit.book.book import Book, now
from boardkit.notebook_folder.own_pages import MAKE, TEACHER
from boardkit.session.autosave import WORK_VERSION
from boardkit.storage.codec import Json


def saved_work(book: Book, owner: str, notebook: str) -> Json:
    sql = "SELECT record FROM work WHERE owner = ? AND notebook = ?"
    return next((row["record"] for row in book.read(sql, owner, notebook)), {})


def save_work(book: Book, owner: str, notebook: str, work: str | Json) -> None:
    is_making = (owner, notebook) == (TEACHER, MAKE)
    before = own_sets(book) if is_making else {}
    row = {"owner": owner, "notebook": notebook, "record": work}
    book.put("work", row, replaces=("work", owner, notebook))
    if is_making:  # A setting for each set says when it was last changed.
        for name in (name for name, it in own_sets(book).items() if it != before.get(name)):
            book.set(name, now())


def forget_work(book: Book, owner: str, notebook: str) -> None:
    book.write("DELETE FROM work WHERE owner = ? AND notebook = ?", owner, notebook)


def own_sets(book: Book) -> dict[str, Json]:
    """By the names of their pages."""
    sets = saved_work(book, TEACHER, MAKE).get("making", {}).get("sets", ())
    return {f"sets/{it['id']}.ipynb": it for it in sets if it["items"] or it["title"]}


def own_site(book: Book) -> str:
    """Where her links lead, if she has said."""
    return str(saved_work(book, TEACHER, MAKE).get("making", {}).get("site", ""))


def add_sets(book: Book, new: dict[str, Json], site: str = "") -> None:
    """Each takes the place of any that has its name."""
    if new or (site and not own_site(book)):
        given = saved_work(book, TEACHER, MAKE).get("making", {}).get("given", [])
        sets = [*(own_sets(book) | new).values()]
        making = {"site": own_site(book) or site, "given": given, "sets": sets}
        save_work(book, TEACHER, MAKE, {"version": WORK_VERSION, "making": making})
