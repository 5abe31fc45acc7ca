"""The cards that ask something: a question, a prediction, and the look back at it."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial
from typing import TYPE_CHECKING, Any

from boardkit.lessons.answers import MAX_LENGTH, Unclear
from boardkit.lessons.cards.card import TRIES_BEFORE_HELP, Card
from boardkit.lessons.cards.try_it import charts_with_exact
from boardkit.lessons.limits import JUST_THE_NUMBER, LONGEST_SENTENCE, MOST_TRIES_KEPT, is_too_long
from boardkit.lessons.printing import paper
from boardkit.lessons.records import LookBackRecord, PredictionRecord, QuestionRecord
from boardkit.lessons.stacking import stacked
from boardkit.widgets.ui import UI, mark_chosen, show

if TYPE_CHECKING:
    from boardkit.lessons.activities.prediction import LookBack, Prediction  # noqa: F401
    from boardkit.lessons.activities.question import Posed, Question  # noqa: F401


def _figure(ui: UI, posed: Posed[Any]) -> Any:
    classes = "bk-position" if posed.position else "bk-hidden"
    return ui.html(classes, paper.picture(posed.position, posed.labels, printed=False))


def example_for(posed: Posed[Any]) -> str:
    amount = f"how many {posed.unit}" if posed.unit else "a number"
    if posed.unit and len(posed.unit) == 1:  # such as £
        amount = f"a number, in {posed.unit}"
    return "a fraction (a/b), decimal or %" if posed.unit is None else amount


class QuestionCard(Card["Question", QuestionRecord]):
    def _build(self, ui: UI) -> Iterable[Any]:
        question = self.activity
        self._buttons = {
            it: ui.button(it, partial(self._judge, it), "bk-once") for it in question.choices
        }
        if question.choices:
            self._input = ui.box("bk-row bk-choices", *self._buttons.values())
        else:
            self._input = ui.entry("Your answer", example_for(question), "Check", self._judge)
        self._help = ui.button("Show me", self._show_me, "bk-quiet bk-onward")
        self._update()
        return [_figure(ui, question), self._dock(self._input), ui.alert, self._help]

    def _judge(self, text: str) -> str:
        if not self.is_done:
            judged = self.activity.judge(text)
            if judged.verdict == "unclear":
                self.say(judged.reply)
            elif not self.activity.choices and is_too_long(text, MAX_LENGTH):
                self.say(JUST_THE_NUMBER)
            else:
                self.activity.note_choices(self.record)
                self.record.tries = [*self.record.tries[:MOST_TRIES_KEPT], text.strip()]
                self._tried()
            self._ui.browser.scroll_to(".bk-reply")  # The box may be at the foot of the screen.
        return text  # stays in the box, to be corrected

    @property
    def _may_ask(self) -> bool:
        return len(self.record.tries) >= TRIES_BEFORE_HELP and not self.is_done

    def _show_me(self) -> None:
        if self._may_ask:
            self.record.helped = True
            self._tried()

    def _tried(self) -> None:
        self._assess()
        self._update()

    def _update(self) -> None:
        mark_chosen(self._buttons, self.activity.answer if self.is_done else None)
        show(self._input, self._buttons or not self.is_done)
        show(self._help, self._may_ask)


class PredictionCard(Card["Prediction", PredictionRecord]):
    def _build(self, ui: UI) -> Iterable[Any]:
        prediction = self.activity
        self._buttons = ui.toggles(prediction.choices, self._choose)
        if prediction.choices:
            self._input = ui.button("Lock it in", self._lock, "bk-primary bk-onward")
        else:
            self._input = ui.entry("Your guess", example_for(prediction), "Lock it in", self._typed)
        mark_chosen(self._buttons, self.record.guess)
        show(self._input, not self.is_done)
        choices = ui.box("bk-row bk-choices", *self._buttons.values())
        show(choices, prediction.choices)
        self._reply.add_class("bk-brief")  # The next step need not keep it in view.
        return [_figure(ui, prediction), self._dock(choices, self._input)]

    def _choose(self, choice: str) -> None:
        if not self.is_done:
            self.record.guess = choice
            mark_chosen(self._buttons, choice)

    def _typed(self, text: str) -> str:
        try:
            self.activity.read(text)
            if is_too_long(text, MAX_LENGTH):
                raise Unclear(JUST_THE_NUMBER)
        except Unclear as question:
            if not self.is_done:
                self.say(str(question))
        else:
            self._choose(text.strip())
            self._lock()
        return text

    def _lock(self) -> None:
        if self.record.guess is None:
            self.say("Choose one first. A guess is fine.")
        elif not self.is_done:
            # One who was moved past it may come back with the answer from the look back.
            has_seen = any(isinstance(it, LookBackCard) for it in self.activity.slots.cards())
            self.record.confirmed = True
            self.record.late |= has_seen or self._ui.host.news.is_revealed
            show(self._input, False)
            self._assess()


class LookBackCard(Card["LookBack", LookBackRecord]):
    def _opening(self) -> str:
        return self.activity.prediction.prompt

    def _build(self, ui: UI) -> Iterable[Any]:
        prediction, trials = self.activity.prediction, self.activity.trials
        record = prediction.slots.record_of(prediction)
        if not (prediction.is_done or prediction.slots.is_excused(prediction)):
            return [ui.html(value="<p>Lock in your prediction, and then run this cell again.</p>")]
        recap = f"<p>You predicted: <b>{stacked(record.guess or '')}</b></p>" * prediction.is_done
        recap += f"<p>The answer: <b>{stacked(prediction.key())}</b></p>"
        charts = charts_with_exact(trials, trials.slots.record_of(trials)) if trials else ""
        return [
            ui.html("bk-recap", recap + charts),
            self._dock(
                ui.html("bk-asked", f"<p><b>{stacked(self.activity.prompt)}</b></p>"),
                ui.entry("In your words", "a sentence or two", "Save", self._typed),
            ),
        ]

    def _typed(self, text: str) -> str:
        if not text.strip():
            self.say("Write a few words first.")
        elif len(text) > LONGEST_SENTENCE:
            self.say(f"That is over {LONGEST_SENTENCE} characters. Can you make it shorter?")
        elif len(text.encode(errors="replace")) > 3 * LONGEST_SENTENCE:  # An emoji takes four.
            self.say("That is too long to keep. Can you make it shorter?")
        else:
            self.record.sentence = text.strip()
            self._assess()
        return text
