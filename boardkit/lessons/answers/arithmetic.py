"""Working out a pupil's arithmetic in exact fractions. Nothing is ever evaluated as code."""

import math
import re
from dataclasses import dataclass
from fractions import Fraction

from boardkit.engine.errors import BoardkitError

MOST_BITS = 10_000  # about 3,000 digits in all, which is room for (5/6)^1000
MOST_BRACKETS = 12
LARGEST_FACTORIAL = 200

DOT = "\u0307"  # over a digit that recurs
WHOLE = r"[1-9]\d{0,2}(?:[, ]\d{3})+(?![\d…]| ?%)|\d+"
_DECIMALS = rf"\d*\(\d+\)|[\d{DOT}]+…?"
NUMBER = (
    rf"(?:(?P<whole>\d+) (?:and )?)??(?P<top>{WHOLE}) ?/ ?(?P<bottom>{WHOLE})(?(whole)|(?= ?%))"
    rf"|(?=[.,]?\d)(?P<units>{WHOLE})?(?:[.,](?P<decimals>{_DECIMALS}))?"
)
_TOKEN = re.compile(rf" *(?:(?P<number>(?:{NUMBER})(?: ?%)?)|(?P<sign>[-+*/÷^()!c]))")


class Unclear(BoardkitError):
    """What was typed needs a question back, and does not count as a try."""


class Unreadable(Unclear):
    """It is not arithmetic at all."""


@dataclass(frozen=True)
class Numeral:
    """One number, as it was written."""

    value: Fraction
    step: Fraction = Fraction(0)  # the size of the last digit, if it may have been rounded
    digits: Fraction | None = None  # what stood before "…", if it trails off


@dataclass
class BitBudget:
    """The bits that one answer's powers and factorials may still take. Nothing else grows fast."""

    bits: int = MOST_BITS

    def spend(self, bits: int) -> None:
        self.bits -= bits
        if self.bits < 0:
            raise Unclear("That is too big to work out. Can you check it?")


def tokens_in(text: str) -> list[Numeral | str]:
    tokens: list[Numeral | str] = []
    place = 0
    while place < len(text):
        match = _TOKEN.match(text, place)
        if not match or not match[0].strip():
            raise Unreadable(text)
        tokens.append(match["sign"] or _figure(match))
        place = match.end()
    return tokens


def _figure(match: re.Match[str]) -> Numeral:
    scale = Fraction(1, 100 if match[0].endswith("%") else 1)
    if match["top"]:
        part = divided(_whole(match["top"]), _whole(match["bottom"]))
        return Numeral((_whole(match["whole"]) + part) * scale)
    units, decimals = _whole(match["units"]), match["decimals"] or ""
    decimals = re.sub(rf"(\d{DOT}.*?)…?$", lambda it: f"({it[1].replace(DOT, '')})", decimals)
    if "(" in decimals:
        return Numeral((units + _recurring(decimals)) * scale)
    digits = decimals.removesuffix("…")
    if not digits.isdecimal() and digits:
        raise Unreadable(match[0])
    step = Fraction(1, 10 ** len(digits))
    value = units + _whole(digits) * step
    if digits == decimals:
        return Numeral(value * scale, step * scale if step * scale < 1 else Fraction(0))
    going_on = units + _recurring(bracketed(digits))
    return Numeral(going_on * scale, step * scale, value * scale)


def _whole(digits: str | None) -> Fraction:
    return Fraction(int(re.sub("[, ]", "", digits or "0")))


def bracketed(decimals: str) -> str:
    """Mark what seems to recur: "1666" is "1(6)", and "0909" is "(09)". Or else, the last digit."""
    match = re.fullmatch(r"(\d*?)(\d+?)\2+(\d*)", decimals)
    if match and match[2].startswith(match[3]):
        return f"{match[1]}({match[2]})"
    return f"{decimals[:-1]}({decimals[-1]})"


def _recurring(decimals: str) -> Fraction:
    """From the decimals "1(6)", 1/6."""
    once, again = decimals.removesuffix(")").split("(")
    return (_whole(once) + _whole(again) / _whole("9" * len(again))) / Fraction(10 ** len(once))


def divided(top: Fraction, bottom: Fraction) -> Fraction:
    if not bottom:
        raise Unclear("A fraction cannot have 0 at the bottom. What is it out of?")
    return top / bottom


def worked_out(tokens: list[Numeral | str], budget: BitBudget) -> Fraction:
    if tokens.count("(") > MOST_BRACKETS:
        raise Unclear(f"That is over {MOST_BRACKETS} pairs of brackets. Can you work some out?")
    if tokens.count("(") != tokens.count(")"):
        raise Unclear("A bracket has no partner. Can you check them?")
    reader = _Reader(tokens, budget)
    value = reader.sum()
    if reader.left:
        raise Unreadable(str(reader.left))
    return value


class _Reader:
    """One method for each level of precedence, from the loosest to the tightest."""

    def __init__(self, tokens: list[Numeral | str], budget: BitBudget) -> None:
        self.left, self.budget = list(tokens), budget

    def take(self, *signs: str) -> str:
        return str(self.left.pop(0)) if self.left and self.left[0] in signs else ""

    def sum(self) -> Fraction:
        value = self.product()
        while sign := self.take("+", "-"):
            value += self.product() * (1 if sign == "+" else -1)
        return value

    def product(self) -> Fraction:
        value = self.fraction()
        while (sign := self.take("*", "÷")) or self.left[:1] == ["("]:
            value = divided(value, self.fraction()) if sign == "÷" else value * self.fraction()
        return value

    def fraction(self) -> Fraction:
        """Tighter than ÷, so that 1/3 ÷ 5/9 means what it does on paper."""
        value = self.power()
        while self.take("/"):
            value = divided(value, self.power())
        return value

    def power(self) -> Fraction:
        sign = -1 if self.take("-") else 1
        base = self.counting()
        return sign * (_raised(base, self.power(), self.budget) if self.take("^") else base)

    def counting(self) -> Fraction:
        value = self.single()
        if self.take("c"):
            return Fraction(math.comb(_countable(value), _countable(self.single())))
        if not self.take("!"):
            return value
        if self.left and isinstance(self.left[0], Numeral):  # as in 7!3!
            self.left.insert(0, "*")
        factorial = math.factorial(_countable(value))
        self.budget.spend(factorial.bit_length())
        return Fraction(factorial)

    def single(self) -> Fraction:
        if self.take("("):
            value = self.sum()
            if self.take(")"):
                return value
        elif self.left and isinstance(first := self.left.pop(0), Numeral):
            return first.value
        raise Unreadable(str(self.left))


def _raised(base: Fraction, power: Fraction, budget: BitBudget) -> Fraction:
    """The size is checked first, so that 9^9^9 costs nothing."""
    if power.denominator != 1:
        raise Unclear("A power must be a whole number here. Can you work it out yourself?")
    budget.spend(abs(power.numerator) * max(abs(base.numerator), base.denominator).bit_length())
    value = base ** abs(power.numerator)
    return value if power >= 0 else divided(Fraction(1), value)


def _countable(value: Fraction) -> int:
    if value.denominator != 1 or not 0 <= value <= LARGEST_FACTORIAL:
        raise Unclear(f"“!” and “choose” take whole numbers up to {LARGEST_FACTORIAL} here.")
    return value.numerator
