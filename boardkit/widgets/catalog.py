"""The lessons in a folder, as their notebooks describe themselves."""

import json
from dataclasses import dataclass
from html import escape
from pathlib import Path
from typing import Any
from urllib.parse import quote

from boardkit.engine.errors import BoardkitError
from boardkit.engine.files import read_start

VERSION = 1
MAX_MEGABYTES = 20


@dataclass(frozen=True)
class LessonFile:
    path: Path
    title: str
    plan: dict[str, Any]  # the notebook's "lesson" metadata
    cells: list[dict[str, Any]]


def lessons_in(folder: Path) -> list[LessonFile]:
    """Every notebook in the folder, in the order of their names."""
    return [read_lesson(path) for path in sorted(folder.glob("[!.]*.ipynb"))]


def read_lesson(path: Path) -> LessonFile:
    limit = MAX_MEGABYTES * 1_000_000
    data = read_start(path, limit + 1)
    if len(data) > limit:
        raise BoardkitError(
            f"{path.name} is over {MAX_MEGABYTES} MB. Clear its outputs and save it."
        )
    try:
        notebook = json.loads(data)
        metadata, cells = notebook["metadata"], [dict(cell) for cell in notebook["cells"]]
        plan = dict(metadata.get("lesson", {}))
        is_too_new = int(plan.get("version", VERSION)) > VERSION
    except (
        ValueError,
        OverflowError,
        KeyError,
        TypeError,
        AttributeError,
        RecursionError,
    ) as error:
        raise BoardkitError(f"{path.name} is damaged, or is not a notebook ({error}).") from None
    if is_too_new:
        raise BoardkitError(f"{path.name} is a lesson for a newer boardkit. Upgrade to use it.")
    return LessonFile(path, str(metadata.get("title", path.stem)), plan, cells)


def lesson_list(folder: Path) -> str:
    """Links to the lessons. One damaged notebook does not hide the others."""
    items = "".join(map(_item, sorted(folder.glob("[!.]*.ipynb"))))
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
