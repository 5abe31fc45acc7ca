"""A class's record, for the teacher's page and for a pupil who asks for the class's rolls."""

from collections import Counter

from cattrs import structure

from boardkit.book.attempts import class_attempts, the_one_that_counts
from boardkit.book.book import Book
from boardkit.book.classes import one_class
from boardkit.book.fair import fair_games
from boardkit.book.imports import imports_of
from boardkit.book.pupils import pupils_of
from boardkit.book.rows import Assignment, ClassRecord, Sitting
from boardkit.lessons.matching import paired
from boardkit.lessons.records import DiceTallyRecord, Record
from boardkit.storage.codec import Json

SITTINGS = """SELECT id, lesson, pupil, moved_from, signed, time, seed, aside, verdicts,
    CAST(outcomes AS TEXT) AS outcomes_json,
    CASE WHEN lesson = coalesce(?2, lesson) OR outcomes = 'null' THEN work ELSE '{}' END
        AS "work [JSON]"
    FROM sittings WHERE class_id = ?1 AND (?3 OR lesson = ?2 OR outcomes = 'null')
    ORDER BY time, rowid"""
ASSIGNMENTS = """SELECT * FROM assignments WHERE class_id = ?1 AND (?3 OR lesson = ?2
    OR lesson IN (SELECT lesson FROM sittings WHERE class_id = ?1 AND outcomes = 'null'))"""


def class_record(book: Book, class_id: str, lesson: str | None, whole_term: bool) -> ClassRecord:
    """With the work of that lesson, or of all with None, and any that is still to be marked."""
    wanted = (class_id, lesson, whole_term or lesson is None)
    return ClassRecord(
        one_class(book, class_id),
        pupils_of(book, class_id),
        structure(book.read(ASSIGNMENTS, *wanted), list[Assignment]),
        structure(book.read(SITTINGS, *wanted), list[Sitting]),
        imports_of(book, class_id, lesson),
        fair_games(book, class_id, lesson),
    )


def others_rolls(
    record: ClassRecord, lesson: str, pupil: str, tallies: list[Json], wanted: int
) -> Counter[int]:
    """The server runs no lesson, so the page gives the labels of its tallies."""
    labels, places = [*map(DiceTallyRecord.read, tallies)], Counter[int]()
    for other, attempts in class_attempts(record)[lesson].items():
        attempt = the_one_that_counts(attempts)
        records = [
            DiceTallyRecord.read(it)
            for it in attempt.work["lesson"]
            if it["kind"] == DiceTallyRecord.kind
        ]
        found = paired(labels, records).get(wanted)
        if other != pupil and found is not None and records[found].id not in attempt.aside:
            places.update(records[found].mine)
    takes_dice = next((n for n, it in enumerate(labels) if not it.labels), None) == wanted
    for done in record.imports:
        if wanted in paired(labels, [Record.read(done.task)]) if done.task else takes_dice:
            for row in (it for it in done.rows if not it.aside):
                places.update(dict(row.counts))
    return places
