"""Covered dice to uncover one at a time, watching a chance change with what is known."""

import random
from collections.abc import Iterable
from fractions import Fraction
from functools import partial
from html import escape
from typing import Any

from boardkit.engine.rules import Rules
from boardkit.lessons.activity import Activity, Record
from boardkit.lessons.outcomes import RollEvent, outcomes
from boardkit.lessons.printing import paper
from boardkit.widgets.ui import UI, show

ENOUGH_PEEKS = 4


class Peek(Activity):
    """`event(dice)` is what the pupil hopes for, and `name` says it in words."""

    heading = "Uncover it"

    def __init__(
        self, prompt: str, rules: Rules, event: RollEvent, name: str, *, paper: str | None = None
    ) -> None:
        self._outcomes = outcomes(rules)
        super().__init__(prompt, paper)
        self._rules, self._event, self._name = rules, event, name
        self._peeks = 0

    def _build(self, ui: UI) -> Iterable[Any]:
        numbers = range(self._rules.dice_per_roll)
        self._covers = [
            ui.button(f"Uncover die {n + 1}", partial(self._uncover, n), "bk-cover")
            for n in numbers
        ]
        self._faces = [ui.html("bk-uncovered") for _ in numbers]
        self._known = ui.html("bk-recap")
        pairs = zip(self._covers, self._faces, strict=True)
        again = ui.button("Roll again", self._roll, "bk-primary")
        dice = ui.box("bk-row", *(part for pair in pairs for part in pair), again)
        self._roll()
        not_yet = "Uncover a few more dice first. Roll again for new ones."
        return [dice, self._known, *self._way_on(lambda: self._peeks >= ENOUGH_PEEKS, not_yet)]

    def _roll(self) -> None:
        rng = random.Random()
        self._dice = [self._rules.die.roll(rng) for _ in self._covers]
        self._seen: dict[int, int] = {}
        self._update()

    def _uncover(self, number: int) -> None:
        self._peeks += number not in self._seen
        self._seen[number] = self._dice[number]
        self._update()

    def _update(self) -> None:
        seen = self._seen
        for number, (cover, face) in enumerate(zip(self._covers, self._faces, strict=True)):
            face.value = paper.dice_pictures([seen[number]]) if number in seen else ""
            show(face, number in seen)
            show(cover, number not in seen)
        fitting = {d: n for d, n in self._outcomes.items() if all(d[i] == seen[i] for i in seen)}
        total, hits = sum(fitting.values()), sum(n for d, n in fitting.items() if self._event(d))
        chance = Fraction(hits, total)
        sentence = (
            f"Outcomes that fit what you can see: {total}. With {self._name}: {hits}. "
            f"The chance is {chance}, or {float(chance):.1%} (exact)."
        )
        self._known.value = f"<p>{escape(sentence)}</p>"
        self._ui.browser.announce(sentence)

    def _record(self) -> Record:
        return {"peeks": self._peeks, "dice": self._dice, "seen": list(self._seen.items())}

    def _restore(self, record: Record) -> None:
        self._peeks, self._dice, self._seen = record["peeks"], record["dice"], dict(record["seen"])
        self._update()

    def _on_paper(self) -> str:
        return paper.boxes(20)
