"""Marking a typed number against the answer and the typical slips."""

import math
import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from boardkit.lessons.answers import reading, rounding
from boardkit.lessons.answers.arithmetic import Unclear
from boardkit.lessons.answers.reading import Typed
from boardkit.lessons.answers.rounding import Number
from boardkit.lessons.answers.two_ways import NO_DOT, other_readings
from boardkit.lessons.answers.units import Asked

MORE_DIGITS = "That is close. Can you check your rounding, or give more digits?"
ROUNDED_EARLY = "That method works, but rounding has thrown it off. Can you use fractions?"
SIMPLE_DENOMINATOR = 36


@dataclass(frozen=True)
class Judgement:
    verdict: Literal["right", "wrong", "unclear"]  # an unclear answer does not count as a try
    reply: str


@dataclass(frozen=True, kw_only=True)
class MarkScheme:
    """A question's options, with its `key` and its reply to a `miss` that is no known slip."""

    asked: Asked
    answer: Number
    slips: Mapping[Number, str]
    also: Collection[Number]
    single: bool
    key: str
    miss: str

    def judge(self, text: str) -> Judgement:
        judged = self._worked(text)
        if judged.verdict == "right" or len(text) > reading.MAX_LENGTH:
            return judged
        readings = dict.fromkeys(other_readings(text, self.answer))
        others = [self._worked(it) for it in readings if it != text]
        right = [it for it in others if it.verdict == "right"]
        close = [it for it in others if it.reply == MORE_DIGITS]
        return next(iter(right + close), judged)

    def stands_for_answer(self, text: str) -> bool:
        """Whether each step is the answer, however roughly, and in no other unit."""
        answer, steps = self.answer, reading.stored_steps(text, self.asked)
        fits = (
            it.stands_for(answer) or (it.is_exact and rounding.fits(it.value, answer))
            for it in steps
        )
        return bool(steps) and all(fits) and not self.asked.has_other_measure(text)

    def _right(self) -> Judgement:
        return Judgement("right", f"Right: {self.key}")

    def _wrong(self, slip: Number | None = None) -> Judgement:
        return Judgement("wrong", self.miss if slip is None else self.slips[slip])

    def _worked(self, text: str) -> Judgement:
        try:
            steps = reading.read_steps(text, self.asked)
            reading.check_steps(steps, self.asked, single=self.single)
            # In "15/216 = 7%", the fraction says what the rounded figure stands for.
            judged = self._marked(next((it for it in steps[::-1] if it.is_exact), steps[-1]))
            if judged.verdict == "wrong" and any(map(self._is_rounded_early, steps)):
                raise Unclear(ROUNDED_EARLY)
        except Unclear as question:
            return Judgement("unclear", str(question))
        return judged

    def _marked(self, typed: Typed) -> Judgement:
        if typed.fits(self.answer):
            return self._right()
        if any(map(typed.fits, self.also)):
            return Judgement("right", f"Right, from the rounded figures. Otherwise: {self.key}")
        slip = self._slip_for(typed)
        is_coarse = not typed.is_exact and rounding.is_coarse(typed.value, self.answer)
        if slip is not None and not is_coarse:
            return self._wrong(slip)
        if slip is not None and math.isclose(slip, typed.value):
            return Judgement("wrong", f"{self.slips[slip]} If you rounded, give more digits.")
        if is_coarse or _is_near(typed, self.answer):
            raise Unclear(MORE_DIGITS)
        return self._far_off(typed)

    def _slip_for(self, typed: Typed) -> Number | None:
        fitting = filter(typed.fits, self.slips)
        return min(fitting, key=lambda it: rounding.gap(typed.value, it), default=None)

    def _far_off(self, typed: Typed) -> Judgement:
        for slip in self.slips:  # It may have been made with rounded figures.
            if _is_near(typed, slip):
                return self._wrong(slip)
        if self.asked.unit is None and typed.text == "1":
            raise Unclear(reading.ONE_OUT_OF)
        if self.answer >= 0:
            reading.check_range(typed, self.asked)
        is_share = typed.value < 1 and re.fullmatch(rf"{self.answer} ?/ ?\d+", typed.text)
        if self.asked.unit is not None and is_share:
            raise Unclear("That is a fraction, and this asks how many. Can you give the count?")
        if self.answer >= 1_000 and typed.value * 1_000 == self.answer and typed.step:
            raise Unclear(NO_DOT)
        return self._wrong()

    def _is_rounded_early(self, typed: Typed) -> bool:
        """Whether it is working, such as "480 x 0.17", that fractions would have made right."""
        if typed.is_exact or not typed.is_working or self._slip_for(typed) is not None:
            return False
        steps = reading.stored_steps(_unrounded(typed.text), self.asked)
        return bool(steps) and steps[-1].stands_for(self.answer)


def slip_replies(slips: Iterable[tuple[Fraction, str]], hint: str) -> dict[Fraction, str]:
    """Where two mistakes give one number, nobody can tell which was made, so neither is named."""
    replies: dict[Fraction, str] = {}
    for slip, reply in slips:
        if replies.setdefault(Fraction(slip), reply) != reply:
            replies[Fraction(slip)] = f"Not yet. {hint}"
    return replies


def _is_near(typed: Typed, number: Number) -> bool:
    return not typed.is_exact and rounding.is_near(typed.value, number)


def _unrounded(text: str) -> str:
    """With each decimal put back as the simple fraction that it rounds: "480 x (1/6)"."""

    def simplest(match: re.Match[str]) -> str:
        value, step = Fraction(match[0]), Fraction(1, 10 ** len(match[1]))
        near = (value.limit_denominator(most) for most in range(2, SIMPLE_DENOMINATOR + 1))
        return next((f"({it})" for it in near if abs(it - value) <= step / 2), match[0])

    return re.sub(r"\d*\.(\d{2,})", simplest, text)
