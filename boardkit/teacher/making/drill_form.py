"""Choosing topics, a level and a length, and seeing the questions that they give."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from boardkit.engine.errors import BoardkitError
from boardkit.lessons.practice.topic import LEVELS
from boardkit.lessons.practice.topics import TOPICS
from boardkit.lessons.sets import parts
from boardkit.lessons.sets.drills import questions_of, short_seed, swapped
from boardkit.lessons.sets.parts import Drill
from boardkit.lessons.stacking import stacked
from boardkit.teacher.making.drafts import OVERVIEW, Drafts
from boardkit.widgets.ui import UI

USUAL_LENGTHS = {parts.STARTER: 3, parts.HOMEWORK: 10}
LONGEST = 20


def question_rows(ui: UI, drill: Drill, changed: Callable[[Drill], None]) -> list[Any]:
    """Each question with its picture and its answer, and the button that swaps it."""
    texts = [ui.html() for _ in range(drill.count)]

    def show() -> None:
        for text, it in zip(texts, questions_of(drill), strict=True):
            choices = f"<p>{' · '.join(map(stacked, it.choices))}</p>" * bool(it.choices)
            answer = f"<p class='bk-note'>Answer: {stacked(it.key())}</p>"
            text.value = f"<p>{stacked(it.prompt)}</p>{it.figure(printed=False)}{choices}{answer}"

    def swap(number: int) -> None:
        nonlocal drill
        changed(drill := swapped(drill, number))
        show()

    show()
    return [
        ui.box("bk-drilled", text, ui.button("Swap", partial(swap, number), "bk-quiet bk-once"))
        for number, text in enumerate(texts, 1)
    ]


class DrillForm:
    def __init__(self, ui: UI, drafts: Drafts, go: Callable[[str], None]) -> None:
        self._ui, self._drafts, self._go = ui, drafts, go
        self._seen: dict[tuple[str, int], Drill] = {}  # so that a tick changes no other topic's
        self._topics = {
            name: ui.checkbox(it.title, False, self._show) for name, it in TOPICS.items()
        }
        self._level = ui.dropdown("Level", ((name, n) for n, name in LEVELS.items()), 2, self._show)
        lengths = ((str(n), n) for n in range(1, LONGEST + 1))
        usual = USUAL_LENGTHS.get(drafts.open.purpose, 5)
        self._length = ui.dropdown("Questions in all", lengths, usual, self._show)
        self._questions = ui.box("bk-column bk-items")
        add = ui.button("Add them", self._add, "bk-primary")
        self.widget = ui.box(
            "bk-card bk-overview",
            ui.html(value="<h2>Which topics?</h2>"),
            ui.box("bk-checks", *self._topics.values()),
            self._level,
            self._length,
            self._questions,
            ui.box("bk-column bk-foot", ui.alert, ui.box("bk-row bk-fill bk-last", add)),
        )

    def _drills(self) -> list[Drill]:
        topics, length = (
            [name for name, box in self._topics.items() if box.value],
            self._length.value,
        )
        if length < len(topics):
            raise BoardkitError(f"{len(topics)} topics need at least {len(topics)} questions.")
        shares = (len(range(place, length, len(topics))) for place in range(len(topics)))
        return [self._drill(*pair) for pair in zip(topics, shares, strict=True)]

    def _drill(self, topic: str, count: int) -> Drill:
        new = Drill(topic, self._level.value, count, short_seed(), keeps_kinds=True)
        seen = self._seen.setdefault((topic, new.level), new)
        return replace(seen, count=count, swaps=tuple(it for it in seen.swaps if it[0] <= count))

    def _keep(self, drill: Drill) -> None:
        self._seen[drill.topic, drill.level] = drill

    def _show(self) -> None:
        ui = self._ui
        ui.refill(self._questions, list)  # first, in case her choices give none
        drills = self._drills()
        rows = (row for it in drills for row in question_rows(ui, it, self._keep))
        ui.refill(self._questions, lambda: rows)

    def _add(self) -> None:
        if not (drills := self._drills()):
            raise BoardkitError("Tick at least one topic.")
        self._drafts.put(None, drills)
        self._go(OVERVIEW)
