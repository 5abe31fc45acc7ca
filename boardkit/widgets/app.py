"""The app's page for playing: a board, and beside it new games, the rules and saved games."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from boardkit.drawing.dice import die_look
from boardkit.drawing.svg import icon
from boardkit.engine import saving
from boardkit.engine.game import Game
from boardkit.engine.links import linked_position
from boardkit.engine.replaying import loads
from boardkit.engine.rules import Rules
from boardkit.engine.state import State
from boardkit.games.forward_advance.leaflet import LEAFLET as FORWARD_ADVANCE
from boardkit.games.wahoo.leaflet import LEAFLET as WAHOO
from boardkit.widgets.board import Board, carry_over_options
from boardkit.widgets.catalog import lesson_list
from boardkit.widgets.kit import mark, show
from boardkit.widgets.new_game import NewGameForm, opponent_for
from boardkit.widgets.odds_lab import OddsLab
from boardkit.widgets.page import Page
from boardkit.widgets.rules_sheet import rules_sheet

LEAFLETS = {leaflet.game: leaflet for leaflet in (WAHOO, FORWARD_ADVANCE)}


class App(Page):
    """Everything that a player needs, in one widget. `lessons` is a folder to link to."""

    def __init__(self, *, lessons: str | None = None) -> None:
        super().__init__("app")
        kit = self._kit
        self._games: dict[type[Rules], Game] = {}  # each kind waits while the other is played
        self._replaced: Game | None = None
        self._board: Board | None = None
        self._game: Game
        self._drawer_name: str | None = None
        self._drawers: dict[str, Callable[[], Any]] = {
            "New game": self._new_game_drawer,
            "How to play": self._rules_drawer,
            "Save or open": self._files_drawer,
        }
        if lessons:
            self._drawers["Lessons"] = lambda: kit.html("bk-lessons", lesson_list(Path(lessons)))
        self._tabs = {
            kind: kit.button(kind().title, partial(self._switch_to, kind), "bk-toggle")
            for kind in LEAFLETS
        }
        self._openers = {
            name: kit.button(name, partial(self._toggle, name), "bk-quiet bk-opener")
            for name in self._drawers
        }
        self._lab = kit.keep(OddsLab(kit))
        self._is_in_lab = False
        self._lab_switch = kit.button("Odds lab", self._toggle_lab, "bk-quiet bk-toggle")
        self._stage, self._drawer = kit.box("bk-stage"), kit.box("bk-card bk-drawer bk-hidden")
        header = kit.box(
            "bk-header",
            kit.html("bk-brand", f"<h1>{icon(die_look(5))}<span>boardkit</span></h1>"),
            kit.box("bk-tabs", *self._tabs.values()),
            kit.box("bk-row bk-menu", *self._openers.values(), self._lab_switch),
        )
        self._fill(header, kit.alert, kit.box("bk-main", self._stage, self._drawer))
        kit.link.on_upload(lambda name, data: kit.act(partial(self._open, name, data)))
        kit.link.observe(lambda _: kit.act(self._follow_link), "address")
        self._switch_to(WAHOO.game)

    def _switch_to(self, kind: type[Rules]) -> None:
        if self._board and kind is type(self._game.rules):
            return
        rules = kind()
        bots = dict.fromkeys(rules.seats[1:], opponent_for(rules))
        self._seat(self._games.get(kind) or Game(rules, bots=bots))
        if self._is_in_lab:
            self._enter_lab(self._game.state, OddsLab.SET_UP)
        self._show_drawer(self._drawer_name)

    def _toggle_lab(self) -> None:
        if self._is_in_lab:
            self._leave_lab()
        else:
            self._enter_lab(self._game.state, OddsLab.SET_UP)

    def _enter_lab(self, state: State, step: str) -> None:
        rules: Any = state.rules
        self._lab.open(rules.position(**state.position_keywords() or {}), step)  # minus any draw
        self._is_in_lab = True
        self._stage.children = (self._lab.widget,)
        mark(self._lab_switch, "bk-on", True)
        self._show_drawer(None)

    def _leave_lab(self) -> None:
        self._is_in_lab = False
        self._stage.children = (self._board,)
        mark(self._lab_switch, "bk-on", False)
        self._lab.close()

    def _follow_link(self) -> None:
        if self._kit.link.address.endswith("#lessons") and "Lessons" in self._drawers:
            self._show_drawer("Lessons")
        elif state := linked_position(self._kit.link.address, LEAFLETS):
            self._switch_to(type(state.rules))
            self._enter_lab(state, OddsLab.ODDS)

    def _seat(self, game: Game) -> None:
        """Put a game on the table."""
        old, self._board = self._board, Board(game)
        self._game = self._games[type(game.rules)] = game
        self._stage.children = (self._board,)
        for kind, tab in self._tabs.items():
            mark(tab, "bk-on", kind is type(game.rules))
        if old:
            carry_over_options(old, self._board)
            old.close()

    def _begin(self, game: Game) -> None:
        replaced = self._games.get(type(game.rules))
        if replaced and replaced.history:
            self._replaced = replaced
        self._seat(game)
        self._leave_lab()
        self._show_drawer(None)

    def _toggle(self, name: str) -> None:
        self._show_drawer(None if name == self._drawer_name else name)

    def _show_drawer(self, name: str | None) -> None:
        self._drawer_name = name
        self._kit.refill(self._drawer, lambda: [self._drawers[name]()] if name else [])
        show(self._drawer, name)
        for other, opener in self._openers.items():
            mark(opener, "bk-on", other == name)

    def _new_game_drawer(self) -> Any:
        leaflet = LEAFLETS[type(self._game.rules)]
        return NewGameForm(self._kit, leaflet, self._game, self._begin).widget

    def _rules_drawer(self) -> Any:
        return self._kit.html("bk-rules", rules_sheet(LEAFLETS[type(self._game.rules)]))

    def _files_drawer(self) -> Any:
        kit = self._kit
        note = (
            "A saved game holds every roll and move, so it opens just as you left it. "
            f"Files of up to {saving.MAX_MEGABYTES} MB can be opened."
        )
        if self._game.rules.die.mystery:
            note += " Until the mystery die is revealed, a download gets a fair one in its place."
        controls = [
            kit.html(value=f'<h2>Save or open a game</h2><p class="bk-note">{note}</p>'),
            kit.button("Download this game", self._download, "bk-primary"),
            kit.button("Open a saved game", lambda: None, "bk-upload"),
        ]
        if replaced := self._replaced:
            controls.append(kit.button("Go back to the last game", partial(self._begin, replaced)))
        return kit.box("bk-column", *controls)

    def _download(self) -> None:
        name = self._game.rules.title.lower().replace(" ", "-")
        self._kit.link.download(f"{name}.json", saving.dumps(self._game))

    def _open(self, name: str, data: bytes) -> None:
        self._begin(loads(data, LEAFLETS, name))

    def close(self) -> None:
        if board := self.__dict__.get("_board"):
            board.close()
        super().close()
