"""The bundled lessons, run here so that tests can look at their activities."""

from boardkit.lessons.running import tasks_of as activities
from boardkit.server.notebooks import bundled_notebooks
from boardkit.storage.lessons import lessons_in

IN_TEACHING_ORDER = lessons_in(bundled_notebooks() / "lessons")
LESSONS = sorted(IN_TEACHING_ORDER, key=lambda lesson: lesson.path)  # LESSONS[3] is lesson 4


def answers(lesson):
    return [it.answer for it in activities(lesson) if hasattr(it, "answer")]


def name(lesson):
    return lesson.path.stem


def address(lesson):
    return f"lessons/{lesson.path.name}"
