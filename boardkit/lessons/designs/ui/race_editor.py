"""Making a race by touch: the board to drag on, and the menus beside it."""

from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import lru_cache, partial
from typing import Any

from anywidget import AnyWidget
from traitlets import Dict

from boardkit.drawing import svg
from boardkit.drawing.shapes import Shape
from boardkit.engine.errors import BoardkitError
from boardkit.games.race.board_art import numbers, paintwork, woodwork
from boardkit.games.race.rules import COLORS, MOST_SQUARES, Race
from boardkit.games.race.scene import at_rest, described, marbles
from boardkit.games.race.winding import CELL, ROW, Winding
from boardkit.lessons.designs import race_edits as edits
from boardkit.lessons.designs.race_edits import Edit
from boardkit.lessons.forms.device_form import OWN_DIE, PLAIN, SPINNER, DeviceForm, choice_of
from boardkit.widgets.browser import static_text, style_tags
from boardkit.widgets.ui import UI, show

FEWEST_SQUARES, MOST_UNDOS = 5, 100
FINISHES = {
    "exact": "You stay where you are.",
    "bounce": "You bounce back.",
    "past": "You win anyway.",
}
DEVICES = {"A die": "A die with 6 sides"} | {it: it for it in PLAIN if it.endswith("sides")}
DEVICES |= {OWN_DIE: "A die with my numbers", SPINNER: SPINNER}
OWN_NUMBERS = [("1", "2"), ("2", "2"), ("3", "1"), ("5", "1")]


class TrackMaker(AnyWidget):
    """The browser follows the finger, and sends a tool with the squares that it was used on."""

    _esm = static_text("track.js", "boardkit.lessons")

    track: Any = Dict().tag(sync=True)  # which only a new length changes
    paint: Any = Dict().tag(sync=True)
    reply: Any = Dict().tag(sync=True)


class RaceEditor:
    """`changed` hears each new race, or what is wrong with the numbers that she is typing."""

    def __init__(self, ui: UI, race: Race, changed: Callable[[Race | BoardkitError], None]) -> None:
        self._ui, self.race, self._changed = ui, race, changed
        self._earlier: deque[Race] = deque(maxlen=MOST_UNDOS)
        self._trouble: BoardkitError | None = None
        self._replies = 0
        self._uncut = race  # as it was before she began to try other lengths
        self._lost = ui.html("bk-hidden")
        self.board = ui.make(TrackMaker, "bk-track-maker", **self._pictures(), reply={})
        self.board.on_msg(lambda _, message, __: self._heard(message))
        self._device = ui.box("bk-column")
        ui.refill(self._device, self._device_form)
        styles = ui.html("bk-hidden", style_tags("situation", "track", package="boardkit.lessons"))
        rules = ui.box("bk-column bk-race-rules", *self._menus())
        self.widget = ui.box("bk-race-editor", styles, self.board, rules)

    def _menus(self) -> list[Any]:
        ui, race = self._ui, self.race
        lengths = range(min(FEWEST_SQUARES, race.squares), MOST_SQUARES + 1)
        self._squares = ui.dropdown(
            "How many squares are there?",
            [(str(it), it) for it in lengths],
            race.squares,
            self._resized,
        )
        counts = [(str(it + 1), it + 1) for it in range(len(COLORS))]
        finishes = [(words, it) for it, words in FINISHES.items()]
        too_big, back = (
            "What if a roll goes past the finish?",
            "Landing on a player sends them back to the start.",
        )
        self._rules = {
            "players": ui.dropdown(
                "How many players are there?", counts, race.players, self._ruled
            ),
            "finish": ui.dropdown(too_big, finishes, race.finish, self._ruled),
            "send_back": ui.checkbox(back, race.send_back, self._ruled),
        }
        show(self._rules["send_back"], race.players > 1)
        empty = ui.button(
            "Empty the track", lambda: self._make(edits.emptied(self.race)), "bk-quiet"
        )
        return [self._squares, self._lost, self._device, *self._rules.values(), empty]

    def _device_form(self) -> list[Any]:
        choice = choice_of(self.race.die)
        choice = choice._replace(pairs=choice.pairs or OWN_NUMBERS)
        self._form = DeviceForm(
            self._ui, "Your numbers", choice, self._device_changed, devices_only=True
        )
        menu = self._form.menu
        self._ui.set_menu(
            menu, DEVICES | {choice.kind: DEVICES.get(choice.kind, choice.kind)}, choice.kind
        )
        menu.description = "What do the players roll or spin?"
        self._head_rows()
        return [self._form.widget]

    def _head_rows(self) -> None:
        self._form.rows.head("Number", "Parts" if self._form.menu.value == SPINNER else "Sides")

    def _resized(self) -> None:
        uncut = self._uncut
        self._make(edit := edits.resized(uncut, self._squares.value))
        self._uncut = uncut
        # Said here too, since on a phone the board's own note is out of sight.
        self._lost.value = f"<p class='bk-amiss'>{edit.told}</p>"
        show(self._lost, edit.told)

    def _ruled(self) -> None:
        rules = {name: control.value for name, control in self._rules.items()}
        self._make(Edit(replace(self.race, **rules)))

    def _device_changed(self) -> None:
        self._head_rows()
        try:
            race = replace(self.race, die=self._form.device({}, is_refilled=True))
        except BoardkitError as error:
            self._trouble = error
            self._form.rows.say(error.for_players, "bk-amiss")
            self._changed(error)
        else:
            self._trouble = None
            self._make(Edit(race))

    def _heard(self, message: Any) -> None:
        self._ui.act(partial(self._use, message.get("tool"), message.get("squares")))

    def _use(self, tool: object, squares: list[int]) -> None:
        race = self.race
        try:
            if not all(it in range(1, race.squares + 1) for it in squares):  # The page was behind.
                raise BoardkitError("That square is no longer on the track.")
            match tool, squares:
                case "jump", [first, second]:
                    edit = edits.dragged(race, first, second)
                case "again" | "miss", [square]:
                    edit = edits.marked(race, square, again=tool == "again")
                case "remove", [square]:
                    edit = edits.removed(race, square)
                case "undo", [] if self._earlier:
                    return self._undo()
                case _:
                    return None
        except BoardkitError as error:
            return self._reply(error.for_players, is_refusal=True)
        return self._make(edit)

    def _make(self, edit: Edit) -> None:
        if edit.race != self.race:
            self._earlier.append(self.race)
        self._show(edit)

    def _undo(self) -> None:
        race = self._earlier.pop()
        if race.die != self.race.die or self._trouble:
            self.race, self._trouble = race, None
            self._ui.refill(self._device, self._device_form)
        for name, control in (self._rules | {"squares": self._squares}).items():
            self._ui.set(control, value=getattr(race, name))
        self._show(Edit(race, "Your last change is undone."))

    def _show(self, edit: Edit) -> None:
        self.race = self._uncut = edit.race
        show(self._lost, False)
        with self.board.hold_sync():
            for name, value in self._pictures().items():
                setattr(self.board, name, value)
            self._reply(edit.told)
        show(self._rules["send_back"], self.race.players > 1)
        self._changed(self.race)
        if self._trouble:  # The track is kept, but the die is still not what she has typed.
            self._changed(self._trouble)

    def _reply(self, text: str, *, is_refusal: bool = False) -> None:
        self._replies += 1  # so that the same words twice still reach the page
        reply = {"text": text, "is_refusal": is_refusal, "can_undo": bool(self._earlier)}
        self.board.reply = reply | {"number": self._replies}

    def _pictures(self) -> dict[str, Any]:
        return {"track": _track(Winding(self.race.squares)), "paint": _paint(self.race)}


@lru_cache(maxsize=2)
def _track(track: Winding) -> dict[str, Any]:
    squares = range(1, track.squares + 1)
    return {
        "width": track.width,
        "height": track.height,
        "cell": (CELL, ROW),
        "middles": [track.middle(it) for it in squares],
        "stands": [track.stand(it) for it in squares],
        "wood": _layer(track, woodwork(track)),
        "numbers": _layer(track, numbers(track)),
    }


def _paint(race: Race) -> dict[str, Any]:
    shapes = (*paintwork(race), *at_rest(race), *marbles(race.start()))
    jobs = {
        it: edits.job_of(race, it) for it in (*race.jumps, *race.again, *race.miss, race.squares)
    }
    jobs = {end: f"is where you arrive from {start}" for start, end in race.jumps.items()} | jobs
    return {
        "svg": _layer(Winding(race.squares), shapes, described(race)),
        "ends": {str(square): jump for square, jump in edits.held_jumps(race).items()},
        "names": {str(square): f" {job}" for square, job in jobs.items()},
    }


def _layer(track: Winding, shapes: Iterable[Shape], title: str = "") -> str:
    return svg.document(shapes, (0, 0, track.width, track.height), title)
