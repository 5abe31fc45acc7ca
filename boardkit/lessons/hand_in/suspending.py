"""Work in the 4,096 characters that a school's platform keeps for a pupil (SCORM's suspend data)."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from boardkit.engine.errors import BoardkitError
from boardkit.lessons.activities.activity import Activity
from boardkit.lessons.hand_in.envelope import sealed, unsealed
from boardkit.lessons.hand_in.reading import record_of
from boardkit.lessons.hand_in.writing import brief_of
from boardkit.lessons.records import records_in
from boardkit.storage.codec import Json

ROOM = 4_096
TOO_LONG = "There is too much work to save here. Make a long answer shorter, or hand in a file."

Steps = Sequence[Activity[Any]]


@dataclass(frozen=True)
class Room:
    characters: int
    causes: list[Activity[Any]]  # the steps that take it past `ROOM`, or none if it always fits


def suspended(work: Json, steps: Steps) -> str:
    """A set is left out, since the package has it."""
    briefs = [brief_of(record) for record in records_in(work) if record.is_begun]
    text = sealed([work.get("version"), work.get("seed", 0), briefs])
    if len(text) > ROOM:
        raise BoardkitError(TOO_LONG)
    return text


def resumed(text: str, steps: Steps) -> Json:
    """The work's version, seed and records. A set's page also needs the package's "set"."""
    version, seed, briefs = unsealed(text)[1]
    return {"version": version, "seed": seed, "lesson": [record_of(it).stored() for it in briefs]}


def room_needed(steps: Steps) -> Room:
    characters = len(sealed([brief_of(it.blank_record) for it in steps]))
    return Room(characters, [*steps] if characters > ROOM else [])
