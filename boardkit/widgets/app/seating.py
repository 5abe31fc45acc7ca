"""The part of the New game form that says who plays each color, and who starts."""

from collections.abc import Mapping, Sequence
from html import escape
from random import Random
from typing import Any

from boardkit.drawing.dice import die_look
from boardkit.drawing.svg import icon
from boardkit.engine.bots import named_bots
from boardkit.engine.game import Game
from boardkit.engine.players import named, roll_off
from boardkit.engine.rules import Rules
from boardkit.engine.words import titled
from boardkit.widgets.board.commentary import level_of
from boardkit.widgets.ui import UI, show

PERSON = ""


def can_start_anywhere(rules: Rules) -> bool:
    """A game with no positions can be saved only from its own start."""
    return rules.start().position_keywords() is not None


class Seating:
    def __init__(self, ui: UI, like: Game, newcomer: str, *, asks_names: bool) -> None:
        """`newcomer` plays any seat that the game `like` does not have."""
        self._ui, self._like, self._newcomer, self._asks_names = ui, like, newcomer, asks_names
        self._seats: Sequence[str] = ()
        self._players: dict[str, Any] = {}
        self._names: dict[str, Any] = {}
        self._rows = ui.box("bk-column")
        self._starter = ui.dropdown("Who starts", (), None, self._forget_rolls)
        self._roll = ui.button("Roll for who starts", self._roll_off, "bk-quiet bk-once")
        self._rolls = ui.html("bk-roll-off bk-hidden")
        self.widget = ui.box("bk-column", self._rows, self._starter, self._roll, self._rolls)
        ui.keep(self)

    @property
    def bots(self) -> dict[str, str | None]:
        return {seat: self._players[seat].value or None for seat in self._seats}

    @property
    def names(self) -> dict[str, str]:
        return {seat: self._names[seat].value for seat, bot in self.bots.items() if not bot}

    @property
    def starter(self) -> str:
        return str(self._starter.value)

    def show(self, seats: Sequence[str]) -> None:
        if seats == self._seats:
            return
        self._seats = seats
        for seat in seats:
            if seat not in self._players:
                self._add(seat)
        rows = ((self._players[seat], self._names[seat]) for seat in seats)
        self._rows.children = tuple(control for row in rows for control in row)
        starter = self.starter if self.starter in seats else seats[0]
        self._ui.set(self._starter, options=[(titled(it), it) for it in seats], value=starter)
        for control in (self._starter, self._roll):
            show(control, len(seats) > 1 and can_start_anywhere(self._like.rules))
        self._show_names()
        self._forget_rolls()

    def close(self) -> None:
        """The drawer closes what was made with the form, but knows of no seat added since."""
        self._ui.discard([*self._players.values(), *self._names.values()])

    def _add(self, seat: str) -> None:
        ui, like = self._ui, self._like
        bot = like.bots.get(seat, PERSON) if seat in like.rules.seats else self._newcomer
        bots = [(f"{titled(level_of(name))} bot", name) for name in named_bots(like.rules)]
        player = bot if isinstance(bot, str) else PERSON
        options = [("Person", PERSON), *bots]
        self._players[seat] = ui.dropdown(titled(seat), options, player, self._show_names)
        label, name = f"{titled(seat)}'s name", like.names.get(seat, "")
        self._names[seat] = ui.field(label, name, lambda _: None, placeholder="optional")
        self._names[seat].add_class("bk-name")

    def _show_names(self) -> None:
        for seat, bot in self.bots.items():
            show(self._names[seat], self._asks_names and not bot)

    def _forget_rolls(self) -> None:
        show(self._rolls, False)

    def _roll_off(self) -> None:
        rounds = list(roll_off(self._seats, Random()))
        starter = max(rounds[-1], key=rounds[-1].__getitem__)
        names = {seat: name for seat, name in self.names.items() if name.strip()}
        verdict = named(f"{titled(starter)} rolled highest, and starts.", names)
        tie = '<p class="bk-note">A tie for highest, so they roll again.</p>'
        dice = tie.join(_round_html(rolls, names) for rolls in rounds)
        self._rolls.value = f"{dice}<p><b>{escape(verdict)}</b></p>"
        show(self._rolls, True)
        self._ui.set(self._starter, value=starter)
        self._ui.browser.scroll_to(".bk-roll-off")
        self._ui.browser.announce(verdict)


def _round_html(rolls: Mapping[str, int], names: Mapping[str, str]) -> str:
    dice = (
        f'<li><span role="img" aria-label="{face}">{icon(die_look(face))}</span>'
        f"{escape(names.get(seat, titled(seat)))}</li>"
        for seat, face in rolls.items()
    )
    return f"<ul>{''.join(dice)}</ul>"
