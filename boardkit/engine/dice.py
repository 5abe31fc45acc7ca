"""A die, fair or loaded, and the exact chances of a roll."""

import math
import random
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import accumulate, combinations_with_replacement
from typing import Any, ClassVar, NamedTuple, Self

from boardkit.engine.checks import a_list, true_or_false, whole_number
from boardkit.engine.errors import BoardkitError
from boardkit.engine.frozen import FrozenDict
from boardkit.engine.words import a_face, a_roll, listed, shown

Face = Any  # a die's number, or the label on a coin, a spinner or a counter
Dice = tuple[Face, ...]

FAIR = (1, 1, 1, 1, 1, 1)
MAX_FACES = 100
MAX_WEIGHT = 1_000_000


class Words(NamedTuple):
    """How to speak of one kind of device."""

    device: str
    use: str
    uses: str
    used: str

    @property
    def several(self) -> str:
        """What a game has a few of at once: dice, or else tosses, spins or draws."""
        return "dice" if self.device == "die" else self.uses


@dataclass(frozen=True, init=False, repr=False, eq=False)
class Die:
    """A die whose faces 1, 2, 3... come up in proportion to whole-number weights.

    A mystery die rolls like any other, but nothing prints, shows or saves its weights, or odds
    that follow from them, until `reveal` is called.
    """

    weights: tuple[int, ...]
    mystery: bool

    words: ClassVar[Words] = Words("die", "roll", "rolls", "rolled")
    runs_out = False  # whether using it changes it

    def __init__(self, weights: Iterable[int] = FAIR, *, mystery: bool = False) -> None:
        given = a_list(weights, "A die's weights", "[1, 1, 1, 1, 1, 3]")
        whole_number(len(given), "A die's number of faces", 2, MAX_FACES)
        checked = tuple(whole_number(weight, "Each weight", 0, MAX_WEIGHT) for weight in given)
        if not any(checked):
            raise BoardkitError("A die needs at least one face with a weight above 0.")
        if true_or_false(mystery, "mystery") and not all(checked):
            raise BoardkitError(
                "A mystery die needs weights of 1 or more, or refusing a roll would betray it."
            )
        object.__setattr__(self, "weights", checked)
        object.__setattr__(self, "mystery", mystery)

    def reveal(self) -> None:
        """Stop hiding the weights, wherever this die is in use."""
        object.__setattr__(self, "mystery", False)

    def _conceal(self) -> None:
        object.__setattr__(self, "mystery", True)

    def __eq__(self, other: object) -> bool:
        # A fair mystery die must not pass for the default one, or a repr would leave it out.
        if not isinstance(other, Die):
            return NotImplemented
        return self._essence() == other._essence()

    def _essence(self) -> tuple[object, ...]:
        return self.words, self.labels, self.weights, self.mystery, self.runs_out

    def __hash__(self) -> int:
        return hash(self.weights)

    def __repr__(self) -> str:
        if self.mystery:
            return "<a mystery die>"
        return "Die()" if self.weights == FAIR else f"Die({list(self.weights)})"

    @cached_property
    def labels(self) -> Dice:
        """All of its faces, in the order of their weights."""
        return tuple(range(1, len(self.weights) + 1))

    @cached_property
    def weight_of(self) -> dict[Face, int]:
        return FrozenDict(zip(self.labels, self.weights, strict=True))

    @cached_property
    def faces(self) -> Dice:
        """The faces that can come up."""
        return tuple(face for face, weight in self.weight_of.items() if weight)

    @cached_property
    def _running_totals(self) -> tuple[int, ...]:
        return tuple(accumulate(self.weights))

    def roll(self, rng: random.Random | None = None) -> Face:
        """Roll once, using one number from `rng`, or else from the `random` module."""
        totals = self._running_totals
        return self.labels[bisect_right(totals, int((rng or random).random() * totals[-1]))]

    def after(self, *faces: Face) -> Self:
        """What is left once these faces have come."""
        return self

    def unevenness(self) -> str:
        """A sentence on why its faces are not equally likely, or nothing if they are."""
        is_even = len(set(self.weights)) == 1
        return "" if is_even else f"The die is loaded: its weights are {listed(self.weights)}."

    def told(self, dice: Dice) -> str:
        """What someone did with it: "rolled a 4", "drew red"."""
        return f"{self.words.used} {a_roll(dice)}"

    def checked_face(self, given: object) -> Face:
        face = whole_number(given, "Each die", 1, len(self.weights))
        if face not in self.faces:
            raise BoardkitError(
                f"This die never shows {a_face(face)}, whose weight is 0. "
                f"It shows {listed(self.faces, 'or')}."
            )
        return face


def roll_chances(die: Die, count: int) -> dict[Dice, Fraction]:
    """The chance of each sorted roll of `count` dice."""
    total = sum(die.weights) ** count
    return {
        tuple(sorted(dice)): Fraction(_orderings(dice) * _weight(die, dice), total)
        for dice in combinations_with_replacement(die.faces, count)
    }


def _weight(die: Die, dice: Dice) -> int:
    return math.prod(die.weight_of[face] for face in dice)


def _orderings(dice: Dice) -> int:
    repeats = math.prod(math.factorial(times) for times in Counter(dice).values())
    return math.factorial(len(dice)) // repeats


def checked_device(device: object, count: int) -> Die:
    """What a game's `next_device()` gave, to be used `count` times at once."""
    if not isinstance(device, Die):
        raise BoardkitError(
            f"next_device() must give a Die, Coin, Spinner or Bag, not {shown(device)}."
        )
    if device.runs_out and count > 1:
        raise BoardkitError("Counters that stay out come one at a time. Set dice_per_roll = 1.")
    return device


def checked_dice(die: Die, faces: object) -> Dice:
    """Sort the given faces, and refuse any that this die cannot show."""
    return tuple(sorted(map(die.checked_face, a_list(faces, "dice", "[6]"))))


def require_six_faces(die: Die, game: str) -> None:
    if len(die.weights) != 6:
        raise BoardkitError(f"{game} needs a die with six weights, not {len(die.weights)}.")
    if die.labels != Die().labels:
        raise BoardkitError(f"{game} needs a {die.words.device} with the labels 1 to 6, in order.")


def require_known(die: Die) -> None:
    if die.mystery:
        raise BoardkitError(
            "Exact odds would give this mystery die away.",
            in_code="Roll or simulate to find out about it, and call die.reveal() when it is time.",
        )
