"""A term's work in version 4 files. term-v4.json has what the release that wrote them showed."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from boardkit.book import requests
from boardkit.book.book import Book
from boardkit.book.classes import all_classes
from boardkit.book.copies import open_copy
from boardkit.book.migrations import upgraded_book
from boardkit.book.pupils import author_digest
from boardkit.book.reading import class_record
from boardkit.book.renaming import follow_lessons
from boardkit.book.work import own_sets, own_site
from boardkit.lessons.assessment import Mark
from boardkit.lessons.records import records_in
from boardkit.notebook_folder.lessons import lesson_names
from boardkit.notebook_folder.own_pages import PRACTICE
from boardkit.teacher.class_work import ClassWork
from boardkit.teacher.marks.marking import mark_new_work
from tests.in_memory import MemoryClass
from tests.lessons.keys import renamed

pytestmark = [pytest.mark.anyio, pytest.mark.usefixtures("folder")]

HERE = Path(__file__).parent
SHOWN = [
    it | {"lesson": renamed(it["lesson"])}
    for it in json.loads((HERE / "term-v4.json").read_bytes())
]
ADDED_SINCE = "pattern-of-a-total"
FILES = {"7A": "term-v4.sqlite3", "7B": "term-v4.sqlite3", "8C": "collected-v4.sqlite3"}


def opened(name, sql=""):
    """The book, and the id of that class. `sql` changes the old file first."""
    with closing(sqlite3.connect(":memory:")) as old:
        old.deserialize((HERE / FILES[name]).read_bytes())
        old.executescript(sql)
        book, _ = upgraded_book(old.serialize())
    follow_lessons(book, lesson_names(Path()))
    return book, next(it.id for it in all_classes(book) if it.name == name)


def everything(book, class_id):
    return requests.FetchEverything(class_id).apply(book)


def row_of(record, old_id):
    """Collect work knew a pupil by their browser."""
    ids = (old_id, author_digest(record.about.id, old_id))
    return next(it.joined_to or it.id for it in record.pupils if it.id in ids)


@pytest.mark.parametrize("was", SHOWN, ids=lambda it: f"{it['class']} {it['title']}")
def test_marks_steps_and_pooled_results_are_as_they_were(was):
    book, class_id = opened(was["class"])
    for request in mark_new_work(everything(book, class_id)):
        request.apply(book)
    record = class_record(book, class_id, was["lesson"], False)
    sheet = (work := ClassWork(record, was["lesson"])).sheet
    assert sheet.assignment.title == was["title"]
    assert len(sheet.counted) == len(was["pupils"])
    for old_id, theirs in was["pupils"].items():
        attempt = sheet.counted[pupil := row_of(record, old_id)]
        assert sheet.row(pupil) == theirs["marks"]
        assert sheet.why_no_marks(pupil) == theirs["why"]
        assert sheet.has_finished(pupil) == theirs["finished"]
        steps = (it for it in sheet.assignment.steps if it.id != ADDED_SINCE)
        assert [attempt.has_done(it.id) for it in steps] == theirs["done"]
    for name, pool in work.pools().items():
        counts = (sorted([str(key), n] for key, n in it.items() if n) for it in pool.tallies)
        assert sorted(counts) == was["pools"][name]
    assert work.pools().keys() == was["pools"].keys()


async def test_each_pupil_goes_on_from_the_step_that_they_had_reached(folder):
    shutil.copy(HERE / FILES["7A"], folder / "classroom.sqlite3")
    room, was = MemoryClass(folder), SHOWN[[it["class"] for it in SHOWN].index("7A")]
    room.ask(requests.OpenClass(next(it.id for it in all_classes(room.book) if it.name == "7A")))
    record = everything(room.book, room.class_id)
    for stranger in record.doubts:
        room.ask(requests.PutOnList(room.class_id, stranger.id))
    for old_id, theirs in was["pupils"].items():
        page = await room.lesson(room.new_pupil(row_of(record, old_id)), was["lesson"])
        assert [it.is_done for it in page.tasks if it.id != ADDED_SINCE] == theirs["done"]


@pytest.mark.parametrize(
    ("name", "listed", "others"),
    [
        ("7A", ["Ana Silva", "Ben Okafor", "Lê Thị Hà", "Dee O'Hara"], [""]),
        ("7B", ["Lê Thị Hà", "Nobody Here"], ["Table A", "Table A"]),
        ("8C", ["Lê Thị Hà", "Nobody Here"], ["Table A", "Zed"]),
    ],
)
def test_lists_and_names_are_kept_and_two_authors_of_one_name_stay_two(name, listed, others):
    record = everything(*opened(name))
    assert [it.name for it in record.rows if it.is_listed] == listed
    assert [it.name for it in record.doubts] == others


@pytest.mark.parametrize("sql", ["", "UPDATE pupils SET arrived = 0"])
def test_practice_is_kept_even_if_its_pupil_had_left(sql):
    [own] = (it for it in everything(*opened("7A", sql)).sittings if it.lesson == PRACTICE)
    streaks = [(it.latest, it.tries) for it in records_in(own.work)]
    assert [(latest, len(tries)) for latest, tries in streaks] == [
        ([True, False, True, True], 0),
        ([True, False], 1),
    ]


def test_two_browsers_sets_are_all_kept_even_two_wordings_of_one():
    book, _ = opened("8C")
    titles = sorted(it["title"] for it in own_sets(book).values())
    assert titles == ["Friday", "Own numbers", "Own numbers (mended)", "Twice"]
    assert own_site(book) == "https://school.example/dice/"


def test_a_second_browsers_collection_is_another_class_with_the_codes_it_had_not_yet_read():
    book, _ = opened("8C")
    [other] = (it for it in all_classes(book) if it.name != "8C")
    assert [it.signed for it in everything(book, other.id).sittings] == ["Table A", "le thi ha"]


def test_a_class_that_was_full_of_nicknames_and_a_list_with_junk_in_it_still_open():
    sql = """
        WITH RECURSIVE n(i) AS (SELECT 1 UNION SELECT i + 1 FROM n WHERE i < 196)
        INSERT INTO pupils SELECT i, classes.id, 'Tablet ' || i, i, i, '', 1, ''
            FROM n, classes WHERE name = '7A';
        UPDATE classes SET class_list = class_list || char(10) || ',';"""
    record = everything(*opened("7A", sql))
    assert (len(record.doubts), len(record.rows)) == (197, 201)


def test_a_version_6_file_keeps_her_mark_for_a_written_answer():
    book, _ = upgraded_book((HERE / "class-book-v6.sqlite3").read_bytes())
    class_id = all_classes(book)[0].id
    [sitting] = (it for it in everything(book, class_id).sittings if it.verdicts)
    work = ClassWork(class_record(book, class_id, sitting.lesson, False), sitting.lesson)
    attempt, [step] = work.sheet.counted[sitting.pupil], work.sheet.written
    assert "Coins forget." in json.dumps(attempt.work)
    assert attempt.mark(step.id) is Mark.FIRST


def test_a_version_6_file_keeps_a_fair():
    open_copy(book := Book(), (HERE / "class-book-v6.sqlite3").read_bytes())
    [entry] = everything(book, all_classes(book)[0].id).fair
    assert (entry.design["name"], entry.is_in, entry.players) == ("Doubles", True, 1)
    assert entry.results == [("", -1, 2), ("you", 4, 1)]
