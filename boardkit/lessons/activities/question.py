"""A question with a computed answer, and a reply aimed at each typical mistake."""

import math
import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from fractions import Fraction
from typing import Any, Literal

from boardkit.engine.errors import BoardkitError
from boardkit.engine.state import State
from boardkit.engine.words import listed, shown
from boardkit.lessons.activities.activity import Activity, R
from boardkit.lessons.answers import MAX_LENGTH, Number, Unclear, read_number, short, written
from boardkit.lessons.printing import paper
from boardkit.lessons.records import QuestionRecord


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
        try:
            is_right, slip = self._chosen(text) if self.choices else self._worked(text)
        except Unclear as question:
            return Judgement("unclear", str(question))
        if is_right:
            return Judgement("right", f"Right: {self.key()}")
        return Judgement("wrong", slip or f"Not yet. {self.hint or 'Have another look.'}")

    def _chosen(self, text: str) -> tuple[bool, str | None]:
        alike = {it.strip().casefold(): it for it in self.choices}
        choice = text if text in self.choices else alike.get(text.strip().casefold())
        if choice is None:
            raise Unclear(f"Can you choose {listed(self.choices, 'or')}?")
        return choice == self.answer, self.slips.get(choice)

    def _worked(self, text: str) -> tuple[bool, str | None]:
        """Working such as "96/216 = 4/9" is right if every part is."""
        parts = re.split(r"(?<=[\d%])\s*[=≈]", text) if len(text) <= MAX_LENGTH else [text]
        *earlier, last = (self._typed(part, self.answer) for part in parts)
        if any(is_right != last[0] for is_right, _ in earlier):
            raise Unclear("Those are not all equal. Which one is your answer?")
        return last

    def _typed(self, text: str, answer: Any) -> tuple[bool, str | None]:
        typed = read_number(text, self.unit)
        slip = next((reply for slip, reply in self.slips.items() if typed.fits(slip)), None)
        is_right = any(map(typed.fits, (answer, *self.also)))
        is_ambiguous = is_right and slip and typed.value != answer
        is_near_miss = not is_right and not slip and typed.is_near(answer) and typed.value
        if is_ambiguous or is_near_miss:
            raise Unclear("That is close. Can you check your rounding, or give more digits?")
        return is_right, slip

    def agrees_with(self, record: QuestionRecord) -> bool:
        # What was shown is compared as text, since "1 of 6 = 1/6 = 16.7% (exact)" cannot be typed.
        return all(
            given == written(self.answer, self.unit)
            if verdict == "was shown"
            else self.judge(given).verdict in (verdict, "unclear")
            for verdict, given in record.tries
        )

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


def _is_number(value: object) -> bool:
    if isinstance(value, float):
        return math.isfinite(value)
    return isinstance(value, int | Fraction) and not isinstance(value, bool)


def _same(slip: Any, answer: Number | str) -> bool:
    """A slip may be written as a float, such as 1 / 6, which no fraction equals."""
    if isinstance(slip, str) or isinstance(answer, str):
        return bool(slip == answer)
    return math.isclose(slip, answer)
