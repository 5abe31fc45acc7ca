"""The cards of a problem: with an experiment after a miss, or in a quiz."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import partial
from html import escape
from typing import TYPE_CHECKING, Any

from boardkit.engine.errors import BoardkitError
from boardkit.engine.words import counted, listed
from boardkit.lessons.answers import MAX_LENGTH
from boardkit.lessons.assessment import Mark
from boardkit.lessons.cards.asking import QuestionCard, example_for
from boardkit.lessons.cards.card import A, Card, R
from boardkit.lessons.limits import JUST_THE_NUMBER, is_too_long
from boardkit.lessons.printing import paper
from boardkit.lessons.records import QuestionRecord, QuizEndRecord, QuizRecord
from boardkit.lessons.stacking import stacked
from boardkit.widgets.analysis.experiment import Experiment
from boardkit.widgets.ui import UI, holding, mark_chosen, show

if TYPE_CHECKING:
    from boardkit.lessons.activities.problem import Problem
    from boardkit.lessons.activities.quiz import QuizEnd, QuizProblem  # noqa: F401

NOT_ASKED = "This question came after you finished the quiz, so it does not count for you."
STEPS = "<p><b>Step by step</b></p>"


def _figure(ui: UI, problem: Problem) -> Any:
    board = paper.picture(problem.position, problem.labels, printed=False)  # as a lesson's has
    figure = problem.figure(printed=False) + (board and f'<div class="bk-pictures">{board}</div>')
    return ui.html("" if figure else "bk-hidden", figure)


class _Unspoiled(Experiment):
    _offers_answer = False

    def run_trials(self, count: int) -> None:
        self._run(partial(self._many, count))


class ProblemCard(QuestionCard):
    activity: Problem

    def __init__(
        self,
        activity: Problem,
        record: QuestionRecord,
        on_done: Callable[[], None],
        *,
        on_try: Callable[[], None] = lambda: None,
    ) -> None:
        super().__init__(activity, record, on_done)
        self._on_try = on_try

    def _build(self, ui: UI) -> Iterable[Any]:
        self._try = ui.button("Try it", self._try_it, "bk-quiet bk-once")
        self._bench, self._steps = ui.box("bk-bare"), ui.html("bk-recap")
        _, *asking, show_me = super()._build(ui)
        ways = ui.box("bk-row bk-help", self._try, show_me)
        return [_figure(ui, self.activity), *asking, self._steps, ways, self._bench]

    @property
    def _may_ask(self) -> bool:
        return bool(self.record.tries) and not self.is_done

    def _tried(self) -> None:
        super()._tried()
        if self.is_done:  # The experiment would stand between the pupil and the way on.
            self._ui.refill(self._bench, list)
            self._update()
        self._on_try()

    def _try_it(self) -> None:
        self._ui.refill(self._bench, list if self._bench.children else self._experiment)
        self._update()

    def _experiment(self) -> list[Any]:
        trial = self.activity.trial
        assert trial
        bench = _Unspoiled(trial.future, trial.quantity, given=trial.given, title=trial.title)
        bench.run_trials(1_000)
        self._ui.browser.scroll_to(".bk-bare")
        return [self._ui.keep(bench)]

    def _update(self) -> None:
        super()._update()
        self._try.description = "Close the experiment" if self._bench.children else "Try it"
        show(self._try, self.assessment.misses and self.activity.trial)
        show(self._bench, self._bench.children)
        self._steps.value = STEPS + self.activity.steps() if self.is_done else ""
        show(self._steps, self.is_done and self.activity.working)


class QuizCard(Card[A, R]):
    """It gives nothing away until the quiz is handed in."""

    @property
    def given(self) -> object:
        raise NotImplementedError

    @property
    def query(self) -> str:
        """What to ask about an answer that cannot be marked as it stands."""
        return ""

    def update(self) -> None:
        raise NotImplementedError

    @property
    def _end(self) -> QuizEndRecord:
        tasks = self.activity.lesson.activities if self.activity.lesson else ()
        ends = (it.slots.record_of(it) for it in tasks if it.record_type is QuizEndRecord)
        return next(ends, QuizEndRecord())

    @property
    def _is_handed_in(self) -> bool:
        return self._end.confirmed

    def was_in(self, end: QuizEndRecord) -> bool:
        return bool(self.given or not end.asked or self.activity.wording in end.asked)

    def _require_open(self) -> None:
        if self._ui.host.news.is_revealed and not self._is_handed_in:
            raise BoardkitError("Your teacher is showing the answers, so the quiz is closed.")

    def say_what_changed(self, news: str) -> None:
        if not self._is_handed_in:
            super().say_what_changed(news)

    def _standing_reply(self) -> tuple[str, str]:
        if not self.was_in(self._end):
            return NOT_ASKED, ""
        return super()._standing_reply() if self._is_handed_in else (self.query, "")


class QuizProblemCard(QuizCard["QuizProblem", QuizRecord]):
    """Whatever is in its box is the answer, so there is no button to forget."""

    def _build(self, ui: UI) -> Iterable[Any]:
        problem = self.activity
        self._buttons = ui.toggles(problem.choices, self._keep)
        if problem.choices:
            self._input = ui.box("bk-row bk-choices bk-dock", *self._buttons.values())
        else:
            hint = example_for(problem)
            self._input = ui.field("Your answer", self.given, self._keep, placeholder=hint)
            holding(self._input, MAX_LENGTH).add_class("bk-dock")
        self._note, self._steps = ui.html("bk-note bk-unhurried"), ui.html("bk-recap")
        self.update()
        return [_figure(ui, problem), self._input, self._note, self._reply, self._steps]

    @property
    def given(self) -> str:
        return self.activity.tries_in(self.record)[-1] if self.record.tries else ""

    @property
    def query(self) -> str:
        return self.activity.query(self.given) if self.given else ""

    def _keep(self, text: str) -> None:
        self._require_open()
        if not self._is_handed_in:
            self._store(text.strip())
            self.update()
            self._assess()

    def _store(self, text: str) -> None:
        if not self.activity.choices and is_too_long(text, MAX_LENGTH):
            raise BoardkitError(JUST_THE_NUMBER)
        self.activity.note_choices(self.record)
        self.record.tries = [text]

    def update(self) -> None:
        is_over, problem, given = self._is_handed_in, self.activity, self.given
        mark_chosen(self._buttons, given)
        show(self._input, not is_over)
        show(self._steps, is_over and problem.working)
        self._show_reply(*self._standing_reply())
        show(self._note, self.was_in(self._end))
        if is_over:
            self._note.value = f"<p>You gave: <b>{stacked(given or 'no answer')}</b></p>"
            self._steps.value = (STEPS + problem.steps()) * bool(problem.working)
        else:
            self._note.value = f"<p>{escape(problem.reminder(given) if given else '')}</p>"


class QuizEndCard(Card["QuizEnd", QuizEndRecord]):
    def _opening(self) -> str:
        return ""

    def _build(self, ui: UI) -> Iterable[Any]:
        self._buttons = ui.box("bk-column")
        self._reply.add_class("bk-score")
        self._offer(None)
        self._follow_her_marks()
        ui.listen(self._close_if_revealed)
        ui.clock.later("closing", 0, self._close_if_revealed)  # once this card is on the page
        return [self._reply, self._buttons]

    def _close_if_revealed(self) -> None:
        """A pupil who has not begun may sit it another day."""
        has_begun = any(it.given for it in self._cards)
        if self._ui.host.news.is_revealed and has_begun and not self.is_done:
            self._ui.autosave.touch()
            self._hand_in()

    @property
    def _cards(self) -> list[QuizCard[Any, Any]]:
        return [it for it in self.activity.slots.cards() if isinstance(it, QuizCard)]

    @property
    def _counted(self) -> list[QuizCard[Any, Any]]:
        return [it for it in self._cards if not self.activity.slots.is_skipped(it.activity)]

    def _offer(self, warning: str | None) -> None:
        ui = self._ui

        def controls() -> list[Any]:
            if warning is None:
                return [ui.button("Finish the quiz", self._check, "bk-primary bk-onward")]
            back = ui.button("Not yet", partial(self._offer, None), "bk-quiet")
            sure = ui.button("Yes, finish", self._hand_in, "bk-primary bk-final")
            return [ui.html(value=f"<p>{warning}</p>"), ui.box("bk-row", back, sure)]

        ui.refill(self._buttons, list if self.is_done else controls)

    def _check(self) -> None:
        if self._ui.host.visit.is_preview:  # It would show the answers, and leave no trace.
            raise BoardkitError("You are only looking, so you cannot finish the quiz here.")
        cards = [(it.activity.shown_number, it) for it in self._cards]
        cards = [(number, it) for number, it in cards if it in self._counted]
        blank = [number for number, it in cards if not it.given]
        unclear = [number for number, it in cards if it.query]
        missing = f"You have no answer to question {listed(blank, 'or')}. " * bool(blank)
        queried = "".join(f"Your answer to question {it} is not clear. " for it in unclear)
        self._offer(f"{missing}{queried}After this you cannot change your answers.")

    def _hand_in(self) -> None:
        self.record.confirmed = True
        self.record.asked = [it.activity.wording for it in self._cards]
        self._assess()
        for card in self._cards:
            card.update()
        self._offer(None)
        self._ui.browser.scroll_to(".bk-score")

    def _standing_reply(self) -> tuple[str, str]:
        marks = [it for card in self._counted if card.was_in(self.record) for it in card.marks]
        waiting = marks.count(Mark.TO_MARK)
        is_worked = all(getattr(it.activity, "working", True) for it in self._cards)
        where = "Each one is worked out above." if is_worked else "The answers are above."
        score = f"You got {marks.count(Mark.FIRST)} of {len(marks) - waiting}. {where} "
        to_mark = f"Your teacher marks {counted(waiting, 'written answer')} by hand."
        return (score * (len(marks) > waiting) + to_mark * bool(waiting)).strip() * self.is_done, ""
