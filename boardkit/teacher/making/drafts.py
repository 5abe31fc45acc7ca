"""A teacher's sets, and where she has got to. This is stored."""

import secrets
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from boardkit.engine.errors import BoardkitError
from boardkit.engine.streams import checked_seed
from boardkit.lessons.sets.parts import (
    MOST_ITEMS,
    MOST_TASKS,
    Drill,
    Item,
    OwnQuestion,
    OwnTask,
    Passage,
    QuestionSet,
    T,
    tasks_in,
)
from boardkit.lessons.sets.reading import read_set, read_task
from boardkit.lessons.sets.writing import set_record, task_record
from boardkit.storage.codec import Json
from boardkit.storage.formats import upgraded

MOST_SETS = 100
OVERVIEW, OWN_TASK, PRACTICE, PREVIEW, SHARING = "set", "task", "practice", "preview", "sharing"


class Drafts:
    def __init__(self, saved: Json) -> None:
        saved = upgraded(saved, "These sets are", [])
        self.sets = [*map(read_set, saved.get("sets", ()))] or [_blank()]
        self.number: int = saved.get("number", 0)  # of the one that is open
        self.screen: str = saved.get("screen", OVERVIEW)
        task = saved.get("task") and read_task(saved["task"])
        self.task: OwnTask | None = task or None  # as the form last had it
        self.place: int | None = saved.get("place")  # of the item that the form is changing
        self.given: list[str] = [*saved.get("given", ())]  # the ids of those that she has set
        self.worded_for: str = saved.get("worded_for", "")  # a digest of what her words describe
        self.arrival: str = saved.get("arrival", "")  # the browser's, when she was on `screen`
        self.followed: str = saved.get("followed", "")  # the latest link from the odds lab
        self.site: str = saved.get("site", "")  # where pupils open links, if not here

    def record(self) -> Json:
        made = {"sets": [*map(set_record, self.sets)], "task": self.task and task_record(self.task)}
        return {"version": 1, **vars(self), **made}

    @property
    def open(self) -> QuestionSet:
        return self.sets[self.number]

    def change(self, **changes: Any) -> None:
        self.sets[self.number] = replace(self.open, **changes)

    def put(self, place: int | None, new: Sequence[Item]) -> None:
        """In place of one item, or with None, after the last."""
        items = self.open.items
        place = len(items) if place is None else place
        old = items[place] if place < len(items) else None
        had = [it.id for it in tasks_in([old] if old else [])]
        is_put_back = any(it.id not in ("", *had) for it in tasks_in(new))
        new = [_with_ids(it, had) for it in new]
        changed = replace(self.open, items=(*items[:place], *new, *items[place + 1 :]))
        if changed.size > MOST_TASKS or len(changed.items) > MOST_ITEMS:
            limits = f"{MOST_TASKS} questions, and {MOST_ITEMS} parts in all"
            raise BoardkitError(f"A set can have up to {limits}.")
        if (old or changed.id in self.given) and not is_put_back:
            ids = {it.id for it in tasks_in(new) if it not in tasks_in([old] if old else [])}
            changed = replace(changed, corrected=(*sorted({*changed.corrected, *ids}),))
        self.sets[self.number] = changed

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
        items = (reseeded(it) if isinstance(it, Drill) else it for it in self.open.items)
        copy = replace(self.open, id=_blank().id, items=tuple(items), corrected=())
        self.begin(replace(copy, title=f"Copy of {copy.heading}"[:80]))

    def delete(self) -> None:
        del self.sets[self.number]
        self.sets = self.sets or [_blank()]
        self.number = len(self.sets) - 1


def _blank() -> QuestionSet:
    return QuestionSet(secrets.token_hex(6))


def _with_ids(new: Item, had: list[str]) -> Item:
    """A question keeps its id when it is corrected, and with that, the answers to it."""
    spare = [it for it in had if it not in (task.id for task in tasks_in([new]))]

    def named(task: T) -> T:
        return replace(task, id=task.id or (spare.pop(0) if spare else secrets.token_hex(3)))

    if isinstance(new, OwnQuestion):
        return replace(new, parts=tuple(map(named, new.parts)))
    return new if isinstance(new, Passage) else named(new)


def reseeded(drill: Drill) -> Drill:
    return replace(drill, seed=checked_seed(None) % 10**6)
