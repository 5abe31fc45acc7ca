"""The fair, as a pupil sees it: classmates' games to pick from, and the one being played."""

import json
import secrets
from functools import partial
from html import escape
from typing import Any

from boardkit.engine.errors import BoardkitError
from boardkit.engine.words import counted
from boardkit.lessons.designs.design import kind_of, read_design
from boardkit.lessons.designs.fair import ENOUGH, MOST_PLAYS, results_of, turnout
from boardkit.lessons.designs.poster import picture
from boardkit.lessons.designs.results import Result
from boardkit.lessons.designs.ui.play_panel import PlayPanel
from boardkit.session.messages import Booth, FetchBooths, KeepPlay
from boardkit.storage.codec import Json
from boardkit.widgets.panel import Panel
from boardkit.widgets.ui import UI, show

AT_A_TIME = 6  # cards, since a board's picture is large
PICK = "Pick a game to play. The games that need players most come first."
EMPTY = "There are no games for you to play yet. Your teacher is letting them in."
GONE = "That game has changed or left the game room. Pick another game."


class Fair(Panel):
    def __init__(self) -> None:
        super().__init__("fair", "boardkit.lessons")
        ui = self._ui
        ui.saves_each_action = False  # The class book keeps the plays.
        self._edition, self._most, self._goes = 0, AT_A_TIME, 0
        self._booths: list[Booth] = []
        self._cards: dict[str, _Card] = {}
        self._playing: Booth | None = None
        self._begun: Json = json.loads(ui.autosave.text()).get("fair", {})  # a race or a match
        self._hint, self._own = ui.html(), ui.html("bk-own-game bk-hidden")
        self._grid, self._table = ui.box("bk-booths"), ui.box("bk-card bk-hidden")
        self._more = ui.button("Show more games", self._show_more, "bk-hidden")
        title = ui.html("bk-fair-title", "<h1>The game room</h1>")
        self._hall = ui.box("bk-column", title, self._hint, self._own, self._grid, self._more)
        self._counted = ui.html()
        back = ui.button("Pick another game", self._leave)
        self._way_back = ui.box("bk-row bk-hidden", back, self._counted)
        top = ui.box("bk-column bk-fair-top", self._way_back, ui.alert)
        self._fill(top, self._hall, self._table)
        ui.listen(self._heard)
        self._heard()

    def _heard(self) -> None:
        news = self._ui.host.news
        own = [it for it in news.pooled if it.is_in]
        self._own.value = "".join(
            f"<p>Your game is in the game room. It has had <b>{turnout(it)}</b>.</p>"
            for it in own[-1:]
        )
        show(self._own, own)
        if news.fair != self._edition:
            self._edition = news.fair
            self._ui.ask(FetchBooths(), self._fetched)

    def _fetched(self, booths: list[Booth]) -> None:
        """The least played come first, but no card moves while a finger may be over it."""
        places = {it.id: place for place, it in enumerate(self._booths)}
        # Ties are broken by chance, or the whole class would go to one game.
        booths.sort(key=lambda it: (bool(it.own_plays), it.plays, secrets.randbits(16)))
        self._booths = sorted(booths, key=lambda it: places.get(it.id, len(places)))
        if self._playing and all(it.id != self._playing.id for it in booths):
            self._playing = None
            self._ui.report(GONE)
        if not self._playing:
            self._show_cards()
            if self._begun.get("steps") or self._begun.get("goes"):
                self._play(self._begun["booth"])

    def _show_cards(self) -> None:
        shown = self._booths[: self._most]
        for booth in shown:
            if booth.id not in self._cards:
                self._cards[booth.id] = _Card(self._ui, partial(self._play, booth.id))
            self._cards[booth.id].update(booth)
        self._grid.children = [self._cards[it.id].widget for it in shown]
        self._hint.value = f"<p>{PICK if shown else EMPTY}</p>"
        show(self._more, self._booths[self._most :])
        if self._table.children:
            self._turn_to(self._hall)
            self._ui.refill(self._table, list)

    def _show_more(self) -> None:
        self._most += AT_A_TIME
        self._show_cards()

    def _play(self, booth_id: str) -> None:
        for booth in (it for it in self._booths if it.id == booth_id):
            self._sit_at(booth)

    def _sit_at(self, booth: Booth) -> None:
        ui, design = self._ui, read_design(booth.design)
        self._playing, self._goes = booth, booth.own_plays
        self._counted.value = f"<p>{escape(booth.by)} made this game.</p>"
        if self._begun.get("booth") != booth.id:
            self._begun = {"booth": booth.id}
        ui.autosave.keep("fair", lambda: self._begun)
        finished, earlier = partial(self._keep, booth), results_of(booth)
        panel = partial(PlayPanel, ui, design, finished, self._begun, earlier, real_dice=False)
        ui.refill(self._table, lambda: [panel().widget])
        self._turn_to(self._table)

    def _turn_to(self, place: Any) -> None:
        show(self._hall, place is self._hall)
        for part in (self._way_back, self._table):
            show(part, place is self._table)
        self._ui.browser.scroll_to(".bk-game-name" if place is self._table else ".bk-fair-title")

    def _keep(self, booth: Booth, result: Result) -> None:
        if self._goes >= MOST_PLAYS:  # or the tally would show more than the class book keeps
            raise BoardkitError(ENOUGH)

        def kept(_: None) -> None:
            if booth is self._playing:
                self._goes += 1
                plays = counted(self._goes, "result")
                self._counted.value = f"<p>✓ You have sent {plays}.</p>"

        self._ui.ask(KeepPlay(booth.id, *result), kept)

    def _leave(self) -> None:
        self._ui.autosave.touch()
        self._begun = {}
        self._playing, self._booths, self._most = None, [], AT_A_TIME
        self._ui.ask(FetchBooths(), self._fetched)


class _Card:
    def __init__(self, ui: UI, play: partial[None]) -> None:
        self._picture, self._words = ui.html("bk-booth-picture"), ui.html("bk-booth-words")
        self._play = ui.button("Play", play, "bk-primary")
        self.widget = ui.box("bk-card bk-booth", self._picture, self._words, self._play)

    def update(self, booth: Booth) -> None:
        design = read_design(booth.design)
        self._picture.value = self._picture.value or picture(design.game)
        played = f"<p>It has been played {counted(booth.plays, 'time')}.</p>"
        if booth.own_plays:
            played = f"<p>✓ You have played it {counted(booth.own_plays, 'time')}.</p>"
        elif not booth.plays:
            played = '<p class="bk-unplayed">Be the first to play it!</p>'
        self._words.value = (
            f"<h2>{escape(design.title)}</h2>"
            f'<p class="bk-note">A {kind_of(design.game)} by {escape(booth.by)}</p>{played}'
        )
        self._play.disabled = booth.own_plays >= MOST_PLAYS
