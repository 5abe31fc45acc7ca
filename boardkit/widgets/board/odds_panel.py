"""The "Show odds" switch, and the figures that it puts on and beside the board."""

from collections.abc import Callable, Generator, Iterator, Mapping, Sequence
from functools import partial
from html import escape
from typing import Any

from boardkit.drawing.scene import scene_of
from boardkit.engine.players import named
from boardkit.engine.state import Move, State, has_choices
from boardkit.engine.words import titled
from boardkit.odds.threats import has_captures
from boardkit.storage.codec import Json
from boardkit.widgets.board import figures, winning
from boardkit.widgets.board.coached import SOLVING
from boardkit.widgets.board.figures import Figure, brief, largest_by_piece
from boardkit.widgets.board.numbering import shown_text
from boardkit.widgets.board.view import BoardView
from boardkit.widgets.ui import UI, mark, show

AS_IT_STANDS = "As it stands"
BEFORE_A_ROLL = "If that player {used} now and played the whole turn for this one capture."
AFTER_A_ROLL = (
    "{mover} has already {used}, so captures by {mover} use that {use}. "
    "For any other player, the figure is for a turn that starts now. "
    "Each plays the whole turn for that one capture."
)
LARGEST = "The board shows each piece's largest figure."
TRIED_NOTE = (
    "This turn is too long to count, so figures marked ~ are estimates from good, but not perfect, "
    "play. No trial captured any other piece."
)


class OddsPanel:
    def __init__(
        self, ui: UI, view: BoardView, preferences: Json | None, changed: Callable[[], None]
    ) -> None:
        """The switch is kept among the `preferences`. With None there is no switch."""
        self._ui, self._view, self._changed = ui, view, changed
        self._preferences = {} if preferences is None else preferences
        self._state: State | None = None
        self._picked: Sequence[Move] = ()
        self._names: Mapping[str, str] = {}
        self._is_solved = self._wins_by_roll = self._has_waited = False
        # A switch that was only hidden could still be pressed by a message from the page.
        self.switch = ui.box("bk-hidden")
        if preferences is not None:
            self.switch = ui.button("Show odds", self._toggle, "bk-quiet bk-toggle")
        self.widget = ui.box("bk-odds bk-hidden")

    @property
    def is_on(self) -> bool:
        return bool(self._preferences.get("shows_odds"))

    def add_win_chances(self, *, by_roll: bool) -> None:
        """The game has turned out to be solvable. Chances `by_roll` would be as good as advice."""
        self._is_solved, self._wins_by_roll, self._state = True, by_roll, None

    def _toggle(self) -> None:
        self._ui.autosave.touch()
        self._preferences["shows_odds"] = not self.is_on
        self._changed()

    def _build(self) -> None:
        ui = self._ui
        self._prospects, self._dangers = ui.box("bk-column"), ui.box("bk-column")
        self._considered = ui.dropdown("If", [(AS_IT_STANDS, "")], "", self._start)
        self._danger_title = ui.html(value="<h2>Chance of being captured</h2>")
        self._card = ui.box(
            "bk-card", self._prospects, self._danger_title, self._considered, self._dangers
        )
        self.widget.children = (self._card,)

    def hold(self) -> None:
        """The position is changing, so the figures no longer apply."""
        self._ui.clock.cancel("odds")
        self._view.tag({})
        if self._state is not None:
            self._state = None
            self._show_waiting()

    def _show_waiting(self) -> None:
        ui, note = self._ui, "<p>The odds come back when there is a choice to make.</p>"
        ui.refill(self._prospects, lambda: [ui.html("bk-note", note)])
        ui.refill(self._dangers, list)
        for part in (self._danger_title, self._considered):
            show(part, False)

    def show(self, state: State | None, picked: Sequence[Move], names: Mapping[str, str]) -> None:
        """Work out the figures for a state, and for where the piece in hand could go."""
        mark(self.switch, "bk-on", self.is_on)
        show(self.widget, self.is_on)
        if self.is_on and not self.widget.children:
            self._build()
            self._show_waiting()
        if state is None or not self.is_on:
            self.hold()
            return
        self._scene = self._view.scene  # with no considered move drawn on it
        if (state, picked, names) != (self._state, self._picked, self._names):
            self._state, self._picked, self._names = state, picked, names
            moves = [(_move_name(state, move), str(move)) for move in state.moves() if move.path]
            self._ui.set(self._considered, options=[(AS_IT_STANDS, ""), *moves], value="")
            self._start()

    def _start(self) -> None:
        if self._state is not None:
            self._view.tag({})
            self._ui.clock.work("odds", self._work(self._state))

    def _work(self, state: State) -> Iterator[None]:
        is_known = has_captures(state.rules) and not state.rules.die.mystery and not state.is_over
        show(self._danger_title, is_known)
        show(self._considered, is_known and len(self._considered.options) > 1)
        if self._is_solved and not self._has_waited:
            self._ui.refill(self._prospects, lambda: [self._ui.html(value=SOLVING)])
            yield
            self._has_waited = True
        self._ui.refill(self._prospects, partial(self._prospect_rows, state))
        self._ui.refill(self._dangers, list)
        if is_known:
            yield from self._show_dangers(state)

    def _prospect_rows(self, state: State) -> Iterator[Any]:
        ui, device = self._ui, state.next_device()
        if state.rules.die.mystery or device.mystery:
            yield ui.html(value="<p>The die is a mystery, so its odds are hidden.</p>")
            yield ui.button("Reveal the die", partial(self._reveal, state))
            return
        if (uneven := device.unevenness()) and not (state.is_over and device.runs_out):
            yield ui.html("bk-note", f"<p>{escape(uneven)}</p>")
        if state.is_over:
            yield ui.html("bk-note", "<p>The game is over. Slide back to see earlier odds.</p>")
        else:
            if self._is_solved:
                yield ui.html(value=winning.standing(state, self._names))
            yield from self._roll_rows(state)

    def _roll_rows(self, state: State) -> Iterator[Any]:
        ui, rolling = self._ui, _about_to_roll(state)
        if rolling and not rolling.next_device().mystery:
            then = winning.after_rolls(rolling) if self._wins_by_roll else {}
            yield ui.html(value=f"<h2>{escape(named(_prospects_title(rolling), self._names))}</h2>")
            yield from map(self._row, figures.prospect_figures(rolling, then))
        elif not has_captures(state.rules):
            use = state.next_device().words.use
            yield ui.html("bk-note", f"<p>The chance of each {use} shows when one is due.</p>")

    def _reveal(self, state: State) -> None:
        state.rules.die.reveal()
        state.next_device().reveal()
        self._start()

    def _show_dangers(self, state: State) -> Iterator[None]:
        move = state.find_move(self._considered.value) if self._considered.value else None
        found = yield from _dangers_after(state, move)
        self._ui.refill(self._dangers, partial(self._danger_rows, state, move, found))
        tags = largest_by_piece(figure for figure in found if figure.chance)
        self._view.tag(tags)
        scene = self._scene
        self._view.show(scene.with_arrows([move]) if move else scene)
        for option in [move] if move else self._picked:
            if option.source is not None or len(self._picked) == 1 or move:
                target = scene.spots[option.target].at
                after = found if move else (yield from _dangers_after(state, option))
                tags[target] = largest_by_piece(after).get(target, "0%")
                self._view.tag(tags)

    def _danger_rows(self, state: State, move: Move | None, found: list[Figure]) -> Iterator[Any]:
        yield from (self._row(figure) for figure in found if figure.chance)
        doubt = max((it.chance.unexplored for it in found if not it.chance), default=None)
        rest = f"has a chance under {figures.ceiling(doubt)}" if doubt else "is out of reach"
        words, form = state.next_device().words, BEFORE_A_ROLL
        if not state.needs_roll and not move:  # After a move, only the others' captures are listed.
            form = AFTER_A_ROLL
        meaning = form.format(mover=titled(state.turn), use=words.use, used=words.used)
        meaning = f"{escape(named(meaning, self._names))} {LARGEST}"
        note = f"{meaning} Choose a figure to see how it was counted. Any other piece {rest}."
        if any(isinstance(it.chance, figures.TriedThreat) for it in found):
            note = f"{meaning} {TRIED_NOTE}"
        yield self._ui.html("bk-note", f"<p>{note}</p>")

    def _row(self, figure: Figure) -> Any:
        ui = self._ui
        ways = ui.html("bk-ways bk-hidden")

        def toggle() -> None:
            ways.value = "" if ways.value else figure.details()
            show(ways, ways.value)
            mark(button, "bk-on", bool(ways.value))

        tip = f"Show the {figure.device.words.uses}: {named(figure.name, self._names)}"
        button = ui.button(brief(figure.chance), toggle, "bk-quiet bk-opener", tooltip=tip)
        return ui.box("bk-figure bk-pointing", ui.html(value=figure.row(self._names)), button, ways)


def _about_to_roll(state: State) -> State | None:
    """This state or, where rolling is a choice as it is in Pig, the one after that choice."""
    if state.needs_roll:
        return state
    afters = () if state.dice else map(state.after_move, state.moves())
    rolling = [it for it in afters if it.needs_roll and it.turn == state.turn]
    return rolling[0] if len(rolling) == 1 and not has_captures(state.rules) else None


def _prospects_title(state: State) -> str:
    whose = "your" if state.turn.lower() == "you" else f"{titled(state.turn)}'s"
    use = state.next_device().words.use
    return f"What {whose} {use} {'would allow' if has_choices(state) else 'could give'}"


def _move_name(state: State, move: Move) -> str:
    return f"you {shown_text(state, state.spell_out(move))}"


def _mover(state: State) -> str:
    """Whose pieces the player moves, which may be a partner's."""
    scene = scene_of(state)
    return next((seat for seat, it in scene.sides.items() if it.spots is scene.spots), state.turn)


def _dangers_after(state: State, move: Move | None) -> Generator[None, None, list[Figure]]:
    """Every piece's danger now, or the mover's after a move. Pauses after each attacker."""
    found = []
    after = state.play(move) if move else state
    for attacker in () if after.is_over else state.rules.seats:
        if not move or attacker != state.turn:
            found += figures.dangers_from(after, attacker)
            yield
    wanted = (figure for figure in found if not move or figure.owner == _mover(state))
    return sorted(wanted, key=lambda figure: -figure.chance)
