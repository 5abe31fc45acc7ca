"""The pages that boardkit serves beside a folder's notebooks. Each is one cell."""

import re
from typing import NamedTuple

GAMES, PRACTICE, MAKE, ANY_SET = "app.ipynb", "practice.ipynb", "make.ipynb", "sets/*.ipynb"
DESIGN = "design.ipynb"
TEACHER = "teacher"  # the name of her page, and the owner of it and of Make a lesson
SET_NAME = r"sets/[0-9a-f]{12}\.ipynb"


class OwnPage(NamedTuple):
    title: str
    module: str
    widget: str

    @property
    def code(self) -> str:
        return f"from boardkit.{self.module} import {self.widget}\n{self.widget}()"


OWN_PAGES = {
    PRACTICE: OwnPage("Practice", "lessons.practice.page", "PracticePage"),
    DESIGN: OwnPage("Design your own game", "lessons.designs.page", "DesignPage"),
    ANY_SET: OwnPage("boardkit", "lessons.sets.page", "SetPage"),
    MAKE: OwnPage("Make a lesson", "teacher.making.page", "MakePage"),
    TEACHER: OwnPage("Class book", "teacher.page", "TeacherPage"),
}


def is_set(notebook: str) -> bool:
    return bool(re.fullmatch(SET_NAME, notebook))


def has_tasks(notebook: str) -> bool:
    return notebook.startswith("lessons/") or is_set(notebook)


def folder_of(notebook: str) -> str:
    """Where its code runs. A set is in no real folder."""
    return "" if is_set(notebook) else notebook.rpartition("/")[0]
