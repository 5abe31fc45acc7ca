"""Some codes that came together: the work in them, and what is wrong with the rest."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from boardkit.book.rows import Receipt
from boardkit.engine.errors import BoardkitError
from boardkit.engine.words import counted, shown
from boardkit.lessons.hand_in.reading import read_code
from boardkit.lessons.hand_in.writing import HandIn
from boardkit.notebook_folder.lessons import current_name, lesson_names
from boardkit.notebook_folder.own_pages import PRACTICE, is_set
from boardkit.teacher.collecting.finding import Found

NOT_READ = "not read"
MOST_NOTES_ON_A_SOURCE = 4


class Batch:
    def __init__(self, found: Sequence[Found]) -> None:
        self._lessons, self._size = {PRACTICE, *lesson_names(Path())}, len(found)
        self._notes = defaultdict[str, list[tuple[str, str]]](list)  # by source
        self._outcomes = Counter[str]()
        self._read: list[tuple[Found, HandIn]] = []
        self.turned_away = defaultdict[str, list[Found]](list)  # as another class's, by name
        for it in found:
            try:
                self._read.append((it, self._work_in(it)))
            except BoardkitError as error:
                self._outcomes[NOT_READ] += 1
                self._notes[it.source].append((it.name, error.for_players))
        self._read.sort(
            key=lambda pair: pair[1].time
        )  # so that the order of the files is no matter

    def _work_in(self, it: Found) -> HandIn:
        if it.fault:
            raise BoardkitError(it.fault)
        work = read_code(it.code)
        if self.lesson_of(work) not in self._lessons and not is_set(work.notebook):
            raise BoardkitError(f"It is for {shown(work.notebook)}, which is not a lesson here.")
        return work

    def lesson_of(self, work: HandIn) -> str:
        """The work keeps the name in its code, by which the book knows that it has had it."""
        return current_name(work.notebook, self._lessons)

    @property
    def hand_ins(self) -> list[HandIn]:
        return [work for _, work in self._read]

    def settle(self, receipts: list[Receipt]) -> None:
        for (it, work), receipt in zip(self._read, receipts, strict=True):
            self._outcomes[receipt.outcome] += 1
            if receipt.may_insist:
                self.turned_away[work.name].append(it)
            if receipt.note:
                self._notes[f"{work.name} {it.name}"].append(
                    (f"{work.name}, from {it.name}:", receipt.note)
                )

    def summary(self) -> str:
        outcomes = sorted(self._outcomes, key=lambda it: (it == NOT_READ, it != "new", it))
        counts = ", ".join(f"{self._outcomes[it]:,} {it}" for it in outcomes)
        return f"{counted(self._size, 'item')}: {counts}."

    def remarks(self) -> Iterator[tuple[str, str]]:
        """A place and what is wrong there. A file full of junk must not crowd out the others."""
        for source, notes in self._notes.items():
            yield from notes[:MOST_NOTES_ON_A_SOURCE]
            if rest := notes[MOST_NOTES_ON_A_SOURCE:]:
                yield source, f"There are more faults in it: {len(rest):,}."
