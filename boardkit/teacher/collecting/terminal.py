"""Collect work with no page: files in, and a spreadsheet of marks out."""

from collections.abc import Iterator, Sequence
from contextlib import chdir
from pathlib import Path

from boardkit.book import requests
from boardkit.book.assignments import change_assignment, commonest_set, lessons_done_by, restate
from boardkit.book.book import Book
from boardkit.book.classes import add_class
from boardkit.book.rows import ClassRecord
from boardkit.book.work import add_sets, own_sets
from boardkit.engine.errors import BoardkitError
from boardkit.engine.files import read_start, write_atomically
from boardkit.engine.words import listed
from boardkit.lessons.hand_in.writing import HandIn
from boardkit.lessons.sets.reading import read_set, set_in_file
from boardkit.lessons.sets.writing import FORMAT, set_record
from boardkit.lessons.sheets.cells import MAX_BYTES
from boardkit.lessons.sheets.interview import Interview
from boardkit.notebook_folder.lessons import lesson_names
from boardkit.teacher.classes.class_list import read_class_list
from boardkit.teacher.collecting.batch import Batch
from boardkit.teacher.collecting.finding import MOST_MEGABYTES, Found, found_in_file
from boardkit.teacher.marks.export import marks_file
from boardkit.teacher.marks.marking import mark_new_work
from boardkit.teacher.marks.term import Term
from boardkit.teacher.versions import versions_of


def write_marks(
    files: Sequence[Path], class_list: Path | None, out: Path, notebooks: Path, counts: str
) -> Iterator[str]:
    """It gives each line of its report."""
    if (suffix := out.suffix.lower()[1:]) not in ("csv", "xlsx"):
        raise BoardkitError(f"The marks go in a .csv or .xlsx file, and {out} is neither.")
    if out.exists() and any(out.samefile(it) for it in (*files, class_list) if it and it.exists()):
        raise BoardkitError(f"{out} is one of the files to read. Give --out another name.")
    class_id = add_class(book := Book(), class_list.stem[:40] if class_list else "Class")
    if class_list:
        yield from _keep_list(book, class_id, class_list)
    found: list[Found] = []
    for file in files:
        data = read_start(file, MOST_MEGABYTES * 10**6 + 1)
        if file.suffix.lower() == ".json" and FORMAT.encode() in data:
            add_sets(book, {(made := set_in_file(data, file.name)).notebook: set_record(made)})
        else:
            found += found_in_file(str(file), data)
    if not (notebooks / "lessons").is_dir():
        raise BoardkitError(f"There is no folder of lessons in {notebooks}.")
    with chdir(notebooks):
        book.lessons, batch = lesson_names(Path()), Batch(found)
        batch.settle(requests.AddHandIns(class_id, batch.hand_ins).apply(book))
        yield from (f"{place} {why}" for place, why in batch.remarks())
        if not batch.hand_ins:
            raise BoardkitError(
                f"{batch.summary()} There is no work to mark, so nothing was written."
            )
        yield from _choose_sets(book, class_id, batch.hand_ins)
        record = _marked(book, class_id, counts)
        yield from _faults(record)
        yield from _unread(record)
    write_atomically(out, marks_file(record, suffix))
    yield f"{batch.summary()} Wrote {out}."


def _keep_list(book: Book, class_id: str, path: Path) -> Iterator[str]:
    data = read_start(path, MAX_BYTES + 1)
    try:
        pupils, notes = read_class_list(data, Interview())
    except BoardkitError as error:
        raise BoardkitError(f"Cannot use {path.name} as a class list. {error}") from None
    requests.KeepList(class_id, pupils).apply(book)
    yield from notes


def _choose_sets(book: Book, class_id: str, hand_ins: list[HandIn]) -> Iterator[str]:
    """Without her own file of a set, the copy that most of the work has must stand for it."""
    for lesson in sorted({it.notebook for it in hand_ins if "set" in it.work} - {*own_sets(book)}):
        own = [it for it in hand_ins if it.notebook == lesson]
        made = commonest_set(it.work for it in own)
        others = [it.name for it in own if it.work["set"] != made]
        title, fix = read_set(made).heading, "Add the set's own .json file, from Make a lesson."
        if 2 * len(others) >= len(own):
            raise BoardkitError(f"The work has different copies of “{title}”. {fix}")
        if others:
            yield f"“{title}” is marked by its commonest copy, not that of {listed(others)}. {fix}"
        restate(book, class_id, lesson, made)


def _marked(book: Book, class_id: str, counts: str) -> ClassRecord:
    for lesson in lessons_done_by(book, class_id):
        change_assignment(book, class_id, lesson, counts=counts)
    record = requests.FetchEverything(class_id).apply(book)
    list(mark_new_work(record))
    return record


def _unread(record: ClassRecord) -> Iterator[str]:
    for title, sheet in Term(record).sheets.items():
        if waiting := " and ".join(sheet.waiting):
            yield (
                f"“{title}” has {waiting} to mark. "
                "To do that, collect the work on the teacher's page."
            )


def _faults(record: ClassRecord) -> Iterator[str]:
    for row in record.doubts:
        yield f"“{row.called}” does not fit exactly one name on the list, so it has its own row."
    yield from (
        f"Not marked: {fault}" for it in record.assignments if (fault := versions_of(it).fault)
    )
    for it in record.sittings:
        yield from (
            f"A step of {it.signed}'s is left out. {step.fault}"
            for step in it.outcomes or ()
            if step.fault
        )
