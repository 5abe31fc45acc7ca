"""A prediction that is locked in first, and the look back at it afterward."""

from collections.abc import Iterable
from functools import partial
from html import escape
from typing import Any

from boardkit.lessons.activity import Activity, Note, Record
from boardkit.lessons.answers import Unclear, read_number, written
from boardkit.lessons.posed import Posed
from boardkit.lessons.printing import paper
from boardkit.lessons.try_it import TryIt
from boardkit.widgets.desk import desk
from boardkit.widgets.ui import UI, mark, show

MOST_CHARACTERS = 300


class Prediction(Posed):
    """Takes a guess and says nothing about it. `answer` is kept for the `LookBack`."""

    heading = "Predict"
    _guess: str | None = None
    _is_late = False  # made after the teacher revealed the answer

    def _build(self, ui: UI) -> Iterable[Any]:
        self._buttons = {
            choice: ui.button(choice, partial(self._chosen, choice), "bk-toggle")
            for choice in self._choices
        }
        if self._choices:
            self._input = ui.button("Lock it in", self._lock, "bk-primary bk-onward")
        else:
            self._input = ui.entry("Your guess", self._example(), "Lock it in", self._typed)
        choices = [ui.box("bk-row bk-choices", *self._buttons.values())] * bool(self._choices)
        return [self._figure(ui), *choices, self._input, self._reply]

    def _chosen(self, choice: str) -> None:
        if not self.is_done:
            self._guess = choice
            for other, button in self._buttons.items():
                mark(button, "bk-on", other == choice)

    def _typed(self, text: str) -> str | None:
        try:
            read_number(text, self._unit)
        except Unclear as question:
            self._say(str(question))
            return text
        self._chosen(text.strip())
        self._lock()
        return None

    def _lock(self) -> None:
        if self._guess is None:
            self._say("Choose one first. A guess is fine.")
            return
        if not self.is_done:
            self._is_late = bool(desk.news.get("revealed"))
        show(self._input, False)
        self._say(f"Locked in: {self._guess}. We will come back to it.")
        self._finish()

    def _notes(self) -> Iterable[Note]:
        what = "prediction after the reveal" if self._is_late else "prediction"
        return [(what, self._guess)] if self.is_done else ()

    def _record(self) -> Record:
        return {"guess": self._guess, "late": self._is_late}

    def _restore(self, record: Record) -> None:
        self._chosen(record["guess"])
        self._is_late = record["late"]
        show(self._input, not record["done"])

    def _key(self) -> str:
        return written(self._answer, self._unit)


class LookBack(Activity):
    """Sets the answer beside the prediction, lays it over the trials, and asks for a sentence."""

    heading = "Look back"

    def __init__(
        self, prompt: str, prediction: Prediction, trials: TryIt | None = None, *, why: str = ""
    ) -> None:
        super().__init__(prompt)
        self._prediction, self._trials, self._why = prediction, trials, why
        self._sentence = ""

    def _opening(self) -> str:
        return self._prediction.prompt

    def _build(self, ui: UI) -> Iterable[Any]:
        prediction = self._prediction
        if not prediction.is_done:
            return [ui.html(value="<p>Lock in your prediction, and then run this cell again.</p>")]
        recap = (
            f"<p>You predicted: <b>{escape(str(prediction._guess))}</b></p>"
            f"<p>The answer: <b>{escape(prediction._key())}</b></p>"
        )
        charts = self._trials._charts_with_exact() if self._trials else ""
        self._input = ui.entry("In your words", "a sentence or two", "Save", self._typed)
        return [
            ui.html("bk-recap", recap + charts),
            ui.html(value=f"<p><b>{escape(self.prompt)}</b></p>"),
            self._input,
            self._reply,
        ]

    def _typed(self, text: str) -> str:
        if not text.strip():
            self._say("Write a few words first.")
        elif len(text) > MOST_CHARACTERS:
            self._say(f"That is over {MOST_CHARACTERS} characters. Can you make it shorter?")
        else:
            self._sentence = text.strip()
            self._say(f"Noted: {self._sentence}")
            self._finish()
        return text

    def _notes(self) -> Iterable[Note]:
        return [("in my words", self._sentence)] if self._sentence else ()

    def _restore(self, record: Record) -> None:
        self._sentence = dict(record["notes"]).get("in my words", "")

    def _key(self) -> str | None:
        return f"For example: {self._why}" if self._why else None

    def _on_paper(self) -> str:
        return paper.ANSWER_LINE * 2
