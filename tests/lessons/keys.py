"""The bundled lessons, run here so that tests can look at their activities."""

from boardkit.lessons.running import run_lesson
from boardkit.server.notebooks import bundled_notebooks
from boardkit.storage.lessons import lessons_in

LESSONS = lessons_in(bundled_notebooks() / "lessons")


def activities(lesson):
    return [part for part in run_lesson(lesson) if not isinstance(part, str)]


def answers(lesson):
    return [it._answer for it in activities(lesson) if hasattr(it, "_answer")]


def name(lesson):
    return lesson.path.stem
