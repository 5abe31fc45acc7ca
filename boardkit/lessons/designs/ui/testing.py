"""The stages that test a game: playing it, predicting, running many, and the exact answer."""

from __future__ import annotations

import secrets
from collections import Counter
from functools import partial
from html import escape
from typing import TYPE_CHECKING, Any

from boardkit.engine.errors import BoardkitError
from boardkit.engine.words import counted
from boardkit.games.race.rules import Race
from boardkit.lessons.answers import Unclear
from boardkit.lessons.cards.problem import ProblemCard
from boardkit.lessons.designs import progress
from boardkit.lessons.designs.charts import trials_html
from boardkit.lessons.designs.design import Design
from boardkit.lessons.designs.guesses import guess_of, in_words, predictions_for
from boardkit.lessons.designs.race_working import working_html as race_working_html
from boardkit.lessons.designs.results import Result
from boardkit.lessons.designs.stall import Stall
from boardkit.lessons.designs.stall_questions import questions_of
from boardkit.lessons.designs.stall_working import working_html
from boardkit.lessons.designs.ui.play_panel import PlayPanel, rules_html
from boardkit.lessons.designs.work import EXACT, PREDICT, add_play, plays_of
from boardkit.lessons.limits import BATCHES, LONGEST_GUESS
from boardkit.lessons.records import ProblemRecord
from boardkit.session.session import entered
from boardkit.widgets.ui import holding, mark, mark_chosen, show

if TYPE_CHECKING:
    from boardkit.lessons.designs.ui.studio import StudioView

ALREADY_SEEN = (
    "<p>✓ You made your prediction for version 1.</p>"
    "<p>You have already seen the figures for this version, so there is nothing to predict.</p>"
)
AFTER_A_BATCH = {
    0: "Let the computer play your game. Start with 10 games.",
    10: "10 games can come out very differently each time. Run 10 again to see, or run 1,000.",
    1_000: "With 1,000 games, the results start to settle. Now run 10,000.",
    10_000: "These results are an estimate. How close are they to the exact answer?",
}


class PlayStage:
    def __init__(self, studio: StudioView) -> None:
        self._studio, self._version, self._game = studio, studio.version, studio.game
        ui, record = studio.ui, studio.record
        design = Design(record.name, self._game)
        panel = PlayPanel(ui, design, self._finished, record.playing, plays_of(self._version))
        self._tally = ui.html()
        self.widget = ui.box("bk-column", panel.widget, self._tally)
        self._show_tally()

    def _finished(self, result: Result) -> None:
        add_play(self._version, result)
        self._show_tally()
        self._studio.changed()

    def _show_tally(self) -> None:
        """A stall's table has a tally of its own."""
        plays = plays_of(self._version)
        show(self._tally, has_tally := plays and isinstance(self._game, Race))
        if has_tally:
            heading = f"<h3>You have played {counted(plays.total(), 'game')}</h3>"
            self._tally.value = heading + trials_html(self._game, plays)


class PredictStage:
    def __init__(self, studio: StudioView) -> None:
        self._studio, self._drafts, ui = studio, studio.record.drafts, studio.ui
        if guesses := studio.version.guesses:
            lines = [*in_words(studio.game, guesses), "It is locked in. We will come back to it."]
            self.widget = ui.html("bk-recap", "".join(f"<p>{escape(it)}</p>" for it in lines))
            return
        if studio.version.is_seen:
            self.widget = ui.html("bk-recap", ALREADY_SEEN)
            return
        self._asked = predictions_for(studio.game)
        rules = ui.html(value=rules_html(Design("", studio.game), is_open=False))
        lock = ui.box("bk-row", ui.button("Lock it in", self._lock, "bk-primary bk-lock"))
        self.widget = ui.box("bk-column bk-guesses", *map(self._question, self._asked), lock, rules)

    def _question(self, about: str) -> Any:
        ui, asked, given = self._studio.ui, self._asked[about], self._drafts.get(about, "")

        def answered(text: str) -> None:
            self._drafts[about] = text.strip()[:LONGEST_GUESS]
            mark_chosen(buttons, text)

        buttons = ui.toggles(asked.choices, answered)
        mark_chosen(buttons, given)
        if buttons:
            answer = ui.box("bk-row bk-choices", *buttons.values())
        else:
            answer = ui.field("Your guess", given, answered, placeholder=f"how many {asked.unit}")
            holding(answer, LONGEST_GUESS)
        return ui.box("bk-column bk-guess", ui.html(value=f"<p>{asked.prompt}</p>"), answer)

    def _lock(self) -> None:
        guesses = {about: self._drafts.get(about, "") for about in self._asked}
        if not all(guesses.values()):
            raise BoardkitError("Answer each question first. A guess is fine.")
        try:
            for about, asked in self._asked.items():
                if not asked.choices:
                    asked.read(guesses[about])
        except Unclear as question:
            raise BoardkitError(str(question)) from None
        self._studio.version.guesses = guesses
        for about in guesses:
            del self._drafts[about]
        self._studio.show_stage(PREDICT)


class RunStage:
    def __init__(self, studio: StudioView) -> None:
        self._studio, self._version, self._game = studio, studio.version, studio.game
        ui, self._buttons = studio.ui, {}
        for count in BATCHES:
            self._buttons[count] = ui.button(f"Run {count:,}", partial(self._run, count))
        self._advice, self._chart = ui.html(), ui.html()
        self._guess = guess_of(self._game, self._version.guesses)
        buttons = ui.box("bk-row bk-few", *self._buttons.values())
        self.widget = ui.box("bk-column", buttons, self._advice, self._chart)
        self._offer()
        if self._version.trials:
            self._start(self._version.trials, self._version.seed)

    def _offer(self) -> None:
        """The batches come in order. A smaller one would replace the results of a larger."""
        done = self._version.trials
        following = next((it for it in BATCHES if it > done), 0)
        for count, button in self._buttons.items():
            button.disabled = count not in (done, following)
            button.description = f"Run {count:,}" + " again" * (count == done)
            mark(button, "bk-primary", count == following)
        self._advice.value = f"<p>{AFTER_A_BATCH[done]}</p>"

    def _run(self, count: int) -> None:
        if not self._buttons[count].disabled:
            self._start(count, secrets.randbits(32))

    def _start(self, count: int, seed: int) -> None:
        def shown(trials: Counter[Result]) -> None:
            self._chart.value = trials_html(self._game, trials, guess=self._guess)
            self._advice.value = f"<p>{trials.total():,} of {count:,} games so far…</p>"
            if trials.total() == count:
                is_new = (self._version.trials, self._version.seed) != (count, seed)
                self._version.trials, self._version.seed = count, seed
                self._offer()
                if is_new:
                    self._studio.changed()

        self._studio.run_trials(count, seed, shown)


class ExactStage:
    def __init__(self, studio: StudioView) -> None:
        self._studio, self._version, self._game = studio, studio.version, studio.game
        self.widget = studio.ui.box("bk-column")
        game = self._game
        if isinstance(game, Stall) and progress.must_be_worked_out(
            studio.record, game, work_first=studio.work_first
        ):
            self.widget.children = [WorkingOut(studio, game).widget]
        else:
            self._version.is_seen = True
            self.widget.children = self._answer()

    def _answer(self) -> list[Any]:
        ui, version, game = self._studio.ui, self._version, self._game
        guess = guess_of(game, version.guesses)
        chart = ui.html(value=trials_html(game, Counter(), exact=True, guess=guess))

        def shown(trials: Counter[Result]) -> None:
            if trials.total() == version.trials:
                chart.value = trials_html(game, trials, exact=True, guess=guess)

        self._studio.run_trials(version.trials, version.seed, shown)
        working = working_html(game) if isinstance(game, Stall) else race_working_html(game)
        lines = "".join(
            f"<p>{escape(it)}</p>" for it in in_words(game, version.guesses, answered=True)
        )
        answers = [ui.html("bk-recap", lines)] if lines else []
        return [*answers, chart, ui.html(value=f"<h3>The working</h3>{working}")]


class WorkingOut:
    """A stall's questions, each after the one before it."""

    def __init__(self, studio: StudioView, stall: Stall) -> None:
        self._studio, self._version, ui = studio, studio.version, studio.ui
        self._problems = questions_of(stall)
        if not self._version.tries:
            carried = progress.answers_carried_over(studio.record, stall)
            self._version.tries, self._version.helped = carried
        tries = [*self._version.tries, *[[]] * len(self._problems)]
        self._records = [
            ProblemRecord(tries=[*tries[place]], helped=place in self._version.helped)
            for place, _ in enumerate(self._problems)
        ]
        self._cards = ui.box("bk-column")
        self._reveal = ui.button("Show the exact answer", self._finish, "bk-primary")
        self.widget = ui.box(
            "bk-column bk-working-out",
            ui.html(value="<h3>Work out the exact answer yourself</h3>"),
            ui.html(value=rules_html(Design("", stall), is_open=True)),
            self._cards,
            ui.box("bk-bare", self._reveal),
        )
        self._open_what_is_due()

    @property
    def _done(self) -> int:
        pairs = zip(self._problems, self._records, strict=True)
        return sum(problem.assess(record).is_done for problem, record in pairs)

    def _open_what_is_due(self) -> None:
        ui = self._studio.ui
        for place in range(len(self._cards.children), min(self._done + 1, len(self._problems))):
            problem, record = self._problems[place], self._records[place]
            with entered(ui.session):
                card = ProblemCard(problem, record, lambda: None, on_try=self._tried)
            self._cards.children += (ui.keep(card),)
        show(self._reveal, self._done == len(self._problems))

    def _tried(self) -> None:
        self._version.tries = [[*it.tries] for it in self._records]
        self._version.helped = [place for place, it in enumerate(self._records) if it.helped]
        self._open_what_is_due()
        if self._done:
            self._studio.ui.browser.scroll_to(".bk-working-out > :last-child")

    def _finish(self) -> None:
        if self._done == len(self._problems):
            self._version.is_seen = True
            self._studio.show_stage(EXACT)
