"""Playing a pupil's game of either kind, with its name and its rules."""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from html import escape
from typing import Any

from boardkit.engine.errors import BoardkitError
from boardkit.engine.game import Game
from boardkit.engine.replaying import replay_step
from boardkit.engine.saving import step_record
from boardkit.games.race.rules import Race
from boardkit.lessons.designs.design import Design, rules_of
from boardkit.lessons.designs.results import Result
from boardkit.lessons.designs.ui.stall_table import COMPUTER, FRIEND, StallTable
from boardkit.session.session import entered
from boardkit.storage.codec import Json
from boardkit.widgets.board.board import Board
from boardkit.widgets.browser import style_tags
from boardkit.widgets.ui import UI, mark, mark_chosen, show

MOST_STEPS_KEPT = 1_000


def rules_html(design: Design, *, is_open: bool) -> str:
    items = "".join(f"<li>{escape(it)}</li>" for it in rules_of(design.game))
    return (
        f'<details class="bk-game-rules"{" open" * is_open}>'
        f"<summary>The rules</summary><ul>{items}</ul></details>"
    )


class PlayPanel:
    """`finished` hears each result. A race or a match in progress is written into `kept`.

    A stall's tally carries on from the `earlier` plays. Without `real_dice`, no roll can be typed.
    """

    def __init__(
        self,
        ui: UI,
        design: Design,
        finished: Callable[[Result], None],
        kept: Json | None = None,
        earlier: Counter[Result] | None = None,
        *,
        real_dice: bool = True,
    ) -> None:
        game, kept = design.game, {} if kept is None else kept
        if isinstance(game, Race):
            table = RaceTable(ui, game, finished, kept, real_dice).widget
        else:
            table = StallTable(ui, game, finished, kept, earlier).widget
        name = ui.html("bk-game-name", f"<h2>{escape(design.title)}</h2>")
        is_long = isinstance(game, Race)  # Its rules would push the board off a phone's screen.
        rules = ui.html(value=rules_html(design, is_open=not is_long))
        styles = ui.html("bk-hidden", style_tags("studio", package="boardkit.lessons"))
        self.widget = ui.box("bk-column bk-play-panel", styles, name, rules, table)


class RaceTable:
    def __init__(
        self, ui: UI, race: Race, finished: Callable[[Result], None], kept: Json, real_dice: bool
    ) -> None:
        self._real_dice = real_dice
        self._ui, self._race, self._finished, self._kept = ui, race, finished, kept
        self._companies = ui.toggles([COMPUTER, FRIEND][: 2 * (race.players > 1)], self._choose)
        self._again = ui.button("Start again", self._start_again)
        self._stage = ui.box("bk-bare")
        choices = ui.box("bk-row bk-few", *self._companies.values(), self._again)
        self.widget = ui.box("bk-column", choices, self._stage)
        self._lay_out()

    def _bots(self) -> dict[str, Any]:
        is_friend = self._kept.get("company") == FRIEND
        return {} if is_friend else dict.fromkeys(self._race.seats[1:], "random")

    def _choose(self, company: str) -> None:
        """The pieces stay where they are."""
        self._kept["company"] = company
        self._lay_out()

    def _start_again(self) -> None:
        self._forget_game()
        self._lay_out()

    def _forget_game(self) -> None:
        self._kept.update(seed=None, steps=[])

    def _lay_out(self) -> None:
        ui, game = self._ui, Game(self._race, bots=self._bots(), seed=self._kept.get("seed"))
        with suppress(BoardkitError):
            for step in self._kept.get("steps", ()):
                replay_step(game, step)
        game.watch(partial(self._heard, game))
        with entered(ui.session):
            ui.refill(self._stage, lambda: [ui.keep(_RaceBoard(game, self._real_dice))])
        mark_chosen(self._companies, self._kept.get("company", COMPUTER))
        self._offer_again(game)

    def _heard(self, game: Game) -> None:
        self._offer_again(game)
        if game.state.is_over or len(game.history) > MOST_STEPS_KEPT:
            self._forget_game()
        else:
            self._kept.update(seed=game.seed, steps=[*map(step_record, game.history)])
        if game.state.is_over:
            turns = sum(step.ends_turn for step in game.history)
            self._ui.clock.run(partial(self._finished, Result(game.state.winner or "", turns)))

    def _offer_again(self, game: Game) -> None:
        self._again.description = "Play again" if game.state.is_over else "Start again"
        mark(self._again, "bk-primary", game.state.is_over)
        show(self._again, game.history)


class _RaceBoard(Board):
    """Its games go into a tally, so nothing can be undone and nobody can resign."""

    def __init__(self, game: Game, real_dice: bool) -> None:
        super().__init__(game, odds=None)
        self._options.offers_real_dice = real_dice

    def _build(self, odds: bool | None) -> None:
        super()._build(odds)
        show(self._timeline.widget, False)
        self._options.offers_endings = False

    def _who_plays(self, seat: str) -> str:
        return "computer" if seat in self.game.bots else super()._who_plays(seat)

    def _settle(self, autoplay: bool = True) -> None:
        super()._settle()  # After a reload, the computer takes its turn without being asked.
