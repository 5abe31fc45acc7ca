"""The homework that one browser has collected. It is kept as codes, which are small."""

import json
from collections import Counter
from contextlib import suppress
from pathlib import Path

from boardkit.engine.errors import BoardkitError
from boardkit.lessons.hand_in.reading import marked, read_code
from boardkit.storage.codec import Json
from boardkit.storage.lessons import lesson_names, read_lesson
from boardkit.storage.names import (
    checked_class_list,
    checked_class_name,
    checked_pupil_name,
    distinct,
)
from boardkit.storage.rows import HandIn, LessonWork, Pupil, PupilWork, Receipt, SchoolClass
from boardkit.teacher.class_work import tasks_for

MOST_CHARACTERS = 1_500_000  # A browser's storage also holds the visitor's own lessons and games.
FULL = "This page is full. Export the work, and clear it to make room."


class Collected:
    def __init__(self, saved: Json) -> None:
        self._codes: dict[tuple[str, str], tuple[str, HandIn]] = {}  # by author and lesson
        self._marked: dict[str, HandIn] = {}  # by code. Marking runs the lesson, so it waits.
        self._aside = {tuple(it) for it in saved.get("aside", ())}  # lesson, author and record
        self._class_name, self._class_list = saved.get("class", ""), saved.get("class_list", "")
        self._given: dict[str, str] = dict(
            saved.get("names", {})
        )  # by the teacher, for each author
        self._strays: list[str] = []  # kept in case their lesson comes back
        lessons = lesson_names(Path())
        for code in saved.get("codes", ()):
            try:
                it = read_code(code, lessons)
                self._codes[it.author, it.notebook] = code, it
            except BoardkitError:
                self._strays.append(code)

    def record(self) -> Json:
        codes = [code for code, _ in self._codes.values()]
        names = {"class": self._class_name, "class_list": self._class_list, "names": self._given}
        return {"codes": self._strays + codes, "aside": sorted(self._aside), **names}

    def add(self, code: str, new: HandIn) -> Receipt:
        old = self._codes.get((new.author, new.notebook))
        here = self._marked_work(*old) | {HandIn.TIME: old[1].time} if old else {}
        receipt = new.receipt(here, self._typed_names().get(new.author, ""))
        if receipt.is_kept:
            if sum(map(len, self.record()["codes"])) + len(code) > MOST_CHARACTERS:
                return Receipt("not kept", FULL)
            self._codes[new.author, new.notebook], self._marked[code] = (code, new), new
            if (listed := self.names()[new.author]) != new.name and not receipt.note:
                return Receipt(receipt.outcome, f"Another pupil has this name. This is “{listed}”.")
        return receipt

    def set_aside(self, lesson: str, author: str, record: str, is_on: bool) -> None:
        (self._aside.add if is_on else self._aside.discard)((lesson, author, record))

    def remove(self, author: str) -> None:
        self._codes = {key: it for key, it in self._codes.items() if key[0] != author}
        self._aside = {it for it in self._aside if it[1] != author}
        self._given.pop(author, None)

    def name_pupil(self, author: str, name: str) -> None:
        self._given[author] = checked_pupil_name(name)

    def rename_class(self, name: str) -> None:
        self._class_name = checked_class_name(name)

    def keep_class_list(self, text: str) -> None:
        self._class_list = checked_class_list(text)

    def school_class(self, lesson: str = "", *, is_revealed: bool = False) -> SchoolClass:
        about = (lesson, len(self.names()), is_revealed, self._class_list)
        return SchoolClass("", "", self._class_name, "", *about)

    def sizes(self) -> Counter[str]:
        """How many have handed in each lesson."""
        return Counter(sorted(lesson for _, lesson in self._codes))

    def names(self) -> dict[str, str]:
        """By author, with a number after any that is taken."""
        authors: dict[str, str] = {}  # by name
        for author, name in self._typed_names().items():
            authors[distinct(name, authors)] = author
        return {author: name for name, author in authors.items()}

    def _typed_names(self) -> dict[str, str]:
        """Each author's latest, in the order in which they were first collected."""
        work = [it for _, it in self._codes.values()]
        latest = {it.author: it.name for it in sorted(work, key=lambda it: it.time)}
        return {it.author: latest[it.author] for it in work}

    def lesson_work(self, lesson: str) -> LessonWork:
        """Those who have handed in only other lessons are in it too, with no work."""
        names = self.names().items()
        pupils = (Pupil(it, name, "", lesson, True, self._given.get(it, "")) for it, name in names)
        work = [self._work_of(pupil, lesson) for pupil in pupils]
        return LessonWork("", lesson, work, [], self._set_of(lesson))

    def titles(self) -> dict[str, str]:
        titles: dict[str, str] = {}
        for lesson in self.sizes():
            made = self._set_of(lesson)
            title = made["title"] if made else read_lesson(Path(lesson)).title
            titles[lesson] = distinct(title, titles.values())
        return titles

    def _set_of(self, lesson: str) -> Json | None:
        """In the words that most codes have, since a pupil could change theirs, or the latest."""
        work = sorted((it for _, it in self._codes.values()), key=lambda it: -it.time)
        sets = Counter(json.dumps(it.work.get("set")) for it in work if it.notebook == lesson)
        made: Json | None = json.loads(max(sets, key=sets.__getitem__, default="null"))
        return made

    def _work_of(self, pupil: Pupil, lesson: str) -> PupilWork:
        if (pupil.id, lesson) not in self._codes:
            return PupilWork(pupil, {}, [])
        code, it = self._codes[pupil.id, lesson]
        aside = [key[2] for key in self._aside if key[:2] == (lesson, pupil.id)]
        return PupilWork(pupil, self._marked_work(code, it), aside, it.day)

    def _marked_work(self, code: str, it: HandIn) -> Json:
        with suppress(BoardkitError):  # The lesson no longer runs, which the page reports.
            if code not in self._marked:
                self._marked[code], _ = marked(it, tasks_for)
            return self._marked[code].work
        return {}
