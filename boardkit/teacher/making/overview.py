"""One set: what it is for, and its items in order."""

from collections.abc import Callable
from functools import partial
from html import escape
from typing import Any

from boardkit.engine.errors import BoardkitError
from boardkit.engine.words import counted, titled
from boardkit.lessons.practice.topic import LEVELS
from boardkit.lessons.practice.topics import TOPICS, problems
from boardkit.lessons.sets import parts
from boardkit.lessons.sets.building import prompt_of
from boardkit.lessons.sets.counting import count
from boardkit.lessons.sets.parts import Drill, Item, OwnQuestion, OwnTask, Passage
from boardkit.session.clock import Action
from boardkit.teacher.making import drafts as screens
from boardkit.teacher.making.drafts import Drafts, reseeded
from boardkit.teacher.making.task_form import exact_answer
from boardkit.widgets.ui import UI, mark_chosen, show

ABOUT = {
    parts.LESSON: "Pupils go step by step, with a reply to every answer.",
    parts.STARTER: "A few questions to begin with, each with a reply.",
    parts.QUIZ: "Pupils can change their answers, and see what is right only once they finish.",
    parts.HOMEWORK: "To do alone, with replies, experiments and worked steps.",
}
EMPTY = (
    "<p class='bk-empty'>Nothing here yet. Add a question of your own, or some ready-made ones.</p>"
)
NUMBERS = [("The same for everyone", False), ("Their own for each pupil", True)]


class Overview:
    def __init__(self, ui: UI, drafts: Drafts, go: Callable[[str], None], retitled: Action) -> None:
        self._ui, self._drafts, self._go, self._retitled = ui, drafts, go, retitled
        self._removed: tuple[int, Item] | None = None
        made = drafts.open
        self.title = ui.field("Title", made.title, self._titled, placeholder="e.g. Friday's quiz")
        self._purposes = ui.toggles(map(titled, parts.PURPOSES), self._choose_purpose)
        self._about, self._items = ui.html("bk-note"), ui.box("bk-column bk-items")
        self._numbers = ui.dropdown("Numbers", NUMBERS, made.own_numbers, self._numbers_chosen)
        self._undo = ui.button("Put back what I removed", self._put_back, "bk-quiet")
        adding = (
            ui.button("Add my own question", partial(self._edit, None)),
            ui.button("Add practice questions", partial(go, screens.PRACTICE)),
            ui.button("Add text", partial(self._put, None, [Passage()])),
        )
        self._onward = (
            ui.button("Try it as a pupil", partial(go, screens.PREVIEW)),
            ui.button("Set it", partial(go, screens.SHARING), "bk-primary"),
        )
        self.widget = ui.box(
            "bk-card bk-overview",
            self.title,
            ui.box("bk-tabs", *self._purposes.values()),
            self._about,
            self._items,
            ui.box("bk-row bk-fill", *adding, self._undo),
            self._numbers,
            ui.alert,
            ui.box("bk-row bk-fill bk-last", *self._onward),
        )
        self._update()

    def _titled(self, title: str) -> None:
        self._drafts.change(title=_within(title, parts.LONGEST_TITLE, "A title"))
        self._retitled()

    def _choose_purpose(self, purpose: str) -> None:
        self._drafts.change(purpose=purpose.lower())
        self._update()

    def _numbers_chosen(self) -> None:
        self._drafts.change(own_numbers=self._numbers.value)

    def _put(self, place: int | None, new: list[Item]) -> None:
        self._drafts.put(place, new)
        self._update()

    def _edit(self, place: int | None) -> None:
        drafts, item = self._drafts, None if place is None else self._drafts.open.items[place]
        drafts.place, drafts.task = (
            place,
            item.parts[0] if isinstance(item, OwnQuestion) else drafts.task,
        )
        drafts.worded_for = "" if item else drafts.worded_for
        self._go(screens.OWN_TASK)

    def _move_up(self, place: int) -> None:
        self._drafts.move_up(place)
        self._update()

    def _remove(self, place: int) -> None:
        self._removed = place, self._drafts.open.items[place]
        self._put(place, [])

    def _put_back(self) -> None:
        if self._removed:
            (place, item), self._removed = self._removed, None
            self._put(place, [item, *self._drafts.open.items[place : place + 1]])

    def _update(self) -> None:
        ui, made = self._ui, self._drafts.open
        mark_chosen(self._purposes, titled(made.purpose))
        self._about.value = f"<p>{ABOUT[made.purpose]}</p>"
        rows = (self._row(*pair) for pair in enumerate(made.items))
        ui.refill(self._items, lambda: [*rows] or [ui.html(value=EMPTY)])
        show(self._numbers, any(isinstance(it, Drill) for it in made.items))
        show(self._undo, self._removed)
        for button in self._onward:
            button.disabled = not made.size

    def _row(self, place: int, item: Item) -> Any:
        ui, last = self._ui, len(self._drafts.open.items) - 1
        tools = [
            ui.button("Up", partial(self._move_up, place), "bk-quiet", disabled=place == 0),
            ui.button(
                "Down", partial(self._move_up, place + 1), "bk-quiet", disabled=place == last
            ),
            ui.button("Remove", partial(self._remove, place), "bk-quiet bk-once"),
        ]
        if isinstance(item, Passage):
            body = ui.field("Text", item.text, partial(self._written, place), rows=3)
        elif isinstance(item, Drill):
            body, fresh = ui.html(value=_drill_html(item)), list[Item]([reseeded(item)])
            tools.insert(0, ui.button("Others", partial(self._put, place, fresh), "bk-quiet"))
        else:
            body = ui.html(value="".join(map(_task_html, item.parts)))
            tools.insert(0, ui.button("Edit", partial(self._edit, place), "bk-quiet"))
        return ui.box("bk-item", body, ui.box("bk-row", *tools))

    def _written(self, place: int, text: str) -> None:
        self._drafts.put(place, [Passage(_within(text, parts.LONGEST_TEXT, "A text"))])


def _within(text: str, longest: int, name: str) -> str:
    if len(text) > longest:
        raise BoardkitError(f"{name} can have up to {longest:,} characters. This is not saved.")
    return text


def _task_html(task: OwnTask) -> str:
    try:
        answer = exact_answer(count(task.situation).chance)
    except BoardkitError as error:  # It came from a file.
        answer = error.for_players
    about = f"{titled(task.use)} · {escape(answer)}"
    return f"<p>{escape(prompt_of(task))}</p><p class='bk-note'>{about}</p>"


def _drill_html(drill: Drill) -> str:
    asked = problems(drill.topic, drill.level, drill.seed, drill.count)
    examples = "".join(f"<li>{escape(it.prompt)}</li>" for it in asked)
    about = f"{counted(drill.count, 'question')}, {LEVELS[drill.level].lower()}"
    title = TOPICS[drill.topic].title
    return f"<details><summary><b>{title}</b> · {about}</summary><ol>{examples}</ol></details>"
