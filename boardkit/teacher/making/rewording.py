"""The boxes in which a teacher rewords a lesson's step or text."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from boardkit.engine.errors import BoardkitError
from boardkit.lessons.activities.studio import Studio
from boardkit.lessons.sets.parts import LONGEST_TEXT, Borrowed, LessonStep, LessonText
from boardkit.lessons.sets.prose import plain_words
from boardkit.teacher.making.summaries import Summaries
from boardkit.widgets.ui import UI

LABELS = {"heading": "Heading", "text": "Words", "paper": "On paper"}
ONLY_WORDS = (
    "<p>Only the words change. The answer, the board and the replies stay as they are. To ask "
    "something else, add a question of your own.</p>"
)
WORK_FIRST = "Pupils work out a stall's answer first"


def within(text: str, longest: int, name: str) -> str:
    if len(text) > longest:
        raise BoardkitError(f"{name} can have up to {longest:,} characters. This is not saved.")
    return text


def word_boxes(
    ui: UI, item: Borrowed, lessons: Summaries, changed: Callable[[Borrowed], None]
) -> list[Any]:
    """Words that are the lesson's own are not kept in the copy."""
    usual, unchanged = _usual_words(item, lessons), type(item)(item.lesson, item.id)

    def typed(name: str, text: str) -> None:
        nonlocal item
        is_usual = text.strip() == usual[name]
        words: Any = getattr(unchanged, name) if is_usual else within(text, LONGEST_TEXT, "A text")
        changed(item := replace(item, **{name: words}))

    def box(name: str) -> Any:
        hers = getattr(item, name)
        words = usual[name] if hers == getattr(unchanged, name) else hers
        return ui.field(
            LABELS[name], words, partial(typed, name), rows=1 if name == "heading" else 4
        )

    def restore() -> None:
        for name, it in boxes.items():
            it.value = usual[name]

    def ticked() -> None:
        nonlocal item
        assert isinstance(item, LessonStep)
        changed(item := replace(item, work_first=ticks[0].value))

    ticks: list[Any] = []
    if isinstance(item, LessonStep) and isinstance(lessons.step(item), Studio):
        ticks.append(ui.checkbox(WORK_FIRST, item.work_first, ticked))
    boxes = {name: box(name) for name in usual}
    note = [ui.html("bk-note", ONLY_WORDS)] if isinstance(item, LessonStep) else []
    back = ui.button("Use the lesson's words", restore, "bk-quiet")
    return [*ticks, *boxes.values(), *note, back]


def _usual_words(item: Borrowed, lessons: Summaries) -> dict[str, str]:
    if isinstance(item, LessonText):
        return dict(zip(("heading", "text"), plain_words(lessons.markdown(item)), strict=True))
    step = lessons.step(item)
    return {"text": step.prompt} | ({"paper": str(step.paper)} if step.paper else {})
