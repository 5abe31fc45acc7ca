"""The app's page for playing: a board, and beside it new games, the rules and saved games."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Any

from boardkit.drawing.dice import die_look
from boardkit.drawing.svg import icon
from boardkit.engine import saving
from boardkit.engine.bots import opponent_for
from boardkit.engine.errors import BoardkitError
from boardkit.engine.game import Game
from boardkit.engine.links import linked_position
from boardkit.engine.replaying import loads
from boardkit.engine.rules import Rules
from boardkit.engine.state import State
from boardkit.games.leaflet import Leaflet
from boardkit.games.registry import GAMES, LEAFLETS
from boardkit.games.rules_sheet import rules_sheet
from boardkit.storage.games import game_record, restored_game
from boardkit.storage.own_pages import MAKE, OWN_PAGES, PRACTICE
from boardkit.widgets.analysis.odds_lab import OddsLab
from boardkit.widgets.analysis.review import Review
from boardkit.widgets.app.catalog import lesson_list
from boardkit.widgets.app.new_game import NewGameForm
from boardkit.widgets.app.shared_board import SharedBoard
from boardkit.widgets.app.together import together_drawer
from boardkit.widgets.board.board import Board
from boardkit.widgets.panel import Panel
from boardkit.widgets.ui import mark, mark_chosen, show

BRAND = f"<h1>{icon(die_look(5))}<span>boardkit</span></h1>"


class App(Panel):
    """Everything that a player needs, in one widget. `lessons` is a folder to link to."""

    def __init__(self, *, lessons: str | None = None) -> None:
        super().__init__("app")
        ui = self._ui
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
            self._drawers["Lessons"] = lambda: ui.html("bk-lessons", lesson_list(Path(lessons)))
        if ui.host.visit.nickname:
            self._drawers["Together"] = lambda: together_drawer(ui, self._leaflet)
        self._tabs = {
            kind: ui.button(kind().title, partial(self._switch_to, kind), "bk-toggle")
            for kind in LEAFLETS
        }
        self._openers = {
            name: ui.button(name, partial(self._toggle, name), "bk-quiet bk-opener")
            for name in self._drawers
        }
        self._lab = ui.keep(OddsLab(ui))
        self._review_switch = ui.button("Review", self._toggle_review, "bk-quiet bk-toggle")
        self._lab_switch = ui.button("Odds lab", self._toggle_lab, "bk-quiet bk-toggle")
        self._stage, self._drawer = ui.box("bk-stage"), ui.box("bk-card bk-drawer bk-hidden")
        switches = (self._review_switch, self._lab_switch)
        header = ui.box(
            "bk-header",
            ui.html("bk-brand", BRAND),
            ui.box("bk-tabs", *self._tabs.values()),
            ui.box("bk-row bk-menu", *self._openers.values(), *switches, *self._other_pages()),
        )
        self._fill(header, ui.alert, ui.box("bk-main", self._stage, self._drawer))
        ui.browser.on_upload(lambda name, data: ui.act(partial(self._open, name, data)))
        ui.browser.observe(lambda _: ui.act(self._follow_link), "address")
        self._take_up(ui.host.visit.work.get("app", {}))
        ui.autosave.keep("app", self._record)
        ui.listen(self._follow_table)
        self._follow_table()

    def _other_pages(self) -> list[Any]:
        """Only boardkit's own servers and site have them. A pupil in a class makes no lessons."""
        visit = self._ui.host.visit
        pages = [PRACTICE, *[MAKE] * (not visit.nickname)] if visit.notebook else []
        links = (f'<a class="bk-link" href="{it}">{OWN_PAGES[it].title}</a>' for it in pages)
        return [self._ui.html("bk-page-link", link) for link in links]

    @property
    def _leaflet(self) -> Leaflet:
        return LEAFLETS[type(self._game.rules)]

    @property
    def _is_in_lab(self) -> bool:
        return self._lab.widget in self._stage.children

    @property
    def _is_in_review(self) -> bool:
        return any(isinstance(it, Review) for it in self._stage.children)

    # Autosave, and tables

    def _record(self) -> dict[str, Any]:
        return {
            "games": [game_record(game) for game in self._games.values()],  # the latest is last
            "replaced": self._replaced and game_record(self._replaced),
        }

    def _take_up(self, record: Mapping[str, Any]) -> None:
        self._games = {type(it.rules): it for it in map(restored_game, record.get("games", ()))}
        self._replaced = record.get("replaced") and restored_game(record["replaced"])
        self._switch_to([GAMES[0], *self._games][-1])

    def _follow_table(self) -> None:
        table, board = self._ui.host.news.table, self._board
        if isinstance(board, SharedBoard) and table and table.code == board.code:
            board.hear(table)
        elif table or isinstance(board, SharedBoard):
            self._show_board(SharedBoard(table) if table else Board([*self._games.values()][-1]))
            self._show_drawer(None)

    def _require_own_game(self) -> None:
        if isinstance(self._board, SharedBoard):
            raise BoardkitError("You are at a table. To leave it, press Together.")

    # Moving about

    def _switch_to(self, kind: type[Rules]) -> None:
        if self._board and kind is type(self._game.rules):
            return
        self._require_own_game()
        rules, was_in_lab = kind(), self._is_in_lab
        bots = dict.fromkeys(rules.seats[1:], opponent_for(rules, "expert"))
        self._seat(self._games.get(kind) or Game(rules, bots=bots))
        if was_in_lab:
            self._enter_lab(self._game.state, OddsLab.SET_UP)
        self._show_drawer(self._drawer_name)

    def _put_on_stage(self, build: Callable[[], Any]) -> None:
        """Show the board, the lab or a review. Only the board is kept while it is out of sight."""
        self._ui.refill(self._stage, lambda: [build()])
        mark(self._lab_switch, "bk-on", self._is_in_lab)
        mark(self._review_switch, "bk-on", self._is_in_review)
        if not self._is_in_lab:
            self._lab.close()

    def _toggle_review(self) -> None:
        was_open = self._is_in_review
        self._put_on_stage(lambda: self._board)
        if not was_open:
            self._require_no_peeking("A review would help only you.")
            if not self._game.history:
                raise BoardkitError("There is nothing to review yet. Play, or open a saved game.")
            self._put_on_stage(lambda: self._ui.keep(Review(self._game)))
            self._show_drawer(None)

    def _require_no_peeking(self, why: str) -> None:
        if isinstance(self._board, SharedBoard) and not self._game.state.is_over:
            raise BoardkitError(f"Finish this game first. {why}")

    def _toggle_lab(self) -> None:
        if self._is_in_lab:
            self._put_on_stage(lambda: self._board)
        else:
            if self._game.rules.die.mystery:
                self._require_no_peeking("The lab could reveal its mystery die.")
            self._enter_lab(self._game.state, OddsLab.SET_UP)

    def _enter_lab(self, state: State, step: str) -> None:
        rules: Any = state.rules
        self._lab.open(rules.position(**state.position_keywords() or {}), step)  # minus any draw
        self._put_on_stage(lambda: self._lab.widget)
        self._show_drawer(None)

    def _follow_link(self) -> None:
        if self._ui.browser.address.endswith("#lessons") and "Lessons" in self._drawers:
            self._show_drawer("Lessons")
        elif state := linked_position(self._ui.browser.address, LEAFLETS):
            self._switch_to(type(state.rules))
            self._enter_lab(state, OddsLab.ODDS)

    def _seat(self, game: Game) -> None:
        self._games.pop(type(game.rules), None)
        self._games[type(game.rules)] = game
        self._show_board(Board(game))

    def _show_board(self, board: Board) -> None:
        old, self._board, self._game = self._board, board, board.game
        self._put_on_stage(lambda: board)
        board._on_review = self._toggle_review
        mark_chosen(self._tabs, type(board.game.rules))
        if old:
            board._options.copy(old._options)  # a player's pace and dice
            old.close()

    def _begin(self, game: Game) -> None:
        self._require_own_game()
        replaced = self._games.get(type(game.rules))
        if replaced and replaced.history:
            self._replaced = replaced
        self._seat(game)
        self._show_drawer(None)

    def _toggle(self, name: str) -> None:
        self._show_drawer(None if name == self._drawer_name else name)

    def _show_drawer(self, name: str | None) -> None:
        self._drawer_name = name
        self._ui.refill(self._drawer, lambda: [self._drawers[name]()] if name else [])
        show(self._drawer, name)
        mark_chosen(self._openers, name)

    def _new_game_drawer(self) -> Any:
        return NewGameForm(self._ui, self._leaflet, self._game, self._begin).widget

    def _rules_drawer(self) -> Any:
        return self._ui.html("bk-rules", rules_sheet(self._leaflet, self._game.rules))

    def _files_drawer(self) -> Any:
        ui = self._ui
        note = (
            "A saved game holds every roll and move, so it opens just as you left it. "
            f"Files of up to {saving.MAX_MEGABYTES} MB can be opened."
        )
        if self._game.rules.die.mystery:
            note += " Until the mystery die is revealed, a download gets a fair one in its place."
        controls = [
            ui.html(value=f'<h2>Save or open a game</h2><p class="bk-note">{note}</p>'),
            ui.button("Download this game", self._download, "bk-primary"),
            ui.button("Open a saved game", lambda: None, "bk-upload"),
        ]
        if replaced := self._replaced:
            controls.append(ui.button("Go back to the last game", partial(self._begin, replaced)))
        return ui.box("bk-column", *controls)

    def _download(self) -> None:
        self._require_no_peeking("Its file would show the coming dice.")
        self._ui.download(self._game.rules.title, "json", saving.dumps(self._game))

    def _open(self, name: str, data: bytes) -> None:
        self._begin(loads(data, LEAFLETS, name))

    def close(self) -> None:
        if board := self.__dict__.get("_board"):
            board.close()
        super().close()
