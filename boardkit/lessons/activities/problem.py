"""A question that the engine has set, and so knows the working and the experiment for."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

from boardkit.engine.dice import Die
from boardkit.engine.state import State
from boardkit.lessons.activities.question import Question
from boardkit.lessons.answers import short
from boardkit.lessons.answers.units import Asked
from boardkit.lessons.printing import paper
from boardkit.lessons.printing.slide import Slide
from boardkit.lessons.records import ProblemRecord
from boardkit.lessons.stacking import stacked
from boardkit.odds.future import Future, Quantity

Illustration = State | Die | str  # Text is HTML that boardkit has made, such as a table.


class Trial(NamedTuple):
    """An experiment whose results close in on a problem's answer."""

    title: str
    future: Future
    quantity: Quantity
    given: Quantity | None = None


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Problem(Question):
    """>>> from boardkit.lessons import practice_questions
    >>> practice_questions("complements", seed=1)[0].judge("no idea").verdict
    'unclear'
    """

    pictures: Sequence[Illustration] = ()
    working: Sequence[str] = ()  # its steps, as plain text
    trial: Trial | None = None
    is_estimate: bool = False  # Its answer comes from results, so it is never called exact.
    kind: str = ""  # Problems of one kind differ only in their numbers.
    may_be_negative: bool = False  # whatever its answer is, so that no query gives the sign away
    places: int | None = None  # to which pupils are told to round
    says: Callable[[Any], str] = short  # how a key writes a slip

    record_type = ProblemRecord

    @cached_property
    def asked(self) -> Asked:
        return Asked(self.unit, self.prompt, may_be_negative=self.may_be_negative)

    @property
    def known_as(self) -> str:
        return f"{self.prompt} {self.pictures}"

    def shown_with(self) -> object:
        # Not a diagram's markup, or a change of its style would make it another question.
        pictures = [_words_in(it) if isinstance(it, str) else it for it in self.pictures]
        return pictures, super().shown_with()

    def key(self) -> str:
        if self.places is not None and isinstance(self.answer, float):
            figure = f"{self.answer:.{self.places}f} {self.unit}".strip()
            return f"{figure} (to {self.places} decimal places). {self.why}".strip()
        key = super().key()
        caveat = "It is an estimate." if self.unit else "It is an estimate of the probability."
        return f"{key.replace(' (exact)', '')} {caveat}" if self.is_estimate else key

    def _said(self, slip: Any) -> str:
        return self.says(slip) if self.places is None else f"{float(slip):.{self.places}f}"

    def figure(self, *, printed: bool) -> str:
        return figure_of(self.pictures, printed=printed)

    def steps(self) -> str:
        items = "".join(f"<li>{stacked(it)}</li>" for it in self.working)
        return f'<ol class="bk-working">{items}</ol>'

    def on_paper(self) -> str:
        return self.figure(printed=True) + super().on_paper()

    def on_slide(self) -> Slide:
        slide = super().on_slide()
        picture = self.figure(printed=False) + slide.picture
        return replace(slide, picture=picture, working=self.steps() if self.working else "")


def figure_of(pictures: Sequence[Illustration], *, printed: bool) -> str:
    parts = "".join(_html(it, printed) for it in pictures)
    return f'<div class="bk-pictures">{parts}</div>' if parts else ""


def _words_in(html: str) -> list[str]:
    return re.sub(r"(?s)<style.*?</style>|<[^>]*>", " ", html).split()


def _html(picture: Illustration, printed: bool) -> str:
    if isinstance(picture, Die):
        return paper.device_picture(picture, printed=printed)
    return picture if isinstance(picture, str) else paper.picture(picture, printed=printed)
