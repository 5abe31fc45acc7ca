"""Choosing topics, a level and a length."""

from collections.abc import Callable
from typing import Any

from boardkit.engine.errors import BoardkitError
from boardkit.lessons.practice.topic import LEVELS
from boardkit.lessons.practice.topics import TOPICS
from boardkit.lessons.sets import parts
from boardkit.teacher.making.drafts import OVERVIEW, Drafts, reseeded
from boardkit.widgets.ui import UI

USUAL_LENGTHS = {parts.STARTER: 3, parts.HOMEWORK: 10}
LONGEST = 20


def drill_form(ui: UI, drafts: Drafts, go: Callable[[str], None]) -> Any:
    topics = {name: ui.checkbox(it.title, False, lambda: None) for name, it in TOPICS.items()}
    level = ui.dropdown("Level", ((name, n) for n, name in LEVELS.items()), 2, lambda: None)
    lengths, usual = range(1, LONGEST + 1), USUAL_LENGTHS.get(drafts.open.purpose, 5)
    length = ui.dropdown("Questions in all", ((str(n), n) for n in lengths), usual, lambda: None)

    def add() -> None:
        chosen = [name for name, box in topics.items() if box.value]
        drafts.put(None, _drills(chosen, level.value, length.value))
        go(OVERVIEW)

    return ui.box(
        "bk-card bk-overview",
        ui.html(value="<h2>Which topics?</h2>"),
        ui.box("bk-checks", *topics.values()),
        level,
        length,
        ui.alert,
        ui.box("bk-row bk-fill bk-last", ui.button("Add them", add, "bk-primary")),
    )


def _drills(topics: list[str], level: int, length: int) -> list[parts.Drill]:
    if not topics:
        raise BoardkitError("Tick at least one topic.")
    if length < len(topics):
        raise BoardkitError(f"{len(topics)} topics need at least {len(topics)} questions.")
    shares = (len(range(place, length, len(topics))) for place in range(len(topics)))
    return [reseeded(parts.Drill(it, level, n, 0)) for it, n in zip(topics, shares, strict=True)]
