"""How a situation is told: as devices, as plain chances, or as a two-way table of counts."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

DECIMAL, PERCENT, FRACTION = NOTATIONS = ("decimal", "percent", "fraction")
LONGEST_NAME, MOST_PLACES = 40, 12


@dataclass(frozen=True)
class Story:
    """Plain chances and tables are held as spinners, but never called or drawn as spinners."""

    names: tuple[str, ...] = ()  # each stage's, if any is of plain chances. A device's is "".
    notation: str = DECIMAL  # in which those chances are written
    noun: str = ""  # what a two-way table counts, such as "pupil". Only a table has one.
    pictured: bool = True

    @property
    def is_of_devices(self) -> bool:
        return not (self.names or self.noun)

    def name_at(self, place: int) -> str:
        """Stages that share a name are numbered: "day 1", "day 2"."""
        name = self.names[place] if self.names else ""
        is_shared = name and self.names.count(name) > 1
        return f"{name} {self.names[: place + 1].count(name)}" if is_shared else name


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
