"""Assessing the sittings that have no outcomes yet. Nothing here builds a widget."""

import time
from collections.abc import Iterator
from dataclasses import replace

from boardkit.book.requests import KeepMarks, Marked
from boardkit.book.rows import Assignment, ClassRecord, Outcome, Sitting
from boardkit.lessons.assessment import Impossible, Mark
from boardkit.lessons.matching import relabeled
from boardkit.lessons.records import QuizEndRecord, Record, StreakRecord, records_in
from boardkit.notebook_folder.own_pages import PRACTICE
from boardkit.teacher.versions import Placed, Versions, versions_of

SECONDS_AT_A_STRETCH = 0.3  # Then clicks get through, and what has been marked is kept.


def mark_new_work(record: ClassRecord) -> Iterator[KeepMarks]:
    """Fill in the record, and give what the class book should keep."""
    for place, given in enumerate(record.assignments):
        waiting = [
            it for it in record.sittings if it.lesson == given.lesson and it.outcomes is None
        ]
        if (given.steps and not waiting) or (versions := versions_of(given)).fault:
            continue
        new_steps = [] if given.steps else versions.outline
        if not given.steps:
            given = record.assignments[place] = as_it_stands(given)
        for marked in _in_stretches(versions, given, waiting):
            if marked or new_steps:
                yield KeepMarks(
                    record.about.id, given.lesson, given.made, given.title, new_steps, marked
                )


def as_it_stands(given: Assignment) -> Assignment:
    versions = versions_of(given)
    return replace(given, title=versions.content.title, steps=versions.outline)


def _in_stretches(
    versions: Versions, given: Assignment, waiting: list[Sitting]
) -> Iterator[list[Marked]]:
    ids, stretch, began = versions.ids_in(given), [], time.monotonic()
    for sitting in waiting:
        stretch.append(_mark(sitting, versions, ids))
        if time.monotonic() - began > SECONDS_AT_A_STRETCH:
            yield stretch
            stretch, began = [], time.monotonic()
    yield stretch


def _mark(sitting: Sitting, versions: Versions, ids: dict[int, str]) -> Marked:
    records = records_in(sitting.work)
    if sitting.lesson == PRACTICE:
        streaks = (it for it in records if isinstance(it, StreakRecord))
        sitting.outcomes = [outcome for it in streaks for outcome in _practice(it)]
        return Marked(sitting.id, sitting.time, sitting.outcomes, None)
    placed = versions.placed(records, int(sitting.seed))
    found = {it.record.id: _outcome(it, ids.get(it.place, "")) for it in placed}
    for it in records:
        if it.id not in found or (isinstance(it, QuizEndRecord) and it.asked):
            unseen = filter(versions.may_have_changed, _unseen(it, sitting, versions, ids))
            found[it.id] = replace(found.get(it.id, Outcome(it.id, "")), excuses=[*unseen])
    sitting.outcomes = [found[it.id] for it in records if it.is_begun or it.passed is not None]
    if all(it.version.label_fields.items() <= vars(it.record).items() for it in placed):
        return Marked(sitting.id, sitting.time, sitting.outcomes, None)
    labeled = relabeled({it.version: it.record for it in placed}, records)
    sitting.work = sitting.work | {"lesson": [it.stored() for it in labeled]}
    return Marked(sitting.id, sitting.time, sitting.outcomes, sitting.work)


def _unseen(record: Record, sitting: Sitting, versions: Versions, ids: dict[int, str]) -> list[str]:
    """The questions that a finished quiz lacked, or the one that has replaced this record's."""
    if isinstance(record, QuizEndRecord):
        return [ids[n] for n in versions.not_among(record.asked, int(sitting.seed)) if n in ids]
    return [record.step] * bool(record.step)


def _outcome(placed: Placed, step: str) -> Outcome:
    record, _, activity = placed
    try:
        activity.check(record)
    except Impossible as fault:
        return Outcome(record.id, "", fault=f"It has {fault}.")
    it = activity.assess(record)
    excuses = [step] if record.passed else []
    digest = record.digest_in(step) if it.mark is Mark.TO_MARK else ""
    # Showing the class an answer does not take back the excuse of one who was moved past it.
    mark = Mark.NOT_REACHED if record.passed and record.is_only_shown else it.mark
    return Outcome(record.id, step, it.is_done, mark, [*it.misses], "", excuses, digest)


def _practice(streak: StreakRecord) -> Iterator[Outcome]:
    """Its topic stands for a step."""
    for number, was_right in enumerate(streak.latest):
        yield Outcome(
            f"{streak.id} {number}", streak.topic, True, Mark.FIRST if was_right else Mark.WRONG
        )
