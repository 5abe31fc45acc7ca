"""The class book as one file: downloaded, and opened in a new book or in one that has moved on."""

import asyncio
import sqlite3
from base64 import b64encode
from contextlib import closing
from dataclasses import replace
from itertools import count
from pathlib import Path
from types import SimpleNamespace

import pytest

from boardkit.book import book as book_module
from boardkit.book import requests
from boardkit.book.book import VERSION, Book
from boardkit.book.classes import add_class, all_classes, open_id
from boardkit.book.copies import TABLES, copy_of, needs_a_copy, open_copy
from boardkit.book.file import BookFile
from boardkit.book.migrations import upgraded_book
from boardkit.book.renaming import follow_lessons
from boardkit.book.rows import Import, Listed, PaperRow
from boardkit.book.work import add_sets, own_sets
from boardkit.engine.errors import BoardkitError
from boardkit.lessons.hand_in.reading import read_code
from boardkit.notebook_folder.lessons import lesson_names
from boardkit.teacher.marks.export import marks_file
from boardkit.teacher.marks.marking import mark_new_work
from boardkit.teacher.marks.term import Term
from tests.homework.site import Device, choose
from tests.in_memory import MemoryClass, reads, until
from tests.lessons.keys import renamed
from tests.widgets.looking import press

pytestmark = [pytest.mark.anyio, pytest.mark.usefixtures("folder")]

HERE = Path(__file__).parent
COPY = (HERE / f"class-book-v{VERSION}.sqlite3").read_bytes()
HOMEWORK = read_code((HERE.parent / "homework/code-v3.txt").read_text().strip())
LESSON = renamed(HOMEWORK.notebook)


@pytest.fixture(autouse=True)
def _a_clock_that_always_moves(monkeypatch):
    seconds = count(4 * 10**9)  # which is after the files here were made
    monkeypatch.setattr(book_module, "time", SimpleNamespace(time_ns=lambda: next(seconds) * 10**9))


class Computer:
    """A book that began as the copy, and what the teacher does in it."""

    def __init__(self, data=COPY):
        self.book = Book()
        self.book.lessons = lesson_names(Path())
        open_id(self.book)
        self.open(data)

    def open(self, data):
        open_copy(self.book, data)
        self.class_id = open_id(self.book)

    def ask(self, kind, *values):
        return kind(self.class_id, *values).apply(self.book)

    def hand_in(self, name, time=1):
        self.ask(requests.AddHandIns, [replace(HOMEWORK, name=name, author=name[0], time=time)])

    @property
    def record(self):
        for request in mark_new_work(self.ask(requests.FetchEverything)):
            request.apply(self.book)
        return self.ask(requests.FetchEverything)

    def row(self, name):
        [found] = (it.id for it in self.record.rows if it.called == name)
        return found

    def scores(self):
        term = Term(self.record)
        return sorted((it.called, term.average(it.id)) for it in term.pupils)


def rows_in(book):
    return [book.read(f"SELECT * FROM {it} ORDER BY 1, 2") for it in TABLES], own_sets(book)


def swap(one, other):
    """Each opens the other's copy. A second time changes nothing."""
    copies = {one: copy_of(other.book), other: copy_of(one.book)}
    for computer, data in copies.items():
        computer.open(data)
        once = rows_in(computer.book)
        computer.open(data)
        assert rows_in(computer.book) == once


def changed(data, sql):
    with closing(sqlite3.connect(":memory:")) as file:
        file.deserialize(data)
        file.executescript(sql)
        return file.serialize()


def test_a_new_book_gets_all_that_the_classroom_had():
    classroom, _ = upgraded_book((HERE / f"classroom-v{VERSION}.sqlite3").read_bytes())
    follow_lessons(classroom, lesson_names(Path()))
    home = Computer()
    assert rows_in(home.book) == rows_in(classroom)
    assert [it["title"] for it in own_sets(home.book).values()] == ["Friday"]
    assert b"Pupil 7" in marks_file(home.record, "csv")


async def test_it_goes_from_the_classrooms_page_to_the_sites(folder):
    (room := MemoryClass(folder)).ask(requests.OpenCopy(b64encode(COPY).decode()))
    press(page := await room.teacher(), "Classes")
    await reads(page, "Your class book")
    page._ui.browser.send = lambda _, buffers=None: sent.extend(buffers or ())
    sent = []
    press(page, "Download the class book")
    await until(lambda: sent, lambda: "the file")
    press(page := (device := Device()).teacher(), "Classes")
    await reads(page, "Your class book")
    press(page, "Open a class book")
    choose(page, {"book.sqlite3": sent[0]})
    await reads(page, "is now here")
    assert rows_in(Book(device.book_bytes)) == rows_in(room.book)


def test_a_copy_has_no_secret_password_token_or_game():
    book, _ = upgraded_book((HERE / f"classroom-v{VERSION}.sqlite3").read_bytes())
    book.set("password", "a salt and a digest")
    [device] = book.read("SELECT token FROM devices")
    secrets = [book.setting("teacher_secret"), "a salt and a digest", device["token"], '"bots"']
    assert all(it and it.encode() in book.serialize() for it in secrets)
    data = copy_of(book)
    assert [it for it in secrets if it.encode() in data] == []


def test_another_computers_secrets_and_devices_do_not_come_in():
    home = Computer((HERE / f"classroom-v{VERSION}.sqlite3").read_bytes())
    assert home.row("Pupil 7")
    assert not home.book.setting("teacher_secret")
    assert not home.book.read("SELECT * FROM devices")


def test_work_and_changes_on_both_sides_are_all_kept():
    home, school = Computer(), Computer()
    home.hand_in("Ana Silva")
    school.hand_in("Ben Okafor")
    home.ask(requests.RenamePupil, home.row("Seat 1"), "Cai Wen", "Cai W.")
    school.ask(requests.ChooseCounting, LESSON, "last", [])
    for it in (home, school):
        it.ask(requests.KeepList, [Listed("Dee O'Hara", "", {})])
        it.hand_in("Eve Adler", time=1 + (it is home))
        add_class(it.book, "7B")
    swap(home, school)
    assert home.scores() == school.scores()
    with_marks = {name for name, score in home.scores() if score}
    assert with_marks >= {"Ana Silva", "Ben Okafor", "Eve Adler", "Pupil 7"}
    assert all(map(home.row, ["Cai Wen", "Dee O'Hara", "Eve Adler"]))  # each once
    assert home.record.assignment(LESSON).counts == "last"
    assert [it.name for it in all_classes(home.book)][1:] == ["7B", "7B (2)"]


def test_a_set_that_was_changed_on_each_side_keeps_each_change():
    home = Computer()
    [(first, made)] = own_sets(home.book).items()
    second = "sets/000000000002.ipynb"
    add_sets(home.book, {second: made | {"id": "000000000002"}})
    school = Computer(copy_of(home.book))
    for it, name, title in ((home, first, "At home"), (school, second, "At school")):
        add_sets(it.book, {name: own_sets(it.book)[name] | {"title": title}})
    swap(home, school)
    for it in (home, school):
        assert [made["title"] for made in own_sets(it.book).values()] == ["At home", "At school"]


@pytest.mark.parametrize("pairs", [("AB", "BA"), ("AB", "BC")])
def test_rows_that_were_joined_differently_end_as_one_row_with_all_the_work(pairs):
    home = Computer()
    for name in "ABC":
        home.hand_in(name)
    school = Computer(copy_of(home.book))
    for it, (one, other) in zip((home, school), pairs, strict=True):
        it.ask(requests.JoinRows, it.row(one), it.row(other))
    swap(home, school)
    for it in (home, school):
        [sheet] = (s for s in Term(it.record).sheets.values() if s.assignment.lesson == LESSON)
        shown = (a for row in it.record.rows for a in sheet.attempts.get(row.id, ()))
        assert {*"ABC"} <= {sitting.signed for a in shown for sitting in a.sittings}


def test_a_corrected_import_does_not_count_beside_the_one_that_it_replaced():
    home = Computer()
    [paper] = home.record.imports
    home.ask(
        requests.AddImport, Import(LESSON, "new.csv", None, [PaperRow("A", [(6, 1)])]), paper.id
    )
    home.open(COPY)
    assert [it.source for it in home.record.imports] == ["new.csv"]


def test_a_key_mended_on_one_side_marks_the_other_sides_work_again(folder):
    home, school = Computer(), Computer()
    school.hand_in("Ana Silva")
    before = dict(school.scores())["Ana Silva"]
    text = (folder / LESSON).read_text(encoding="utf-8")
    (folder / LESSON).write_text(text.replace("480 * six", "600 * six"), encoding="utf-8")
    home.ask(requests.MarkAgain, LESSON, {})
    home.scores()
    swap(home, school)
    for it in (home, school):
        [sheet] = (s for s in Term(it.record).sheets.values() if s.assignment.lesson == LESSON)
        assert sheet.counted[it.row("Ana Silva")].score == sheet.counted[it.row("Pupil 7")].score
        assert sheet.counted[it.row("Ana Silva")].score[1] == before.out_of - 1


def test_merely_choosing_a_lesson_at_home_does_not_undo_how_school_counts_it():
    home, school, lesson = Computer(), Computer(), "lessons/06-am-i-due.ipynb"
    school.ask(requests.AddHandIns, [replace(HOMEWORK, notebook=lesson)])
    school.ask(requests.ChooseCounting, lesson, "first", ["a step"])
    home.ask(requests.GiveLesson, lesson)
    swap(home, school)
    for it in (home, school):
        assert it.record.assignment(lesson).left_out == ["a step"]


def test_the_backup_from_before_an_upgrade_undoes_nothing_that_was_done_since():
    home = Computer(backup := (HERE / "term-v4.sqlite3").read_bytes())
    home.ask(requests.RenamePupil, home.row("Nobody Here"), "Somebody", "Somebody")
    home.ask(requests.RenameClass, "8B")
    before = rows_in(home.book)
    home.open(backup)
    assert rows_in(home.book) == before


@pytest.mark.parametrize("file", sorted(HERE.glob("*.sqlite3")), ids=lambda it: it.stem)
def test_any_database_of_any_version_opens_as_a_copy(file):
    old, _ = upgraded_book(file.read_bytes())
    open_copy(book := Book(), file.read_bytes())
    counts = [f"SELECT count(*) FROM {it}" for it in TABLES]
    assert [*map(book.read, counts)] == [*map(old.read, counts)]


def test_she_is_reminded_only_of_work_that_is_in_no_copy():
    home = Computer()
    assert not needs_a_copy(home.book)
    home.hand_in("Ana Silva")
    home.open(COPY)
    assert needs_a_copy(home.book)
    copy_of(home.book)
    assert not needs_a_copy(home.book)
    add_sets(home.book, {name: it | {"title": "New"} for name, it in own_sets(home.book).items()})
    assert needs_a_copy(home.book)


def test_what_is_opened_reaches_the_file(folder):
    open_id(book := BookFile(folder / "app.sqlite3"))
    asyncio.run(book.save())
    follow_lessons(book, lesson_names(folder))
    open_copy(book, COPY)
    asyncio.run(book.save())
    assert rows_in(BookFile(book.path)) == rows_in(Computer().book)


LOOSE = """CREATE TABLE old AS SELECT * FROM sittings; DROP TABLE sittings;
    CREATE TABLE sittings (
        id TEXT, class_id TEXT, lesson TEXT, pupil TEXT, moved_from TEXT, signed TEXT, time INTEGER,
        seed TEXT, work JSON TEXT, outcomes JSON TEXT, aside JSON TEXT, changed INTEGER,
        verdicts JSON TEXT);
    INSERT INTO sittings SELECT * FROM old;"""  # the same table, with no rules


@pytest.mark.parametrize(
    ("harm", "cause"),
    [
        (b"", "not one of boardkit's"),
        (b"name,mark\n", "not one of boardkit's"),
        (COPY[:20_000], "damaged"),
        (COPY[:8_192] + b"\xff" * 8_192 + COPY[16_384:], "damaged"),
        (f"PRAGMA user_version = {VERSION + 1}", "newer boardkit"),
        ("PRAGMA user_version = 4", "damaged"),
        ("PRAGMA application_id = 7", "not one of boardkit's"),
        ("CREATE TRIGGER t AFTER INSERT ON pupils BEGIN SELECT 1; END", "not one of boardkit's"),
        ("CREATE VIEW v AS SELECT 1", "not one of boardkit's"),
        ("DROP TABLE imports", "damaged"),
        (f"{LOOSE} UPDATE sittings SET pupil = 'nobody'", "damaged"),
        (f"{LOOSE} UPDATE sittings SET time = NULL", "damaged"),
        ("UPDATE classes SET lesson = '/school.example'", "damaged"),
        ("UPDATE pupils SET cells = '[1]'", "damaged"),
        ("UPDATE assignments SET counts = 'most'", "damaged"),
        ("UPDATE assignments SET made = '{\"format\": 1}'", "damaged"),
        ("UPDATE assignments SET steps = replace(steps, 'Question', 'SaveWork')", "damaged"),
        ("UPDATE sittings SET changed = 'soon'", "damaged"),
        ("UPDATE sittings SET time = 1e17", "damaged"),
        ("UPDATE sittings SET seed = 'x'", "damaged"),
        ("UPDATE sittings SET work = '{'", "damaged"),
        ("UPDATE sittings SET work = json_remove(work, '$.lesson[0].id')", "damaged"),
        ("UPDATE sittings SET work = replace(work, 'Question', 'SaveWork')", "damaged"),
        ("UPDATE sittings SET work = json_set(work, '$.lesson[0].fingerprint', 0)", "damaged"),
        (
            "UPDATE sittings SET work = replace(work, 'readings\": [', 'readings\": [[], ')",
            "damaged",
        ),
        ("UPDATE sittings SET outcomes = '[1]'", "damaged"),
        ('UPDATE imports SET task = \'{"kind": "TryIt"}\'', "damaged"),
        ("UPDATE work SET record = replace(record, 'question', 'riddle')", "damaged"),
        (f"UPDATE sittings SET work = '{'[' * 5_000}{']' * 5_000}'", "damaged"),
    ],
    ids=lambda it: str(it)[-40:] if isinstance(it, str) else len(it),
)
def test_a_damaged_foreign_newer_or_hostile_file_is_refused_with_nothing_changed(harm, cause):
    add_class(book := Book(), "7A")
    before = book.serialize()
    with pytest.raises(BoardkitError, match=f"cannot be opened as a class book: .*{cause}"):
        open_copy(book, harm if isinstance(harm, bytes) else changed(COPY, harm))
    assert book.serialize() == before


def test_a_file_cannot_take_a_pupil_away_from_their_work():
    home = Computer()
    theft = """DELETE FROM sittings; DELETE FROM imports; DELETE FROM assignments;
        UPDATE classes SET id = 'new'; UPDATE pupils SET class_id = 'new', changed = 1e13"""
    before = home.book.serialize()
    with pytest.raises(BoardkitError, match="damaged"):
        home.open(changed(COPY, theft))
    assert home.book.serialize() == before
