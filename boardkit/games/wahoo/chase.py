"""Every arrangement that one player's marbles can reach in a turn of extra rolls.

Opponents never block a marble, so only the player's own marbles matter. A set of places is kept
as the bits of one number, because a crowded turn has thousands of them.
"""

from collections.abc import Iterable
from fractions import Fraction
from typing import TYPE_CHECKING

from boardkit.engine.errors import BoardkitError
from boardkit.games.wahoo.track import FOUR_ARMS, HOLDING
from boardkit.odds.chance import TOLERANCE

if TYPE_CHECKING:
    from boardkit.games.wahoo.rules import Wahoo

# While the search is this small, it goes on in the hope of being exact.
CHEAP_ARRANGEMENTS, CHEAP_ROLLS = 2_000, 60
# A die loaded toward extra rolls can reach these limits, and then gets a looser bound.
MOST_ARRANGEMENTS, MOST_ROLLS = 150_000, 300
LOOSEST_BOUND = Fraction(1, 100)

PLACES = range(HOLDING, FOUR_ARMS.center + 1)

Places = int  # bit p stands for place p
Onward = tuple[Places, ...]  # what each move with one face leads to


def as_bits(places: Iterable[int]) -> Places:
    return sum(1 << place for place in places if place != HOLDING)


class Chase:
    """`layers[n]` holds the arrangements after n rolls that could still land on a target."""

    def __init__(
        self, rules: "Wahoo", color: str, start: Places, targets: Places, rolled: tuple[int, ...]
    ) -> None:
        self.rules, self.routes, self.rolled = rules, rules.lanes[color].routes, rolled
        self.again = [face for face in rules.die.faces if face in rules.again_on]
        self._hops = {face: {p: self._hops_from(p, face) for p in PLACES} for face in self.again}
        self._reach: dict[int, Places] = {}
        self._hopeful = as_bits(p for p in PLACES if self.reach(p) & targets)
        self._holding_is_hopeful = bool(self.reach(HOLDING) & targets)
        self.layers: list[tuple[Places, ...]] = [(start,)]
        self.onward: dict[int, dict[Places, Onward]] = {face: {} for face in self.again}
        self.unexplored = self._explore()

    def weights(self, rolls_made: int) -> dict[int, int]:
        """The weight of each face that the next roll can show."""
        if self.rolled and not rolls_made:
            return {self.rolled[0]: 1}
        return {face: self.rules.die.weights[face - 1] for face in self.rules.die.faces}

    def movers(self, own: Places) -> list[int]:
        """The places from which a marble might move."""
        places = [HOLDING] if own.bit_count() < self.rules.marbles else []
        while own:
            place = own.bit_length() - 1
            places.append(place)
            own ^= 1 << place
        return places

    def reach(self, place: int) -> Places:
        """Where a marble could land in one turn, if nothing were in its way."""
        if place not in self._reach:
            found = 0
            for face in self.rules.die.faces:
                for route in self.routes[face][place]:
                    found |= 1 << route.target
                    found |= self.reach(route.target) if face in self.again else 0
            self._reach[place] = found
        return self._reach[place]

    def still_in_reach(self) -> Places:
        """The places whose fate the search may have left open."""
        occupied, in_reach = 0, 0
        for own in self.layers[-1]:
            occupied |= own
        fewest = min(self.layers[-1], key=int.bit_count)
        for place in {*self.movers(occupied), *self.movers(fewest)}:
            in_reach |= self.reach(place)
        return in_reach

    def _hops_from(self, place: int, face: int) -> list[tuple[Places, Places]]:
        """For each route, the places that must be clear and the places that change."""
        routes = self.routes[face][place]
        return [(as_bits(route.in_the_way), as_bits((place, route.target))) for route in routes]

    def _explore(self) -> Fraction:
        """Add layers, and return the chance that a turn outlasts them."""
        unexplored, size = Fraction(1), 1
        while True:
            rolls = len(self.layers)
            weights = self.weights(rolls - 1)
            again = [face for face in self.again if face in weights]
            unexplored *= Fraction(sum(weights[face] for face in again), sum(weights.values()))
            if unexplored < TOLERANCE and (size > CHEAP_ARRANGEMENTS or rolls > CHEAP_ROLLS):
                return unexplored
            if size > MOST_ARRANGEMENTS or rolls > MOST_ROLLS:
                return _loose(unexplored)
            layer = self._next_layer(again)
            if not layer:
                return Fraction(0)
            self.layers.append(layer)
            size += len(layer)

    def _next_layer(self, faces: list[int]) -> tuple[Places, ...]:
        layer: dict[Places, Places] = {}  # so that all the moves to one arrangement share one copy
        tables = [(self._hops[face], self.onward[face]) for face in faces]
        for own in self.layers[-1]:
            movers = self.movers(own)
            for hops, onward in tables:
                moved = [own ^ hop for p in movers for way, hop in hops[p] if not own & way]
                if not moved and self.rules.again_when_blocked:
                    moved = [own]
                onward[own] = tuple(map(layer.setdefault, moved, moved))
        return tuple(own for own in layer if own & self._hopeful or self._may_enter_and_hit(own))

    def _may_enter_and_hit(self, own: Places) -> bool:
        return self._holding_is_hopeful and own.bit_count() < self.rules.marbles


def _loose(unexplored: Fraction) -> Fraction:
    if unexplored > LOOSEST_BOUND:
        raise BoardkitError(
            "With this die and these house rules, a turn goes on too long to count its threats. "
            "Use fewer marbles or fewer extra rolls, or estimate the answer with simulate()."
        )
    return unexplored
