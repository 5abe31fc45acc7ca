"""Codes that are being taken in. It is plain data, so it is saved and outlasts its page."""

import logging
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path
from typing import TypeVar

from boardkit.engine.errors import BoardkitError
from boardkit.lessons.hand_in.reading import marked, read_code
from boardkit.storage.lessons import lesson_names
from boardkit.storage.rows import HandIn, Receipt
from boardkit.teacher.class_work import tasks_for
from boardkit.teacher.finding import Found

T = TypeVar("T")

NOT_READ = "not read"
MOST_NOTES_ON_A_SOURCE = 4

log = logging.getLogger("boardkit")


@dataclass
class Batch:
    class_id: str  # the one that was on show when the files were chosen
    waiting: list[Found]
    outcomes: list[str] = field(default_factory=list)
    notes: list[tuple[Found, str]] = field(default_factory=list)

    @property
    def size(self) -> int:
        return len(self.waiting) + len(self.outcomes)

    def put_in_order(self) -> Iterator[None]:
        """Each lesson's codes together and the latest first, whatever the order of the files."""
        lessons, places = lesson_names(Path()), {}
        for it in self.waiting:
            work, _ = _attempt(read_code, it.code, lessons) if it.code else (None, "")
            places[it] = (work.notebook, -work.time) if work else ("", 0)
            yield
        self.waiting.sort(key=places.__getitem__)

    def settle(self, done: "Reading", receipt: Receipt | None) -> None:
        """The first that was waiting has been dealt with. One that was not read has no receipt."""
        it = self.waiting.pop(0)
        self.outcomes.append(receipt.outcome if receipt else NOT_READ)
        about = Found(it.source, number=it.number)
        self.notes += [(about, note) for note in done.notes]
        if receipt and receipt.note and done.work:
            self.notes.append((Found(f"{done.work.name}, from {about.name}:"), receipt.note))

    def tally(self) -> Counter[str]:
        return Counter(sorted(self.outcomes, key=lambda it: (it == NOT_READ, it != "new")))

    def remarks(self) -> Iterator[tuple[str, str]]:
        """A place and what is wrong there. A file full of junk must not crowd out the others."""
        for source, group in groupby(self.notes, lambda note: note[0].source):
            notes = [(it.name, why) for it, why in group]
            yield from notes[:MOST_NOTES_ON_A_SOURCE]
            if rest := notes[MOST_NOTES_ON_A_SOURCE:]:
                yield source, f"There are more faults in it: {len(rest):,}."


@dataclass(frozen=True)
class Reading:
    code: str
    work: HandIn | None
    notes: list[str]


def readings(found: Iterable[Found]) -> Iterator[Reading]:
    lessons = lesson_names(Path())

    def mark(code: str) -> tuple[HandIn, list[str]]:
        return marked(read_code(code, lessons), tasks_for)

    for it in found:
        result, fault = (None, it.fault) if it.fault else _attempt(mark, it.code)
        yield Reading(it.code, *result) if result else Reading(it.code, None, [fault])


def _attempt(action: Callable[..., T], *arguments: object) -> tuple[T | None, str]:
    try:
        return action(*arguments), ""
    except BoardkitError as error:
        return None, error.for_players
    except Exception as error:  # A lesson's own functions run on it. The rest must still be read.
        log.exception("Marking failed")
        return None, f"It could not be marked ({type(error).__name__})."
