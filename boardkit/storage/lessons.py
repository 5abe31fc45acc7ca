"""Reading the lessons in a folder, as their notebooks describe themselves."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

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


def notebooks_in(folder: Path) -> list[Path]:
    return sorted(folder.glob("[!.]*.ipynb"))


def lesson_names(root: Path) -> list[str]:
    """As pages and saved work name them, such as "lessons/02-am-i-due.ipynb"."""
    return [f"lessons/{path.name}" for path in notebooks_in(root / "lessons")]


def lessons_in(folder: Path) -> list[LessonFile]:
    return [read_lesson(path) for path in notebooks_in(folder)]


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
