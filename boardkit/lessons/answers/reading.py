"""Reading an answer as a pupil types it. Nothing here knows what is right."""

import re
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import combinations

from boardkit.lessons.answers import arithmetic, rounding
from boardkit.lessons.answers.arithmetic import BitBudget, Numeral, Unclear, Unreadable
from boardkit.lessons.answers.rounding import Number
from boardkit.lessons.answers.symbols import visible
from boardkit.lessons.answers.units import Asked
from boardkit.lessons.answers.wording import steps_in

MAX_LENGTH = 120
LARGEST = 10**60

OUT_OF = r" ?(?:out ?of|(?<![a-z])of|(?<![a-z])in) ?"
RECURRING = r"(?i)(\d[.,])(\d+) ?(%?) ?\(?(?:recurring|repeating|repeated|rec|r)\b\)?"

OUT_OF_HOW_MANY = "Type the probability as a fraction, or as a percentage with its % sign."
ONE_OUT_OF = f"{OUT_OF_HOW_MANY} On its own, 1 means certain, which is 100%."


@dataclass(frozen=True)
class Typed(Numeral):
    """One step of an answer. For working, `step` is that of its roughest decimal."""

    text: str = ""
    is_working: bool = False
    is_exact: bool = False  # A fraction is, and so is working with no decimal in it.
    out_of: Fraction | None = None  # the 216 of a count given as "120 out of 216"

    def fits(self, answer: Number) -> bool:
        if self.is_exact:
            return not rounding.gap(self.value, answer)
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


def read_steps(text: str, asked: Asked) -> list[Typed]:
    """Read each part of working such as "1 - 125/216 = 91/216"."""
    if len(text) > MAX_LENGTH:
        raise Unclear(f"That is over {MAX_LENGTH} characters. Can you type just the number?")
    text = re.sub(RECURRING, _bracketed, visible(text))
    parts, budget = steps_in(text, asked) or [""], BitBudget()
    if parts[-1].endswith("%"):  # "1/4 x 100 = 25%" is how many are taught to write it.
        parts = [re.sub(r"\* ?100$", "*100%", part) for part in parts]
    try:
        return [_step(part, asked.unit, budget) for part in parts]
    except Unreadable:
        raise Unclear(_what_to_type(parts[-1], asked.unit)) from None


def _bracketed(match: re.Match[str]) -> str:
    return f"{match[1]}{arithmetic.bracketed(match[2])}{match[3]}"


def _what_to_type(text: str, unit: str | None) -> str:
    if unit is None and re.fullmatch(r"\d+ (?:[a-z]+s|\d+'?s?)", text):  # "three eights"
        return OUT_OF_HOW_MANY
    if unit and re.search("[a-z£$€¢]", text):
        return f"This asks how many {unit}. Can you type just that number?"
    examples = "3/8, 0.375 or 37.5%" if unit is None else "4, 2.5 or 7/2"
    return f"Can you type just one number, such as {examples}?"


def _step(text: str, unit: str | None, budget: BitBudget) -> Typed:
    if re.fullmatch(r"\d+ ?(:|to) ?\d+", text):
        raise Unclear("That can be read in two ways. Can you write it as a fraction, like 3/8?")
    if unit and text.endswith("%"):
        raise Unclear(f"This one is not a percentage. How many {unit}?")
    # After a share, "of" multiplies: "1/6 of 480". After a count, it means "out of".
    text = re.sub(r"(/\d+\)?|%|\b0\.\d+) of ", r"\1*", text)
    sides = re.split(OUT_OF, text)
    if len(sides) != 2:
        return _sum("/".join(sides), unit, budget)
    count, total = (_sum(side, unit, budget) for side in sides)
    share = arithmetic.divided(count.value, total.value)
    if unit is not None:
        return replace(count, out_of=total.value)
    is_working, is_exact = count.is_working or total.is_working, not (count.step or total.step)
    return Typed(share, text=text, is_working=is_working, is_exact=is_exact)


def _sum(text: str, unit: str | None, budget: BitBudget) -> Typed:
    is_spaced_apart = re.search(r"\d/\d", text)  # as in "1/3 / 5/9"
    tokens = arithmetic.tokens_in(text.replace(" / ", "÷") if is_spaced_apart else text)
    value = arithmetic.worked_out(tokens, budget)
    if abs(value) >= LARGEST:
        raise Unclear("That number is too big. Can you check it?")
    figures = [it for it in tokens if isinstance(it, Numeral)]
    signs = "".join(it if isinstance(it, str) else "n" for it in tokens).strip("()")
    step = max((it.step for it in figures if it.value != 1), default=Fraction(0))  # not "x 100%"
    # A whole number may have been rounded, in standard form too.
    is_exact = not step and not re.fullmatch(r"-?[\d, ]+(?:\* ?10\^\(?-?\d+\)?)?", text)
    if signs == "n":
        return Typed(value, figures[0].step, figures[0].digits, text, is_exact=is_exact)
    # 7/2 is a number, but 480/6 is a sum that is still to be done.
    is_fraction = signs.lstrip("-") == "n/n" and not step and (unit is None or value % 1 != 0)
    is_working = not is_fraction and signs != "-n"
    return Typed(value, step, text=text, is_working=is_working, is_exact=is_exact)


def check_steps(steps: list[Typed], asked: Asked, *, single: bool) -> None:
    """Query whatever could not be marked against any answer."""
    last = steps[-1]
    if single and all(it.is_working for it in steps):
        raise Unclear("Do that calculation first. Then type only the number that you get.")
    # Fractions must be equal exactly, and decimals as far as they go.
    for pair in combinations(steps, 2):
        if abs(pair[0].value - pair[1].value) > max(map(_slack, pair)):
            raise Unclear("Those are not all equal. Which one is your answer?")
    if asked.unit is None and len(steps) == 1 and last.text.isdecimal() and last.value > 1:
        raise Unclear(OUT_OF_HOW_MANY)
    if any(it.out_of is not None and it.value > it.out_of for it in steps):
        raise Unclear("That is more than there are in all. Can you type just one number?")


def _slack(typed: Typed) -> Fraction:
    coarsest = rounding.coarsest_step(typed.value)
    step = min(typed.step, coarsest)
    may_be_cut_short = typed.digits is not None or step < coarsest  # as in "1/6 = 0.166"
    return step if may_be_cut_short else step / 2


def check_range(typed: Typed, asked: Asked) -> None:
    if typed.value < 0 and not asked.may_be_negative:
        raise Unclear("This cannot be below 0. Can you check it?")
    if asked.unit is None and typed.value > 1:
        is_bare = typed.value <= 100 and re.fullmatch(r"[\d.,…]+", typed.text)
        ask = "A percentage needs its % sign." if is_bare else "Can you check it?"
        raise Unclear(f"A probability is never more than 1, which is 100%. {ask}")


def stored_steps(text: str, asked: Asked) -> list[Typed]:
    """The steps of something that a card once took, or none if no card could have."""
    try:
        return read_steps(text, replace(asked, takes_any_name=True))
    except Unclear:
        return []
