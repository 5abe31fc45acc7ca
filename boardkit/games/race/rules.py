"""The rules of a race, and the checks on them. `state` plays them."""

import math
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any, Literal, Self, get_args

from boardkit.drawing.scene import Scene
from boardkit.engine.checks import a_dict, a_list, by_seat, one_of, true_or_false, whole_number
from boardkit.engine.errors import BoardkitError
from boardkit.engine.frozen import FrozenDict
from boardkit.engine.game import RulesOf
from boardkit.engine.rules import Rules
from boardkit.engine.words import listed, shown, titled
from boardkit.games.race.state import RaceState
from boardkit.games.race.trip import START, ends_from, spread

Finish = Literal["exact", "bounce", "past"]

COLORS = ("red", "blue", "yellow", "green")
MOST_SQUARES = 100


@dataclass(frozen=True, kw_only=True, repr=False)
class Race(Rules, RulesOf[RaceState]):
    """Race along the track, and be the first to reach the last square.

    So many `players` start before square 1 of so many `squares`, and move by one `die` or numbered
    spinner. `jumps` is a dict of ladders and chutes, from where each starts to where it ends.
    With `finish="exact"` a roll that is too large is lost, with "bounce" the rest of it is counted
    backward, and with "past" it wins. A move that ends on a square in `again` earns another roll,
    and on one in `miss` it costs the next turn. With `send_back`, a move that ends on another
    player sends them back to the start.

    >>> import boardkit as bk
    >>> race = bk.Race(squares=20, jumps={4: 14, 16: 6}, again=[14])
    >>> bk.Game(race).roll(4).text
    'Red rolled a 4 and moved to 4. Red climbed the ladder to 14. Red gets another roll.'
    """

    squares: int = MOST_SQUARES
    jumps: Mapping[int, int] = field(default_factory=FrozenDict)
    players: int = 2
    finish: Finish = "exact"
    again: Collection[int] = ()
    miss: Collection[int] = ()
    send_back: bool = False

    def __post_init__(self) -> None:
        super().__post_init__()
        if words := [face for face in self.die.labels if isinstance(face, str)]:
            raise BoardkitError(
                "A race needs numbers to move by, "
                f"but this {self.die.words.device} has the word {shown(words[0])}."
            )
        one_of(self.finish, "finish", get_args(Finish))
        true_or_false(self.send_back, "send_back")
        self._settle(
            squares=whole_number(self.squares, "squares", 1, MOST_SQUARES),
            players=whole_number(self.players, "players", 1, len(COLORS)),
        )
        self._settle(
            jumps=self._checked_jumps(),
            again=self._checked_squares(self.again, "again"),
            miss=self._checked_squares(self.miss, "miss"),
        )
        self._refuse_clashes()

    def _checked_jumps(self) -> Mapping[int, int]:
        jumps = {}
        for given, target in a_dict(self.jumps, "jumps", "{4: 14, 16: 6}").items():
            start = whole_number(given, "The square where a jump starts", 1, self.squares)
            end = whole_number(target, f"The end of the jump from {start}", 1, self.squares)
            if start == end:
                raise BoardkitError(f"The jump from square {start} must end on another square.")
            jumps[start] = end
        return FrozenDict(sorted(jumps.items()))

    def _checked_squares(self, squares: object, name: str) -> tuple[int, ...]:
        given, each = a_list(squares, name, "[7, 12]"), f"Each square in {name}"
        return tuple(sorted({whole_number(it, each, 1, self.squares) for it in given}))

    def _refuse_clashes(self) -> None:
        """A square does one thing at most, so that nobody has to ask which comes first."""
        jobs: dict[str, Collection[int]] = {
            "be the finish": [self.squares],
            "start a ladder or a chute": self.jumps,
            f"give another {self.die.words.use}": self.again,
            "make a player miss a turn": self.miss,
        }
        taken: dict[int, str] = {}
        for job, squares in jobs.items():
            for square in squares:
                if (other := taken.setdefault(square, job)) != job:
                    raise BoardkitError(f"Square {square} cannot {other} and also {job}.")

    @cached_property
    def seats(self) -> tuple[str, ...]:
        return COLORS[: self.players]

    def start(self) -> RaceState:
        return RaceState(rules=self, turn=self.seats[0], places=(START,) * self.players)

    def scene(self, state: RaceState) -> Scene:
        from boardkit.games.race.scene import race_scene  # here, since most pages draw no race

        return race_scene(state)

    def position(
        self,
        pieces: Mapping[str, int | Iterable[int]],
        *,
        turn: str = "red",
        dice: Iterable[int] = (),
        missing: Iterable[str] = (),
    ) -> RaceState:
        """Any position, from each color's square. A color that is left out is at the start.

        The colors in `missing` must miss their next turn.
        """
        if a_list(dice, "dice", "[]"):
            raise BoardkitError("In a race, a roll moves the piece at once, so leave out the dice.")
        given = by_seat(pieces, "pieces", self.seats, "{'red': 5, 'blue': 12}")
        places = {seat: self._checked_place(seat, given.get(seat, START)) for seat in self.seats}
        self._refuse_sharing(places)
        to_play = one_of(turn, "turn", self.seats)
        winner = next((seat for seat in self.seats if places[seat] == self.squares), None)
        seats = a_list(missing, "missing", "['red']")
        return RaceState(
            rules=self,
            turn=winner or to_play,
            winner=winner,
            places=tuple(places.values()),
            missing=tuple(sorted({one_of(it, "Each seat in missing", self.seats) for it in seats})),
        )

    def _checked_place(self, seat: str, place: object) -> int:
        name = f"{titled(seat)}'s square"
        is_a_list = isinstance(place, Iterable) and not isinstance(place, str)
        squares = a_list(place, name, "[5]") if is_a_list else [place]
        if len(squares) > 1:
            raise BoardkitError(f"{titled(seat)} has only one piece, not {len(squares)}.")
        return whole_number(squares[0], name, START, self.squares) if squares else START

    def _refuse_sharing(self, places: Mapping[str, int]) -> None:
        for square in set(places.values()) - {START}:
            there = [titled(seat) for seat, place in places.items() if place == square]
            if len(there) > 1 and (self.send_back or square == self.squares):
                why = "the first one wins" if square == self.squares else "one would be sent back"
                raise BoardkitError(f"{listed(there)} cannot share square {square}: {why}.")

    def position_bound(self, start: RaceState) -> int:
        onward = partial(ends_from, self)
        restarts = spread(START, onward) if self.send_back else set()
        stops = (spread(place, onward) | restarts for place in start.places)
        # A player on a miss square is there before the missed turn, and again after it.
        ways = math.prod(len(it) + len(it.intersection(self.miss)) + 1 for it in stops)
        return ways * self.players

    @classmethod
    def _from_keywords(cls, keywords: Mapping[str, Any]) -> Self:
        # JSON turned the squares that are keys into text.
        numbers = {str(square): square for square in range(MOST_SQUARES + 1)}
        jumps = a_dict(keywords.get("jumps", {}), "jumps", '{"4": 14}')
        return cls(**{**keywords, "jumps": {numbers.get(it, it): jumps[it] for it in jumps}})
