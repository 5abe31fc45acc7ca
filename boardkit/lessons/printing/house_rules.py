"""The house rules that a folder's lessons are played by, for the pack to print."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache

from boardkit.engine.rules import Rules
from boardkit.games.leaflet import Leaflet
from boardkit.games.registry import LEAFLETS
from boardkit.lessons.activities.on_the_board import Play

# A lesson may seat fewer, but the printed board has pieces for everyone.
FULL_TABLE = ("players", "marbles")


def rules_of(parts: Iterable[object]) -> Rules | None:
    """Those of the first game with a leaflet that a lesson has its pupils play."""
    played = (part.position.rules for part in parts if isinstance(part, Play))
    return next((rules for rules in played if type(rules) in LEAFLETS), None)


def commonest(leaflet: Leaflet, played: Iterable[Rules | None]) -> Rules:
    """The rules that most of a game's lessons use. The usual ones win a tie."""
    usual = leaflet.game()
    seating = {name: getattr(usual, name) for name in FULL_TABLE if hasattr(usual, name)}
    counts = Counter({usual: 0})
    counts.update(replace(rules, **seating) for rules in played if type(rules) is leaflet.game)
    return max(counts, key=counts.__getitem__)


def differences(rules: Rules, printed: Rules) -> list[str]:
    """What to tell a pupil who plays by `rules`, and has read the page for `printed`."""
    leaflet = LEAFLETS[type(rules)]
    changed = [heading for heading in _headings(rules) if heading not in _headings(printed)]
    if rules.die != printed.die and rules.die == leaflet.game().die:
        changed.append("The die is fair")
    return changed


@lru_cache(maxsize=16)  # Each rule comes with a position to show, which is slow to set up.
def _headings(rules: Rules) -> tuple[str, ...]:
    return tuple(rule.heading for rule in LEAFLETS[type(rules)].in_force(rules))
