"""Design your own game, as a page: this player's games, or one that somebody has shared."""

from functools import partial
from html import escape
from typing import Any

from boardkit.engine.errors import BoardkitError
from boardkit.lessons.activities.studio import Studio
from boardkit.lessons.cards.guide import Guide
from boardkit.lessons.designs.design import (
    MOST_BYTES,
    Design,
    design_in_file,
    design_link,
    linked_design,
    troubles_of,
)
from boardkit.lessons.designs.progress import start_over
from boardkit.lessons.designs.results import Result
from boardkit.lessons.designs.ui.card import StudioCard
from boardkit.lessons.designs.ui.play_panel import PlayPanel
from boardkit.lessons.designs.work import design_of
from boardkit.lessons.records import StudioRecord
from boardkit.session.session import entered
from boardkit.widgets.browser import style_tags
from boardkit.widgets.confirm import Confirmation
from boardkit.widgets.panel import Panel
from boardkit.widgets.ui import UI, mark_chosen, show

MOST_GAMES = 8
STUDIO = Studio("Invent a game, play it, and find out whether it is fair.")
SHARED = "<p>Somebody shared this game with you. Playing it does not change your own games.</p>"


class _Card(StudioCard):
    holds_one_game = False  # The page puts a new game, or a file's, beside the others.

    def _ending(self, ui: UI) -> list[Any]:
        return []  # There is no lesson to finish.

    def _changed(self) -> None:
        self._on_done()  # at every change, since the page lists each game by its name


class DesignPage(Panel):
    def __init__(self) -> None:
        super().__init__("set", "boardkit.lessons")
        ui, work = self._ui, self._ui.host.visit.work
        self._games = [*map(StudioRecord.read, work.get("designs", ()))] or [StudioRecord()]
        self._open = next((it for it in self._games if it.id == work.get("open")), self._games[0])
        self._shared: Design | None = None
        self._list, self._stage = ui.box("bk-row bk-my-games"), ui.box("bk-sequence")
        self._confirmation = Confirmation(ui)
        heading = ui.html("bk-opening", "<h1>Design your own game</h1>")
        styles = ui.html("bk-hidden", style_tags("studio", package="boardkit.lessons"))
        self._delete = ui.button("Delete this game", self._ask_to_delete, "bk-quiet")
        self._another = ui.button("New game", self._new, "bk-quiet")
        opener = ui.button("Open a file", lambda: None, "bk-quiet bk-upload")
        ways = ui.box("bk-row", self._another, opener, self._delete)
        top = ui.box("bk-row bk-design-top", heading, ways)
        self.add_class("bk-design-page")
        self._fill(
            styles,
            top,
            self._list,
            self._confirmation.widget,
            ui.alert,
            self._stage,
            ui.make(Guide),
        )
        ui.browser.upload_bytes = MOST_BYTES + 1
        ui.browser.on_upload(lambda name, data: ui.act(partial(self._open_file, name, data)))
        ui.browser.observe(lambda _: ui.clock.run(self._follow_link), "address")
        self._update()
        ui.autosave.keep("designs", lambda: [it.stored() for it in self._games if it.is_begun])
        ui.autosave.keep("open", lambda: self._open.id)

    def _update(self) -> None:
        ui, shared = self._ui, self._shared
        self._confirmation.dismiss()
        with entered(ui.session):
            ui.refill(self._stage, partial(self._visit, shared) if shared else self._studio)
        self._show_list()

    def _studio(self) -> list[Any]:
        return [self._ui.keep(_Card(STUDIO, self._open, self._show_list))]

    def _show_list(self) -> None:
        ui, games = self._ui, [it for it in self._games if it.is_begun]
        titles = {it.id: design_of(it).title for it in games}

        def buttons() -> list[Any]:
            self._buttons = {
                it.id: ui.button(titles[it.id], partial(self._turn_to, it), "bk-quiet bk-toggle")
                for it in games
            }
            return [ui.html(value="<p><b>My games</b></p>"), *self._buttons.values()]

        ui.follow(self._list, titles, buttons)
        mark_chosen(self._buttons, None if self._shared else self._open.id)
        show(self._list, games)
        show(self._another, self._open.is_begun or self._shared)
        show(self._delete, self._open.is_begun and not self._shared)

    # The player's own games

    def _turn_to(self, record: StudioRecord) -> None:
        self._games = [it for it in self._games if it.is_begun or it is record]
        self._open, self._shared = record, None
        self._set_fragment("#/design" * self._ui.host.visit.is_site)
        self._update()

    def _new(self, design: Design | None = None) -> None:
        if sum(it.is_begun for it in self._games) >= MOST_GAMES:
            raise BoardkitError(f"You can keep {MOST_GAMES} games here. Delete one to make room.")
        self._games.append(record := StudioRecord())
        start_over(record, design)
        self._turn_to(record)

    def _ask_to_delete(self) -> None:
        question = f"Delete “{design_of(self._open).title}”, with all of its versions and results?"
        self._confirmation.ask(question, "Delete it", partial(self._remove, self._open))

    def _remove(self, record: StudioRecord) -> None:
        self._games = [it for it in self._games if it is not record] or [StudioRecord()]
        self._turn_to(self._games[-1])

    # Somebody else's

    def _set_fragment(self, fragment: str) -> None:
        self._ui.browser.set_fragment(fragment, is_a_step=False)

    def _follow_link(self) -> None:
        if (design := linked_design(self._ui.browser.address)) != self._shared:
            self._shared = design
            self._update()
            self._ui.browser.scroll_to(".bk-opening")

    def _open_file(self, name: str, data: bytes) -> None:
        """It goes into the address, where a reload finds it."""
        design = design_in_file(data, name)
        link = design_link(design, "", is_site=self._ui.host.visit.is_site)
        self._set_fragment(link[link.index("#") :])

    def _visit(self, design: Design) -> list[Any]:
        ui, words = self._ui, self._ui.html()

        def finished(result: Result) -> None:
            """The explanation may give the answer away, so it waits, and comes folded."""
            words.value = bool(design.explanation) * (
                '<details class="bk-game-rules"><summary>What the designer found out</summary>'
                f'<p class="bk-own-words">{escape(design.explanation)}</p></details>'
            )

        if troubles := troubles_of(design.game):
            why = f"“{design.title}” is not ready to play. {' '.join(troubles)}"
            game = ui.html(value=f'<p class="bk-trouble-note">{escape(why)}</p>')
        else:
            game = PlayPanel(ui, design, finished).widget
        copy = ui.button("Make my own copy", partial(self._new, design))
        offer = ui.box("bk-row bk-shared", ui.html(value=SHARED), copy)
        return [ui.box("bk-card", offer, game, words)]
