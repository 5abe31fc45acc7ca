"""The teacher's comments to one pupil, by the id of the record that each is about."""

from boardkit.book.book import Book
from boardkit.book.work import save_work, saved_work
from boardkit.engine.errors import BoardkitError
from boardkit.session.autosave import WORK_VERSION

COMMENTS, LONGEST_COMMENT = "comments", 200


def comments_to(book: Book, pupil: str) -> dict[str, str]:
    return dict(saved_work(book, pupil, COMMENTS).get(COMMENTS, {}))


def keep_comment(book: Book, pupil: str, record: str, text: str) -> None:
    """It replaces the last one on that record, and a blank one takes that away."""
    if len(text := text.strip()) > LONGEST_COMMENT:
        raise BoardkitError(f"That is over {LONGEST_COMMENT} characters. Make it shorter.")
    comments = {on: it for on, it in (comments_to(book, pupil) | {record: text}).items() if it}
    save_work(book, pupil, COMMENTS, {"version": WORK_VERSION, COMMENTS: comments})
