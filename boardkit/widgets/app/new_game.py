"""The form for a new game: how long, who plays each seat, and the house rules."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from html import escape
from typing import Any

from boardkit.engine.bots import opponent_for
from boardkit.engine.errors import BoardkitError
from boardkit.engine.game import Game
from boardkit.engine.rules import Rules
from boardkit.games.leaflet import HouseRule
from boardkit.games.registry import leaflet_for
from boardkit.games.typed_rule import as_typed, read_typed
from boardkit.widgets.app.seating import PERSON, Seating, can_start_anywhere
from boardkit.widgets.ui import UI, show

CUSTOM = "Your own rules"


class NewGameForm:
    def __init__(
        self,
        ui: UI,
        usual: Rules,
        like: Game,
        start: Callable[[Game], None],
        words: tuple[str, str] | None = None,
    ) -> None:
        """`usual` are the tab's own rules. `words` are a heading and a button, for a table."""
        heading, button = words or (f"New game of {like.rules.title}", "Start the game")
        self._ui, self._start, self._usual, self._like = ui, start, usual, like.rules
        self._leaflet = leaflet = leaflet_for(usual)
        self._house = {rule.keyword: self._house_rule(rule) for rule in leaflet.house_rules}
        versions = [(name, name) for name in (*leaflet.versions, CUSTOM)]
        self._version = ui.dropdown("Length", versions, CUSTOM, self._version_chosen)
        show(self._version, leaflet.versions)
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
            ui.html(value="<h3>House rules</h3>" if self._house else ""),
            self._clash,
            *self._house.values(),
        )
        self._update()

    def _house_rule(self, rule: HouseRule) -> Any:
        value, choices = getattr(self._like, rule.keyword), dict(rule.choices)
        if not choices:
            return self._ui.field(rule.label, as_typed(value), lambda _: self._update())
        if value not in choices.values():  # from a saved game that was made in code
            choices["As in this game"] = value
        return self._ui.dropdown(rule.label, choices.items(), value, self._update)

    def _keywords(self) -> Mapping[str, Any]:
        return {keyword: control.value for keyword, control in self._house.items()}

    def _rules(self) -> Rules:
        usual = self._usual.keywords()
        # One that the rules work out for themselves may depend on those that are chosen here.
        keywords = {name: it for name, it in usual.items() if not _goes_unsaid(self._usual, name)}
        for rule in self._leaflet.house_rules:
            value = self._house[rule.keyword].value
            if not rule.choices:
                value = read_typed(value, usual[rule.keyword], rule.label)
            keywords[rule.keyword] = value() if callable(value) else value
        try:
            rules = self._leaflet.game._from_keywords(keywords)
            rules.start()
        except BoardkitError:
            raise
        except Exception as error:  # A game of one's own may refuse them in any way.
            raise BoardkitError(f"These house rules make no game: {error}") from error
        return rules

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
            self._clash.value = f'<p class="bk-alert" role="alert">{escape(error.for_players)}</p>'
            self._ui.browser.scroll_to(".bk-clash")
        else:
            self._clash.value = ""
        show(self._clash, self._clash.value)
        self._starts.disabled = bool(self._clash.value)

    def _started(self) -> None:
        if self._clash.value:  # It was typed just before the press, and the form has said why.
            return
        rules, seating = self._rules(), self._seating
        start = rules.start()
        if can_start_anywhere(rules):
            start = replace(start, turn=seating.starter)
        self._start(Game(rules, bots=seating.bots, start=start, names=seating.names))


def _goes_unsaid(rules: Rules, keyword: str) -> bool:
    others = {name: it for name, it in rules.keywords().items() if name != keyword}
    return rules._is_built_by(others)
