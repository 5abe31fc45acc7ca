"""The form for a new game: how long, who plays each seat, and the house rules."""

from collections.abc import Callable, Mapping
from html import escape
from typing import Any

from boardkit.engine.bots import named_bots, opponent_for
from boardkit.engine.game import Game
from boardkit.engine.rules import Rules
from boardkit.engine.words import titled
from boardkit.games.leaflet import HouseRule, Leaflet
from boardkit.widgets.board.commentary import level_of
from boardkit.widgets.ui import UI

PERSON = ""
CUSTOM = "Your own rules"


class NewGameForm:
    def __init__(
        self,
        ui: UI,
        leaflet: Leaflet,
        like: Game,
        start: Callable[[Game], None],
        words: tuple[str, str] | None = None,
    ) -> None:
        """`words` are a heading and a button, for a game among classmates."""
        heading, button = words or (f"New game of {like.rules.title}", "Start the game")
        self._newcomer = PERSON if words else opponent_for(like.rules, "expert")
        self._ui, self._leaflet, self._start = ui, leaflet, start
        self._like = like.rules
        self._house = {rule.keyword: self._house_rule(rule) for rule in leaflet.house_rules}
        versions = [(name, name) for name in (*leaflet.versions, CUSTOM)]
        self._version = ui.dropdown("Length", versions, CUSTOM, self._version_chosen)
        self._seats: dict[str, Any] = {}
        self._seat_box = ui.box("bk-column")
        for seat in like.rules.seats:
            bot = like.bots.get(seat, PERSON)
            self._add_seat(seat, bot if isinstance(bot, str) else PERSON)
        self.widget = ui.box(
            "bk-column",
            ui.html(value=f"<h2>{escape(heading)}</h2>"),
            self._version,
            self._seat_box,
            ui.button(button, self._started, "bk-primary"),
            ui.html(value="<h3>House rules</h3>"),
            *self._house.values(),
        )
        self._update()
        self._first_seats = set(self._seats)
        ui.keep(self)

    def close(self) -> None:
        """The drawer closes what was made with the form, but knows of no seat added since."""
        added = self._seats.keys() - self._first_seats
        self._ui.discard([self._seats.pop(seat) for seat in added])

    def _house_rule(self, rule: HouseRule) -> Any:
        value, choices = getattr(self._like, rule.keyword), dict(rule.choices)
        if value not in choices.values():  # from a saved game that was made in code
            choices["As in this game"] = value
        return self._ui.dropdown(rule.label, choices.items(), value, self._update)

    def _add_seat(self, seat: str, player: str) -> None:
        bots = [(f"{titled(level_of(name))} bot", name) for name in named_bots(self._like)]
        options = [("Person", PERSON), *bots]
        self._seats[seat] = self._ui.dropdown(titled(seat), options, player, lambda: None)

    def _keywords(self) -> Mapping[str, Any]:
        return {keyword: control.value for keyword, control in self._house.items()}

    def _rules(self) -> Rules:
        keywords = self._keywords().items()
        return self._leaflet.game(**{name: it() if callable(it) else it for name, it in keywords})

    def _version_chosen(self) -> None:
        for keyword, value in self._leaflet.versions.get(self._version.value, {}).items():
            self._ui.set(self._house[keyword], value=value)
        self._show_seats()

    def _update(self) -> None:
        chosen, versions = self._keywords().items(), self._leaflet.versions.items()
        name = next((name for name, sets in versions if sets.items() <= chosen), CUSTOM)
        self._ui.set(self._version, value=name)
        self._show_seats()

    def _show_seats(self) -> None:
        seats = self._rules().seats
        for seat in seats:
            if seat not in self._seats:
                self._add_seat(seat, self._newcomer)
        self._seat_box.children = tuple(self._seats[seat] for seat in seats)

    def _started(self) -> None:
        rules = self._rules()
        bots = {seat: self._seats[seat].value or None for seat in rules.seats}
        self._start(Game(rules, bots=bots))
