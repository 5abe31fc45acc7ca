"""How to play a race, and the house rules that the app offers for one."""

from collections.abc import Iterator

from boardkit.engine.rules import Rules
from boardkit.games.leaflet import YES_NO, HouseRule, Leaflet, Rule
from boardkit.games.race.rules import COLORS, Race
from boardkit.games.race.troubles import troubles
from boardkit.games.race.words import rules_by_heading

FINISHES = {"Stay where you are": "exact", "Bounce back": "bounce", "You still win": "past"}


class _RaceLeaflet(Leaflet):
    def in_force(self, rules: Rules) -> list[Rule]:
        return list(self.rules(rules))  # A race's own words already tell of its die.


def _rules(race: Race) -> Iterator[Rule]:
    if warnings := troubles(race):
        yield Rule("Before you play", " ".join(warnings))
    for heading, sentences in rules_by_heading(race).items():
        yield Rule(heading, " ".join(sentences))


LEAFLET = _RaceLeaflet(
    game=Race,
    aim="Race along the track to the last square.",
    versions={},
    house_rules=(
        HouseRule("players", "Players", {str(n): n for n in range(1, len(COLORS) + 1)}),
        HouseRule("finish", "If your last number is too big", FINISHES),
        HouseRule("send_back", "Landing on a player sends them back", YES_NO),
    ),
    rules=_rules,
)
