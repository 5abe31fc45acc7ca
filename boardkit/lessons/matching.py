"""Finding the record that belongs to each step, in a lesson that may have been edited.

A step is known by its id, or with none, by nearly the same words. Its work outlasts a change to
its words or to its answer, but not to both, which makes it another question.
"""

from __future__ import annotations

import json
import re
from collections.abc import Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from functools import cache
from importlib.resources import files
from typing import TYPE_CHECKING, Any

from boardkit.lessons.records import Record

if TYPE_CHECKING:
    from boardkit.lessons.activities.activity import Activity

LEAST_LIKENESS = 0.8  # the share of two prompts, or of their gists, that they have in common
WORDS_IN_A_GIST = 24
MENDED_KEY = 0.1  # the weakest claim that a step can have on a record

Matches = dict["Activity[Any]", Record]


def matches(activities: Sequence[Activity[Any]], records: Sequence[Record]) -> Matches:
    found = paired([it.blank_record for it in activities], records).items()
    return {activities[n]: records[m] for n, m in found if activities[n].accepts(records[m])}


def paired(labels: Sequence[Record], records: Sequence[Record]) -> dict[int, int]:
    """The place of each label's record. The closest pairs are made first."""
    claims = [
        (-claim, n, m)
        for n, label in enumerate(labels)
        for m, record in enumerate(records)
        if (claim := _claim(label, record))
    ]
    found: dict[int, int] = {}
    for _, n, m in sorted(claims):
        if n not in found and m not in found.values():
            found[n] = m
    return dict(sorted(found.items()))


def _claim(label: Record, record: Record) -> float:
    have_ids = label.step and record.step
    if label.kind != record.kind or (have_ids and label.step != record.step):
        return 0
    has_same_words = record.wording and label.wording == record.wording
    if not label.fingerprint.startswith(record.fingerprint):  # A code carries only its start.
        return MENDED_KEY if record.is_an_answer and has_same_words else 0
    if have_ids or has_same_words:
        return 3
    if record.task in ("", label.task):
        return 2
    gists = [gist(label.task), *_former_gists().get(label.step, ())]
    by_gist = max(_likeness(it, gist(record.task)) for it in gists)
    return by_gist or _likeness(label.task, record.task)


@cache
def _former_gists() -> dict[str, list[str]]:
    """By id, the bundled steps' prompts in the releases that saved work with no ids."""
    table = files("boardkit.lessons") / "former_gists.json"
    return dict(json.loads(table.read_bytes()))


def _likeness(one: str, other: str) -> float:
    """Or 0, if they are too unlike. One word may always differ, however few there are."""
    likeness = SequenceMatcher(None, one, other, autojunk=False).ratio()
    return likeness * (likeness >= min(LEAST_LIKENESS, 1 - 1.01 / max(2, len(other))))


def gist(prompt: str) -> str:
    """Its words' first letters, which tell it from the other prompts and outlast a mended typo."""
    return "".join(word[0] for word in re.findall(r"\w+", prompt.lower()))[:WORDS_IN_A_GIST]


def relabeled(current: Matches, saved: Sequence[Record]) -> list[Record]:
    """Each record as its step now is. Work on a step that the lesson no longer has is kept too."""
    records = [replace(record, **it.label_fields) for it, record in current.items()]
    ids = {record.id for record in records}
    return records + [record for record in saved if record.id not in ids]
