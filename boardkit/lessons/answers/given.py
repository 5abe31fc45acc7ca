"""Marking against a number that a teacher typed, which may be rounded and need not be a chance."""

import re
from fractions import Fraction

from boardkit.engine.errors import BoardkitError
from boardkit.engine.words import listed
from boardkit.lessons.answers import reading, rounding
from boardkit.lessons.answers.arithmetic import Unclear
from boardkit.lessons.answers.marking import MORE_DIGITS, Judgement
from boardkit.lessons.answers.two_ways import check_one_way, other_readings
from boardkit.lessons.answers.units import Asked

ONE_NUMBER = "Type the answer as one number, such as 12, -2, 0.35, 3/8 or 40%."
NO_WORDS = "Type only the number as the answer. A word or a sign such as £ goes in the unit."
POINT_OR_THOUSANDS = "That comma can mean two things. Use a point for a decimal, or leave it out."
JUST_A_NUMBER = "Can you type just one number, such as 4, 2.5 or 7/2?"
PERCENT_SIGN = "Is that a percentage? If it is, type its % sign too."


class GivenNumber:
    def __init__(self, text: str, unit: str = "", prompt: str = "") -> None:
        text, unit = text.strip(), unit.strip()
        self._asks_for_percent = unit == "%"
        if self._asks_for_percent:
            text, unit = f"{text.removesuffix('%')}%", ""
        self.text, self.unit, self.asked = text, unit, Asked(unit, prompt)
        if re.search(r"[^\W\d_¼-¾⅐-⅞]|[£$€¢]", text):
            raise BoardkitError(NO_WORDS)
        if re.fullmatch(r"-?0,\d{3}", text):
            raise BoardkitError(POINT_OR_THOUSANDS)
        try:
            self._hers, *others = self.steps(text)
            check_one_way(text, self.asked)
        except Unclear:
            raise BoardkitError(ONE_NUMBER) from None
        if others or self._hers.is_working or (unit and "%" in text):
            raise BoardkitError(ONE_NUMBER)
        self.value = self._hers.value

    def __str__(self) -> str:
        if self.unit in ("£", "$", "€"):
            return re.sub("^(-?)", rf"\1{self.unit}", self.text)
        return f"{self.text}{' ' * (self.unit not in ('p', '°'))}{self.unit}".strip()

    def steps(self, text: str) -> list[reading.Typed]:
        """With no unit, "25%" and "1 in 4" are ways to write 1/4."""
        is_share = re.search(rf"%|per ?cent|\d{reading.OUT_OF}\d", text) and not self.unit
        is_count = "%" not in text and not 0 < abs(getattr(self, "value", Fraction(1, 2))) < 1
        asked = Asked(None, self.asked.prompt) if is_share and not is_count else self.asked
        try:
            steps = reading.read_steps(text, asked)
        except Unclear as question:
            raise Unclear(JUST_A_NUMBER if "%" in str(question) else str(question)) from None
        reading.check_steps(steps, self.asked, single=False)
        return steps

    def judge(self, text: str) -> Judgement:
        """The reply is blank, unless the answer is not clear."""
        others = other_readings(text, self.value) if len(text) <= reading.MAX_LENGTH else ()
        with_sign = [f"{text}%"] * self._asks_for_percent
        judged = [self._judged(it) for it in dict.fromkeys([text, *others, *with_sign])]
        return next((it for it in judged if it.verdict == "right"), judged[0])

    def _judged(self, text: str) -> Judgement:
        try:
            steps = self.steps(text)
        except Unclear as question:
            return Judgement("unclear", str(question))
        typed = next((it for it in steps[::-1] if it.is_exact), steps[-1])
        if self._fits(typed):
            return Judgement("right", "")
        if "%" in self.text and "%" not in text and typed.value == 100 * self.value:
            return Judgement("unclear", PERCENT_SIGN)
        is_close = typed.step and rounding.is_coarse(typed.value, self.value)
        if is_close or (typed.step and rounding.is_near(typed.value, self.value)):
            return Judgement("unclear", MORE_DIGITS)
        return Judgement("wrong", "")

    def _fits(self, typed: reading.Typed) -> bool:
        if self.unit in ("£", "$", "€") and abs(typed.value - self.value) > rounding.PERCENT / 2:
            return False  # Money is not rounded to the nearest ten cents.
        return typed.fits(self.value) or abs(typed.value - self.value) <= self._slack

    @property
    def _slack(self) -> Fraction:
        """She may have rounded 0.33 or 16.7, but 12, 0.3 and 2.5 are taken at their word."""
        step, value = self._hers.step, self.value
        is_plain = self._hers.is_exact or value.denominator <= 2
        return Fraction(0) if is_plain or step > rounding.coarsest_step(value) else step / 2

    def accepted(self) -> str:
        value = self.value
        decimal = f"{float(value):.{2 if abs(value) >= rounding.PERCENT else 6}f}"
        forms = [str(value)] * (value.denominator <= 100) + [decimal.rstrip("0").rstrip(".")]
        forms += [f"{float(100 * value):.3g}%"] * (0 < value < 1 and not self.unit)
        right = (it for it in dict.fromkeys(forms) if self.judge(it).verdict == "right")
        others = listed([it for it in right if it != self.text], "or")
        examples = others and f", such as {others}"
        words = f"{self} is right, and so is any equal number{examples}."
        if self._slack:
            return f"{words} So is any number that rounds to {self.text}."
        return words + " It may be rounded, with enough digits." * (10 % value.denominator > 0)
