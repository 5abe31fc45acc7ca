"""Opening a set that a pupil was given as a file."""

from html import escape

from boardkit.lessons.sets.reading import set_in_file
from boardkit.lessons.sets.writing import served_link


def way_in(data: bytes, name: str) -> str:
    """A link to it from a page in the top folder, as HTML."""
    made = set_in_file(data, name)
    return f'<a class="bk-link" href="{served_link(made)}">Start “{escape(made.heading)}”</a>'
