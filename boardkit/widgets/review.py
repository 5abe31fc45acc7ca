"""A game's review: the graph tied to the board, luck against skill, and positions to try again."""

import time
from collections import Counter
from collections.abc import Iterator
from copy import copy
from functools import partial
from html import escape
from typing import Any

from boardkit.coaching.judging import as_level
from boardkit.coaching.review import GameReview, Moment, Reviewer
from boardkit.drawing.scene import scene_of
from boardkit.engine.game import Game
from boardkit.engine.words import listed, titled
from boardkit.widgets.board import Board
from boardkit.widgets.kit import show
from boardkit.widgets.page import Page
from boardkit.widgets.pictures import chart_html, faces_chart_html
from boardkit.widgets.table import Table

SLICE_SECONDS = 0.1
GRAPH_SIZE = (6.4, 2.3)  # review.css lays the slider over the plot, by these and its margins
ABOUT_LUCK = (
    "Luck is what each roll gave, against the average roll. "
    "Moves count what was given up, against the best move."
)


class Review(Page):
    """The review of a game as it stands now."""

    def __init__(self, game: Game) -> None:
        reviewer = Reviewer(game)
        super().__init__("review")
        kit, self._game = self._kit, copy(game)
        self._review: GameReview | None = None
        self._table = Table(kit, scene_of(game.state).showing(game.state, game.history))
        self._table.caption()
        self._story, self._progress = kit.html("bk-story"), kit.html("bk-progress")
        self._findings = kit.box("bk-column bk-findings", self._progress)
        self._stage = kit.box("bk-column bk-replay", self._table.widget, self._story)
        self._overview = kit.box("bk-overview", self._stage, self._findings)
        self._retry = kit.box("bk-column bk-hidden")
        self._fill(kit.alert, self._overview, self._retry)
        kit.clock.work("review", self._work(reviewer))

    def _work(self, reviewer: Reviewer) -> Iterator[None]:
        steps, rest_at = len(self._game.history), 0.0
        for moment in reviewer:
            if time.monotonic() > rest_at:
                bar = f'<progress max="{steps}" value="{moment.number}"></progress>'
                self._progress.value = f"<label>Reviewing {steps:,} steps…{bar}</label>"
                yield
                rest_at = time.monotonic() + SLICE_SECONDS
        self._review = review = reviewer.result()
        self._findings.children = tuple(self._parts(review))
        self._stage.children = (
            *self._stage.children,
            self._kit.button("Try this position again", self._try_shown),
        )
        self._show(steps)
        self._kit.link.announce("The review is ready.")

    def _parts(self, review: GameReview) -> Iterator[Any]:
        kit, counts = self._kit, review.fairness.counts
        self._slider = kit.slider("Step", lambda: self._show(self._slider.value))
        kit.set(self._slider, max=len(self._game.history))
        hint = '<p class="bk-note">Tap the graph, or drag its line, to see that position.</p>'
        graph = kit.box("bk-graph", kit.html(value=_graph(review, self._game)), self._slider)
        yield kit.box("bk-card", kit.html(value=f"<h2>How the game went</h2>{hint}"), graph)
        table = f'<h2>Luck or skill?</h2><p class="bk-note">{ABOUT_LUCK}</p>'
        table += f'<div tabindex="0">{review._repr_html_()}</div>'
        yield kit.box("bk-card", kit.html("bk-accounts", table))
        yield self._moments("The luckiest rolls", review.luckiest(), "No roll stood out.")
        yield self._moments("The costliest moves", review.costliest(), "No move gave anything up.")
        tally = Counter(dict(enumerate(counts, 1)))
        chart = faces_chart_html(tally, len(counts), "This game") if any(counts) else ""
        verdict = f"<h2>Were the dice fair?</h2><p>{escape(str(review.fairness))}</p>{chart}"
        yield kit.box("bk-card", kit.html(value=verdict))

    def _moments(self, title: str, moments: list[Moment], if_none: str) -> Any:
        kit = self._kit

        def row(moment: Moment) -> Any:
            text = kit.html(value=f"<p>{escape(repr(moment))}</p>")
            see = kit.button(
                "Show", partial(self._jump_to, moment.number + bool(moment.step.dice)), "bk-quiet"
            )
            again = kit.button(
                "Try this position again", partial(self._try, moment.number), "bk-quiet"
            )
            return kit.box("bk-row bk-moment", text, see, again)

        heading = kit.html(value=f"<h2>{title}</h2>" + f"<p>{if_none}</p>" * (not moments))
        return kit.box("bk-card", heading, *map(row, moments))

    def _show(self, steps: int) -> None:
        """Show the position after so many steps, and any better move that it offered."""
        review, game = self._review, self._game
        if review is None:
            return
        self._kit.set(self._slider, value=steps)
        history = game.history[:steps]
        state = history[-1].after if history else game.start
        scene, next_up = scene_of(state).showing(state, history), review.moments[steps : steps + 1]
        missed = [it for it in next_up if it.best]
        self._table.show(
            scene.with_arrows([missed[0].best]) if missed and missed[0].best else scene
        )
        self._table.caption()
        chances = " · ".join(
            f"{titled(seat)}\u00a0{as_level(line[steps], game.rules)}"
            for seat, line in review.chances.items()
        )
        latest = history[-1].text if history else "The game is at its start."
        story = f"{latest} The arrow is the move that was missed." if missed else latest
        self._story.value = f"<p><b>Step {steps}: {escape(chances)}</b><br>{escape(story)}</p>"

    def _jump_to(self, steps: int) -> None:
        self._show(steps)
        self._kit.link.scroll_to(".bk-replay")

    def _try_shown(self) -> None:
        self._try(min(self._slider.value, max(0, len(self._game.history) - 1)))

    def _try(self, number: int) -> None:
        """Play on from before that step, with new dice. Whoever was to play is now a person."""
        kit, game = self._kit, self._game
        start = game.history[number].before if game.history else game.start
        again = Game(game.rules, bots={**game.bots, start.turn: None}, start=start)
        back = partial(kit.button, "Back to the review", self._back, "bk-quiet bk-back")
        kit.refill(self._retry, lambda: [back(), kit.keep(Board(again))])
        show(self._retry, True)
        show(self._overview, False)
        kit.link.scroll_to(".bk-back")

    def _back(self) -> None:
        self._kit.refill(self._retry, list)
        show(self._retry, False)
        show(self._overview, True)


def _graph(review: GameReview, game: Game) -> str:
    from boardkit.drawing.charts import quick_axes

    ends = listed(
        f"{titled(seat)} from {as_level(line[0], game.rules)} to {as_level(line[-1], game.rules)}"
        for seat, line in review.chances.items()
    )
    return chart_html(review.plot(ax=quick_axes("", "", GRAPH_SIZE)), f"Graph of the game: {ends}.")
