"""From a code to work that a page can trust. Anyone can write a code, so nothing is assumed."""

import json
import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from typing import Any

from cattrs import BaseValidationError

from boardkit.engine.errors import BoardkitError
from boardkit.engine.words import shown
from boardkit.lessons.activities.activity import Activity
from boardkit.lessons.hand_in.bounds import is_modest, is_within_limits
from boardkit.lessons.hand_in.envelope import DAMAGED, unsealed
from boardkit.lessons.hand_in.remarking import Impossible, remarked, unmarked
from boardkit.lessons.hand_in.writing import CARRIED, DIGITS_KEPT, WORDS_IN_A_GIST, gist, tidy_name
from boardkit.lessons.progress import LEAST_LIKENESS, Matches, to_store
from boardkit.lessons.records import Record, records_in
from boardkit.lessons.sets.parts import QuestionSet
from boardkit.lessons.sets.reading import read_set
from boardkit.lessons.sets.writing import set_record
from boardkit.storage.codec import Json, as_json
from boardkit.storage.rows import HandIn

MOST_RECORDS = 200
LATEST_TIME = 10**13  # in the year 2286
GONE = "A task that the lesson no longer has"

# A lesson's activities, by its notebook or set and the seed of a pupil's own version.
TasksFor = Callable[[str | QuestionSet, int], Sequence[Activity[Any]]]


def read_code(code: str, lessons: Collection[str]) -> HandIn:
    """Its types and sizes are checked. Its work is of no use until it is `marked`."""
    match value := unsealed(code):
        case [str(author), str(name), str(notebook), int(time), int(seed), list(briefs), *made] if (
            is_modest(value[:6])
            and re.fullmatch(r"[\w-]{1,64}", author, re.ASCII)
            and 0 <= time < LATEST_TIME
            and len(briefs) <= MOST_RECORDS
        ):
            source = _source(notebook, made, lessons)
            records = {record.id: record for record in map(_record, briefs)}
            work = _work(seed, [*records.values()]) | source
            return HandIn(author, tidy_name(name), notebook, time, work)
    raise BoardkitError(DAMAGED)


def _source(notebook: str, made: list[object], lessons: Collection[str]) -> Json:
    """A set is named for what it asks, so one that has been made easier passes for no other."""
    if not made:
        if notebook not in lessons:
            raise BoardkitError(f"It is for {shown(notebook)}, which is not a lesson here.")
        return {}
    if made[1:] or (found := read_set(made[0])).notebook != notebook:
        raise BoardkitError(DAMAGED)
    return {"set": set_record(found)}


def marked(it: HandIn, tasks_for: TasksFor) -> tuple[HandIn, list[str]]:
    """The work as its page would have saved it, and why any part was left out."""
    records, seed, made = records_in(it.work), it.work["seed"], it.work.get("set")
    activities = tasks_for(read_set(made) if made else it.notebook, seed)
    owned, current, faults = _owners(activities, records), {}, []
    for activity, record in owned.items():
        try:
            current[activity] = remarked(record, activity)
        except Impossible as fault:
            faults.append(f"Step {activities.index(activity) + 1} is left out: it has {fault}.")
    old = [_as_old(record, activities) for record in records if record not in owned.values()]
    work = it.work | _work(seed, to_store(current, old)) | {HandIn.TIME: it.time}
    return replace(it, work=work), faults


def _work(seed: int, records: list[Record]) -> Json:
    return {"seed": int(seed), "lesson": json.loads(as_json(records))}


def _record(brief: object) -> Record:
    match brief:
        case [str(kind), *_] if kind not in CARRIED:
            raise BoardkitError(f"It has a kind of work, {shown(kind)}, that is not known here.")
        case [str(kind), str(id), str(fingerprint), str(task), dict(fields)] if fingerprint:
            given = {name: fields[name] for name in CARRIED[kind] if name in fields}
            given |= {"kind": kind, "id": id, "task": task[:WORDS_IN_A_GIST]}
            record = _typed(given | {"fingerprint": fingerprint[:DIGITS_KEPT]})
            if not is_within_limits(record):
                raise BoardkitError("The code is damaged: it has a count that no page could give.")
            return record
    raise BoardkitError(DAMAGED)


def _typed(given: Json) -> Record:
    try:
        record = Record.read(given)
    except (BaseValidationError, ValueError, TypeError):
        raise BoardkitError(DAMAGED) from None
    if not given.items() <= json.loads(as_json(record)).items():  # cattrs makes "7" into 7
        raise BoardkitError(DAMAGED)
    return record


def _likeness(activity: Activity[Any], record: Record) -> float:
    if activity.record_type.kind != record.kind:
        return 0
    if activity.is_pinned:
        return activity.fingerprint.startswith(record.fingerprint)
    return SequenceMatcher(None, gist(activity.prompt), record.task).ratio()


def _owners(activities: Sequence[Activity[Any]], records: Sequence[Record]) -> Matches:
    """As `progress.matches` does, but from a gist and the start of a fingerprint."""
    pairs = [(a, r) for a in activities for r in records if a.fingerprint.startswith(r.fingerprint)]
    found: Matches = {}
    for activity, record in sorted(pairs, key=lambda pair: -_likeness(*pair)):
        is_free = activity not in found and record not in found.values()
        if is_free and _is_alike(activity, record):
            found[activity] = record
    return {it: found[it] for it in activities if it in found}


def _is_alike(activity: Activity[Any], record: Record) -> bool:
    """One word may always differ, however few there are."""
    return _likeness(activity, record) >= min(LEAST_LIKENESS, 1 - 1.01 / max(2, len(record.task)))


def _as_old(record: Record, activities: Sequence[Activity[Any]]) -> Record:
    """Often only the answer has changed, and the lesson still has the words."""
    now = max(activities, key=lambda it: _likeness(it, record), default=None)
    if now and _is_alike(now, record):
        return replace(unmarked(record), part=now.heading, task=now.prompt)
    return replace(unmarked(record), task=GONE)
