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
    for likeness, activity, record in sorted(_rated(pairs), key=lambda rated: -rated[0]):
        if likeness >= LEAST_LIKENESS and activity not in found and record not in found.values():
            found[activity] = record
    return found


def _rated(pairs: list[tuple[Activity[Any], Record]]) -> list[tuple[float, Activity[Any], Record]]:
    same = [(1.0, it, record) for it, record in pairs if it.prompt == record.task]
    settled = {record.id for _, _, record in same}  # Comparing letters is slow, and seldom needed.
    return same + [
        (SequenceMatcher(None, it.prompt, record.task, autojunk=False).ratio(), it, record)
        for it, record in pairs
        if record.id not in settled
    ]


def to_store(current: Matches, saved: Sequence[Record]) -> list[Record]:
    """Work on a task that the lesson no longer has is kept too, marked as old."""
    records = [
        replace(record, part=it.heading, task=it.prompt, fingerprint=it.fingerprint, old=False)
        for it, record in current.items()
    ]
    ids = {record.id for record in records}
    return records + [replace(record, old=True) for record in saved if record.id not in ids]
