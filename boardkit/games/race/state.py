"""A position in a race, and how a roll is played in it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, final

from boardkit.engine.devices import Spinner
from boardkit.engine.dice import Dice, Die, Words
from boardkit.engine.frozen import FrozenDict
from boardkit.engine.state import Move, State
from boardkit.engine.words import titled
from boardkit.games.race import words
from boardkit.games.race.trip import START, Trip, trip

if TYPE_CHECKING:
    from boardkit.games.race.rules import Race


class _Pass(Spinner):
    """A missed turn is a step with one outcome. So it counts as a turn, and needs no choice."""

    words = Words("spinner", "pass", "passes", "passed")


PASS = _Pass({"miss": 1})


@final
@dataclass(frozen=True, kw_only=True, repr=False)
class RaceState(State):
    """A position in a race. `places` has each seat's square, which is 0 before square 1.

    The seats in `missing` must miss their next turn.

    >>> import boardkit as bk
    >>> bk.Race(jumps={4: 14}).start().roll(4).places
    (14, 0)
    """

    _workings = ("sent_back", "trip")

    if TYPE_CHECKING:
        rules: Race
    places: tuple[int, ...]
    missing: tuple[str, ...] = ()

    @property
    def pieces(self) -> Mapping[str, tuple[int, ...]]:
        """Each color's square, as other games give it. A piece off the board is left out."""
        squares = (() if place == START else (place,) for place in self.places)
        return FrozenDict(zip(self.rules.seats, squares, strict=True))

    def next_device(self) -> Die:
        return PASS if self.turn in self.missing else self.rules.die

    def trip(self, dice: Dice) -> Trip:
        """Where this roll takes the piece whose turn it is."""
        square = self.places[self.rules.seats.index(self.turn)]
        return Trip((), square) if self.turn in self.missing else trip(self.rules, square, dice[0])

    def sent_back(self, going: Trip) -> str | None:
        """The seat whose piece this trip sends back to the start."""
        if not self.rules.send_back or going.end == START or going.end not in self.places:
            return None
        seat = self.rules.seats[self.places.index(going.end)]
        return None if seat == self.turn else seat

    def after_roll(self, dice: Dice) -> RaceState:
        rules, going = self.rules, self.trip(dice)
        victim = self.sent_back(going)
        places = list(self.places)
        places[rules.seats.index(self.turn)] = going.end
        if victim:
            places[rules.seats.index(victim)] = START
        missing = {*self.missing} - {self.turn, victim} | ({self.turn} if going.miss else set())
        has_won = going.end == rules.squares
        return RaceState(
            rules=rules,
            turn=self.turn if has_won or going.again else self.next_seat,
            winner=self.turn if has_won else None,
            places=tuple(places),
            missing=tuple(sorted(missing)),
        )

    def ends_turn(self, action: Move | Dice, after: State) -> bool:
        return isinstance(action, Move) or not self.trip(action).again

    def describe_roll(self, dice: Dice, after: State) -> str:
        if self.turn in self.missing:
            return f"{titled(self.turn)} missed a turn."
        going = self.trip(dice)
        return words.told(self.rules, self.turn, dice[0], going, self.sent_back(going))

    def status(self) -> str:
        if self.turn in self.missing and not self.is_over:
            return f"{titled(self.turn)} must miss this turn."
        return super().status()

    def position_keywords(self) -> dict[str, Any]:
        pieces = {seat: list(squares) for seat, squares in self.pieces.items()}
        missing = {"missing": list(self.missing)} if self.missing else {}
        return {"pieces": pieces, "turn": self.turn, **missing}

    def __str__(self) -> str:
        seats = zip(self.rules.seats, self.places, strict=True)
        return "\n".join([*(words.standing(*it) for it in seats), self.status()])
