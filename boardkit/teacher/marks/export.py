"""A class's marks as a spreadsheet. It begins with her roster's own columns, for her platform."""

import re
from collections.abc import Iterator

from boardkit.book.attempts import Attempt, class_attempts, the_one_that_counts
from boardkit.book.rows import ClassRecord, Pupil
from boardkit.engine.spreadsheet import Identifier, csv_text
from boardkit.lessons.assessment import Mark, Score
from boardkit.lessons.practice.topics import TOPICS
from boardkit.lessons.records import Record
from boardkit.storage.xlsx import xlsx_bytes
from boardkit.teacher.class_work import paper_notes
from boardkit.teacher.marks.sheet import MarkSheet
from boardkit.teacher.marks.term import Term

HEADS = ("class", "name or seat", "nickname")
DETAILS = ("date", "right first time", "right in the end", "out of")
ANSWER_HEADS = ("pupil", "lesson", "attempt", "counts", "part", "task", "what", "value", "mark")

Row = list[object]


def marks_file(record: ClassRecord, suffix: str) -> bytes:
    """A platform makes an assignment of every column, so one that has a roster gets only shares."""
    term = Term(record)
    columns = [*dict.fromkeys(name for it in term.pupils for name in it.cells)]
    marks = _marks(term, columns, has_details=not columns)
    if suffix == "csv":
        return csv_text(marks).encode()
    details = {"Details": _marks(term, [], has_details=True)} if columns else {}
    return xlsx_bytes(
        {"Marks": marks, **details, "Topics": _topics(term), "Answers": _answers(term)}, labels=1
    )


def _marks(term: Term, columns: list[str], *, has_details: bool) -> Iterator[Row]:
    sheets = term.sheets.values()
    heads = (
        (title, [*DETAILS, *["to mark"] * bool(it.by_hand)]) for title, it in term.sheets.items()
    )
    details = [f"{title}: {it}" for title, own in heads for it in own] * has_details
    yield [*(columns or HEADS), *(f"{title} (%)" for title in term.sheets), *details]
    for pupil in term.pupils:
        shares = (_share(it, pupil.id) for it in sheets)
        more = [cell for it in sheets for cell in _details(it, pupil.id)] if has_details else []
        yield [*_who(term.record, pupil, columns), *shares, *more]


def _who(record: ClassRecord, pupil: Pupil, columns: list[str]) -> Row:
    if not columns:
        is_seat = re.fullmatch(r"[1-9][0-9]{0,8}", pupil.name)  # "007" is text
        return [record.about.name, int(pupil.name) if is_seat else pupil.name, pupil.nickname]
    cells = pupil.cells or {columns[0]: pupil.called}
    return [Identifier(cells.get(it, "")) for it in columns]


def _percent(score: Score | None) -> object:
    return score.percent if score else ""


def _share(sheet: MarkSheet, pupil: str) -> object:
    """A platform would take a share of the answers marked so far for the final one."""
    return Mark.TO_MARK.value if sheet.to_mark(pupil) else _percent(sheet.score(pupil))


def _details(sheet: MarkSheet, pupil: str) -> Row:
    waiting = [sheet.to_mark(pupil)] * bool(sheet.by_hand)
    if reason := sheet.why_no_marks(pupil):
        return [reason, "", "", "", *waiting]
    attempt = sheet.counted[pupil]
    return [
        when.date() if (when := attempt.sittings[-1].when) else "",
        *attempt.score,
        attempt.out_of,
        *waiting,
    ]


def _topics(term: Term) -> Iterator[Row]:
    yield ["pupil", *(f"{TOPICS[it].title} (%)" for it in term.by_topic)]
    for pupil in term.pupils:
        yield [pupil.called, *(_percent(it.get(pupil.id)) for it in term.by_topic.values())]


def _part(attempt: Attempt, record: Record) -> str:
    """Where questions have parts, it takes a number to tell which one a row is about."""
    given, outcome = attempt.assignment, attempt.outcomes.get(record.id)
    own = [it for it in given.steps if outcome and it.id == outcome.step]
    has_parts = any(it.letter for it in given.steps)
    return f"{record.part} {given.number_of(own[0])}" if own and has_parts else record.part


def _answers(term: Term) -> Iterator[Row]:
    record = term.record
    yield [*ANSWER_HEADS]
    for lesson, by_pupil in class_attempts(record).items():
        title = record.assignment(lesson).title or lesson
        for pupil in (it for it in term.pupils if it.id in by_pupil):
            for number, attempt in enumerate(by_pupil[pupil.id], 1):
                counts = "yes" if attempt is the_one_that_counts(by_pupil[pupil.id]) else "no"
                for it in (it for it in attempt.records if it.is_begun):
                    about = [pupil.called, title, number, counts, _part(attempt, it), it.task]
                    yield from ([*about, *note, attempt.remark_on(it.id)] for note in it.notes())
    for done in record.imports:
        for row in done.rows:
            about = [
                row.name,
                record.assignment(done.lesson).title,
                "",
                "",
                "On paper",
                done.source,
            ]
            yield from ([*about, *note, "set aside" * row.aside] for note in paper_notes(done, row))
