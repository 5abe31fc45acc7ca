"""A lesson's work as a code. Whatever the lesson can work out again is left behind."""

import unicodedata
from dataclasses import dataclass

from boardkit.engine.errors import BoardkitError
from boardkit.lessons.hand_in.envelope import sealed
from boardkit.lessons.matching import gist
from boardkit.lessons.records import Record, inputs_of, records_in
from boardkit.storage.codec import Json

LONGEST_NAME = 60
DIGITS_KEPT = 6  # of an id or a digest
HANDED_IN = "handed_in"  # where work that was opened from a code keeps that code's time


@dataclass(frozen=True)
class HandIn:
    """One person's work on one lesson."""

    author: str
    name: str
    notebook: str
    time: int  # in milliseconds since 1970
    work: Json


def code_for(it: HandIn) -> str:
    """A set travels too, so that its pupil can go on from the code alone."""
    work = {name: it.work[name] for name in ("version", "seed", "set") if it.work.get(name)}
    begun = (record for record in records_in(it.work) if record.is_begun)
    work["lesson"] = [brief_of(for_handing_in(record)) for record in begun]
    return sealed([it.author, it.name, it.notebook, it.time, {"seed": 0} | work])


def file_for(it: HandIn) -> str:
    """Plain text, which every learning platform takes."""
    return f"Work from boardkit. Hand in this file, or open it there to go on.\n\n{code_for(it)}\n"


def tidy_name(typed: str) -> str:
    visible = (it for it in typed if it.isspace() or unicodedata.category(it) not in ("Cc", "Cs"))
    name = " ".join("".join(visible).split())
    if not any(map(str.isalnum, name)) or len(name) > LONGEST_NAME:
        raise BoardkitError(f"It needs a name or number, of up to {LONGEST_NAME} characters.")
    return name


def for_handing_in(record: Record) -> Record:
    """A copy with no unsent text, board or chart readings."""
    kept = {name: it for name, it in record.stored().items() if name not in record.not_handed_in}
    for run in kept.get("runs", {}).values():
        run["readings"] = []
    return Record.read({"id": record.id} | kept)


def brief_of(record: Record) -> Json:
    """With a short label."""
    digests = {name: vars(record)[name][:DIGITS_KEPT] for name in ("id", "wording", "fingerprint")}
    known_by = {"step": record.step} if record.step else {"task": " ".join(gist(record.task))}
    return {"kind": record.kind, **known_by, **digests, **inputs_of(record.stored())}
