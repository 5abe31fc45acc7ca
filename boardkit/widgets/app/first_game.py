"""A first game: short, against the easy bot, with each rule said as it comes up."""

from html import escape

from boardkit.engine.game import Game
from boardkit.engine.rules import Rules
from boardkit.games.registry import leaflet_for
from boardkit.widgets.ui import UI, show


def first_game(offered: Rules) -> Game | None:
    """A game that has been given house rules is played as it is offered."""
    rules = leaflet_for(offered).first_rules
    if rules is None or offered != type(rules)():
        return None
    return Game(rules, bots=dict.fromkeys(rules.seats[1:], "random"))


class Tips:
    def __init__(self, ui: UI) -> None:
        self.widget = ui.html("bk-tip bk-hidden")
        self._game: Game | None = None

    def follow(self, game: Game | None) -> None:
        """Only a game that is set up as a first one has tips."""
        self.close()
        rules = leaflet_for(game.rules).first_rules if game else None
        if (
            game
            and game.rules == rules
            and game.bots == dict.fromkeys(game.rules.seats[1:], "random")
        ):
            self._game = game
            game.watch(self._update)
            self._update()
        show(self.widget, self._game is not None)

    def close(self) -> None:
        if self._game:
            self._game.unwatch(self._update)
        self._game = None

    def _update(self) -> None:
        if game := self._game:
            self.widget.value = f"<p>{escape(leaflet_for(game.rules).tip(game.state))}</p>"
