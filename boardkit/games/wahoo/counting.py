"""How many positions a game of Wahoo may still pass through."""

import math
from functools import lru_cache

from boardkit.games.wahoo.state import Marbles, WahooState
from boardkit.games.wahoo.track import HOLDING


def position_bound(state: WahooState) -> int:
    """An upper bound on the positions that await a roll, from this state on."""
    return len(state.marbles) * math.prod(_spreads(state, own) for own in state.marbles)


def _spreads(state: WahooState, own: Marbles) -> int:
    rules, track = state.rules, state.rules.track
    if rules.players > 1:  # any marble that is not home may be sent back
        own = tuple(filter(track.is_home, own))
    lowest = sorted(track.corners[-1] - 1 if place == track.center else place for place in own)
    # Where a marble may yet take the center, count that as one more place on its way.
    extra = rules.center and (len(own) < rules.marbles or lowest[0] < track.corners[-1])
    return _ways((HOLDING,) * (rules.marbles - len(own)) + tuple(lowest), track.last_home + extra)


@lru_cache(maxsize=1024)
def _ways(lowest: Marbles, highest: int) -> int:
    """The ways to stand marbles in order, each from its lowest place up to `highest`."""
    if not lowest:
        return 1
    *behind, front = lowest
    places = range(front, highest + 1)
    return sum(_ways(tuple(behind), max(place - 1, HOLDING)) for place in places)
