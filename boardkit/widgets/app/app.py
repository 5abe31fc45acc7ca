"""The app's page for playing: a board, and beside it new games, the rules and saved games."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from boardkit.coaching.survey import survey_of
from boardkit.drawing.dice import die_look
from boardkit.drawing.svg import icon
from boardkit.engine import saving
from boardkit.engine.bots import opponent_for
from boardkit.engine.errors import BoardkitError
from boardkit.engine.game import Game
from boardkit.engine.links import link_to_game, linked_game, linked_position
from boardkit.engine.replaying import loads
from boardkit.engine.rules import Rules
from boardkit.engine.words import listed
from boardkit.games.registry import leaflet_for
from boardkit.notebook_folder.own_pages import DESIGN
from boardkit.session.messages import LeaveTable, TableNews
from boardkit.storage.app_record import current_record
from boardkit.storage.codec import Json
from boardkit.storage.shelf import Kind, Shelf, Sitting
from boardkit.widgets.analysis.odds_lab import OddsLab, has_lab
from boardkit.widgets.app.address import LAB, PLAY, Address
from boardkit.widgets.app.catalog import lesson_list
from boardkit.widgets.app.drawers import files_drawer, link_maker, recent_games, rules_drawer
from boardkit.widgets.app.first_game import Tips, first_game
from boardkit.widgets.app.new_game import NewGameForm
from boardkit.widgets.app.offered import games_by_tab
from boardkit.widgets.app.own_board import OwnBoard
from boardkit.widgets.app.reviewing import Bookmark, Reviewing
from boardkit.widgets.app.shared_board import SharedBoard
from boardkit.widgets.app.together import together_drawer
from boardkit.widgets.board.board import Board
from boardkit.widgets.board.coached import once_coached
from boardkit.widgets.panel import Panel
from boardkit.widgets.ui import mark, mark_chosen, show

BRAND = f"<h1>{icon(die_look(5))}<span>boardkit</span></h1>"
OWN_GAME = f'<a class="bk-link" href="{DESIGN}">Design your own game</a>'


class App(Panel):
    """Everything that a player needs, in one widget.

    Each of `games` gets a tab, in place of the built-in ones. `lessons` is a folder to link to.

    The lessons are listed only in JupyterLab and plain Voilà.

    >>> import boardkit as bk
    >>> bk.App(games=[bk.Wahoo(players=2)])
    <App>
    """

    def __init__(self, *, games: Sequence[Rules] | None = None, lessons: str | None = None) -> None:
        self._games = games_by_tab(games)
        super().__init__("app")
        ui = self._ui
        saved = current_record(ui.host.visit.work.get("app", {}))
        self._shelf = Shelf(self._games, saved)
        self._address = Address(ui, self._follow_address)
        self._lab = ui.keep(OddsLab(ui, self._shelf.kinds, saved.get("lab", ()), self._lab_moved))
        self._board: Board
        self._tips = ui.keep(Tips(ui))
        self._table_code = ""
        self._preferences = dict(saved.get("options", {}))  # which each board takes over
        self._reviewing = ui.keep(Reviewing(self._retry))
        self._forms: dict[str, NewGameForm] = {}  # Each keeps its choices until it is used.
        self._form_boxes = {tab: ui.box("bk-contents") for tab in self._games}
        self._drawer_name: str | None = None
        self._drawers: dict[str, Callable[[], Any]] = {
            "New game": lambda: self._form_boxes[self._tab],
            "How to play": self._rules_drawer,
            "Save or open": self._files_drawer,
        }
        is_alone = not ui.host.visit.notebook  # with no header above it, and no Learn
        if lessons and is_alone:
            self._drawers["Lessons"] = lambda: ui.html("bk-lessons", lesson_list(Path(lessons)))
        if ui.host.visit.is_in_class:
            self._drawers["Together"] = lambda: together_drawer(ui, self._games[self._tab])
        self._tabs = ui.toggles(self._games, self._switch_to)
        self._openers = {
            name: ui.button(name, partial(self._toggle, name), "bk-quiet bk-opener")
            for name in self._drawers
        }
        self._way_back = ui.button("Back to the review", self._end_retry, "bk-quiet bk-back")
        self._review_switch = ui.button("Review", self._toggle_review, "bk-quiet bk-toggle")
        self._lab_switch = ui.button("Odds lab", self._toggle_lab, "bk-quiet bk-toggle")
        self._stage, self._drawer = ui.box("bk-stage"), ui.box("bk-card bk-drawer bk-hidden")
        switches = (self._review_switch, self._lab_switch)
        header = ui.box(
            "bk-header",
            ui.html("bk-brand", BRAND) if is_alone else ui.html("bk-unseen", "<h1>Play</h1>"),
            ui.box("bk-tabs", *self._tabs.values()),
            ui.html("bk-hidden" if is_alone else "bk-own-game", OWN_GAME),
            self._tips.widget,
            ui.box("bk-row bk-menu", *self._openers.values(), *switches),
        )
        self._fill(header, ui.alert, ui.box("bk-main", self._stage, self._drawer))
        ui.browser.on_upload(lambda name, data: ui.act(partial(self._open, name, data)))
        outdated = self._shelf.outdated
        for tab in outdated or [*self._games][: not self._shelf.in_play]:
            self._shelf.turn_to(self._sitting_of(tab), tab)
        if ui.host.visit.is_in_class and (game := self._first_game()):  # A pupil is sent here.
            self._shelf.begin(Sitting(game), self._shelf.tab)
        self._change_board()
        self._show_game()
        if outdated:
            ui.report(f"The rules of {listed(outdated)} have changed, so your game starts afresh.")
        ui.listen(self._follow_table)
        ui.clock.run(self._follow_table)
        ui.clock.run(partial(self._take_up_review, saved))
        ui.autosave.keep("app", self._record)

    @property
    def _is_in_lab(self) -> bool:
        return self._lab.widget in self._stage.children

    @property
    def _is_in_review(self) -> bool:
        return self._reviewing.review in self._stage.children

    @property
    def _is_at_a_table(self) -> bool:
        return isinstance(self._board, SharedBoard)

    @property
    def _on_screen(self) -> Game:
        """The game that the tabs, the rules and a download are about."""
        return self._lab.game if self._is_in_lab else self._board.game

    @property
    def _tab(self) -> str:
        rules = self._on_screen.rules
        is_the_same = type(rules) is type(self._board.game.rules)
        return self._tab_of_the_board if is_the_same else self._shelf.tab_for(rules)

    @property
    def _tab_of_the_board(self) -> str:
        shelf = self._shelf
        return shelf.tab_for(self._board.game.rules) if self._is_at_a_table else shelf.tab

    def _record(self) -> Json:
        review = {"review": self._reviewing.record(), "is_in_review": self._is_in_review}
        lab_and_options = {"lab": self._lab.record(), "options": self._preferences}
        return self._shelf.record() | lab_and_options | review

    # Tables

    def _follow_table(self) -> None:
        table, board = self._ui.host.news.table, self._board
        if isinstance(board, SharedBoard) and table and table.code == board.code:
            board.hear(table)
        elif (code := table.code if table else "") != self._table_code:
            self._table_code = code
            shared = self._board_at(table) if table else None
            if shared or self._is_at_a_table:
                self._change_board(shared)
            self._show_game("Together" if table and not shared else None)

    def _board_at(self, table: TableNews) -> Board | None:
        try:
            return SharedBoard(table, self._shelf.kinds, self._preferences)
        except Exception:  # A game's own code may raise anything.
            self._ui.report(f"The game at table {table.code} has changed, or is not on offer here.")
            return None

    def _require_own_game(self) -> None:
        if self._is_at_a_table:
            raise BoardkitError("You are at a table. To leave it, press Together.")

    def _require_no_peeking(self, why: str) -> None:
        if self._is_at_a_table and not self._board.game.state.is_over:
            raise BoardkitError(f"Finish this game first. {why}")

    # Changing the game on the board

    def _sitting_of(self, tab: str) -> Sitting:
        return self._shelf.in_play.get(tab) or Sitting(self._usual_game(tab))

    def _usual_game(self, tab: str) -> Game:
        rules = self._games[tab]
        return Game(rules, bots=dict.fromkeys(rules.seats[1:], opponent_for(rules, "expert")))

    def _switch_to(self, tab: str) -> None:
        if tab != self._tab:
            self._turn_to(tab)
            if self._is_in_lab and has_lab(self._games[tab]):
                self._enter_lab(self._drawer_name)
            else:
                self._show_game(self._drawer_name)

    def _turn_to(self, tab: str) -> None:
        if tab != self._tab_of_the_board:
            self._require_own_game()
            self._shelf.turn_to(self._sitting_of(tab), tab)
            self._change_board()

    def _begin(self, game: Game, tab: str = "") -> None:
        self._require_own_game()
        self._shelf.begin(Sitting(game), tab)
        self._play_the_latest()

    def _bring_back(self, record: Json) -> None:
        self._require_own_game()
        self._shelf.bring_back(record)
        self._play_the_latest()

    def _play_the_latest(self) -> None:
        self._change_board()
        self._show_game()
        self._forms.pop(self._tab, None)  # The next form starts from this game's rules.
        self._ui.refill(self._form_boxes[self._tab], list)

    def _change_board(self, shared: Board | None = None) -> None:
        """To the board at a table, or else to one for the latest game."""
        old = self.__dict__.get("_board")
        self._board = self._ui.keep(shared or OwnBoard(self._shelf.latest, self._preferences))
        self._board._on_review = self._toggle_review
        self._ui.discard([old])

    # The stage: the board, a review or the lab

    def _put_on_stage(self, *parts: Any, drawer: str | None = None) -> None:
        self._stage.children = parts
        self._tips.follow(self._board.game if self._board in parts else None)
        mark(self._lab_switch, "bk-on", self._is_in_lab)
        mark(self._review_switch, "bk-on", self._is_in_review)
        if not self._is_in_lab:
            self._lab.close()
        if not self._is_in_review and not self._shelf.latest.is_retry:
            self._reviewing.close()
        self._show_place()
        self._show_drawer(drawer)

    def _show_place(self) -> None:
        mark_chosen(self._tabs, self._tab)
        rules = self._on_screen.rules
        show(self._lab_switch, has_lab(rules))
        show(self._review_switch, survey_of(rules).has_coach)
        once_coached(self._ui, rules, partial(show, self._review_switch, True))
        self._address.show(self._lab.game.start if self._is_in_lab else None)

    def _lab_moved(self) -> None:
        if self._is_in_lab:  # and not still on its way to the stage
            self._show_place()

    def _show_game(self, drawer: str | None = None) -> None:
        is_retry = self._shelf.retried() and not self._is_at_a_table
        self._put_on_stage(*[self._way_back] * bool(is_retry), self._board, drawer=drawer)

    def _toggle_review(self) -> None:
        if self._is_in_review:
            self._board._show_record()  # The review may have numbered the holes.
            self._show_game()
            return
        self._require_no_peeking("A review would help only you.")
        self._put_on_stage(self._reviewing.open(self._board))

    def _take_up_review(self, saved: Json) -> None:
        if saved.get("review"):
            self._reviewing.bookmark = bookmark = Bookmark(**saved["review"])
            if saved["is_in_review"] and bookmark.seed == self._board.game.seed:
                self._toggle_review()

    def _retry(self, game: Game) -> None:
        """It becomes the game in play, and the one under review waits among the recent ones."""
        if self._is_at_a_table:  # whose game is over
            self._shelf.begin(Sitting(self._board.game, kind=Kind.PLAYED))
        chosen = self._shelf.latest.chosen_bots
        self._shelf.begin(Sitting(game, [], Kind.RETRY, is_retry=True, chosen_bots=chosen))
        if self._is_at_a_table:
            self._ui.ask(LeaveTable())
        else:
            self._play_the_latest()
        self._ui.autosave.touch()
        self._ui.browser.scroll_to(".bk-header")

    def _end_retry(self) -> None:
        if reviewed := self._shelf.retried():
            self._shelf.bring_back(reviewed)
            self._change_board()
            self._toggle_review()

    def _toggle_lab(self) -> None:
        if self._is_in_lab:
            self._show_game()
        else:
            self._enter_lab()

    def _enter_lab(self, drawer: str | None = None) -> None:
        if self._board.game.rules.die.mystery:
            self._require_no_peeking("The lab could reveal its mystery die.")
        self._lab.open(self._board.game)
        self._put_on_stage(self._lab.widget, drawer=drawer)

    def _follow_address(self) -> None:
        fragment = self._address.fragment
        drawer = "Lessons" if fragment == "#lessons" and "Lessons" in self._drawers else None
        state = linked_position(fragment, self._shelf.kinds)
        if fragment == PLAY:
            self._address.clear()
        if game := linked_game(fragment, self._shelf.kinds):
            self._follow_link(game)
        elif state and not has_lab(state.rules):
            self._follow_link(Game(state.rules, start=state))
        elif state:
            tab = self._shelf.tab_for(state.rules)
            if not self._is_at_a_table and not self._shelf.latest.is_begun:
                self._turn_to(tab)  # A game under way stays, to be there on leaving the lab.
            own = self._shelf.in_play.get(tab)
            self._lab.open_link(state, own.game if own else None)
            self._put_on_stage(self._lab.widget)
        elif fragment == LAB and has_lab(self._board.game.rules):
            self._enter_lab()
        elif fragment == PLAY and not self._is_at_a_table and (game := self._first_game()):
            self._begin(game, self._shelf.tab)
        elif self._is_in_lab or drawer:
            self._show_game(drawer)

    def _first_game(self) -> Game | None:
        """It takes the place of the usual game, unless that has been begun."""
        latest, usual = self._shelf.latest, self._usual_game(self._shelf.tab)
        is_usual = (latest.game.rules, latest.game.bots) == (usual.rules, usual.bots)
        is_wanted = is_usual and not (latest.is_begun or latest.is_retry or latest.game.names)
        return first_game(usual.rules) if is_wanted else None

    def _follow_link(self, game: Game) -> None:
        saving.dumps(game)  # Refuse one that could not be saved.
        self._address.clear()
        self._begin(game)

    # The drawers

    def _toggle(self, name: str) -> None:
        self._show_drawer(None if name == self._drawer_name else name)

    def _show_drawer(self, name: str | None) -> None:
        if name == "New game" and self._tab not in self._forms:
            self._ui.refill(self._form_boxes[self._tab], self._new_form)
        self._ui.refill(self._drawer, lambda: [self._drawers[name]()] if name else [])
        self._drawer_name = name
        show(self._drawer, name)
        mark_chosen(self._openers, name)

    def _new_form(self) -> list[Any]:
        tab = self._tab
        is_shared = self._is_at_a_table and tab == self._tab_of_the_board
        like = self._board.game if is_shared else self._sitting_of(tab).as_chosen
        begin = partial(self._begin, tab=tab)
        self._forms[tab] = NewGameForm(self._ui, self._games[tab], like, begin)
        return [self._forms[tab].widget]

    def _rules_drawer(self) -> Any:
        leaflet, chosen = leaflet_for(self._games[self._tab]), None
        if self._drawer_name == "New game":
            with suppress(BoardkitError):  # Some choices make no game, as the form has said.
                chosen = self._forms[self._tab]._rules()
        return rules_drawer(self._ui, leaflet, self._on_screen.rules, chosen)

    def _files_drawer(self) -> Any:
        recent = recent_games(self._ui, self._shelf.recent, self._bring_back)
        link = link_maker(self._ui, self._link) if self._address.is_ours else []
        return files_drawer(self._ui, self._on_screen.rules, self._download, *link, *recent)

    def _link(self) -> str:
        self._require_no_peeking("Its link would show the coming dice.")
        return link_to_game(self._on_screen, self._ui.browser.address)

    def _download(self) -> None:
        self._require_no_peeking("Its file would show the coming dice.")
        game = self._on_screen
        self._ui.download(game.rules.title, "json", saving.dumps(game))

    def _open(self, name: str, data: bytes) -> None:
        self._begin(loads(data, self._shelf.kinds, name))
