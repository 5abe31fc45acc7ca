"""Reading a number as a pupil types it, and judging it. Nothing is ever evaluated as code."""

import re
import unicodedata
from dataclasses import dataclass
from fractions import Fraction

from boardkit.engine.errors import BoardkitError
from boardkit.engine.words import counted
from boardkit.odds.chance import Chance, percent

Number = int | float | Fraction

MAX_LENGTH = 60
LONGEST_COUNT = 10_000  # a longer one tells a pupil nothing
FLOAT_ERROR = Fraction(1, 10**9)

_WHOLE = r"\d{1,3}(?:[, ]\d{3})+|\d+"
_FRACTION = re.compile(rf"({_WHOLE}) ?(?:/|÷|out of|of|in|over) ?({_WHOLE})")
_MIXED = re.compile(r"(\d+) (?:and )?(\d{1,2}) ?/ ?(\d{1,2})")
_DECIMAL = re.compile(r"(\d*)(?:([.,])(\d*))? ?(%|percent|per cent)?")


class Unclear(BoardkitError):
    """What was typed needs a question back, and does not count as a try."""


@dataclass(frozen=True)
class Typed:
    value: Fraction
    step: Fraction = Fraction(0)  # the size of the last digit; 0 for a fraction

    def fits(self, answer: Number) -> bool:
        """Whether this is the answer, rounded to the digits given."""
        # A whole number, "never" and "always" are taken at their word.
        slack = 0 if self.step >= 1 or self.value in (0, 1) else self.step / 2
        low = Fraction(answer) - (FLOAT_ERROR if isinstance(answer, float) else 0)
        high = 2 * Fraction(answer) - low + (answer.unexplored if isinstance(answer, Chance) else 0)
        return low - slack <= self.value <= high + slack

    def is_near(self, answer: Number) -> bool:
        """Whether it is out by less than one in the last digit."""
        return abs(self.value - Fraction(answer)) < self.step


def read_number(text: str, unit: str | None) -> Typed:
    """Read a chance, or with a `unit`, an amount of something."""
    plain = _plain(text, unit)
    if plain.startswith("-") and plain[1:2].isdigit():
        raise Unclear("This cannot be below 0. Did you mean to type a minus sign?")
    if re.fullmatch(r"\d+ ?(:|to) ?\d+", plain):
        raise Unclear("That can be read in two ways. Can you write it as a fraction, like 3/8?")
    typed = _fraction(plain) or _decimal(plain, unit)
    if typed is None:
        examples = "3/8, 0.375 or 37.5%" if unit is None else "4, 2.5 or 7/2"
        raise Unclear(f"Can you type just one number, such as {examples}?")
    if unit is None and typed.value > 1:
        is_bare = typed.step and typed.value <= 100 and not re.search("%|per", plain)
        ask = f"Did you mean {plain}%?" if is_bare else "Can you check it?"
        raise Unclear(f"A chance is never more than 1, which is 100%. {ask}")
    return typed


def _plain(text: str, unit: str | None) -> str:
    if len(text) > MAX_LENGTH:
        raise Unclear(f"That is over {MAX_LENGTH} characters. Can you type just the number?")
    # Without the space, "1½" would turn into eleven halves.
    spaced = re.sub("([\u00bc-\u00be\u2150-\u215e])", r" \1", text)
    plain = unicodedata.normalize("NFKC", spaced.replace("²", "^").replace("³", "^")).lower()
    plain = " ".join(plain.replace("\u2044", "/").replace("\u2212", "-").split())
    plain = re.sub(r"^(p ?=|=|≈|~|about|roughly) ?", "", plain)
    return plain.removesuffix(unit or "").removesuffix((unit or "").removesuffix("s")).strip()


def _fraction(plain: str) -> Typed | None:
    if match := _MIXED.fullmatch(plain):
        whole, top, bottom = map(int, match.groups())
    elif match := _FRACTION.fullmatch(plain):
        whole, (top, bottom) = 0, (int(re.sub("[, ]", "", part)) for part in match.groups())
    else:
        return None
    if not bottom:
        raise Unclear("A fraction cannot have 0 at the bottom. What is it out of?")
    return Typed(whole + Fraction(top, bottom))


def _decimal(plain: str, unit: str | None) -> Typed | None:
    match = _DECIMAL.fullmatch(plain)
    if not match or not (match[1] or match[3]):
        return None
    whole, mark, decimals, per_cent = (part or "" for part in match.groups())
    if per_cent and unit:
        raise Unclear(f"This one is not a percentage. How many {unit}?")
    if mark == "," and len(decimals) == 3 and whole.strip("0") and not per_cent:
        raise Unclear(f"Do you mean {whole}{decimals} or {whole}.{decimals}?")
    step = Fraction(1, 10 ** len(decimals) * (100 if per_cent else 1))
    return Typed(int(whole + decimals) * step, step)


def written(answer: Number | str, unit: str | None) -> str:
    """An answer as it is shown once it is due."""
    if isinstance(answer, str) or (isinstance(answer, Chance) and _is_plain(answer)):
        return str(answer)
    is_exact = not isinstance(answer, float)
    if unit is None:
        share = Fraction(answer)
        fraction = f"{share} = " * (is_exact and share.denominator <= LONGEST_COUNT)
        return f"{fraction}{percent(share)} ({'exact' if is_exact else 'computed'})"
    if is_exact and answer == int(answer):
        return counted(int(answer), unit.removesuffix("s"), unit).strip()
    decimal = f"{float(answer):.4g}"
    if not is_exact:
        return f"{decimal} {unit} (computed)"
    return f"{answer} {'=' if Fraction(decimal) == answer else '≈'} {decimal} {unit} (exact)"


def _is_plain(chance: Chance) -> bool:
    """Whether its own words will do: it has short counts, or must say that it is a bound."""
    return chance.total <= LONGEST_COUNT or not chance.is_exact


def short(answer: Number | str) -> str:
    """An answer as a pupil might give it."""
    if isinstance(answer, str):
        return f"“{answer}”"
    simple = Fraction(answer).limit_denominator(2_000)
    return str(simple) if abs(simple - Fraction(answer)) < FLOAT_ERROR else f"{float(answer):.3g}"
