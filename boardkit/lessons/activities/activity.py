"""One thing for a pupil to do. It can stand alone, or wait its turn in a `Lesson`."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar

from boardkit.engine.errors import BoardkitError
from boardkit.engine.words import shown
from boardkit.lessons.fingerprint import fingerprint_of
from boardkit.lessons.records import Record

if TYPE_CHECKING:
    from boardkit.lessons.cards.slots import Slots
    from boardkit.lessons.lesson import Lesson

R = TypeVar("R", bound=Record)


@dataclass(frozen=True)
class Paper:
    """A worksheet's `task` with its `key` for the teacher, so that the two cannot part.

    `alone` says how one pupil does it at home, if the task needs a partner or the class.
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
class Activity(Generic[R]):
    """Content alone. A card shows it, and keeps what a pupil does in a record of type `R`."""

    prompt: str
    paper: Paper | str | None = field(default=None, kw_only=True)  # for a class with no computers
    lesson: Lesson | None = field(default=None, init=False)

    heading: ClassVar[str] = "Try it"
    record_type: ClassVar[type[Record]] = Record
    holds_up: ClassVar[bool] = True  # those that follow it, until it is done
    is_pinned: ClassVar[bool] = False  # known by its fingerprint alone, whatever its words

    def __post_init__(self) -> None:
        if not isinstance(self.prompt, str):
            raise BoardkitError(f"An activity begins with its text, not {shown(self.prompt)}.")
        if not isinstance(self.paper, Paper | str | None):
            raise BoardkitError(f"paper= takes Paper(task, key), not {shown(self.paper)}.")

    # What each kind writes

    def basis(self) -> object:
        """What its answer rests on. When that changes, earlier work no longer applies."""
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

    def answers_on_paper(self) -> Collection[object]:
        """What can be read off that HTML, so that no page asks for it first."""
        return ()

    def agrees_with(self, record: R) -> bool:
        """Whether the work fits, for a record that has no fingerprint or has other words."""
        return True

    # The workings

    @property
    def wording(self) -> str:
        """What tells it from the others of its kind in a lesson."""
        return self.prompt

    @cached_property
    def fingerprint(self) -> str:
        return fingerprint_of(self.basis())

    def could_own(self, record: R) -> bool:
        if record.kind != self.record_type.kind:
            return False
        if record.fingerprint:
            return record.fingerprint == self.fingerprint
        return self.agrees_with(record)

    def settle(self, **values: object) -> None:
        """Store fields in their checked form, while the activity is being set up."""
        vars(self).update(values)

    # On a page

    @cached_property
    def slots(self) -> Slots:
        from boardkit.lessons.cards.slots import Slots  # here, because it loads ipywidgets

        return self.lesson.slots if self.lesson else Slots(lambda: [self], saves=False)

    @property
    def is_done(self) -> bool:
        return bool(self.slots.record_of(self).done)

    def close(self) -> None:
        self.slots.close(self)

    def _repr_mimebundle_(self, **options: Any) -> Any:
        return self.slots.show(self)._repr_mimebundle_(**options) | {"text/plain": repr(self)}

    def __repr__(self) -> str:
        return f"<Activity: {type(self).__name__}>"  # the Voilà template looks for this
