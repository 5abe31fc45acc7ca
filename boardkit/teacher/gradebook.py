"""The marks as a spreadsheet, with a row for each pupil and columns for each lesson or set."""

import re
from collections.abc import Iterable, Iterator
from datetime import date

from boardkit.storage.names import distinct
from boardkit.storage.rows import Pupil, SchoolClass
from boardkit.teacher.class_list import members
from boardkit.teacher.class_work import ClassWork
from boardkit.teacher.marks import MarkSheet, right_first_time, right_in_the_end

HEADS = ("class", "name or seat", "nickname")
TOTALS = ("date", "right first time", "right in the end", "out of")


def gradebook_rows(about: SchoolClass, lessons: list[ClassWork]) -> Iterator[list[object]]:
    pupils = {pupil.id: pupil for work in lessons for pupil in work.entries}
    sheets = [it for it in map(MarkSheet, lessons) if it.questions or it.work.content.fault]
    sheets.sort(key=_first_day)
    yield [*HEADS, *(f"{title}: {total}" for title in _titles(sheets) for total in TOTALS)]
    for it in members(pupils.values(), about.class_list):
        totals = (total for sheet in sheets for total in _totals(sheet, it.pupil))
        # Collected work has no resume code, and no nickname but the name that the pupil typed.
        is_typed = it.pupil and not (it.name or it.pupil.resume_code)
        name, nickname = (it.nickname, "") if is_typed else (it.name, it.nickname)
        yield [about.name, _seat_or_name(name), nickname, *totals]


def _first_day(sheet: MarkSheet) -> str:
    return min(filter(None, sheet.work.days.values()), default=date.max.isoformat())


def _titles(sheets: Iterable[MarkSheet]) -> list[str]:
    titles: list[str] = []
    for sheet in sheets:
        titles.append(distinct(sheet.work.content.title, titles))
    return titles


def _seat_or_name(name: str) -> int | str:
    return int(name) if re.fullmatch(r"[1-9][0-9]{0,8}", name) else name  # "007" is text


def _totals(sheet: MarkSheet, pupil: Pupil | None) -> tuple[object, ...]:
    if (reason := sheet.why_no_marks(pupil)) or pupil is None:
        return reason, "", "", ""
    marks, day = sheet.row(pupil), sheet.work.days[pupil.id]
    when = date.fromisoformat(day) if day else ""
    return when, right_first_time(marks), right_in_the_end(marks), len(marks)
