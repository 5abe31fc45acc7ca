"""The form for a new game: how long, who plays each seat, and the house rules."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from html import escape
from typing import Any

from boardkit.engine.bots import opponent_for
from boardkit.engine.errors import BoardkitError
from boardkit.engine.game import Game
from boardkit.engine.rules import Rules
from boardkit.games.leaflet import HouseRule, Leaflet
from boardkit.widgets.app.seating import PERSON, Seating
from boardkit.widgets.ui import UI, show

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
        self._ui, self._leaflet, self._start = ui, leaflet, start
        self._like = like.rules
        self._house = {rule.keyword: self._house_rule(rule) for rule in leaflet.house_rules}
        versions = [(name, name) for name in (*leaflet.versions, CUSTOM)]
        self._version = ui.dropdown("Length", versions, CUSTOM, self._version_chosen)
        newcomer = PERSON if words else opponent_for(like.rules, "expert")
        self._seating = Seating(ui, like, newcomer, asks_names=not words)  # a class has nicknames
        self._starts = ui.button(button, self._started, "bk-primary bk-start")
        self._clash = ui.html("bk-clash bk-hidden")
        self.widget = ui.box(
            "bk-column",
            ui.html(value=f"<h2>{escape(heading)}</h2>"),
            self._version,
            self._seating.widget,
            self._starts,
            ui.html(value="<h3>House rules</h3>"),
            self._clash,
            *self._house.values(),
        )
        self._update()

    def _house_rule(self, rule: HouseRule) -> Any:
        value, choices = getattr(self._like, rule.keyword), dict(rule.choices)
        if value not in choices.values():  # from a saved game that was made in code
            choices["As in this game"] = value
        return self._ui.dropdown(rule.label, choices.items(), value, self._update)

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
        """Rules that clash are explained and left as chosen, since the next choice may mend it."""
        try:
            self._seating.show(self._rules().seats)
        except BoardkitError as error:
            self._clash.value = f'<p class="bk-alert" role="alert">{escape(str(error))}</p>'
            self._ui.browser.scroll_to(".bk-clash")
        else:
            self._clash.value = ""
        show(self._clash, self._clash.value)
        self._starts.disabled = bool(self._clash.value)

    def _started(self) -> None:
        rules, seating = self._rules(), self._seating
        start = replace(rules.start(), turn=seating.starter)
        self._start(Game(rules, bots=seating.bots, start=start, names=seating.names))
