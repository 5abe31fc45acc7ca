"""Repeating a trial: once on the board, then thousands of times, beside the exact answer."""

import time
from collections.abc import Callable, Iterator
from functools import partial
from html import escape
from typing import Any, Self

from boardkit.drawing.devices_scene import MOST_RESULTS
from boardkit.drawing.scene import Scene, scene_of
from boardkit.engine.checks import whole_number
from boardkit.engine.devices import Bag, Spinner
from boardkit.engine.dice import Die
from boardkit.engine.errors import BoardkitError
from boardkit.engine.spreadsheet import csv_text
from boardkit.engine.streams import GAMMA, checked_seed, game_seed, scramble
from boardkit.engine.words import shown
from boardkit.games.draws import Draws
from boardkit.games.draws_future import DrawsFuture
from boardkit.odds.distribution import Distribution
from boardkit.odds.future import Future
from boardkit.sampling.trials import Trials, labels_in, result_name
from boardkit.widgets.board.commentary import told
from boardkit.widgets.board.view import BoardView
from boardkit.widgets.panel import PicturedPanel
from boardkit.widgets.pictures import Poster, histogram, trial_charts_html
from boardkit.widgets.ui import mark

BATCHES = (10, 1_000, 100_000)
MOST_TRIALS = 1_000_000
MOST_KINDS, MOST_TOTALS = 200, 2_000
SLICE_SECONDS = 0.03  # the longest that a click has to wait for the trials
CHART_SECONDS = 1.0
STEP_SECONDS = 0.55
MOST_STEPS_ANIMATED = 40


class Experiment(PicturedPanel):
    """Trials to watch one at a time or run by the thousand, beside the exact answer.

    future: a `Draws`, whose functions get the tuple of results, or a `Future`.
    quantity: what to measure in each trial: an event, or any other function.
    given: a condition. Trials in which it does not happen are set aside.
    any_order: for a `Draws`, sort the results first, so that far more can be counted exactly.
    title: its heading.
    seed: the same one gives the same trials.

    It charts the share of "yes" with Wilson's 95% interval, or a mean with the normal one. It holds
    up to 1,000,000 trials and 200 different results, or 2,000 if the quantity is `sum`. "Exact
    answer" counts `sum`, `max` and `min` for any number of dice.

    >>> import boardkit as bk
    >>> bk.Experiment(bk.Die().times(10), sum, seed=1).run(1_000).results[:3]
    (37, 49, 30)
    """

    _offers_answer = True
    _shows_intervals = True

    def __init__(
        self,
        future: Future | Draws,
        quantity: Callable[[Any], Any],
        *,
        given: Callable[[Any], Any] | None = None,
        any_order: bool = False,
        title: str = "Experiment",
        seed: int | None = None,
    ) -> None:
        if isinstance(future, Draws):
            future = DrawsFuture(future, any_order=any_order)
        elif any_order:
            raise BoardkitError("any_order is for an Experiment on a Draws.")
        if not isinstance(future, Future) or not callable(quantity):
            raise BoardkitError(
                "Experiment needs a Future and a function of its state or steps, or a Draws and a "
                f"function of its results, not {shown(future)} and {shown(quantity)}."
            )
        self._seed = checked_seed(seed)
        super().__init__("experiment")
        self._future, self._quantity, self._given = future, quantity, given
        self._trials = Trials()
        self._played = self._goal = 0
        self._is_awaited = False  # whether the next results should be scrolled to
        self._exact: Distribution | None = None
        self._build(str(title))
        self._show_start()
        self._show_results()

    @property
    def results(self) -> tuple[Any, ...]:
        """What each trial gave, in order."""
        return tuple(self._trials.values)

    def run(self, trials: int) -> Self:
        """Play so many more trials now, as its buttons do, and return the experiment."""
        for _ in range(whole_number(trials, "The number of trials", 0, MOST_TRIALS - self._played)):
            self._record_next()
        self._show_results()
        return self

    def _build(self, title: str) -> None:
        ui, start, self._title = self._ui, self._future.state, title
        self._view = BoardView(ui, scene_of(start).showing(start))
        self._story, self._summary = ui.html("bk-story"), ui.html("bk-summary")
        self._charts, self._exact_table = ui.html(), ui.html()
        runs = [ui.button("1 trial", partial(self._run, self._one_trial), "bk-primary")]
        runs += [ui.button(f"{n:,}", partial(self._ask_for, n)) for n in BATCHES]
        self._stop = ui.button("Stop", self._stopped, "bk-quiet", disabled=True)
        tools = [self._stop, ui.button("Reset", self._reset, "bk-quiet")]
        if self._offers_answer:
            exact = "Reveal the die" if start.rules.die.mystery else "Exact answer"
            self._exact_switch = ui.button(exact, self._toggle_exact, "bk-quiet bk-toggle")
            tools += [self._exact_switch, ui.button("Download CSV", self._download, "bk-quiet")]
        controls = ui.box(
            "bk-column bk-bench",
            ui.box("bk-row bk-fill", *runs),
            ui.box("bk-row bk-fill", *tools),
            ui.alert,
            self._summary,
            self._charts,
            self._exact_table,
        )
        stage = ui.box("bk-column bk-trial", self._view.widget, self._story)
        heading = ui.html(value=f"<h2>{escape(title)}</h2>" if title else "")
        self._fill(heading, ui.box("bk-split", stage, controls))

    # Running trials

    def _run(self, job: Callable[[], Iterator[float | None]]) -> None:
        def whole() -> Iterator[float | None]:
            try:
                yield from job()
            except Exception:
                self._stopped()
                raise
            self._stopped()

        self._stop.disabled = False
        self._ui.clock.work("trials", whole())

    def _ask_for(self, count: int) -> None:
        """A batch that is still running is added to, and not cut short."""
        self._is_awaited = True
        self._goal = max(self._goal, self._played) + count
        self._run(partial(self._many, self._goal - self._played))

    def _stopped(self) -> None:
        self._goal = 0
        self._ui.clock.cancel("trials")
        self._stop.disabled = True
        self._show_results()
        self._ui.browser.announce(self._summed_up())

    def _record_next(self) -> str:
        """Play one more trial, and say how it came out."""
        if self._played >= MOST_TRIALS:
            raise BoardkitError(f"An experiment holds {MOST_TRIALS:,} trials. Reset it to go on.")
        most = MOST_TOTALS if self._quantity is sum else MOST_KINDS
        if len(self._trials.counts) > most:
            raise BoardkitError(f"Over {most:,} different results cannot be charted. Group them.")
        seed = game_seed(self._seed, self._played)
        is_kept = self._future._meets(self._given, seed)
        if is_kept:
            self._trials.add(self._measure(seed))
        self._played += 1
        return f"Result: {result_name(self._trials.values[-1])}" if is_kept else "Set aside"

    def _measure(self, seed: int) -> Any:
        return self._future.sample(self._quantity, seed)

    def _one_trial(self) -> Iterator[float]:
        game = self._future.trial(game_seed(self._seed, self._played))
        result, history = self._record_next(), game.history
        self._show_start()
        self._ui.browser.scroll_to(".bk-trial")
        yield 0.15
        for count, step in enumerate(history, 1):
            scene = scene_of(step.after).showing(step.after, history[:count])
            self._story.value = f"<p>{escape(told(step))}</p>"
            self._ui.browser.announce(told(step))
            if self._ui.browser.calm or len(history) > MOST_STEPS_ANIMATED:
                self._view.show(scene)
            else:
                yield self._view.animate(step, scene)
            yield min(STEP_SECONDS, 6 / len(history))
        self._view.caption()
        last = escape(told(history[-1])) if history else ""
        self._story.value = f"<p>{last} <b>{escape(result)}</b></p>"

    def _many(self, count: int) -> Iterator[None]:
        self._show_start()
        goal, chart_at = self._played + count, time.monotonic() + CHART_SECONDS
        while self._played < goal:
            rest_at = time.monotonic() + SLICE_SECONDS
            while self._played < goal and time.monotonic() < rest_at:
                self._record_next()
            yield
            if time.monotonic() > chart_at and self._played < goal:
                self._show_results()
                yield
                chart_at = time.monotonic() + CHART_SECONDS

    def _reset(self) -> None:
        self._seed = scramble(self._seed + GAMMA)  # so that the next trials are new ones
        self._trials, self._played = Trials(), 0
        self._show_start()
        self._stopped()

    def _toggle_exact(self) -> None:
        for device in self._devices():
            device.reveal()
        self._exact_switch.description = "Exact answer"
        self._exact = (
            self._future.distribution(self._quantity, given=self._given)
            if self._exact is None
            else None
        )
        mark(self._exact_switch, "bk-on", self._exact is not None)
        self._show_results()

    def _download(self) -> None:
        if len(self._trials.values) < len(self._trials):
            self._run(self._recall)
        else:
            self._send_file()

    def _recall(self) -> Iterator[None]:
        """Trials that were taken up from a save have lost their order. Their seeds give it back."""
        values, rest_at = [], 0.0
        for number in range(self._played):
            seed = game_seed(self._seed, number)
            if self._future._meets(self._given, seed):
                values.append(self._measure(seed))
            if time.monotonic() > rest_at:
                self._summary.value = f"<p>Listing trial {number + 1:,} of {self._played:,}…</p>"
                yield
                rest_at = time.monotonic() + 5 * SLICE_SECONDS
        self._trials.values = values
        self._send_file()

    def _send_file(self) -> None:
        rows = [("trial", "result"), *enumerate(map(_cell, self._trials.values), 1)]
        self._ui.browser.download("experiment.csv", csv_text(rows))

    # What the page shows

    def _show_start(self) -> None:
        start = self._future.state
        self._view.show(scene_of(start).showing(start))
        self._view.caption()
        uses = min(start._rolls_left() or 0, self._future.reach[0])
        length = f" It has {uses:,} {start.rules._uses()}." if uses > MOST_RESULTS else ""
        self._story.value = f"<p>Every trial starts like this.{length}</p>"

    def _show_results(self) -> None:
        trials = self._trials
        kept = f"Kept {len(trials):,} of {self._played:,} trials. " * (len(trials) < self._played)
        self._summary.value = f"<p>{kept}{escape(self._summed_up())}</p>"
        self._exact_table.value = self._exact_html()
        charts = self._charted() if trials else []
        self._charts.value = f'<div class="bk-charts">{"".join(charts)}</div>'
        if self._is_awaited:
            self._is_awaited = False
            self._ui.browser.scroll_to(".bk-bench")
        self._picture_changed()

    def _picture(self) -> Scene | Poster:
        if not self._trials:
            return self._view.scene
        chart = histogram(self._trials, self._exact or {})
        return Poster((self._title, self._summed_up()), tuple(chart.shapes))

    def _summed_up(self) -> str:
        return self._trials.summary(intervals=self._shows_intervals)

    def _charted(self) -> list[str]:
        return trial_charts_html(self._trials, self._exact, intervals=self._shows_intervals)

    def _devices(self) -> tuple[Die, ...]:
        start = self._future.state
        if isinstance(start.rules, Draws):
            return start.rules._every_device
        return start.rules.die, start.next_device()

    def _exact_html(self) -> str:
        if self._exact is None:
            return ""
        # The picture shows what a spinner or a bag holds, but not what a die or a coin hides.
        hiding = (it for it in dict.fromkeys(self._devices()) if not isinstance(it, Spinner | Bag))
        die = "".join(f"<p>{escape(told)}</p>" for it in hiding if (told := it.unevenness()))
        table = self._exact.map(_cell)._repr_html_()
        return f'<div class="bk-exact" tabindex="0">{die}{table}</div>'


def _cell(value: Any) -> Any:
    return result_name(value) if isinstance(value, bool) or labels_in(value) else value
