"""Small games that keep one idea from a real one. They take its dice and house rules."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from boardkit.drawing.scene import Scene, plain_table, scene_of
from boardkit.engine.dice import Dice
from boardkit.engine.errors import BoardkitError
from boardkit.engine.rules import Rules
from boardkit.engine.state import State
from boardkit.engine.words import counted, titled
from boardkit.games.wahoo.rules import Wahoo
from boardkit.games.wahoo.track import FOUR_ARMS


@dataclass(frozen=True, kw_only=True, repr=False)
class _FromWahoo(Rules):
    wahoo: Wahoo = field(default_factory=Wahoo)

    def __post_init__(self) -> None:
        if not isinstance(self.wahoo, Wahoo):
            raise BoardkitError(f"{type(self).__name__} needs rules, as in wahoo=bk.Wahoo().")
        self._settle(die=self.wahoo.die)

    def _board(self, pieces: Mapping[str, list[int]], turn: str) -> Scene:
        return scene_of(self.wahoo.position(pieces, turn=turn))


@dataclass(frozen=True, kw_only=True, repr=False)
class FirstOut(_FromWahoo):
    """Players roll once each, in turn. The first to bring a marble in wins.

    It follows the house rules and the `die` of `wahoo`.

    >>> import boardkit as bk
    >>> from boardkit.lessons import FirstOut
    >>> bk.markov(FirstOut(wahoo=bk.Wahoo(players=2))).win_chance["red"]
    Fraction(3, 5)
    """

    @property
    def seats(self) -> tuple[str, ...]:
        return self.wahoo.seats

    def start(self) -> State:
        return _FirstOutState(rules=self, turn=self.seats[0])

    def scene(self, state: State) -> Scene:
        return self._board({state.winner: [0]} if state.winner else {}, state.turn)


@dataclass(frozen=True, kw_only=True, repr=False)
class _FirstOutState(State):
    rules: FirstOut

    def after_roll(self, dice: Dice) -> "_FirstOutState":
        if dice[0] in self.rules.wahoo.enter_on:
            return replace(self, winner=self.turn)
        return replace(self, turn=self.next_seat)


@dataclass(frozen=True, kw_only=True, repr=False)
class ClearTrack(_FromWahoo):
    """One turn of one marble, on a track with no end. Its states count `holes` and `rolls`.

    It follows the house rules and the `die` of `wahoo`.

    >>> import boardkit as bk
    >>> from boardkit.lessons import ClearTrack
    >>> ClearTrack(wahoo=bk.Wahoo()).start().roll(6).roll(2).holes
    8
    """

    def __post_init__(self) -> None:
        super().__post_init__()
        if set(self.die.faces) <= set(self.wahoo.again_on):
            raise BoardkitError("On a clear track this turn would never end. Shorten again_on.")

    @property
    def seats(self) -> tuple[str, ...]:
        return self.wahoo.seats[:1]

    def start(self) -> "_ClearTrackState":
        return _ClearTrackState(rules=self, turn=self.seats[0])

    def scene(self, state: "_ClearTrackState") -> Scene:
        return self._board({state.turn: [state.holes % FOUR_ARMS.first_home]}, state.turn)


@dataclass(frozen=True, kw_only=True, repr=False)
class _ClearTrackState(State):
    rules: ClearTrack
    holes: int = 0
    rolls: int = 0

    def after_roll(self, dice: Dice) -> "_ClearTrackState":
        stops = dice[0] not in self.rules.wahoo.again_on
        return replace(self, holes=self.holes + dice[0], rolls=self.rolls + 1, stopped=stops)

    def ends_turn(self, action: Any, after: State) -> bool:
        return after.stopped

    def describe_roll(self, dice: Dice, after: "_ClearTrackState") -> str:
        device = self.next_device()
        again = f"{device.words.uses} again"
        then = f"stops after {counted(after.holes, 'hole')}" if after.stopped else again
        return f"{titled(self.turn)} {device.told(dice)} and {then}."


@dataclass(frozen=True, kw_only=True, repr=False)
class Counting(Rules):
    """Nothing but a die, rolled again and again. A state's `count` is how often `face` came.

    `die` is what is rolled, and `name` is what the count is called.

    >>> from boardkit.lessons import Counting
    >>> Counting(face=6).start().roll(6).roll(2).count
    1
    """

    face: int = 6
    name: str = "Sixes"  # what is counted, for the picture

    @property
    def seats(self) -> tuple[str, ...]:
        return ("you",)

    def start(self) -> "_CountingState":
        return _CountingState(rules=self, turn="you")

    def scene(self, state: "_CountingState") -> Scene:
        return plain_table(state, [f"{self.name}: {state.count}"])


@dataclass(frozen=True, kw_only=True, repr=False)
class _CountingState(State):
    rules: Counting
    count: int = 0

    def after_roll(self, dice: Dice) -> "_CountingState":
        return replace(self, count=self.count + (dice[0] == self.rules.face))

    def describe_roll(self, dice: Dice, after: "_CountingState") -> str:
        return f"You {self.next_device().told(dice)}. {self.rules.name}: {after.count}."
