"""Preview and Present: a lesson for its teacher, in pages that need no server and save nothing."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from html import escape
from typing import Any, NamedTuple

from boardkit.lessons.activities.activity import Activity
from boardkit.lessons.activities.fill_in import STYLE
from boardkit.lessons.activities.prediction import LookBack
from boardkit.lessons.activities.stem import labels_of
from boardkit.lessons.loading import Content
from boardkit.lessons.printing.pages import page
from boardkit.lessons.printing.slide import Slide
from boardkit.lessons.sets.prose import passage_html


class Step(NamedTuple):
    number: int
    label: str  # such as 3(a)
    task: Activity[Any]
    slide: Slide
    waits_for: str | None  # the look back that Present keeps its answer for


Shown = Sequence[str | Step]  # Text is HTML.


def shown_parts(content: Content, markdown: Callable[[str], Any] = escape) -> Shown:
    steps = content.steps
    return [
        _step(part, steps)
        if isinstance(part, Activity)
        else markdown(part)
        if isinstance(part, str)
        else passage_html(part)
        for part in content.parts
    ]


def preview_page(content: Content, parts: Shown, plan: Mapping[str, Any]) -> str:
    return page(
        "preview",
        content.title,
        is_random=content.is_random,
        parts=parts,
        plan=plan,
        diagram_style=STYLE,
    )


def present_page(title: str, parts: Shown) -> str:
    slides = [it if isinstance(it, str) else _for_the_class(it) for it in parts]
    return page("present", title, parts=slides, diagram_style=STYLE)


def _step(task: Activity[Any], steps: list[Activity[Any]]) -> Step:
    slide, place, labels = task.on_slide(), steps.index(task), labels_of(steps)
    open_until = (
        labels[number - 1]
        for number, it in enumerate(steps, 1)
        if number > place and isinstance(it, LookBack) and it.prediction in steps[: place + 1]
    )
    return Step(
        place + 1, labels[place], task, slide, next(open_until, None) if slide.waits else None
    )


def _for_the_class(step: Step) -> Step:
    if step.waits_for is None:
        return step
    return step._replace(slide=replace(step.slide, revealed="", answer=""))
