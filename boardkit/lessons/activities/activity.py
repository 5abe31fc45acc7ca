"""One thing for a pupil to do. It can stand alone, or wait its turn in a `Lesson`."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar

from boardkit.engine.checks import a_dict
from boardkit.engine.errors import BoardkitError
from boardkit.engine.tidy import Tidy
from boardkit.engine.words import shown
from boardkit.lessons.assessment import Assessment
from boardkit.lessons.fingerprint import fingerprint_of
from boardkit.lessons.printing.slide import Slide
from boardkit.lessons.records import Record

if TYPE_CHECKING:
    from boardkit.drawing.tags import Labels
    from boardkit.lessons.activities.stem import Stem
    from boardkit.lessons.cards.slots import Slots
    from boardkit.lessons.lesson import Lesson

R = TypeVar("R", bound=Record)

LONGEST_ID = 60


@dataclass(frozen=True)
class Paper:
    """A worksheet's `task` with its `key` for the teacher, so that the two cannot part.

    `alone` says how one pupil does it at home, if the task needs a partner or the class.

    >>> from boardkit.lessons import DiceTally, Paper
    >>> paper = Paper("Roll a die 12 times, and tally the faces.", "About 2 of each.")
    >>> step = DiceTally("Type in your rolls.", paper=paper)
    """

    task: str
    key: str
    _: KW_ONLY
    alone: str = ""

    def __post_init__(self) -> None:
        for name, text in vars(self).items():
            if not isinstance(text, str) or not (text.strip() or name == "alone"):
                raise BoardkitError(f"A Paper's {name} must be some text, not {shown(text)}.")

    def __str__(self) -> str:
        return self.task


@dataclass(frozen=True, eq=False, repr=False)
class Activity(Tidy, Generic[R]):
    """Content alone. A card shows it, and keeps what a pupil does in a record of type `R`."""

    prompt: str
    id: str = field(default="", kw_only=True)  # which keeps its work, however it is reworded
    paper: Paper | str | None = field(default=None, kw_only=True)  # for a class with no computers
    labels: Labels = field(default_factory=dict, kw_only=True)  # for the pieces on its board
    lesson: Lesson | None = field(default=None, init=False)

    heading: ClassVar[str] = "Try it"
    record_type: ClassVar[type[Record]] = Record
    holds_up: ClassVar[bool] = True  # those that follow it, until it is done
    is_marked: ClassVar[bool] = False
    guide: ClassVar[Mapping[str, str]] = {}  # what the teacher looks for, for a mark each
    topic: ClassVar[str] = ""
    # A set gives these to the parts of a question.
    stem: ClassVar[Stem | None] = None
    letter: ClassVar[str] = ""
    own_label: ClassVar[str] = ""

    def __post_init__(self) -> None:
        if not isinstance(self.prompt, str):
            raise BoardkitError(f"An activity begins with its text, not {shown(self.prompt)}.")
        if not isinstance(self.id, str) or len(self.id) > LONGEST_ID:
            raise BoardkitError(
                f"An id is text of up to {LONGEST_ID} characters, not {shown(self.id)}."
            )
        if not isinstance(self.paper, Paper | str | None):
            raise BoardkitError(f"paper= takes Paper(task, key), not {shown(self.paper)}.")
        a_dict(self.labels, "labels", "{6: 'back'}")

    # What each kind writes

    _workings: ClassVar[tuple[str, ...]] = (
        *("accepts", "answers_on_paper", "assess", "basis", "blank_record", "check", "fingerprint"),
        *("heading", "holds_up", "is_marked", "key", "known_as", "label_fields", "on_paper"),
        *("on_slide", "record_type", "settle", "shown_with", "slots", "typical_mistakes"),
        *("asked", "read", "read_stored", "slip_in", "wording", "has_look_back", "guide"),
        "identity",
        *("shown_number", "letter", "load_card", "note_choices", "own_label", "stem", "tries_in"),
    )

    def assess(self, record: R) -> Assessment:
        """What those inputs amount to. It depends on nothing else, and changes nothing."""
        return Assessment(record.confirmed)

    def check(self, record: R) -> None:
        """Raise `Impossible` if work that was handed in could not have come from its card."""

    def basis(self) -> object:
        """What its answer rests on."""
        return None

    def load_card(self) -> None:
        """Import its card, if that is too large for every lesson to load."""

    def shown_with(self) -> object:
        """What a pupil has to go on, besides the prompt."""
        return None

    def key(self) -> str | None:
        """The answer for the teacher, as plain text."""
        return None

    def typical_mistakes(self) -> list[tuple[str, str]]:
        """Wrong answers to expect, each with its reply."""
        return []

    def on_paper(self) -> str:
        """HTML to go under the instructions on a worksheet."""
        return ""

    def on_slide(self) -> Slide:
        """How Present and Preview show it."""
        return Slide(answer=self.key() or "")

    def answers_on_paper(self) -> Collection[object]:
        """What can be read off that HTML, so that no page asks for it first."""
        return ()

    def accepts(self, record: R) -> bool:
        """Whether work with a matching label is really its own."""
        return True

    # The workings

    @property
    def known_as(self) -> str:
        """What tells it from the others of its kind in a lesson, if it has no id."""
        return self.prompt

    @cached_property
    def wording(self) -> str:
        """Capitals and punctuation play no part, but a sign such as < does."""
        words = re.findall(r"\w+|[<>=≤≥+*/-]", self.prompt.lower())
        return fingerprint_of([words, self.shown_with()])[:6]

    @cached_property
    def fingerprint(self) -> str:
        return fingerprint_of(self.basis())

    @property
    def identity(self) -> str:
        """It is the same only for pupils who have this step with the same numbers."""
        return f"{self.id} {self.wording} {self.fingerprint}"

    @property
    def label_fields(self) -> dict[str, Any]:
        digests = {"wording": self.wording, "fingerprint": self.fingerprint}
        return {"step": self.id, "part": self.heading, "task": self.prompt, **digests}

    @cached_property
    def blank_record(self) -> Record:
        """It has only a label, which is all that `matching.py` needs to know of it."""
        return self.record_type(id="", **self.label_fields)

    def settle(self, **values: object) -> None:
        """Store fields in their checked form, while the activity is being set up."""
        vars(self).update(values)

    @property
    def number(self) -> int:
        """Its place in its lesson. Alone, it has none."""
        steps = self.lesson.activities if self.lesson else ()
        return steps.index(self) + 1 if self in steps else 0

    @property
    def shown_number(self) -> str:
        """The number that people see, which for a part of a question is such as 3(a)."""
        return self.own_label or str(self.number or "")

    # On a page

    @cached_property
    def slots(self) -> Slots:
        from boardkit.lessons.cards.slots import Slots  # here, because it loads ipywidgets

        return self.lesson.slots if self.lesson else Slots(lambda: [self], saves=False)

    @property
    def is_done(self) -> bool:
        return self.slots.is_done(self)

    def close(self) -> None:
        self.slots.close(self)

    def _repr_mimebundle_(self, **options: Any) -> Any:
        return self.slots.show(self)._repr_mimebundle_(**options) | {"text/plain": repr(self)}

    def __repr__(self) -> str:
        return f"<Activity: {type(self).__name__}>"  # the Voilà template looks for this
