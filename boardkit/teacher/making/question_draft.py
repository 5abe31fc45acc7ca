"""A question as the form has it, whole or not. This is stored.

A part that no longer fits holds the last situation that it did.
"""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from typing import Self

from cattrs import structure

from boardkit.engine.errors import BoardkitError
from boardkit.lessons.fingerprint import fingerprint_of
from boardkit.lessons.sets.asks import TreeAsk
from boardkit.lessons.sets.building import text_of
from boardkit.lessons.sets.parts import LONGEST_TEXT, USES, OwnQuestion, OwnTask, Situation, Task
from boardkit.lessons.sets.reading import read_task
from boardkit.lessons.sets.typed import CHOICE, NUMBER, Typed, checked_typed
from boardkit.lessons.sets.writing import task_record
from boardkit.storage.codec import Json
from boardkit.teacher.making import part_kinds
from boardkit.teacher.making.part_kinds import TYPED, Worked
from boardkit.teacher.making.set_ups import name_of
from boardkit.teacher.making.situation_form import SituationForm

NO_SITUATION = "Choose a set-up first. The answer is worked out from it."
DOES_NOT_FIT = "This no longer fits the situation. Open it, and choose again."


@dataclass
class PartDraft:
    kind: str = NUMBER
    task: Task | None = None  # with no text or id, in the last situation that it fitted
    text: str = ""  # her own words. While there are none, the menus word it.
    id: str = ""
    worded_for: str = ""  # a digest of what her words describe
    is_settled: bool = False  # whether she has accepted it as a whole
    touched: list[str] = field(default_factory=list)  # the task's fields that she has chosen

    @classmethod
    def of(cls, task: Task) -> Self:
        bare = replace(task, text="", id="")
        is_own = isinstance(bare, Typed) or task.text != part_kinds.suggested(bare)
        part = cls(part_kinds.kind_of(task), bare, task.text * is_own, task.id, is_settled=True)
        part.worded_for = part.subject
        return part

    @property
    def worked(self) -> Worked | None:
        return None if isinstance(self.task, Typed) else self.task

    @property
    def is_blank(self) -> bool:
        """Whether nothing in it is hers."""
        if self.text or self.id:
            return False
        if isinstance(self.task, Typed):
            return self.task == Typed(self.kind)
        return not (self.is_settled or self.touched)

    def touch(self, names: Iterable[str]) -> None:
        self.touched = sorted({*self.touched, *names})

    @property
    def subject(self) -> str:
        task = replace(self.task, use="question") if isinstance(self.task, OwnTask) else self.worked
        return fingerprint_of(task_record(task)) if task else ""

    @property
    def has_old_words(self) -> bool:
        return bool(self.text) and self.worded_for != self.subject

    def fitted(self, situation: Situation | None) -> Worked:
        if not (situation and self.worked):
            raise BoardkitError(NO_SITUATION)
        if part_kinds.bare(self.worked.situation) != situation:
            raise BoardkitError(DOES_NOT_FIT)
        return self.worked

    def follow(self, form: SituationForm) -> None:
        """Into a changed situation. If what she chose does not fit there, it is left as it was."""
        if not ((task := self.worked) and form.situation):
            return
        for afresh in self._suggestions(task, form.situation):
            with suppress(BoardkitError):
                self.task = part_kinds.checked(part_kinds.carried(task, form, afresh))
                return

    def _suggestions(self, task: Worked, situation: Situation) -> list[Json]:
        """New values for what she has not touched, with the best first."""
        if self.is_settled or {*part_kinds.choices_in(task)} <= {*self.touched}:
            return [{}]
        new = part_kinds.choices_in(part_kinds.fresh(task, situation))
        untouched = {name: it for name, it in new.items() if name not in self.touched}
        if name_of(task.situation) != name_of(situation):
            return [untouched]
        # What came from her last question stays for as long as it fits.
        hers = part_kinds.differences(part_kinds.fresh(task, part_kinds.bare(task.situation)), task)
        return [{name: it for name, it in untouched.items() if name not in hers}, untouched]

    def finished(self, situation: Situation | None) -> Task:
        """It raises an error that says what is still to do."""
        if isinstance(self.task, Typed):
            choices = tuple(filter(str.strip, self.task.choices))
            if self.kind == CHOICE and choices[1:] and not self.task.answer.strip():
                raise BoardkitError("Tick the choice that is right.")
            return checked_typed(replace(self.task, text=self.text, id=self.id, choices=choices))
        task = replace(self.fitted(situation), text=self.text, id=self.id)
        part_kinds.answer_html(task)
        task = replace(task, text=text_of(task)) if isinstance(task, OwnTask) else task
        if len(task.text) > LONGEST_TEXT:
            raise BoardkitError(f"A question can have up to {LONGEST_TEXT:,} characters.")
        return task

    def following(self) -> Self:
        """The next one starts from the same menus, but from none of her words."""
        return type(self)(self.kind, self.worked)

    def record(self) -> Json:
        typed = asdict(self.task) if isinstance(self.task, Typed) else None
        return vars(self) | {"task": self.worked and task_record(self.worked), "typed": typed}

    @classmethod
    def read(cls, record: Json) -> Self:
        given = dict(record)
        task, typed = given.pop("task"), given.pop("typed")
        return cls(task=structure(typed, Typed) if typed else task and read_task(task), **given)


@dataclass
class QuestionDraft:
    situation: Situation | None = None  # the last that made sense, with no event
    parts: list[PartDraft] = field(default_factory=lambda: [PartDraft()])
    opened: int = 0  # the part that is not folded away
    intro: str = ""
    has_old_intro: bool = False  # whether the situation has changed since she wrote it
    table: list[list[str]] = field(default_factory=list)
    picture: str = ""
    description: str = ""
    place: int | None = None  # of the item that it is to replace
    is_changed: bool = False  # since it was last in the set
    half_typed: dict[str, list[list[str]]] = field(default_factory=dict)  # see half_typed.py

    @classmethod
    def of(cls, question: OwnQuestion, place: int | None) -> Self:
        parts = [*map(PartDraft.of, question.parts)]
        situations = (part_kinds.bare(it.worked.situation) for it in parts if it.worked)
        stem = {name: getattr(question, name) for name in ("intro", "picture", "description")}
        table = [*map(list, question.table)]
        return cls(next(situations, None), parts, table=table, place=place, **stem)

    @property
    def part(self) -> PartDraft:
        return self.parts[self.opened]

    def move_to(self, form: SituationForm) -> None:
        was, self.situation = self.situation, form.situation
        self.half_typed.pop("situation", None)
        self.has_old_intro |= bool(self.intro.strip()) and was not in (None, self.situation)
        for part in self.parts:
            part.follow(form)
            if part.kind in TYPED and self.situation and was not in (None, self.situation):
                part.worded_for = "another situation"  # on which her own answer may rest
        # A part that she has yet to begin becomes the usual kind, with a situation or without.
        is_typed = self.part.kind in TYPED
        if self.part.is_blank and (bool(was), bool(self.situation)) == (not is_typed, is_typed):
            self.part.kind, self.part.task = USES[0] if is_typed else NUMBER, None

    def following(self) -> Self:
        """She describes a situation once, for as many questions as she likes."""
        return type(self)(self.situation, [self.part.following()])

    def record(self) -> Json:
        """A situation is written as a tree is, which needs no event."""
        situation = self.situation and task_record(TreeAsk(self.situation))
        return vars(self) | {"situation": situation, "parts": [it.record() for it in self.parts]}

    @classmethod
    def read(cls, record: Json) -> Self:
        held = record["situation"] and read_task(record["situation"])
        situation = held.situation if isinstance(held, TreeAsk) else None
        parts = [*map(PartDraft.read, record["parts"])]
        return replace(cls(**record), situation=situation, parts=parts)
