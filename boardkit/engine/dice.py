"""A die, fair or loaded, and the exact chances of a roll."""

import math
import random
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, wraps
from itertools import accumulate, combinations_with_replacement
from numbers import Integral, Number
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, Self, TypeVar, cast

from boardkit.engine.checks import a_list, true_or_false, whole_number
from boardkit.engine.errors import BoardkitError
from boardkit.engine.frozen import FrozenDict
from boardkit.engine.tidy import Tidy
from boardkit.engine.weights import MAX_WEIGHT, reads_as_weights, whole_weights
from boardkit.engine.words import a_face, a_roll, listed, shown

if TYPE_CHECKING:
    from boardkit.games.draws import Draws

Face = Any  # a die's number, or the label on a coin, a spinner or a counter
Dice = tuple[Face, ...]
Weight = float | Fraction  # a whole number, or a chance
Init = TypeVar("Init", bound=Callable[..., None])

FAIR = (1, 1, 1, 1, 1, 1)
MAX_FACES = 100
MOST_USES = 1_000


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


def _asking_if_unclear(init: Init) -> Init:
    """A list that comes without a keyword means weights, unless it could as well be faces."""

    @wraps(init)
    def checked(die: "Die", *bare: object, **keywords: object) -> None:
        if bare and isinstance(bare[0], Iterable) and not keywords.get("mystery"):
            given: list[Any] = list(a_list(bare[0], "A die's weights", "[1, 1, 1, 1, 1, 3]"))
            are_whole = len(given) > 1 and all(isinstance(it, Integral) for it in given)
            if are_whole and not reads_as_weights(given):
                raise BoardkitError(
                    f"Are {shown(given)} this die's faces or its weights?",
                    in_code="Write Die(faces=[...]) for the numbers on its sides, "
                    "or Die(weights=[...]) for how often 1, 2, 3... come up.",
                )
            bare = (given, *bare[1:])
        init(die, *bare, **keywords)

    return cast("Init", checked)


@dataclass(frozen=True, init=False, repr=False, eq=False)
class Die(Tidy):
    """A die: fair, loaded, or with numbers of your own on its faces.

    Die() is an ordinary one, and Die(20) has 20 sides. Or give it one of these:
        faces: the whole number on each of its equally likely sides.
        weights: how often 1, 2, 3... come up, as whole numbers or as chances that add up to 1.

    With `mystery=True` it rolls like any other, but nothing prints, shows or saves its weights, or
    odds that follow from them, until `reveal` is called.

    A bare list means weights, which go up to 1,000,000. Whole numbers in rising or falling order
    could be faces, so they need a keyword, unless they are mostly 1s, mostly 2s with 1 as the
    smallest, or all 0s but one, or the die is a mystery.

    >>> Die(20).faces[-1], Die(faces=[4, 4, 4, 4, 0, 0]).faces
    (20, (0, 4))
    >>> Die(weights=[0.25, 0.25, 0.5])
    Die([1, 1, 2])
    """

    _workings = (
        "checked_face",
        "own_faces",
        "runs_out",
        "told",
        "unevenness",
        "weight_of",
        "words",
    )

    weights: tuple[int, ...]
    mystery: bool

    words: ClassVar[Words] = Words("die", "roll", "rolls", "rolled")
    runs_out = False  # whether using it changes it
    own_faces = cast("Dice", ())  # the number on each side, unless those are 1, 2, 3...
    _in_order: ClassVar[type["Draws"]]  # which is built on this and so fills it in

    @_asking_if_unclear
    def __init__(
        self,
        weights: int | Iterable[Weight] | None = None,
        *,
        faces: Iterable[int] | None = None,
        mystery: bool = False,
    ) -> None:
        if weights is not None and faces is not None:
            raise BoardkitError("Give a die only one of its number of sides, faces= and weights=.")
        if faces is not None:
            numbers = _checked_faces(faces)
            counts = Counter(numbers)
            checked = tuple(counts.values())
            if numbers != tuple(range(1, len(numbers) + 1)):
                vars(self).update(own_faces=numbers, labels=tuple(counts))
        else:
            checked = FAIR if weights is None else _checked_weights(weights)
        if true_or_false(mystery, "mystery") and self.own_faces:
            raise BoardkitError("A mystery die hides its weights. Give it weights=, not faces=.")
        if mystery and not all(checked):
            raise BoardkitError(
                "A mystery die needs weights of 1 or more, or refusing a roll would betray it."
            )
        vars(self).update(weights=checked, mystery=mystery)

    def times(self, count: int) -> "Draws":
        """A `Draws` that uses this `count` times. Counters that come out of a bag stay out.

        >>> Die().times(2)
        Draws(Die(), Die())
        """
        return Die._in_order(*[self] * whole_number(count, "The number of times", 1, MOST_USES))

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
        return self.words, self.labels, self.own_faces, self.weights, self.mystery, self.runs_out

    def __hash__(self) -> int:
        return hash(self.weights)

    def __repr__(self) -> str:
        if self.mystery:
            return "<a mystery die>"
        if self.own_faces:
            return f"Die(faces={list(self.own_faces)})"
        if set(self.weights) == {1}:
            return "Die()" if self.weights == FAIR else f"Die({self.sides})"
        return f"Die({'' if reads_as_weights(self.weights) else 'weights='}{list(self.weights)})"

    @property
    def sides(self) -> int:
        """How many sides it has, whether or not they all differ."""
        return len(self.own_faces or self.weights)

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
        if len(set(self.weights)) == 1:
            return ""
        if self.own_faces:
            return f"The die's faces are {listed(self.own_faces)}."
        return f"The die is loaded: its weights are {listed(self.weights)}."

    def told(self, dice: Dice) -> str:
        """What someone did with it: "rolled a 4", "drew red"."""
        return f"{self.words.used} {a_roll(dice)}"

    def checked_face(self, given: object) -> Face:
        face = whole_number(given, "Each die", self.labels[0], self.labels[-1])
        if face not in self.faces:
            why = "" if self.own_faces else ", whose weight is 0"
            raise BoardkitError(
                f"This die never shows {a_face(face)}{why}. It shows {listed(self.faces, 'or')}."
            )
        return face


def _checked_weights(weights: object) -> tuple[int, ...]:
    if isinstance(weights, Number):
        return (1,) * whole_number(weights, "A die's number of faces", 2, MAX_FACES)
    given = a_list(weights, "A die's weights", "[1, 1, 1, 1, 1, 3]")
    whole_number(len(given), "A die's number of faces", 2, MAX_FACES)
    checked = whole_weights([("Each weight", it) for it in given], MAX_WEIGHT)
    if not any(checked):
        raise BoardkitError("A die needs at least one face with a weight above 0.")
    return checked


def _checked_faces(faces: object) -> Dice:
    given = a_list(faces, "A die's faces", "[4, 4, 4, 4, 0, 0]")
    whole_number(len(given), "A die's number of faces", 2, MAX_FACES)
    if any(isinstance(it, str) for it in given):
        raise BoardkitError("A die's faces are whole numbers. For words, use a Spinner.")
    return tuple(sorted(whole_number(it, "Each face", -MAX_WEIGHT, MAX_WEIGHT) for it in given))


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
    if die.sides != 6:
        raise BoardkitError(f"{game} needs a die with six weights, not {die.sides}.")
    if die.labels != Die().labels:
        raise BoardkitError(f"{game} needs a {die.words.device} with the labels 1 to 6, in order.")
    if max(die.weights) > MAX_WEIGHT:  # Their odds are worked out in 64-bit numbers.
        raise BoardkitError(f"{game} needs weights that are whole numbers up to {MAX_WEIGHT:,}.")


def require_known(die: Die) -> None:
    if die.mystery:
        raise BoardkitError(
            "Exact odds would give this mystery die away.",
            in_code="Roll or simulate to find out about it, and call die.reveal() when it is time.",
        )
