"""Her comments are part of the class book."""

from boardkit.book.book import Book
from boardkit.book.classes import add_class
from boardkit.book.comments import comments_to, keep_comment
from boardkit.book.copies import copy_of, open_copy
from boardkit.book.pupils import add_pupil


def test_comments_go_with_a_copy_and_replace_none_that_is_there():
    school, home = Book(), Book()
    pupil = add_pupil(school, add_class(school, "7B"), "Seat 1")
    keep_comment(school, pupil, "abc", "Count again.")
    open_copy(home, older := copy_of(school))
    assert comments_to(home, pupil) == {"abc": "Count again."}
    keep_comment(home, pupil, "abc", "Well counted.")
    open_copy(home, older)
    assert comments_to(home, pupil) == {"abc": "Well counted."}
