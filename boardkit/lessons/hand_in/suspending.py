"""Work in the 4,096 characters that a school's platform keeps for a pupil: SCORM's suspend data."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from cattrs import BaseValidationError

from boardkit.engine.errors import BoardkitError
from boardkit.lessons.activities.activity import Activity
from boardkit.lessons.fingerprint import fingerprint_of
from boardkit.lessons.hand_in.envelope import DAMAGED, HEAD, VERSION, sealed, unsealed
from boardkit.lessons.hand_in.shedding import SHED, barest, without_middle_tries
from boardkit.lessons.hand_in.writing import DIGITS_KEPT, brief_of, for_handing_in
from boardkit.lessons.matching import matches
from boardkit.lessons.records import LABEL, QuestionRecord, Record, inputs_of, records_in
from boardkit.lessons.upgrades import current_work
from boardkit.notebook_folder.lessons import address_of
from boardkit.session.autosave import WORK_VERSION
from boardkit.storage.codec import Json

ROOM = 4_096
TOO_LONG = "There is too much work to save here. Make a long answer shorter, or hand in a file."
NEWER = "Your earlier work was saved by a newer boardkit than this page has."
ANOTHER = "Your earlier work here is for a different lesson."

Steps = Sequence[Activity[Any]]


class OtherWork(BoardkitError):
    """The work is whole, but is not for this package. The message is for the pupil."""


def suspended(notebook: str, work: Json, steps: Steps) -> str:
    """As much of the work as fits. `steps` are the pupil's own, for the work's seed.

    A set is left out, since the package has it.
    """
    for records in _ever_lighter(records_in(work), steps):
        with suppress(BoardkitError):  # It is too long even for a code.
            if len(text := packed(notebook, work.get("seed", 0), records)) <= ROOM:
                return text
    raise BoardkitError(TOO_LONG)


def resumed(notebook: str, text: str) -> Json:
    """The work's version, seed and records, which find their steps as any saved work does."""
    if (head := HEAD.match(text)) and int(head[1]) > VERSION:
        raise OtherWork(NEWER)
    match unsealed(text)[1]:
        case [int(version), *_] if version > WORK_VERSION:
            raise OtherWork(NEWER)
        case [_, str(package), _, list(briefs)] if package != _identity(notebook):
            if briefs:
                raise OtherWork(ANOTHER)
            return {}  # They only opened the other one.
        case [int(version), str(), int(seed), list(briefs)]:
            with suppress(BaseValidationError, ValueError, TypeError, LookupError):
                work = current_work({"version": version, "seed": seed, "lesson": briefs})
                return work | {"lesson": [it.stored() for it in records_in(work)]}
    raise BoardkitError(DAMAGED)


def packed(notebook: str, seed: int, records: list[Record]) -> str:
    return sealed([WORK_VERSION, _identity(notebook), seed, [*map(brief_of, records)]])


def _identity(notebook: str) -> str:
    """A corrected set keeps it, and so does a renumbered lesson."""
    return fingerprint_of(address_of(notebook))[:DIGITS_KEPT]


def _ever_lighter(records: list[Record], steps: Steps) -> Iterator[list[Record]]:
    records = [it for it in records if inputs_of(it.stored())]
    yield records
    yield [_without_readings(it) for it in records]
    yield (records := [*map(for_handing_in, records)])
    found = matches(steps, records)
    ids = {it.id for it in found.values()}
    former = [it for it in records if it.id not in ids]  # of steps that the teacher has changed
    yield [without_middle_tries(step, it) for step, it in found.items()] + former
    yield (least := [barest(step, it) for step, it in found.items()]) + former
    # A label is enough to excuse the pupil from a question that has been replaced.
    replaced = [it for it in former if it.is_begun and it.step in {step.id for step in steps}]
    if found:
        yield least + [_label_of(it) for it in replaced]


def _without_readings(record: Record) -> Record:
    """They are the largest part of ordinary work, and only a chart needs them."""
    kept: Json = {name: vars(record)[name] for name in record.not_handed_in}
    return replace(for_handing_in(record), **kept)


def _label_of(record: Record) -> Record:
    label: Json = {name: vars(record)[name] for name in LABEL if name != "kind"}
    begun: Json = {"tries": [SHED]} if isinstance(record, QuestionRecord) else {"confirmed": True}
    return type(record)(**label, **begun)
