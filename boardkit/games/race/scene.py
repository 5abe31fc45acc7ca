"""A race's picture: its board, the marbles on it, and how they hop, climb and slide."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import TYPE_CHECKING, cast

from boardkit.drawing import trails
from boardkit.drawing.devices import ROOMY, is_die, on_tray
from boardkit.drawing.marbles import TINTS, marble
from boardkit.drawing.motion import RETURN_FRAMES, Film, FilmedScene, Frame, throw_of, travel
from boardkit.drawing.scene import Scene, Side, Spot
from boardkit.drawing.shapes import Look, Point, Stamp
from boardkit.engine.state import Place, State
from boardkit.engine.step import Step
from boardkit.engine.words import counted, listed
from boardkit.games.race.board_art import MISS, bow_of, numbers, paintwork, shading, woodwork
from boardkit.games.race.jumps_art import slide
from boardkit.games.race.trip import START, Trip
from boardkit.games.race.winding import CELL, Winding

if TYPE_CHECKING:
    from boardkit.games.race.rules import Race
    from boardkit.games.race.state import RaceState

# For each number of marbles on one square: their size, and how far each is from its usual place.
HUDDLES = {
    1: (1, ((0, 0),)),
    2: (0.82, ((-19, 2), (9, 2))),
    3: (0.7, ((-21, 5), (12, 5), (-4, -6))),
    4: (0.68, ((-22, 6), (1, 6), (-10, -9), (13, -9))),
}
WAITING = ((-19, -15), (19, -15), (-19, 17), (19, 17))  # each seat's place at the start
HOP_FRAMES, MOST_HOP_FRAMES, JUMP_FRAMES, PAUSE_FRAMES = 4, 32, 14, 3


def board_scene(race: Race, landings: Mapping[int, float] | None = None) -> Scene:
    """The board with no marbles, to print. `landings` shades each square by its number there."""
    track = Winding(race.squares)
    shades = shading(track, landings) if landings else None
    return Scene(
        width=track.width,
        height=track.height,
        backdrop=(*woodwork(track), *paintwork(race, shades), *numbers(track)),
        dice=at_rest(race),
        description=described(race) + " Darker squares are landed on more often." * bool(shades),
    )


def race_scene(state: RaceState) -> RaceScene:
    race, track = state.rules, Winding(state.rules.squares)
    return RaceScene(
        width=track.width,
        height=track.height,
        backdrop=_backdrop(race),
        pieces=marbles(state),
        description=" ".join([described(race), *str(state).splitlines()]),
        sides={seat: Side(TINTS[seat], marble(seat), track.tray) for seat in race.seats},
        spots=_spots(track),
        radius=CELL / 3,
        dice_scale=ROOMY,
    )


class RaceScene(FilmedScene):
    def _dice(self, state: State, history: Sequence[Step]) -> tuple[Stamp, ...]:
        before = history[-1].before if history else state
        if before.next_device() != state.rules.die:  # a missed turn, in which nothing is rolled
            return (Stamp(MISS, *self.sides[before.turn].tray, 2),)
        return super()._dice(state, history) or at_rest(cast("Race", state.rules))

    def film(self, step: Step) -> Film:
        before = cast("RaceState", step.before)
        if before.turn in before.missing:
            return Film(self.foreground)
        pieces = marbles(before)
        frames = [(*dice, *pieces) for dice in throw_of(step, self.dice)]
        frames += [(*self.dice, *it) for it in _journey(before, before.trip(step.dice))]
        still = replace(self, dice=(), pieces=())
        return Film(still.foreground, (*frames, (*self.dice, *self.pieces)))


def marbles(state: RaceState) -> tuple[Stamp, ...]:
    """In the order of the seats. Those that share a square shrink, so that all can be seen."""
    track, stamps = Winding(state.rules.squares), []
    for number, (seat, square) in enumerate(zip(state.rules.seats, state.places, strict=True)):
        size, huddle = HUDDLES[state.places.count(square)]
        across, down = huddle[state.places[:number].count(square)]
        if square == START:
            size, (across, down) = 0.9, WAITING[number]
        x, y = track.stand(square)
        stamps.append(Stamp(marble(seat), x + across, y + down, size))
    return tuple(stamps)


def at_rest(race: Race) -> tuple[Stamp, ...]:
    """The die or spinner on its tray, before any use."""
    shown = race.die.labels[-1:] if is_die(race.die) else ()
    return on_tray(race.die, Winding(race.squares).tray, shown, shown, ROOMY)


def described(race: Race) -> str:
    parts = {
        "Ladders": [f"{start} to {end}" for start, end in race.jumps.items() if end > start],
        "Chutes": [f"{start} to {end}" for start, end in race.jumps.items() if end < start],
        f"Another {race.die.words.use}": list(map(str, race.again)),
        "Miss a turn": list(map(str, race.miss)),
    }
    lists = (f" {name}: {listed(items)}." for name, items in parts.items() if items)
    return f"A race board with {counted(race.squares, 'square')}.{''.join(lists)}"


@lru_cache(maxsize=8)
def _backdrop(race: Race) -> Look:
    return cast("Look", board_scene(race).backdrop)


@lru_cache(maxsize=8)
def _spots(track: Winding) -> dict[Place | None, Spot]:
    squares = range(1, track.squares + 1)
    spots: dict[Place | None, Spot] = {it: Spot(track.stand(it), f"square {it}") for it in squares}
    return {None: Spot(track.start, "the start"), **spots}


def _journey(state: RaceState, going: Trip) -> Iterator[Frame]:
    """Every marble in each frame, as one hops, takes any jump, and sends another back."""
    if not going.path:
        return
    track, pieces = (
        Winding(state.rules.squares),
        dict(zip(state.rules.seats, marbles(state), strict=True)),
    )
    mover = pieces.pop(state.turn)
    poses = _hops(mover.look, (mover.at, *map(track.stand, going.path)))
    if going.end != going.landed:
        ends = track.stand(going.landed), track.stand(going.end)
        line = ends if going.end > going.landed else slide(*ends, bow_of(state.rules, going.landed))
        poses += [*poses[-1:] * PAUSE_FRAMES, *travel(poses[-1], line, JUMP_FRAMES)]
    yield from ((*pieces.values(), pose) for pose in poses)
    if seat := state.sent_back(going):
        victim = pieces.pop(seat)
        home = marbles(state.rules.start())[state.rules.seats.index(seat)]
        flight = travel(victim, trails.flight((victim.at, home.at), CELL / 3), 2 * RETURN_FRAMES)
        yield from ((*pieces.values(), poses[-1], pose) for pose in flight)


def _hops(look: Look, stops: Sequence[Point]) -> list[Stamp]:
    """A small arc from each square to the next. A long way is hurried."""
    hops = len(stops) - 1
    count, poses = min(HOP_FRAMES * hops, MOST_HOP_FRAMES), []
    for frame in range(1, count):
        hop, time = divmod(frame * hops / count, 1)
        start, end = stops[int(hop)], stops[int(hop) + 1]
        x, y = trails.along((start, end), time * math.dist(start, end))
        lift = math.sin(math.pi * time)
        poses.append(Stamp(look, x, y - 14 * lift, 1 + 0.15 * lift))
    return [*poses, Stamp(look, *stops[-1])]
