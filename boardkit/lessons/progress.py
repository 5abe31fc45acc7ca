"""Finding the saved record that belongs to each activity, in a lesson that may have been edited.

A record belongs to an activity of its kind, with the same answer and nearly the same words. So it
outlasts a mended typo, and activities being added or moved, but not a change of answer.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from typing import TYPE_CHECKING, Any

from boardkit.lessons.records import Record

if TYPE_CHECKING:
    from boardkit.lessons.activities.activity import Activity

LEAST_LIKENESS = 0.8  # the share of two prompts' letters that they have in common

Matches = dict["Activity[Any]", Record]


def matches(activities: Sequence[Activity[Any]], records: Sequence[Record]) -> Matches:
    """The closest pairs are made first, so that no record is taken from its own activity."""
    pairs = [(it, record) for it in activities for record in records if it.could_own(record)]
    found: Matches = {}

    def is_free(activity: Activity[Any], record: Record) -> bool:
        return activity not in found and record not in found.values()

    for activity, record in pairs:
        if activity.prompt == record.task and is_free(activity, record):
            found[activity] = record
    # Comparing letters is slow, and seldom needed.
    alike = [pair for pair in pairs if is_free(*pair) and _likeness(pair) >= LEAST_LIKENESS]
    for activity, record in sorted(alike, key=_likeness, reverse=True):
        if is_free(activity, record) and activity.agrees_with(record):
            found[activity] = record
    return found


def _likeness(pair: tuple[Activity[Any], Record]) -> float:
    activity, record = pair
    if activity.is_pinned:
        return 1
    return SequenceMatcher(None, activity.prompt, record.task, autojunk=False).ratio()


def to_store(current: Matches, saved: Sequence[Record]) -> list[Record]:
    """Work on a task that the lesson no longer has is kept too, marked as old."""
    records = [
        replace(record, part=it.heading, task=it.prompt, fingerprint=it.fingerprint, old=False)
        for it, record in current.items()
    ]
    ids = {record.id for record in records}
    return records + [replace(record, old=True) for record in saved if record.id not in ids]
