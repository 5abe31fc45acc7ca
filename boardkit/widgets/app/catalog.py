"""The app's list of lessons."""

from html import escape
from pathlib import Path
from urllib.parse import quote

from boardkit.engine.errors import BoardkitError
from boardkit.storage.lessons import notebooks_in, read_lesson


def lesson_list(folder: Path) -> str:
    """Links to the lessons. One damaged notebook does not hide the others."""
    items = "".join(map(_item, notebooks_in(folder)))
    return f"<h2>Lessons</h2><ol>{items}</ol>" if items else "<p>No lessons were found.</p>"


def _item(path: Path) -> str:
    try:
        lesson = read_lesson(path)
    except BoardkitError as error:
        return f'<li><p class="bk-alert">{escape(str(error))}</p></li>'
    forms = {"idea": "{}", "ages": "ages\u00a0{}", "minutes": "{}\u00a0min"}
    facts = (form.format(lesson.plan[key]) for key, form in forms.items() if key in lesson.plan)
    about = f"<b>{escape(lesson.title)}</b><small>{escape(' · '.join(facts))}</small>"
    return f'<li><a href="{quote(path.as_posix())}"><span>{about}</span></a></li>'
