"""A teacher's sets, and where she has got to. This is stored."""

import re
import secrets
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from boardkit.engine.errors import BoardkitError
from boardkit.lessons.fingerprint import fingerprint_of
from boardkit.lessons.sets.borrowing import Original
from boardkit.lessons.sets.drills import short_seed
from boardkit.lessons.sets.parts import (
    MOST_ITEMS,
    MOST_TASKS,
    Drill,
    Item,
    LessonStep,
    OwnQuestion,
    OwnTask,
    QuestionSet,
    T,
    Task,
    tasks_in,
)
from boardkit.lessons.sets.pictures import check_total
from boardkit.lessons.sets.reading import read_set, read_task
from boardkit.lessons.sets.writing import set_record
from boardkit.storage.codec import Json
from boardkit.storage.formats import upgraded
from boardkit.storage.names import distinct
from boardkit.teacher.making.question_draft import QuestionDraft
from boardkit.teacher.making.room import check_room

MOST_SETS = 100
OVERVIEW, OWN_TASK, PRACTICE, PREVIEW, SHARING = "set", "task", "practice", "preview", "sharing"


class Drafts:
    def __init__(self, saved: Json) -> None:
        saved = upgraded(saved, "These sets are", [_from_version_1])
        self.sets = [*map(read_set, saved.get("sets", ()))] or [_blank()]
        self.number: int = saved.get("number", 0)  # of the one that is open
        self.screen: str = saved.get("screen", OVERVIEW)
        question = saved.get("question")  # as the form last had it
        self.question = QuestionDraft.read(question) if question else QuestionDraft()
        added = saved.get("added")  # what a new question starts from
        self.added = QuestionDraft.read(added) if added else QuestionDraft()
        self.gap: int | None = saved.get("gap")  # the place for new items, if not the end
        self.given: list[str] = [*saved.get("given", ())]  # the ids of those that she has set
        self.arrival: str = saved.get("arrival", "")  # the browser's, when she was on `screen`
        self.followed: str = saved.get("followed", "")  # the latest link from the odds lab
        self.site: str = saved.get("site", "")  # where pupils open links, if not here

    def record(self) -> Json:
        made = {"sets": [*map(set_record, self.sets)], "question": self.question.record()}
        return {"version": 2, **vars(self), **made, "added": self.added.record()}

    @property
    def open(self) -> QuestionSet:
        return self.sets[self.number]

    def change(self, **changes: Any) -> None:
        self.sets[self.number] = replace(self.open, **changes)

    def edit(self, place: int | None) -> None:
        """Give the form this question, or with None, a new one."""
        item = None if place is None else self.open.items[place]
        self.question = (
            QuestionDraft.of(item, place)
            if isinstance(item, OwnQuestion)
            else self.added.following()
        )

    def move_on(self) -> None:
        """The form's question is in the set, so the next one can start from it."""
        self.added = self.question.following()
        self.edit(None)

    def put(self, place: int | None, new: Sequence[Item]) -> None:
        """In place of one item, or with None, in the gap that she chose or after the last."""
        items = self.open.items
        start = next(it for it in (place, self.gap, len(items)) if it is not None)
        old = () if place is None else items[place : place + 1]
        had = [it.id for it in _asked(old)]
        is_put_back = any(it.id not in ("", *had) for it in tasks_in(new))
        new = [_with_ids(it, had) for it in new]
        changed = replace(self.open, items=(*items[:start], *new, *items[start + len(old) :]))
        if changed.size > MOST_TASKS or len(changed.items) > MOST_ITEMS:
            limits = f"{MOST_TASKS} questions, and {MOST_ITEMS} parts in all"
            raise BoardkitError(f"A set can have up to {limits}.")
        check_total([it.picture for it in changed.items if isinstance(it, OwnQuestion)])
        if new:
            check_room(self.open, changed)
        if (old or changed.id in self.given) and not is_put_back:
            ids = {it.id for it in _asked(new) if it not in _asked(old)}
            changed = replace(changed, corrected=(*sorted({*changed.corrected, *ids}),))
        self.sets[self.number] = changed
        if place is None and self.gap is not None:
            self.gap += len(new)

    def move_up(self, place: int) -> None:
        items = list(self.open.items)
        items[place - 1 : place + 1] = items[place], items[place - 1]
        self.change(items=tuple(items))

    def begin(self, made: QuestionSet | None = None) -> None:
        """Open another set. One that is still blank is not worth keeping."""
        kept = [it for it in self.sets if (it.items or it.title) and it != made]
        if made and made.id in (it.id for it in kept):  # Her own must not be lost, or confused.
            made = replace(made, id=_blank().id, title=f"Copy of {made.heading}"[:80])
        if len(kept) >= MOST_SETS:
            raise BoardkitError(f"There are {MOST_SETS} sets here, the limit. Delete one first.")
        self.sets, self.number, self.screen = [*kept, made or _blank()], len(kept), OVERVIEW

    def copy(self) -> None:
        """With other practice questions, except where she has picked them one by one."""
        items = (
            reseeded(it) if isinstance(it, Drill) and not it.swaps else it for it in self.open.items
        )
        copy = replace(self.open, id=_blank().id, items=tuple(items), corrected=())
        self.begin(replace(copy, title=f"Copy of {copy.heading}"[:80]))

    def branch(self, old: QuestionSet, new: QuestionSet) -> None:
        """Leave `old` in the open set's place, and open `new` as a set with marks of its own."""
        titles = [old.heading, *(it.heading for it in self.sets)]
        is_renamed = new.heading != old.heading
        unnumbered = re.sub(r" \(\d+\)$", "", new.heading)
        title = new.title if is_renamed else distinct(unnumbered[:74], titles)
        self.begin(replace(new, id=_blank().id, title=title, corrected=()))
        self.sets = [old if it.id == old.id else it for it in self.sets]

    def copy_lesson(self, address: str) -> None:
        """Open a new copy of it, unless she has one that she has neither changed nor set."""
        original = Original(address)
        title, items = original.file.title[:70], original.items
        for number, it in enumerate(self.sets):
            if it.items == items and it.title.startswith(title) and it.id not in self.given:
                self.number = number
                return
        made = replace(_blank(), title=distinct(title, [it.title for it in self.sets]), items=items)
        self.begin(read_set(set_record(made)))  # which refuses a lesson that is too long for a set

    def delete(self) -> None:
        del self.sets[self.number]
        self.sets = self.sets or [_blank()]
        self.number = len(self.sets) - 1


def _from_version_1(saved: Json) -> Json:
    """Its form held one chance, and did not note whether she had changed it."""
    if not (saved.get("task") and isinstance(task := read_task(saved["task"]), OwnTask)):
        return saved
    is_open = saved.get("screen") == OWN_TASK
    draft = QuestionDraft.of(OwnQuestion((task,)), saved.get("place") if is_open else None)
    draft.is_changed = is_open or bool(task.text and saved.get("place") is None)
    if saved.get("worded_for", "") not in ("", fingerprint_of(task.situation)):
        draft.part.worded_for = ""
    return saved | {"question": draft.record()} | ({"screen": OWN_TASK} if draft.is_changed else {})


def _blank() -> QuestionSet:
    return QuestionSet(secrets.token_hex(6))


def _asked(items: Sequence[Item]) -> list[Task | Drill | LessonStep]:
    return [*tasks_in(items), *(it for it in items if isinstance(it, LessonStep))]


def _with_ids(new: Item, had: list[str]) -> Item:
    """A question keeps its id when it is corrected, and with that, the answers to it."""
    spare = [it for it in had if it not in (task.id for task in tasks_in([new]))]

    def named(task: T) -> T:
        return replace(task, id=task.id or (spare.pop(0) if spare else secrets.token_hex(3)))

    if isinstance(new, OwnQuestion):
        return replace(new, parts=tuple(map(named, new.parts)))
    return named(new) if isinstance(new, Drill) else new


def reseeded(drill: Drill) -> Drill:
    return replace(drill, seed=short_seed(), keeps_kinds=True, swaps=())
