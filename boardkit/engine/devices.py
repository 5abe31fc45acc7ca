"""Coins, spinners and bags. To the engine, each is a die whose faces bear labels."""

import unicodedata
from collections import Counter
from collections.abc import Mapping
from dataclasses import FrozenInstanceError
from numbers import Integral
from typing import Any, NoReturn, Self

from boardkit.engine.checks import a_dict, true_or_false, whole_number
from boardkit.engine.dice import MAX_FACES, Die, Face, Weight, Words
from boardkit.engine.errors import BoardkitError
from boardkit.engine.weights import MAX_WEIGHT, MOST_PARTS, exact_chance, is_chance, whole_weights
from boardkit.engine.words import counted, listed, shown

LONGEST_LABEL = 30
NOT_IN_SVG = "\ufffe\uffff"


class _Default(int):
    """A number that can be told from the same number given on purpose."""


UNSAID = _Default(1)


class _Labelled(Die):
    _unit: str  # what its weights count

    def __init__(self, weights: Mapping[Any, Weight]) -> None:
        name = f"A {self.words.device}"
        given = a_dict(weights, f"{name}'s contents", "{'red': 3, 'blue': 2}")
        if not given:
            raise BoardkitError(f"This {self.words.device} is empty. Give it at least one label.")
        whole_number(len(given), f"{name}'s number of labels", 1, MAX_FACES)
        labels = tuple(map(_plain, given))
        _check_labels(labels)
        most = MAX_WEIGHT if isinstance(self, Bag) else MOST_PARTS
        counts = whole_weights([(f"The number for {it!r}", n) for it, n in given.items()], most)
        vars(self).update(labels=labels, weights=counts, mystery=False)
        if not self.faces:
            raise BoardkitError(f"{name} needs at least one label with a number above 0.")

    def checked_face(self, given: object) -> Face:
        """A label may be typed in any case, and a number as text."""
        for face in self.faces:
            if _key(face) == _key(_plain(given)):
                return face
        raise BoardkitError(
            f"This {self.words.device} can give {listed(self.faces, 'or')}, not {shown(given)}."
        )

    def unevenness(self) -> str:
        if len(set(self.weights)) == 1:
            return ""
        whole = counted(sum(self.weights), self._unit)
        parts = (f"{n:,} marked {face}" for face, n in self.weight_of.items() if n)
        return f"The {self.words.device} has {whole}: {listed(parts)}."

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise FrozenInstanceError(f"A {self.words.device} cannot be changed. Make another.")

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.weight_of})"


class Coin(_Labelled):
    """A coin, which gives "heads" or "tails". It is fair unless you say otherwise.

    heads, tails: how often each comes up, as whole numbers or as chances. One chance is enough.

    Whole numbers go up to 10**15. 0.3 is exactly 3/10, and 1/3 is a third.

    >>> Coin(heads=0.6)
    Coin(heads=3, tails=2)
    """

    words = Words("coin", "toss", "tosses", "tossed")

    def __init__(self, *, heads: Weight = UNSAID, tails: Weight = UNSAID) -> None:
        if tails is UNSAID and is_chance(heads):
            tails = 1 - exact_chance(heads, "heads")
        elif heads is UNSAID and is_chance(tails):
            heads = 1 - exact_chance(tails, "tails")
        super().__init__({"heads": heads, "tails": tails})

    def unevenness(self) -> str:
        heads, tails = self.weights
        return (
            "" if heads == tails else f"The coin is biased: heads to tails is {heads} to {tails}."
        )

    def __repr__(self) -> str:
        changed = (f"{side}={n}" for side, n in self.weight_of.items() if n != 1)
        return f"Coin({', '.join(changed)})"


class Spinner(_Labelled):
    """A spinner, which gives one of its labels: words, or whole numbers.

    weights: a dict from each label to its number of equal sectors, or to its chance.

    Whole numbers go up to 10**15, and up to 24 equal sectors are drawn one by one. A label such as
    "light green" is drawn in that color, with its letters for photocopies.

    >>> Spinner({"rain": 0.3, "dry": 0.7})
    Spinner({'rain': 3, 'dry': 7})
    """

    words = Words("spinner", "spin", "spins", "spun")
    _unit = "equal part"


class Bag(_Labelled):
    """A bag of counters, which gives the label of the one that is drawn.

    contents: a dict from each label, a word or a whole number, to its number of counters.
    replace: whether a counter goes back. Otherwise it stays out for the rest of a `Draws`.

    It holds up to 1,000,000 of each. Up to 20 counters are drawn one by one, colored as a
    `Spinner`'s sectors are.

    >>> Bag({"red": 3, "blue": 2}).after("red")
    Bag({'red': 2, 'blue': 2})
    """

    words = Words("bag", "draw", "draws", "drew")
    _unit = "counter"

    def __init__(self, contents: Mapping[Any, int], *, replace: bool = False) -> None:
        if isinstance(contents, Mapping) and any(map(is_chance, contents.values())):
            raise BoardkitError(
                "A bag holds whole numbers of counters. For chances, use a Spinner."
            )
        super().__init__(contents)
        vars(self).update(runs_out=not true_or_false(replace, "replace"))

    def after(self, *faces: Face) -> Self:
        if not self.runs_out or not faces:
            return self
        left = Counter(self.weight_of)
        left.subtract(face if face in left else self.checked_face(face) for face in faces)
        if min(left.values()) < 0 or not left.total():
            raise BoardkitError(f"{self!r} has nothing left to draw after {shown(faces)}.")
        return type(self)(left)

    def __repr__(self) -> str:
        return f"Bag({self.weight_of}{', replace=True' * (not self.runs_out)})"


def _plain(label: object) -> object:
    """NumPy's whole numbers would not print or save as Python's do."""
    return int(label) if isinstance(label, Integral) and not isinstance(label, bool) else label


def _key(label: object) -> str:
    return " ".join(str(label).casefold().split()) if isinstance(label, str) else shown(label)


def _check_labels(labels: tuple[object, ...]) -> None:
    if all(type(it) is int and abs(it) <= MAX_WEIGHT for it in labels):
        return
    if any(isinstance(it, bool) for it in labels):
        raise BoardkitError(
            "True and False cannot be labels. Use 1 and 0, or words.",
            in_code="For a distribution, write Spinner(distribution.map(int)).",
        )
    for label in labels:
        if not (isinstance(label, str) and label.strip() and len(label) <= LONGEST_LABEL):
            raise BoardkitError(
                f"Labels must all be whole numbers, or all be text of up to {LONGEST_LABEL} "
                f"characters. One of them is {shown(label)}."
            )
        if any(unicodedata.category(it) in ("Cc", "Cs") or it in NOT_IN_SVG for it in label):
            raise BoardkitError(f"The label {shown(label)} has a character that cannot be printed.")
    if len(set(map(_key, labels))) < len(labels):
        raise BoardkitError("Two labels differ only in capitals or spaces. Give each one once.")
