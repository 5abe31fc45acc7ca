"""A question with a computed answer, and a reply aimed at each typical mistake."""

import math
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from fractions import Fraction
from functools import cached_property, lru_cache, partial
from typing import Any, TypeGuard, cast

from boardkit.engine.errors import BoardkitError
from boardkit.engine.state import State
from boardkit.engine.words import listed, shown
from boardkit.lessons.activities.activity import Activity, R
from boardkit.lessons.answers import Number, reading, short, written
from boardkit.lessons.answers.marking import Judgement, MarkScheme
from boardkit.lessons.answers.symbols import visible
from boardkit.lessons.answers.two_ways import check_one_way
from boardkit.lessons.answers.units import Asked
from boardkit.lessons.assessment import SHOWN_TO_THE_CLASS, Assessment, Miss, mark_for
from boardkit.lessons.printing import paper
from boardkit.lessons.printing.slide import Slide, choice_list
from boardkit.lessons.records import QuestionRecord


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

    def shown_with(self) -> object:
        return self.choices, self.position

    def key(self) -> str:
        return written(self.answer, self.unit)

    @cached_property
    def asked(self) -> Asked:
        return Asked(self.unit, self.prompt)

    def read(self, text: str, *, single: bool = False) -> list[reading.Typed]:
        """The steps of a typed number, or `Unclear`, with no hint of whether it is right."""
        steps = reading.read_steps(text, self.asked)
        check_one_way(text, self.asked)
        reading.check_steps(steps, self.asked, single=single)
        if cast(Number, self.answer) >= 0:
            reading.check_range(steps[-1], self.asked)
        return steps

    def read_stored(self, text: str) -> reading.Typed | None:
        """The number in something that a card took, which can no longer be queried."""
        steps = self._stored_steps(text)
        return steps[-1] if steps else None

    @cached_property
    def _stored_steps(self) -> Callable[[str], list[reading.Typed]]:
        """The projector reads every guess once a second."""
        return lru_cache(maxsize=128)(partial(reading.stored_steps, asked=self.asked))

    def on_paper(self) -> str:
        space = paper.tick_boxes(self.choices) if self.choices else paper.ANSWER_LINE
        return paper.picture(self.position, self.labels) + space

    def on_slide(self) -> Slide:
        return Slide(
            paper.picture(self.position, self.labels, printed=False),
            choice_list(self.choices),
            revealed=choice_list(self.choices, self.answer),
            answer=self.key(),
        )


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Question(Posed[QuestionRecord]):
    """A question that is marked. `prompt` asks it, and `position` is a board to show.

    `answer` is a chance, unless `unit` names what it counts or `choices` lists the options. `slips`
    maps each typical wrong answer to its reply, `hint` follows any other, and `why` follows the
    right one. `single` insists on one number, and not just the working. `also` lists what correct
    working gives when it starts from rounded figures on the page. An `optional` one is not in the
    marks and holds nobody up, so it can join a lesson that pupils have already done.

    As in every activity, `id` keeps pupils' work when the words change, `paper` is a `Paper` for
    the worksheet, and `labels` names places on the board.

    A slip may be above 1, and one that equals the answer is ignored. With unit="", a pupil may name
    what follows "how many" in the prompt, or else the things that it speaks of, and unit="times"
    accepts those things too. `labels`, as in {6: "back"}, counts places as the player to move does.
    `judge` gives a `verdict` of "right", "wrong" or "unclear", which costs no try.

    >>> from boardkit.lessons import Question
    >>> Question("What is the chance of a six?", 1 / 6, id="six").judge("1/6").verdict
    'right'
    """

    slips: Mapping[Any, str] = field(default_factory=dict)
    hint: str = ""
    why: str = ""
    single: bool = False
    also: Collection[Number] = ()
    optional: bool = False

    heading = "Question"
    record_type = QuestionRecord
    is_marked = True

    def __post_init__(self) -> None:
        super().__post_init__()
        self.settle(also=self._checked_also())
        if self.optional:
            self.settle(is_marked=False, holds_up=False)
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
        return self._chosen(text) if self.choices else self._judge_number(text)

    def assess(self, record: QuestionRecord) -> Assessment:
        misses, judged = list[Miss](), Judgement("unclear", "")
        for number, text in enumerate(record.tries, 1):
            judged = self._judge_taken(text, number == len(record.tries) and not record.helped)
            if judged.verdict == "right":
                break
            misses.append(Miss(text, self.slip_in(judged)))
        is_right = judged.verdict == "right"
        mark = mark_for(misses, is_right=is_right, is_helped=record.helped)
        if record.helped and not is_right:
            reply = SHOWN_TO_THE_CLASS * record.is_only_shown + f"The answer: {self.key()}"
            return Assessment(True, reply, "", mark, (*misses,))
        return Assessment(is_right, judged.reply, judged.verdict, mark, (*misses,))

    def note_choices(self, record: QuestionRecord) -> None:
        """Before a try, if its choices may be reworded later."""

    def tries_in(self, record: QuestionRecord) -> list[str]:
        """As its choices are now worded."""
        return record.tries

    def _judge_taken(self, text: str, is_last: bool) -> Judgement:
        """A try that was clear when the card took it may not be so now that the key has changed."""
        if (judged := self.judge(text)).verdict != "unclear":
            return judged
        if is_last and not self.choices and self._scheme.stands_for_answer(text):
            return Judgement("right", f"Right: {self.key()}")
        return Judgement("wrong", self._miss)

    def slip_in(self, judged: Judgement) -> str:
        replies = (reply for reply in self.slips.values() if judged.reply.startswith(reply))
        return max(replies, key=len, default="")

    @property
    def _miss(self) -> str:
        return f"Not yet. {self.hint or 'Have another look.'}"

    @cached_property
    def _judge_number(self) -> Callable[[str], Judgement]:
        return lru_cache(maxsize=128)(self._scheme.judge)  # A class gives few different answers.

    @cached_property
    def _scheme(self) -> MarkScheme:
        return MarkScheme(
            asked=self.asked,
            answer=cast(Number, self.answer),
            slips=self.slips,
            also=self.also,
            single=self.single,
            key=self.key(),
            miss=self._miss,
        )

    def _chosen(self, text: str) -> Judgement:
        alike = {_bare(it): it for it in self.choices}
        choice = text if text in self.choices else alike.get(_bare(text))
        if choice is None:
            return Judgement("unclear", f"Can you choose {listed(self.choices, 'or')}?")
        if choice == self.answer:
            return Judgement("right", f"Right: {self.key()}")
        return Judgement("wrong", self.slips.get(choice) or self._miss)

    def typical_mistakes(self) -> list[tuple[str, str]]:
        return [(self._said(it), reply) for it, reply in self.slips.items() if reply != self._miss]

    def _said(self, slip: Any) -> str:
        return short(slip)

    def key(self) -> str:
        return f"{super().key()}. {self.why}".strip()


def _bare(choice: str) -> str:
    return visible(choice).strip().rstrip(".!").casefold()


def _is_number(value: object) -> TypeGuard[Number]:
    if isinstance(value, float):
        return math.isfinite(value)
    return isinstance(value, int | Fraction) and not isinstance(value, bool)


def _same(slip: Any, answer: Number | str) -> bool:
    """A slip may be written as a float, such as 1 / 6, which no fraction equals."""
    if isinstance(slip, str) or isinstance(answer, str):
        return bool(slip == answer)
    return math.isclose(slip, answer)
