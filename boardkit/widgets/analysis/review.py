"""A game's review: the graph tied to the board, luck against skill, and positions to try again."""

import time
from collections import Counter
from collections.abc import Callable, Iterator
from copy import copy
from dataclasses import replace
from functools import partial
from html import escape
from typing import Any

from boardkit.coaching.judging import yardstick_for
from boardkit.coaching.measures import Measure
from boardkit.coaching.review import GameReview, Moment, Reviewer
from boardkit.coaching.survey import has_coach, has_own_judge
from boardkit.drawing.axis import Axis, number_axis
from boardkit.drawing.chart import LINE, Chart
from boardkit.drawing.colors import HUES, INK
from boardkit.drawing.materials import darker
from boardkit.drawing.places import numbers_of, route
from boardkit.drawing.scene import Scene, scene_of
from boardkit.drawing.shapes import Point
from boardkit.engine.game import Game
from boardkit.engine.players import named
from boardkit.engine.rules import teams_of
from boardkit.engine.state import State, has_choices
from boardkit.engine.words import counted, listed, titled
from boardkit.storage.codec import Json
from boardkit.widgets.board import commentary
from boardkit.widgets.board.board import Board
from boardkit.widgets.board.coached import SOLVING
from boardkit.widgets.board.numbering import shown_numbers, shown_text
from boardkit.widgets.board.overlay import pointing
from boardkit.widgets.board.view import BoardView
from boardkit.widgets.panel import PicturedPanel
from boardkit.widgets.pictures import faces_chart_html
from boardkit.widgets.ui import show

SLICE_SECONDS = 0.1
GRAPH = Point(420, 200)  # review.css lays the slider over the plot, by this size and its margins
BELOW_THE_KEY = 140  # at least, however many rows long names take
BETTER = HUES["pine"]  # as page.css colors advice
ABOUT_LUCK = (
    "Luck is what each {0} gave, against the average {0}. "
    "Moves count what was given up, against the best move."
)


class Review(PicturedPanel):
    """A widget that steps through `game` as it stands now, and tells its luck from its choices.

    >>> import boardkit as bk
    >>> game = bk.Game(bk.Wahoo(players=1, marbles=1), bots="random", seed=1)
    >>> _ = game.finish()
    >>> bk.Review(game)
    <Review>
    """

    _on_retry: Callable[[Game], None] | None = None  # set by a page that has a board of its own
    _preferences: Json | None = None  # that board's, which say whether to number the holes
    _first_step: int | None = None  # to open at, in place of the last

    def __init__(self, game: Game) -> None:
        reviewer = Reviewer(game)
        if not has_coach(game.rules):
            yardstick_for(game.start)  # Refuse it now, with the reason, and not on the page.
        super().__init__("review")
        self._state = game.start  # the one that is on the board
        ui, self._game = self._ui, copy(game)
        self._review: GameReview | None = None
        self._view = BoardView(ui, scene_of(game.state).showing(game.state, game.history))
        self._view.caption()
        self._story, self._progress = ui.html("bk-story"), ui.html("bk-progress")
        self._findings = ui.box("bk-column bk-findings", self._progress)
        self._stage = ui.box("bk-column bk-replay", self._view.widget, self._story)
        self._overview = ui.box("bk-overview", self._stage, self._findings)
        self._retry = ui.box("bk-column bk-hidden")
        self._fill(ui.alert, self._overview, self._retry)
        ui.clock.work("review", self._work(reviewer))

    def _picture(self) -> Scene:
        return self._view.scene

    def _work(self, reviewer: Reviewer) -> Iterator[None]:
        if not has_own_judge(self._game.rules):  # Solving it takes a few seconds.
            self._progress.value = SOLVING
            yield
        steps, rest_at = len(self._game.history), 0.0
        for moment in reviewer:
            if time.monotonic() > rest_at:
                bar = f'<progress max="{steps}" value="{moment.number}"></progress>'
                self._progress.value = f"<label>Reviewing {steps:,} steps…{bar}</label>"
                yield
                rest_at = time.monotonic() + SLICE_SECONDS
        self._review = review = reviewer.result()
        self._findings.children = tuple(self._parts(review))
        ui = self._ui
        self._numbers = ui.checkbox("Number the holes", False, self._numbers_chosen)
        self._follow_preferences()
        show(self._numbers, numbers_of(self._game.start))
        again = ui.button("Try this position again", self._try_shown)
        self._stage.children = (*self._stage.children, ui.box("bk-row", again, self._numbers))
        self._show(steps if self._first_step is None else self._first_step)
        self._ui.browser.announce("The review is ready.")

    def _numbers_chosen(self) -> None:
        if self._preferences is not None:
            self._preferences["shows_numbers"] = self._numbers.value
        self._follow_preferences()

    def _follow_preferences(self) -> None:
        if self._preferences is not None:
            self._ui.set(self._numbers, value=bool(self._preferences.get("shows_numbers")))
        self._number()

    def _number(self) -> None:
        self._view.number(shown_numbers(self._state) if self._numbers.value else {})

    def _parts(self, review: GameReview) -> Iterator[Any]:
        ui, counts = self._ui, review.fairness.counts
        self._slider = ui.slider("Step", lambda: self._show(self._slider.value))
        ui.set(self._slider, max=len(self._game.history))
        hint = '<p class="bk-note">Tap the graph, or drag its line, to see that position.</p>'
        graph = ui.box("bk-graph", ui.html(value=_graph(review, self._game)), self._slider)
        yield ui.box("bk-card", ui.html(value=f"<h2>How the game went</h2>{hint}"), graph)
        words = self._game.start.next_device().words
        table = f'<h2>Luck or skill?</h2><p class="bk-note">{ABOUT_LUCK.format(words.use)}</p>'
        table += f'<div tabindex="0">{review._repr_html_()}</div>'
        yield ui.box("bk-card", ui.html("bk-accounts", table))
        title, if_none = f"The luckiest {words.uses}", f"No {words.use} stood out."
        yield self._moments(title, review.luckiest(), if_none)
        if has_choices(self._game.start):
            costliest = review.costliest()
            yield self._moments("The costliest moves", costliest, "No move gave anything up.")
        # A spinner, a bag or a die with its own numbers shows for itself whether it is fair.
        if words.device != "die" or self._game.rules.die.own_faces:
            return
        tally = Counter(dict(enumerate(counts, 1)))
        chart = faces_chart_html(tally, len(counts), "This game") if any(counts) else ""
        verdict = f"<h2>Were the dice fair?</h2><p>{escape(str(review.fairness))}</p>{chart}"
        yield ui.box("bk-card", ui.html(value=verdict))

    def _moments(self, title: str, moments: list[Moment], if_none: str) -> Any:
        ui = self._ui

        def row(moment: Moment) -> Any:
            text = ui.html(value=self._line(moment))
            see = ui.button(
                "Show",
                partial(self._jump_to, moment.number + bool(moment.step.dice)),
                "bk-quiet bk-go-there",
            )
            again = ui.button(
                "Try this position again", partial(self._try, moment.number), "bk-quiet"
            )
            return ui.box("bk-row bk-moment bk-pointing", text, see, again)

        heading = ui.html(value=f"<h2>{title}</h2>" + f"<p>{if_none}</p>" * (not moments))
        return ui.box("bk-card", heading, *map(row, moments))

    def _line(self, moment: Moment) -> str:
        """A roll names no place, so its line goes on to the move that it allowed."""
        step, text = moment.step, shown_text(moment.step.before, repr(moment))
        following = self._game.history[moment.number + 1 : moment.number + 2]
        if step.dice and following and following[0].move:
            step = following[0]
            text += f" {commentary.told(step)}"
        better = route(scene_of(step.before), moment.best) if moment.best else ""
        return f"<p{pointing(commentary.route_of(step), better)}>{self._html(text)}</p>"

    def _html(self, text: str) -> str:
        return escape(named(text, self._game.names))

    def _show(self, steps: int) -> None:
        """Show the position after so many steps, and any better move that it offered."""
        review, game = self._review, self._game
        if review is None:
            return
        self._ui.set(self._slider, value=steps)
        history = game.history[:steps]
        self._state = state = history[-1].after if history else game.start
        missed = next((it for it in review.moments[steps : steps + 1] if it.best), None)
        self._draw(scene_of(state).showing(state, history), missed)
        self._number()
        worths = {seat: line[steps] for seat, line in review.chances.items()}
        chances = _standing(state, worths, review._measure)
        story = f"Next: {shown_text(state, missed.story)}" if missed else commentary.latest(history)
        self._story.value = (
            f"<p><b>Step {steps}: {self._html(chances)}</b><br>{self._html(story)}</p>"
        )

    def _draw(self, scene: Scene, missed: Moment | None) -> None:
        """With a move that was missed, draw it and the one that was played, and name both."""
        played, better = (missed.step.move, missed.best) if missed else (None, None)
        if played and better:
            arrows = scene.arrow(played, INK, played.captures)
            scene = replace(scene, marks=arrows + scene.arrow(better, BETTER, better.captures))
        self._view.show(scene)
        self._picture_changed()
        self._view.caption()
        for move, name, kind in ((played, "played", ""), (better, "better", "bk-advice")):
            ends = scene.line(move)[-1:] if move else ()
            self._view.tag(dict.fromkeys(ends, name), kind)

    def _jump_to(self, steps: int) -> None:
        self._show(steps)
        self._ui.browser.scroll_to(".bk-replay > .bk-table")

    def _try_shown(self) -> None:
        self._try(min(self._slider.value, max(0, len(self._game.history) - 1)))

    def _try(self, number: int) -> None:
        """Play on from before that step, with new dice. Only a game of bots gains a person."""
        ui, game = self._ui, self._game
        start = game.history[number].before if game.history else game.start
        has_a_person = len(game.bots) < len(game.rules.seats)
        bots = game.bots if has_a_person else {**game.bots, start.turn: None}
        again = Game(game.rules, bots=bots, start=start, names=game.names)
        if self._on_retry:
            self._on_retry(again)
            return
        back = partial(ui.button, "Back to the review", self._back, "bk-quiet bk-back")
        ui.refill(self._retry, lambda: [back(), ui.keep(Board(again))])
        show(self._retry, True)
        show(self._overview, False)
        ui.browser.scroll_to(".bk-back")

    def _back(self) -> None:
        self._ui.refill(self._retry, list)
        show(self._retry, False)
        show(self._overview, True)


def _standing(state: State, worths: dict[str, float], measure: Measure) -> str:
    """Each team's figure once, or else a lone player's turns."""
    if measure is not Measure.TURNS:
        teams = teams_of(state.rules)
        each = (f"{listed(map(titled, it))} {measure.level(worths[it[0]])}" for it in teams)
        return " · ".join(it.replace(" ", "\u00a0") for it in each)
    if state.winner:
        return f"finished in {counted(round(abs(worths[state.winner])), 'turn')}"
    return f"on course for {measure.level(worths[state.turn])}"


def _graph(review: GameReview, game: Game) -> str:
    """A line for each seat, with its piece set along it so that color is not needed."""
    measure = review._measure
    lines = {seat: measure.plotted(line) for seat, line in review.chances.items()}
    sides, last = scene_of(game.start).sides, len(game.history)
    levels = Axis(0, 1, {it: f"{it:.0%}" for it in (0, 0.25, 0.5, 0.75, 1)}, "Chance to win")
    if measure is not Measure.CHANCE:
        levels = number_axis([it for line in lines.values() for it in line], measure.axis, pad=0.05)
    players = {seat: game.names.get(seat, titled(seat)) for seat in lines}
    keys = {players[seat]: sides[seat].token for seat in lines if seat in sides}
    frame = partial(Chart, number_axis([0, max(1, last)], "Step", form="whole"), levels, keys)
    chart = frame(Point(GRAPH.x, max(GRAPH.y, frame(GRAPH).top + BELOW_THE_KEY)))
    for seat, line in lines.items():
        chart.line(enumerate(line), darker(sides[seat].color, 0.15) if seat in sides else LINE, 1.5)
    for number, (seat, line) in enumerate(lines.items(), 1):
        for step in (round(last * (n + number / (len(lines) + 1)) / 3) for n in range(3)):
            chart.mark(keys.get(players[seat], ()), step, line[step], 8)
    ends = listed(
        f"{players[seat]} from {measure.level(line[0])} to {measure.level(line[-1])}"
        for seat, line in review.chances.items()
    )
    return chart.html(f"Graph of the game: {ends}.")
