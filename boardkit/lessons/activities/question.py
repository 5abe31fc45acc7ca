"""A question with a computed answer, and a reply aimed at each typical mistake."""

import math
import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from fractions import Fraction
from typing import Any, Literal, TypeGuard, cast

from boardkit.engine.errors import BoardkitError
from boardkit.engine.state import State
from boardkit.engine.words import listed, shown
from boardkit.lessons.activities.activity import Activity, R
from boardkit.lessons.answers import Number, Unclear, reading, rounding, short, written
from boardkit.lessons.answers.reading import Typed
from boardkit.lessons.printing import paper
from boardkit.lessons.records import QuestionRecord

MORE_DIGITS = "That is close. Can you check your rounding, or give more digits?"
ROUNDED_EARLY = "That method works, but rounding has thrown it off. Can you use fractions?"


@dataclass(frozen=True)
class Judgement:
    verdict: Literal["right", "wrong", "unclear"]  # an unclear answer does not count as a try
    reply: str


@dataclass(frozen=True)
class Difficulty:
    """How a class has fared with one question."""

    tried: int
    wrong_at_first: int
    shown: int
    wrong_answers: list[tuple[str, int]]


@dataclass(frozen=True, eq=False, repr=False)
class Posed(Activity[R]):
    """Something asked, whose `answer` is a chance, an amount in `unit`, or one of `choices`."""

    answer: Number | str
    _: KW_ONLY
    unit: str | None = None
    choices: Collection[str] = ()
    position: State | None = None

    def __post_init__(self) -> None:
        self.settle(choices=tuple(self.choices))
        answer = self.answer
        if self.choices:
            if answer not in self.choices:
                choices = listed(self.choices, "or")
                raise BoardkitError(f"The answer {shown(answer)} must be {choices}.")
            self.settle(answer=str(answer), choices=tuple(map(str, self.choices)))
        elif not _is_number(answer):
            raise BoardkitError(f"The answer must be a number or a choice, not {shown(answer)}.")
        elif self.unit is None and not 0 <= answer <= 1:
            raise BoardkitError(
                f"{answer} is not a chance. Say what it counts, as in unit='rolls'."
            )
        super().__post_init__()

    def basis(self) -> object:
        return self.answer

    def key(self) -> str:
        return written(self.answer, self.unit)

    def on_paper(self) -> str:
        space = paper.tick_boxes(self.choices) if self.choices else paper.ANSWER_LINE
        return paper.picture(self.position) + space


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Question(Posed[QuestionRecord]):
    """`slips` maps each typical wrong answer to its reply.

    `single` insists on one number, and not just the working. `also` lists what correct working
    gives when it starts from rounded figures on the page.
    """

    slips: Mapping[Any, str] = field(default_factory=dict)
    hint: str = ""
    why: str = ""
    single: bool = False
    also: Collection[Number] = ()

    heading = "Question"
    record_type = QuestionRecord

    def __post_init__(self) -> None:
        super().__post_init__()
        self.settle(also=self._checked_also())
        slips = (self.slips or {}).items()  # Under other house rules, one may be the right answer.
        if self.choices:
            slips = {str(slip): reply for slip, reply in slips}.items()
        self.settle(slips={slip: reply for slip, reply in slips if not _same(slip, self.answer)})

    def _checked_also(self) -> tuple[Number, ...]:
        also = tuple(self.also) if isinstance(self.also, Iterable) else None
        if also is None or not all(map(_is_number, also)):
            raise BoardkitError(f"also must be a list of numbers, not {shown(self.also)}.")
        if also and self.choices:
            raise BoardkitError("also is for a question with a number as its answer, not choices.")
        return also

    def judge(self, text: str) -> Judgement:
        """Mark an answer as a pupil typed or chose it."""
        if not isinstance(text, str):
            raise BoardkitError(f"judge needs an answer as text, as in '1/6', not {shown(text)}.")
        if self.choices:
            return self._chosen(text)
        judged = self._worked(text)
        if judged.verdict == "right" or len(text) > reading.MAX_LENGTH:
            return judged
        others = (it for it in reading.other_readings(text, self._number) if it != text)
        return next((it for it in map(self._worked, others) if it.verdict == "right"), judged)

    @property
    def _number(self) -> Number:
        return cast(Number, self.answer)

    def _right(self) -> Judgement:
        return Judgement("right", f"Right: {self.key()}")

    def _wrong(self, slip: str | None = None) -> Judgement:
        return Judgement("wrong", slip or f"Not yet. {self.hint or 'Have another look.'}")

    def _chosen(self, text: str) -> Judgement:
        alike = {_bare(it): it for it in self.choices}
        choice = text if text in self.choices else alike.get(_bare(text))
        if choice is None:
            return Judgement("unclear", f"Can you choose {listed(self.choices, 'or')}?")
        return self._right() if choice == self.answer else self._wrong(self.slips.get(choice))

    def _worked(self, text: str) -> Judgement:
        """The last step of the working is the answer, and every step must equal it."""
        try:
            steps = reading.read_steps(text, self.unit)
            if self.single and all(it.is_working for it in steps):
                raise Unclear("That is the working. Can you work it out, and give one number?")
            judged = self._marked(self._final(steps))
            reading.check_equal(steps)
            if judged.verdict == "wrong" and any(map(self._is_rounded_early, steps)):
                raise Unclear(ROUNDED_EARLY)
        except Unclear as question:
            return Judgement("unclear", str(question))
        return judged

    def _final(self, steps: list[Typed]) -> Typed:
        """In "2/27 = 7%", the fraction settles what the rounded figure alone might leave open."""
        last, answer = steps[-1], self._number
        exact = (it for it in steps if not rounding.gap(it.value, answer))
        is_close = last.fits(answer) or rounding.is_near(last.value, answer)
        return next(exact, last) if is_close else last

    def _is_rounded_early(self, typed: Typed) -> bool:
        """Whether it is working, such as "480 x 0.17", that fractions would have made right."""
        if not typed.is_working or self._slip_for(typed) is not None:
            return False
        return self._stands_for_answer(reading.unrounded(typed.text))

    def _marked(self, typed: Typed) -> Judgement:
        answer, value = self._number, typed.value
        if typed.out_of is not None and value > typed.out_of:
            raise Unclear("That is more than there are in all. Can you type just one number?")
        if not rounding.gap(value, answer):
            return self._right()
        slip = self._slip_for(typed)
        if any(map(typed.fits, (answer, *self.also))):
            if slip is not None and value not in self.also:  # It could be either, rounded.
                raise Unclear(MORE_DIGITS)
            if typed.fits(answer):
                return self._right()
            return Judgement("right", f"Right, from the rounded figures. Otherwise: {self.key()}")
        is_coarse = rounding.is_coarse(value, answer)
        if slip is not None and not is_coarse:
            return self._wrong(self.slips[slip])
        if slip is not None and math.isclose(slip, value):
            return self._wrong(f"{self.slips[slip]} If you rounded, give more digits.")
        if is_coarse or rounding.is_near(value, answer):
            raise Unclear(MORE_DIGITS)
        return self._far_off(typed)

    def _slip_for(self, typed: Typed) -> Number | None:
        fitting = filter(typed.fits, self.slips)
        return min(fitting, key=lambda it: rounding.gap(typed.value, it), default=None)

    def _far_off(self, typed: Typed) -> Judgement:
        for slip, reply in self.slips.items():  # It may have been made with rounded figures.
            if rounding.is_near(typed.value, slip):
                return self._wrong(reply)
        if self._number >= 0:
            reading.check_range(typed, self.unit)
        if self.unit is not None and re.fullmatch(rf"{self.answer} ?/ ?\d+", typed.text):
            raise Unclear("That is a fraction, and this asks how many. Can you give the count?")
        if self._number >= 1_000 and typed.value * 1_000 == self.answer and typed.step:
            raise Unclear("Is that a decimal point? Can you type thousands with no dot?")
        return self._wrong()

    def judge_again(self, verdict: str, text: str) -> Judgement:
        """Mark a stored try. A number keeps its verdict where today's rules would only query it."""
        judged = self.judge(text)
        if judged.verdict == "right" or self.choices:
            return judged
        if verdict == "right" and self._stands_for_answer(text):
            return self._right()
        is_queried = (verdict, judged.verdict) == ("wrong", "unclear")
        return self._wrong() if is_queried and self._steps(text) else judged

    def _stands_for_answer(self, text: str) -> bool:
        steps = self._steps(text)
        return bool(steps) and all(it.stands_for(self._number) for it in steps)

    def _steps(self, text: str) -> list[Typed]:
        try:
            return reading.read_steps(text, self.unit)
        except Unclear:
            return []

    def agrees_with(self, record: QuestionRecord) -> bool:
        is_same_answer = record.fingerprint == self.fingerprint
        return is_same_answer or all(self._could_give(*it) for it in record.tries)

    def _could_give(self, verdict: str, text: str) -> bool:
        """Whether a try could have had this verdict here, under any release's marking."""
        now = self.judge_again(verdict, text).verdict
        if verdict == "was shown":
            is_in_words = not self.choices and not self._steps(text)  # as "almost 0%" is
            return now == "right" or is_in_words
        if (verdict, now) == ("wrong", "right") and not self.choices:
            return not self._stands_for_answer(text)
        return now in (verdict, "unclear")

    def pool(self, records: Iterable[QuestionRecord]) -> Difficulty:
        tries = [record.tries for record in records if record.tries]
        distinct = (one for own in tries for one in dict.fromkeys(own))  # a pupil's repeats are one
        wrong = Counter(given for verdict, given in distinct if verdict == "wrong")
        return Difficulty(
            tried=len(tries),
            wrong_at_first=sum(own[0][0] == "wrong" for own in tries),
            shown=sum(own[-1][0] == "was shown" for own in tries),
            wrong_answers=wrong.most_common(3),
        )

    def typical_mistakes(self) -> list[tuple[str, str]]:
        return [(short(slip), reply) for slip, reply in self.slips.items()]

    def key(self) -> str:
        return f"{super().key()}. {self.why}".strip()


def _bare(choice: str) -> str:
    return choice.strip().rstrip(".!").casefold()


def _is_number(value: object) -> TypeGuard[Number]:
    if isinstance(value, float):
        return math.isfinite(value)
    return isinstance(value, int | Fraction) and not isinstance(value, bool)


def _same(slip: Any, answer: Number | str) -> bool:
    """A slip may be written as a float, such as 1 / 6, which no fraction equals."""
    if isinstance(slip, str) or isinstance(answer, str):
        return bool(slip == answer)
    return math.isclose(slip, answer)
