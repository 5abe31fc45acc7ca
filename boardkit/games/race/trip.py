"""What one roll does to one piece. The game, its checks and its exact figures all read this."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from boardkit.games.race.rules import Race

START = 0  # off the board, before square 1


class Trip(NamedTuple):
    """A piece hops along `path`, and then any jump takes it to `end`.

    The path is empty if the piece did not move. `again` and `miss` say what it earned at `end`.
    """

    path: tuple[int, ...]
    end: int
    again: bool = False
    miss: bool = False

    @property
    def landed(self) -> int:
        """Where the hopping stopped, before any jump."""
        return self.path[-1] if self.path else self.end


def trip(race: Race, square: int, roll: int) -> Trip:
    """The trip of a piece that stands on `square`, when its player gets `roll`."""
    path = _path(race, square, roll)
    if not path:
        return Trip((), square)
    end = race.jumps.get(path[-1], path[-1])
    return Trip(path, end, end in race.again, end in race.miss)


def _path(race: Race, square: int, roll: int) -> tuple[int, ...]:
    if roll < 0:
        return _back(square, -roll)
    spare = square + roll - race.squares
    if spare > 0 and race.finish == "exact":
        return ()
    forward = tuple(range(square + 1, min(square + roll, race.squares) + 1))
    return forward + _back(race.squares, spare) if race.finish == "bounce" else forward


def _back(square: int, count: int) -> tuple[int, ...]:
    return tuple(range(square - 1, max(square - count, START) - 1, -1))


def ends_from(race: Race, square: int) -> set[int]:
    """Where one roll can take a piece. The finish leads nowhere."""
    rolls = () if square == race.squares else race.die.faces
    return {trip(race, square, roll).end for roll in rolls}


def spread(first: int, neighbors: Callable[[int], Iterable[int]]) -> set[int]:
    """Every square that can be reached from `first`, itself included."""
    seen, waiting = {first}, [first]
    while waiting:
        new = set(neighbors(waiting.pop())) - seen
        seen |= new
        waiting += new
    return seen
