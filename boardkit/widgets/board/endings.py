"""Stopping a game early. Each way asks first, and a draw needs the bots to agree."""

from functools import partial
from html import escape
from typing import Any

from boardkit.coaching.judging import yardstick_for
from boardkit.coaching.survey import has_coach
from boardkit.engine.game import Game
from boardkit.engine.judge import as_seen
from boardkit.engine.players import named
from boardkit.engine.state import State
from boardkit.engine.words import titled
from boardkit.session.clock import Action
from boardkit.widgets.board.commentary import level_of
from boardkit.widgets.board.stand_ins import StandIns
from boardkit.widgets.ui import UI, show

LEVEL = 0.01  # Chances to win that are this close put nobody ahead.


class Endings:
    def __init__(self, ui: UI, game: Game, stand_ins: StandIns) -> None:
        self._ui, self._game, self._stand_ins = ui, game, stand_ins
        self._resign = ui.button("Resign", self._ask_to_resign, "bk-quiet")
        self._draw = ui.button("Agree a draw", self._ask_to_draw, "bk-quiet")
        self._check = ui.box("bk-column bk-sure bk-hidden")
        ways = ui.box("bk-row bk-fill", self._resign, self._draw)
        self.widget = ui.box("bk-column", ways, self._check)

    def update(self) -> None:
        people, is_over = self._people(), self._game.state.is_over
        is_named = people and people[0] != "you"
        label = f"Resign as {titled(people[0])}" if is_named else "Resign"
        self._resign.description = named(label, self._game.names)
        self._resign.disabled = is_over or not people
        self._draw.disabled = is_over
        show(self._draw, len(self._game.rules.seats) > 1)
        if is_over:
            self.dismiss()

    def dismiss(self) -> None:
        self._ui.refill(self._check, list)
        show(self._check, False)

    def _people(self) -> list[str]:
        """The people at the table, starting with the next to play."""
        seats = self._game.rules.seats
        first = seats.index(self._game.state.turn)
        return [seat for seat in (*seats[first:], *seats[:first]) if seat not in self._game.bots]

    def _say(self, text: str, answers: dict[str, Action]) -> None:
        ui = self._ui

        def answered(action: Action) -> None:
            self.dismiss()
            action()

        def parts() -> list[Any]:
            choices = {**answers, "Play on": self.dismiss}.items()
            buttons = (ui.button(label, partial(answered, it), "bk-quiet") for label, it in choices)
            return [ui.html(value=f"<p>{escape(text)}</p>"), ui.box("bk-row bk-fill", *buttons)]

        ui.refill(self._check, parts)
        show(self._check, True)
        ui.browser.announce(text)

    def _ask_to_resign(self) -> None:
        if people := self._people():
            seat, goes_on = people[0], len(people) > 1 and len(self._game.rules.seats) > 2
            stand_in = f"The {level_of(self._stand_ins.bot)} bot will play {titled(seat)}."
            then = stand_in if goes_on else "That ends the game."
            resign = partial(self._stand_ins.take_over if goes_on else self._game.resign, seat)
            self._say(f"{self._resign.description}? {then}", {"Yes, resign": resign})

    def _ask_to_draw(self) -> None:
        if self._game.bots and self._people():
            self._say("Offer to end the game with no winner?", {"Yes, offer a draw": self._offer})
        else:
            self._say("End the game with no winner?", {"Yes, a draw": self._game.agree_draw})

    def _offer(self) -> None:
        game, chances = self._game, chances_to_win(self._game.state)
        bot = max(game.bots, key=lambda seat: chances.get(seat, 0))
        if chances and chances[bot] > max(chances[seat] for seat in self._people()) + LEVEL:
            measure = yardstick_for(game.state).measure
            figure = f"{measure.value} at {measure.level(chances[bot])}"
            self._say(f"{titled(bot)} declines. It estimates its {figure}.", {})
        else:
            game.agree_draw()


def chances_to_win(state: State) -> dict[str, float]:
    """As the coach sees them. In a game that has no coach, nobody can tell who is ahead."""
    state, seats = as_seen(state), state.rules.seats
    if not has_coach(state.rules):
        return {}
    judge, mover = yardstick_for(state).judge, seats.index(state.turn)
    worths = [judge.worth(state)] if state.needs_roll else judge.after_moves(state).values()
    return dict(zip(seats, max(worths, key=lambda worth: worth[mover]), strict=True))
