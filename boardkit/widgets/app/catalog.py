"""The app's list of lessons, in teaching order, with a path through them for each age."""

import re
from html import escape
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from boardkit.engine.errors import BoardkitError
from boardkit.notebook_folder.lessons import LessonFile, notebooks_in, read_lesson

YEARS_OF_USE = 3  # A lesson for ages 12+ is still new ground at 15, but not at 16.


class AgePath(NamedTuple):
    name: str
    youngest: int  # app.css knows a path by this
    oldest: int

    def takes_in(self, lesson: LessonFile) -> bool:
        """A lesson that names no age is on every path."""
        age = re.search(r"[0-9]{1,2}", str(lesson.plan.get("ages", "")))
        return not age or self.youngest - YEARS_OF_USE <= int(age[0]) <= self.oldest


PATHS = (
    AgePath("11", 11, 11),
    AgePath("12\u201313", 12, 13),
    AgePath("14\u201315", 14, 15),
    AgePath("16+", 16, 99),
)


def lesson_list(folder: Path) -> str:
    """Links to the lessons. One damaged notebook does not hide the others."""
    items = "".join(map(_item, notebooks_in(folder)))
    if not items:
        return "<p>No lessons were found.</p>"
    how = "<small>In teaching order, from the top. Pick an age to see its path.</small>"
    return f"<h2>Lessons</h2>{how}{_path_chooser()}<ol>{items}</ol>"


def _path_chooser() -> str:
    """Radio buttons, by which the style sheet hides the lessons that are off the path."""
    choices = {"All": "checked"} | {path.name: f'value="{path.youngest}"' for path in PATHS}
    buttons = "".join(
        f'<label><input type="radio" name="age" {setting}>{name}</label>'
        for name, setting in choices.items()
    )
    return f'<form class="bk-paths" role="radiogroup" aria-label="Age">{buttons}</form>'


def _item(path: Path) -> str:
    try:
        lesson = read_lesson(path)
    except BoardkitError as error:
        return f'<li><p class="bk-alert">{escape(str(error))}</p></li>'
    forms = {"idea": "{}", "ages": "ages\u00a0{}", "minutes": "{}\u00a0min"}
    facts = (form.format(lesson.plan[key]) for key, form in forms.items() if key in lesson.plan)
    about = f"<b>{escape(lesson.title)}</b><small>{escape(' · '.join(facts))}</small>"
    link = f'<a href="{quote(path.as_posix())}" data-number="{lesson.number}">'
    paths = " ".join(str(it.youngest) for it in PATHS if it.takes_in(lesson))
    return f'<li data-paths="{paths}">{link}<span>{about}</span></a></li>'
