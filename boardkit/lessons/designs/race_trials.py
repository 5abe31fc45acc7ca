"""Many races, played quickly: the engine's rules, read from a table and with no states kept."""

from collections.abc import Iterator
from functools import lru_cache
from random import Random

from boardkit.games.race.rules import Race
from boardkit.games.race.trip import START, Trip, trip
from boardkit.lessons.designs.results import Result

MOST_TURNS = 1_000
MOST_STEPS = 3 * MOST_TURNS  # since with extra rolls, one turn might never end
STOPPED = Result("", MOST_TURNS)


@lru_cache(maxsize=4)
def trips_of(race: Race) -> list[list[Trip]]:
    """From each square, for each of the die's faces in order."""
    return [[trip(race, square, it) for it in race.die.faces] for square in range(race.squares)]


class Racing:
    """`taken` counts each of the trips, and `steps` all the rolls and missed turns."""

    def __init__(self, race: Race, rng: Random) -> None:
        self.race, self.trips, self.steps = race, trips_of(race), 0
        self.taken = [[0] * len(row) for row in self.trips]
        self._faces = self._rolling(rng)

    def _rolling(self, rng: Random) -> Iterator[int]:
        weights = [self.race.die.weight_of[it] for it in self.race.die.faces]
        uneven = weights if len(set(weights)) > 1 else None
        while True:
            yield from rng.choices(range(len(weights)), uneven, k=500)

    def play(self) -> Result:
        race, trips, taken, faces = self.race, self.trips, self.taken, self._faces
        players, last, send_back = race.players, race.squares, race.send_back
        places, missing, turns = [START] * players, [False] * players, 0
        for step in range(1, MOST_STEPS + 1):
            seat = turns % players
            if missing[seat]:
                missing[seat] = again = False
            else:
                square, face = places[seat], next(faces)
                taken[square][face] += 1
                _, end, again, miss = trips[square][face]
                if end == last:
                    self.steps += step
                    return Result(race.seats[seat], turns + 1)
                if send_back and end in places:
                    other = places.index(end)
                    places[other], missing[other] = START, False
                places[seat], missing[seat] = end, miss
            if not again and (turns := turns + 1) == MOST_TURNS:
                break
        self.steps += step
        return STOPPED
