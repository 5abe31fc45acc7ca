"""A question with a computed answer, and a reply aimed at each typical mistake."""

import math
from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any

from boardkit.engine.state import State
from boardkit.lessons.activity import Note, Record
from boardkit.lessons.answers import Number, Typed, Unclear, read_number, short, written
from boardkit.lessons.posed import Posed
from boardkit.widgets.ui import UI, mark, show

TRIES_BEFORE_HELP = 2
MOST_TRIES_KEPT = 50


class Question(Posed):
    """`slips` maps each typical wrong answer to its reply."""

    heading = "Question"

    def __init__(
        self,
        prompt: str,
        answer: Number | str,
        *,
        unit: str | None = None,
        choices: Iterable[str] = (),
        slips: Mapping[Any, str] | None = None,
        hint: str = "",
        why: str = "",
        position: State | None = None,
    ) -> None:
        super().__init__(prompt, answer, unit=unit, choices=choices, position=position)
        self._hint, self._why = hint, why
        # Under other house rules a slip may be the right answer.
        self._slips = {
            slip: reply for slip, reply in (slips or {}).items() if not _same(slip, answer)
        }
        self._tries: list[Note] = []

    def _build(self, ui: UI) -> Iterable[Any]:
        self._buttons = {c: ui.button(c, partial(self._chosen, c)) for c in self._choices}
        if self._choices:
            self._input = ui.box("bk-row bk-choices", *self._buttons.values())
        else:
            self._input = ui.entry("Your answer", self._example(), "Check", self._typed)
        self._help = ui.button("Show me", self._shown, "bk-quiet bk-onward bk-hidden")
        return [self._figure(ui), self._input, ui.alert, self._reply, self._help]

    def _chosen(self, choice: str) -> None:
        if not self.is_done:
            self._judged(choice, choice == self._answer, self._slips.get(choice))

    def _typed(self, text: str) -> str | None:
        if self.is_done or isinstance(self._answer, str):
            return None
        try:
            typed = read_number(text, self._unit)
            slip = self._slip_in(typed, self._answer)
        except Unclear as question:
            self._say(str(question))
        else:
            self._judged(text.strip(), typed.fits(self._answer), slip)
        self._ui.browser.scroll_to(".bk-reply")  # The box may be at the foot of the screen.
        return text  # stays in the box, to be corrected

    def _slip_in(self, typed: Typed, answer: Number) -> str | None:
        slip = next((reply for slip, reply in self._slips.items() if typed.fits(slip)), None)
        is_right = typed.fits(answer)
        if (is_right and slip and typed.value != answer) or (
            not is_right and not slip and typed.is_near(answer) and typed.value
        ):
            raise Unclear("That is close. Can you check your rounding, or give more digits?")
        return slip

    def _judged(self, given: str, is_right: bool, slip: str | None) -> None:
        self._tries = [*self._tries[:MOST_TRIES_KEPT], ("right" if is_right else "wrong", given)]
        if is_right:
            self._close_with("Right", "right")
        else:
            self._say(slip or f"Not yet. {self._hint or 'Have another look.'}", "wrong")
            show(self._help, len(self._tries) >= TRIES_BEFORE_HELP)

    def _shown(self) -> None:
        if len(self._tries) >= TRIES_BEFORE_HELP and not self.is_done:
            self._tries.append(("was shown", written(self._answer, self._unit)))
            self._close_with("The answer", "")

    def _close_with(self, opening: str, mood: str) -> None:
        self._say(f"{opening}: {self._key()}", mood)
        for choice, button in self._buttons.items():
            mark(button, "bk-on", choice == self._answer)
        show(self._input, self._choices)
        show(self._help, False)
        self._finish()

    def _notes(self) -> Iterable[Note]:
        return self._tries

    def _restore(self, record: Record) -> None:
        self._tries = [(verdict, given) for verdict, given in record["notes"]]
        show(self._help, len(self._tries) >= TRIES_BEFORE_HELP)
        if record["done"]:
            self._close_with("The answer", "")

    def _typical_mistakes(self) -> list[tuple[str, str]]:
        return [(short(slip), reply) for slip, reply in self._slips.items()]

    def _key(self) -> str:
        return f"{written(self._answer, self._unit)}. {self._why}".strip()


def _same(slip: Any, answer: Number | str) -> bool:
    """A slip may be written as a float, such as 1 / 6, which no fraction equals."""
    if isinstance(slip, str) or isinstance(answer, str):
        return bool(slip == answer)
    return math.isclose(slip, answer)
