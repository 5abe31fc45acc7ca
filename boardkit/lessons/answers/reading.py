"""Reading an answer as a pupil types it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import combinations

from boardkit.lessons.answers import arithmetic, rounding
from boardkit.lessons.answers.arithmetic import Numeral, Unclear, Unreadable
from boardkit.lessons.answers.rounding import Number
from boardkit.lessons.answers.wording import steps_in

MAX_LENGTH = 120
LARGEST = 10**60
SIMPLE_DENOMINATOR = 36

_OUT_OF = r" ?(?:out ?of|(?<![a-z])of|(?<![a-z])in) ?"
_RECURRING = r"(?i)(\d[.,])(\d+) ?(%?) ?\(?(?:recurring|repeating|repeated|rec|r)\b\)?"


@dataclass(frozen=True)
class Typed(Numeral):
    """One step of an answer. For working, `step` is that of its roughest decimal."""

    text: str = ""
    is_working: bool = False
    out_of: Fraction | None = None  # the 216 of a count given as "120 out of 216"

    def fits(self, answer: Number) -> bool:
        if rounding.fits(self.value, answer):
            return True
        if self.digits is None:
            return False
        # "0.4212…" may be the start of the answer, whether or not it recurs.
        is_start = self.digits <= answer < self.digits + self.step
        is_enough = self.step <= rounding.coarsest_step(answer)
        return (is_start and is_enough) or rounding.fits(self.digits, answer)

    def stands_for(self, answer: Number) -> bool:
        """Whether it is the answer to the digits that were typed, however few."""
        slack = 0 if self.value in (0, 1) else self.step / 2
        return rounding.gap(self.value / (self.out_of or 1), answer) <= slack


def read_number(text: str, unit: str | None) -> Typed:
    """Read a chance, or with a `unit`, an amount of something."""
    steps = read_steps(text, unit)
    check_range(steps[-1], unit)
    check_equal(steps)
    return steps[-1]


def read_steps(text: str, unit: str | None) -> list[Typed]:
    """Read each part of working such as "1 - 125/216 = 91/216"."""
    if len(text) > MAX_LENGTH:
        raise Unclear(f"That is over {MAX_LENGTH} characters. Can you type just the number?")
    text = re.sub(_RECURRING, lambda it: f"{it[1]}{arithmetic.bracketed(it[2])}{it[3]}", text)
    parts = steps_in(text, unit) or [""]
    if parts[-1].endswith("%"):  # "1/4 x 100 = 25%" is how many are taught to write it.
        parts = [re.sub(r"\* ?100$", "*100%", part) for part in parts]
    try:
        return [_step(part, unit) for part in parts]
    except Unreadable:
        examples = "3/8, 0.375 or 37.5%" if unit is None else "4, 2.5 or 7/2"
        raise Unclear(f"Can you type just one number, such as {examples}?") from None


def other_readings(text: str, answer: Number) -> Iterator[str]:
    """The same text made plain, for each other thing that it can fairly mean."""
    yield re.sub(r"(\d+)!\s*$", r"(\1!)", text)  # a factorial, and not excitement
    yield re.sub(_RECURRING, r"\1(\2)\3", text)  # All of "0.27 recurring" may recur.
    if not rounding.is_whole(answer):
        yield re.sub(r"(?<=\d),(?=\d{3}\b)", ".", text)  # "7,167" with a decimal comma
        yield re.sub(rf"(?<=\d){_OUT_OF}(?=\d)", "/", text)  # a mean of "1 in 2"


def unrounded(text: str) -> str:
    """With each decimal put back as the simple fraction that it rounds: "480 x (1/6)"."""

    def simplest(match: re.Match[str]) -> str:
        value, step = Fraction(match[0]), Fraction(1, 10 ** len(match[1]))
        near = (value.limit_denominator(most) for most in range(2, SIMPLE_DENOMINATOR + 1))
        return next((f"({it})" for it in near if abs(it - value) <= step / 2), match[0])

    return re.sub(r"\d*\.(\d{2,})", simplest, text)


def _step(text: str, unit: str | None) -> Typed:
    if re.fullmatch(r"\d+ ?(:|to) ?\d+", text):
        raise Unclear("That can be read in two ways. Can you write it as a fraction, like 3/8?")
    if unit and text.endswith("%"):
        raise Unclear(f"This one is not a percentage. How many {unit}?")
    # After a share, "of" multiplies: "1/6 of 480". After a count, it means "out of".
    text = re.sub(r"(/\d+\)?|%|\b0\.\d+) of ", r"\1*", text)
    sides = re.split(_OUT_OF, text)
    if len(sides) != 2:
        return _sum("/".join(sides), unit)
    count, total = (_sum(side, unit) for side in sides)
    share = arithmetic.divided(count.value, total.value)
    if unit is not None:
        return replace(count, out_of=total.value)
    return Typed(share, text=text, is_working=count.is_working or total.is_working)


def _sum(text: str, unit: str | None) -> Typed:
    is_spaced_apart = re.search(r"\d/\d", text)  # as in "1/3 / 5/9"
    tokens = arithmetic.tokens_in(text.replace(" / ", "÷") if is_spaced_apart else text)
    value = arithmetic.worked_out(tokens)
    if abs(value) >= LARGEST:
        raise Unclear("That number is too big. Can you check it?")
    figures = [it for it in tokens if isinstance(it, Numeral)]
    signs = "".join(it if isinstance(it, str) else "n" for it in tokens).strip("()")
    if signs == "n":
        return Typed(value, figures[0].step, figures[0].digits, text)
    step = max(it.step for it in figures)
    # 7/2 is a number, but 480/6 is a sum that is still to be done.
    is_fraction = signs.lstrip("-") == "n/n" and not step and (unit is None or value % 1 != 0)
    return Typed(value, step, text=text, is_working=not is_fraction and signs != "-n")


def check_range(typed: Typed, unit: str | None) -> None:
    if typed.value < 0:
        raise Unclear("This cannot be below 0. Did you mean to type a minus sign?")
    if unit is None and typed.value > 1:
        is_bare = typed.value <= 100 and re.fullmatch(r"[\d.,]+", typed.text)
        ask = f"Did you mean {typed.text}%?" if is_bare else "Can you check it?"
        raise Unclear(f"A chance is never more than 1, which is 100%. {ask}")


def check_equal(steps: list[Typed]) -> None:
    """Fractions must be equal exactly, and decimals as far as they go."""
    for pair in combinations(steps, 2):
        if abs(pair[0].value - pair[1].value) > max(map(_slack, pair)):
            raise Unclear("Those are not all equal. Which one is your answer?")


def _slack(typed: Typed) -> Fraction:
    coarsest = rounding.coarsest_step(typed.value)
    step = min(typed.step, coarsest)
    may_be_cut_short = typed.digits is not None or step < coarsest  # as in "1/6 = 0.166"
    return step if may_be_cut_short else step / 2
