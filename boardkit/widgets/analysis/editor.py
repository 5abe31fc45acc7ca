"""Setting up a position by hand. The rules judge each change, so only a real position results."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from html import escape
from typing import Any

from boardkit.drawing.scene import Scene, scene_of
from boardkit.engine.errors import BoardkitError
from boardkit.engine.game import Game
from boardkit.engine.links import limit_of, link_to
from boardkit.engine.state import Place, State
from boardkit.engine.words import shown, titled
from boardkit.widgets.analysis.set_ups import EarlierSetUps, emptied
from boardkit.widgets.board.numbering import shown_spots
from boardkit.widgets.board.typed_dice import example_roll, read_roll
from boardkit.widgets.board.view import BoardView, Offer
from boardkit.widgets.panel import PicturedPanel
from boardkit.widgets.setting import is_served_as_app
from boardkit.widgets.ui import mark, mark_chosen, show

USUAL_APP_ADDRESS = "http://127.0.0.1:8866/"

# Each color's places, with the number on the piece there, or None if pieces bear no number.
Pieces = dict[str, dict[Place, int | None]]


class Editor(PicturedPanel):
    """A board on which pieces can be put and lifted. `state` is the position so far.

    It refuses an impossible position. It also gives the position as code, and as a link to the
    app's usual address on the same computer.

    >>> import boardkit as bk
    >>> bk.Editor(bk.Wahoo(players=2).position({"red": [5]})).state.pieces
    {'red': (5,), 'yellow': ()}
    """

    _earlier: EarlierSetUps | None = None  # set by a page that keeps them

    def __init__(self, state: State) -> None:
        if not isinstance(state, State) or not state.position_keywords():
            raise BoardkitError(
                f"Editor needs a position with pieces, such as rules.start(), not {shown(state)}."
            )
        super().__init__("editor")
        ui, rules = self._ui, state.rules
        self._state = state
        # Apart from the state's, so that a piece put down by mistake does not score for good.
        self._scored = _scored_in(state)
        self._on_change: Callable[[State], None] = lambda state: None
        self._color, self._number = state.turn, next(iter(rules.piece_numbers), None)
        self._view = BoardView(ui, self._scene())
        self._colors = {
            seat: ui.button(titled(seat), partial(self._hold, color=seat), "bk-quiet bk-toggle")
            for seat in rules.seats
        }
        self._numbers = {
            n: ui.button(str(n), partial(self._hold, number=n), "bk-quiet bk-toggle")
            for n in rules.piece_numbers
        }
        self._scores = {
            (seat, n): ui.button(
                f"{titled(seat)} scored {n}",
                partial(self._score, seat, n),
                f"bk-quiet bk-toggle bk-score-{n}",
            )
            for seat in rules.seats
            for n in rules.piece_numbers * rules._keeps_scored
        }
        seats = [(titled(seat), seat) for seat in rules.seats]
        self._turn = ui.dropdown("To play", seats, state.turn, self._turn_chosen)
        self._sharing = ui.html("bk-sharing")
        self._set_ups = self._earlier or EarlierSetUps()
        self._back = ui.button("Earlier set-up", self._take_back, "bk-quiet")
        self._fill(ui.box("bk-layout", self._view.widget, self._side()))
        ui.browser.observe(lambda _: ui.clock.run(self._update), "address")
        self._update()

    @property
    def state(self) -> State:
        return self._state

    def _side(self) -> Any:
        ui = self._ui
        example = f"e.g. {example_roll(self._state.rules)}"
        return ui.box(
            "bk-side",
            ui.html(value="<h2>Set up a position</h2>"),
            *self._piece_tools(),
            ui.entry("Dice", example, "Set dice", self._dice_typed),
            self._board_tools(),
            self._sharing,
        )

    def _piece_tools(self) -> list[Any]:
        ui = self._ui
        help_text = "Choose a piece, then tap where it goes. Tap a piece on the board to lift it."
        return [
            ui.html(value=f'<p class="bk-note">{help_text}</p>'),
            ui.box("bk-row bk-fill bk-colors", *self._colors.values()),
            *([ui.box("bk-row bk-fill", *self._numbers.values())] if self._numbers else []),
            ui.alert,
            self._turn,
            *map(self._score_row, dict.fromkeys(seat for seat, _ in self._scores)),
        ]

    def _score_row(self, seat: str) -> Any:
        buttons = (button for (owner, _), button in self._scores.items() if owner == seat)
        return self._ui.box("bk-scored", self._ui.html(value=f"{titled(seat)} scored"), *buttons)

    def _board_tools(self) -> Any:
        ui = self._ui
        return ui.box(
            "bk-row bk-fill",
            ui.button("Empty board", self._empty, "bk-quiet"),
            ui.button("Usual start", self._start_afresh, "bk-quiet"),
            self._back,
        )

    # Changing the position

    def _pieces(self) -> Pieces:
        given = (self._state.position_keywords() or {})["pieces"]
        numbered = self._state.rules.piece_numbers
        return {color: own if numbered else dict.fromkeys(own) for color, own in given.items()}

    def _hold(self, color: str | None = None, number: int | None = None) -> None:
        self._color, self._number = color or self._color, number or self._number
        self._update()

    def _put(self, place: Place) -> None:
        pieces = self._pieces()
        pieces[self._color][place] = self._number
        self._change_pieces(pieces)

    def _lift(self, color: str, place: Place) -> None:
        """The lifted piece is the one in hand, so that two taps move it."""
        pieces = self._pieces()
        self._color, self._number = color, pieces[color].pop(place)
        self._change_pieces(pieces)

    def _change_pieces(self, pieces: Pieces) -> None:
        numbered = self._state.rules.piece_numbers
        self._change(pieces={c: own if numbered else list(own) for c, own in pieces.items()})

    def _turn_chosen(self) -> None:
        self._change(turn=self._turn.value)

    def _dice_typed(self, text: str) -> None:
        self._change(dice=read_roll(text, self._state.rules) if text.strip() else ())

    def _score(self, seat: str, number: int) -> None:
        was_scored = number in _scored_in(self._state).get(seat, ())
        others = [it for it in self._scored.get(seat, ()) if it != number]
        scored = self._scored | {seat: others if was_scored else [*others, number]}
        self._change(scored=scored)
        if was_scored and number in _scored_in(self._state).get(seat, ()):
            raise BoardkitError(f"{titled(seat)} has a {number} where it scores. Lift that first.")
        self._scored = scored

    def _empty(self) -> None:
        self._replace(emptied(self._state))

    def _start_afresh(self) -> None:
        self._replace(self._state.rules.start())

    def _replace(self, state: State) -> None:
        self._set_ups.keep(self._as_a_game(), state)
        self._start_from(state)

    def _take_back(self) -> None:
        if self._set_ups.games:
            self._start_from(self._set_ups.swap(self._as_a_game()).start)

    def _start_from(self, state: State) -> None:
        self._scored = _scored_in(state)
        self._show(state)

    def _as_a_game(self) -> Game:
        return Game(self._state.rules, start=self._state)

    def _change(self, **changes: Any) -> None:
        """All that is not changed is kept."""
        rules: Any = self._state.rules
        wanted = self._state.position_keywords() or {}
        wanted |= ({"scored": self._scored} if self._scores else {}) | changes
        # A captured piece waits to be put back only in this turn, and while there is room for it.
        captured = wanted.pop("captured", None)
        state = rules.position(**wanted)
        if captured and "turn" not in changes:
            with suppress(BoardkitError):
                state = rules.position(**wanted, captured=captured)
        self._show(state)

    # What the page shows

    def _show(self, state: State) -> None:
        self._state = state
        self._update()
        self._ui.browser.announce(self._view.scene.description)
        self._on_change(state)

    def _scene(self) -> Scene:
        return scene_of(self._state).showing(self._state)

    def _update(self) -> None:
        self._view.show(self._scene())
        self._view.caption()
        self._view.offer(sorted(self._offers(), key=lambda offer: (offer.at.y, offer.at.x)))
        mark_chosen(self._colors, self._color)
        mark_chosen(self._numbers, self._number)
        scored = _scored_in(self._state)
        for (seat, number), button in self._scores.items():
            mark(button, "bk-on", number in scored.get(seat, ()))
        self._ui.set(self._turn, value=self._state.turn)
        show(self._back, self._set_ups.games)
        self._sharing.value = self._results_html()
        self._picture_changed()

    def _picture(self) -> Scene:
        return self._view.scene

    def _offers(self) -> Iterator[Offer]:
        taken = set()
        for color, own in self._pieces().items():
            for place in own:
                spot = shown_spots(self._state, color)[place]
                taken.add(spot.at)
                lift = partial(self._lift, color, place)
                yield Offer(spot.at, "bk-free", f"Lift {color}: {spot.name}", lift)
        for free, spot in shown_spots(self._state, self._color).items():
            if free is not None and spot.at not in taken:
                yield Offer(spot.at, "bk-free", f"Put on {spot.name}", partial(self._put, free))

    def _results_html(self) -> str:
        """The position as a link and as code."""
        state = self._state
        if state.rules.die.mystery:
            return '<p class="bk-note">A position with a mystery die has no code or link.</p>'
        address = self._ui.browser.address if is_served_as_app() else USUAL_APP_ADDRESS
        code = f"bk.{state!r}".replace("die=", "die=bk.")
        link = _to_copy("Link", link_to(state, address))
        link += f'<p class="bk-note">{limit_of(address)}</p>'
        return f"{link}<details><summary>For a notebook</summary>{_to_copy('Code', code)}</details>"


def _scored_in(state: State) -> dict[str, list[int]]:
    return dict((state.position_keywords() or {}).get("scored", {}))


def _to_copy(title: str, text: str) -> str:
    return f"<label>{title}<textarea readonly rows='2'>{escape(text)}</textarea></label>"
