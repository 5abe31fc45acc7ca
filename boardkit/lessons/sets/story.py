"""How a situation is told: as devices, as plain chances, or as a two-way table of counts.

Plain chances and two-way tables are held as spinners, so all three are counted alike.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple, Self

from boardkit.lessons.answers import short

DECIMAL, PERCENT, FRACTION = NOTATIONS = ("decimal", "percent", "fraction")
LONGEST_NAME, MOST_PLACES = 40, 12
UNNAMED = "stage"  # the name of plain chances that she gave none


class Hidden(NamedTuple):
    """A result whose chance pupils must work out. `after` is the result that picks its branch."""

    place: int
    after: str
    label: str

    @classmethod
    def at(cls, place: int, after: object, label: object) -> Self:
        return cls(place, "" if after is None else str(after), str(label))


@dataclass(frozen=True)
class Story:
    """Plain chances and tables are held as spinners, but never called or drawn as spinners."""

    names: tuple[str, ...] = ()  # each stage's, if any is of plain chances. A device's is "".
    notation: str = DECIMAL  # in which those chances are written
    noun: str = ""  # what a two-way table counts, such as "pupil". Only a table has one.
    pictured: bool = True
    hidden: tuple[Hidden, ...] = ()

    @property
    def is_of_devices(self) -> bool:
        return not (self.names or self.noun)

    @property
    def needs_no_name(self) -> bool:
        return self.names == (UNNAMED,)

    def amount(self, number: Fraction) -> str:
        """As a pupil might give it: a decimal, if the chances are and it is a short one."""
        if not self.names or self.notation == FRACTION or (number * 10**6).denominator > 1:
            return short(number)
        return "-" * (number < 0) + in_notation(abs(number), DECIMAL)

    def hidden_at(self, place: int, after: object = None) -> str:
        """The label whose chance is hidden there, if any."""
        labels = (it.label for it in self.hidden if it == Hidden.at(place, after, it.label))
        return next(labels, "")

    def name_at(self, place: int) -> str:
        """Stages that share a name are numbered: "day 1", "day 2"."""
        name = self.names[place] if self.names else ""
        if name == UNNAMED:
            return f"{name} {place + 1}"
        if not name or self.names.count(name) == 1:
            return name
        number = self.names[: place + 1].count(name)
        return f"{name} {number}" if takes_a_number(name) else f"{name} (time {number})"


def takes_a_number(name: str) -> bool:
    """As "day" does, and "the weather" does not."""
    return not name.lower().startswith(("the ", "a ", "an "))


def in_notation(chance: Fraction, notation: str) -> str:
    """It is never rounded, so a third stays a fraction."""
    scale, sign = (100, "%") if notation == PERCENT else (1, "")
    units = Fraction(chance) * scale * 10**MOST_PLACES
    if notation == FRACTION or units.denominator > 1:
        return str(Fraction(chance))
    whole, rest = divmod(int(units), 10**MOST_PLACES)
    return f"{whole}.{rest:0{MOST_PLACES}}".rstrip("0").rstrip(".") + sign


def notation_of(typed: Sequence[str]) -> str:
    """The one in which these chances were typed."""
    marks = {"/": FRACTION, "%": PERCENT}
    return next((name for mark, name in marks.items() if mark in "".join(typed)), DECIMAL)
