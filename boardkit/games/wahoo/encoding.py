"""Wahoo as numbers, for a learning agent."""

from boardkit.games.wahoo.rules import Wahoo
from boardkit.games.wahoo.state import WahooState
from boardkit.games.wahoo.track import PASS


def notations(rules: Wahoo) -> list[str]:
    """Every move that these rules could ever offer."""
    by_roll = rules.lanes[rules.seats[0]].routes.values()
    routes = (route for by_place in by_roll for routes in by_place.values() for route in routes)
    return [str(PASS), *sorted({str(route.move) for route in routes})]


def observed(state: WahooState, seat: str) -> list[bool]:
    rules, first = state.rules, state.rules.seats.index(seat)
    in_order = (*state.marbles[first:], *state.marbles[:first])
    return [
        *(place in own for own in in_order for place in range(rules.track.center + 1)),
        *(face in state.dice for face in range(1, 7)),
        *(other == state.turn for other in rules.seats),
    ]
