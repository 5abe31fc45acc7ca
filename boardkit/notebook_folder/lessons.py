"""Reading the lessons in a folder, as their notebooks describe themselves."""

import json
import math
import re
from collections.abc import Collection
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

from boardkit.engine.errors import BoardkitError
from boardkit.engine.files import read_start
from boardkit.engine.words import shown
from boardkit.notebook_folder.own_pages import OWN_PAGES, PRACTICE

VERSION = 1
MAX_MEGABYTES = 20


@dataclass(frozen=True)
class LessonFile:
    path: Path
    title: str
    plan: dict[str, Any]  # the notebook's "lesson" metadata
    cells: list[dict[str, Any]]

    @property
    def number(self) -> str:
        """What people call it: "4" for "04-..."."""
        found = re.match(r"0*([0-9]{1,3})(?![0-9])", self.path.name)
        return found[1] if found else ""


def notebooks_in(folder: Path) -> list[Path]:
    """In teaching order. Those whose plan has no `order` come last, by file name."""
    return sorted(folder.glob("[!.]*.ipynb"), key=lambda path: (_order(path), path))


def _order(path: Path) -> float:
    try:
        status = path.stat()
        return _order_as_saved(path.absolute(), status.st_mtime_ns, status.st_size)
    except (OSError, BoardkitError):  # Whoever reads the lesson is told what is wrong with it.
        return math.inf


@lru_cache(maxsize=256)
def _order_as_saved(path: Path, _changed: int, _size: int) -> float:
    order = read_lesson(path).plan.get("order")
    return order if isinstance(order, int | float) and -math.inf < order else math.inf


def lesson_names(root: Path) -> list[str]:
    """As pages and saved work name them, such as "lessons/06-am-i-due.ipynb"."""
    return [f"lessons/{path.name}" for path in notebooks_in(root / "lessons")]


def address_of(name: str) -> str:
    """A number in front of a lesson's file only sorts it. web/addresses.js has the same rule."""
    return re.sub(r"^lessons/[0-9]{1,3}-", "lessons/", name).removesuffix(".ipynb")


def current_name(name: str, lessons: Collection[str]) -> str:
    """The one lesson with this address. Among several, only the whole name will do."""
    found = [it for it in lessons if address_of(it) == address_of(name)]
    return found[0] if len(found) == 1 else name


def title_of(root: Path, notebook: str) -> str:
    if notebook == PRACTICE:
        return OWN_PAGES[PRACTICE].title
    return lesson_named(root, notebook).title


def lesson_named(root: Path, notebook: str) -> LessonFile:
    """The name may come from a code or a file, so it can lead only to one of the lessons."""
    if notebook not in lesson_names(root):
        raise BoardkitError(f"It is for {shown(notebook)}, which is not a lesson here.")
    return read_lesson(root / notebook)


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
        title = str(metadata.get("title") or _first_heading(cells) or path.stem)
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
    return LessonFile(path, title, plan, cells)


def _first_heading(cells: list[dict[str, Any]]) -> str | None:
    texts = ("".join(it.get("source", "")) for it in cells if it.get("cell_type") == "markdown")
    headings = (re.match(r"\s*#+ +(.+)", text) for text in texts)
    return next((found[1].strip() for found in headings if found), None)
