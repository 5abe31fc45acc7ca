"""The SQLite files: what is refused, what survives, and a real one of each version."""

import asyncio
import json
import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import ExitStack, closing
from datetime import datetime
from pathlib import Path

import pytest
from click.testing import CliRunner

import boardkit as bk
from boardkit.book import classes, lock
from boardkit.book import file as book_file
from boardkit.book.book import VERSION, Book
from boardkit.book.file import BookFile, served_book
from boardkit.book.imports import add_import, imports_of, set_row_aside, undo_import
from boardkit.book.pupils import add_pupil, pupils_of
from boardkit.book.reading import class_record
from boardkit.book.rows import Import, PaperRow
from boardkit.book.work import save_work, saved_work
from boardkit.cli import main
from boardkit.lessons.records import records_in
from boardkit.storage.games import game_record, restored_game

LESSON = "lessons/01-is-a-six-harder.ipynb"
VERSIONS = range(1, VERSION + 1)
HERE = Path(__file__).parent


@pytest.fixture
def path(tmp_path):
    return Path(shutil.copy(HERE / f"classroom-v{VERSION}.sqlite3", tmp_path))


@pytest.fixture
def old_path(tmp_path):
    return Path(shutil.copy(HERE / "classroom-v1.sqlite3", tmp_path))


def save(book):
    asyncio.run(book.save())


def first_lesson(book):
    return class_record(book, classes.open_id(book), LESSON, False)


def changed_by(sql):
    def change(path):
        with closing(sqlite3.connect(path)) as file:
            file.executescript(sql)

    return change


def overwritten(path):
    data = path.read_bytes()
    path.write_bytes(data[:8192] + b"\xff" * 8192 + data[16384:])


@pytest.mark.parametrize(
    ("harm", "cause"),
    [
        (changed_by(f"PRAGMA user_version = {VERSION + 1}"), "newer boardkit"),
        (changed_by("PRAGMA application_id = 7"), "not one of boardkit's"),
        (changed_by("DROP TABLE paper"), "damaged"),
        (changed_by("UPDATE work SET record = '{'"), "damaged"),
        (changed_by('UPDATE work SET record = \'{"lesson": {"a": 1}}\''), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:10_000]), "damaged"),
        (lambda path: path.write_text("name,roll\n"), "damaged"),
        (overwritten, "damaged"),
    ],
)
def test_a_newer_or_damaged_file_is_refused_untouched(old_path, harm, cause):
    harm(path := old_path)
    before = path.read_bytes()
    with pytest.raises(bk.BoardkitError, match=cause):
        BookFile(path)
    assert path.read_bytes() == before
    assert list(path.parent.iterdir()) == [path]


@pytest.mark.parametrize("version", VERSIONS)
def test_a_class_of_each_version_opens_whole(version, tmp_path):
    path = Path(shutil.copy(HERE / f"classroom-v{version}.sqlite3", tmp_path))
    save(BookFile(path))
    record = first_lesson(book := BookFile(path))
    own = next(it for it in record.sittings if records_in(it.work))
    assert [it.guess for it in records_in(own.work) if it.kind == "Prediction"] == ["1/4"]
    [paper] = record.imports
    rows = [({face: n for face, n in row.counts if n}, row.aside) for row in paper.rows]
    assert (paper.source, rows) == ("rolls.csv", [({6: 2}, False), ({2: 1, 3: 1}, True)])
    [table] = book.read("SELECT * FROM game_tables")
    assert {*table["seats"].values(), *table["last_seats"]} == {it.id for it in record.pupils[:2]}
    assert restored_game(table["game"]).rules.title == "Wahoo"
    games = saved_work(book, own.pupil, "app.ipynb")["app"]["games"]
    assert restored_game(games[0]).history


@pytest.mark.parametrize("kind", ["classroom", "app"])
@pytest.mark.parametrize("version", VERSIONS)
def test_each_version_ends_with_the_columns_of_a_new_file_in_their_order(kind, version, tmp_path):
    path = Path(shutil.copy(HERE / f"{kind}-v{version}.sqlite3", tmp_path))
    sql = """SELECT t.name AS t, c.* FROM sqlite_master t, pragma_table_info(t.name) c
        ORDER BY t.name, c.cid"""
    assert BookFile(path).read(sql) == Book().read(sql)


def test_version_4_holds_names_days_and_sets(tmp_path):
    path = Path(shutil.copy(HERE / "classroom-v4.sqlite3", tmp_path))
    record = first_lesson(BookFile(path))
    own, listed = record.sittings[0], {it.id: it.name for it in record.pupils if it.is_listed}
    assert [*listed.values()] == ["Seat 1", "Seat 2"]
    assert [listed[it.joined_to] for it in record.pupils if it.id == own.pupil] == ["Seat 1"]
    assert str(own.when.date()) == "2026-12-26"
    changed_by(f"INSERT INTO sets VALUES ('{record.about.id}', 'quiz', '{{')")(path)
    with pytest.raises(bk.BoardkitError, match="damaged"):
        BookFile(path)


def test_older_homework_gets_its_day_and_other_work_gets_none(tmp_path):
    path, when = Path(shutil.copy(HERE / "classroom-v3.sqlite3", tmp_path)), datetime(2026, 3, 4, 9)
    work = json.dumps({"handed_in": int(when.timestamp() * 1000)})
    changed_by(f"INSERT INTO work SELECT min(id), 'b', '{work}' FROM pupils")(path)
    record = class_record(book := BookFile(path), classes.open_id(book), None, True)
    assert {it.lesson: it.when for it in record.sittings} == {LESSON: None, "b": when}


def test_an_older_file_is_backed_up_once_and_keeps_what_was_set_aside(old_path):
    changed_by(
        """INSERT INTO set_aside SELECT class_id, work.notebook, owner, key
        FROM work JOIN pupils ON owner = pupils.id, json_each(record, '$.lesson')
        WHERE key LIKE 'Prediction%'"""
    )(old_path)
    before = old_path.read_bytes()
    for _ in range(2):
        save(book := BookFile(old_path))
    [backup] = old_path.parent.glob("*backup*")
    assert backup.read_bytes() == before != old_path.read_bytes()
    sittings = first_lesson(book).sittings
    aside = [it.kind for own in sittings for it in records_in(own.work) if it.id in own.aside]
    assert aside == ["Prediction"]


def test_an_older_file_that_cannot_be_backed_up_is_left_as_it_is(old_path):
    before, book = old_path.read_bytes(), BookFile(old_path)
    book._backup.mkdir()  # where the copy would go
    classes.add_class(book, "Next")
    save(book)
    assert book.trouble
    assert old_path.read_bytes() == before
    book._backup.rmdir()
    save(book)
    assert classes.all_classes(BookFile(old_path))[-1].name == "Next"


def test_a_full_disk_loses_nothing(path, monkeypatch):
    def connect_to_full_disk(path):
        file = connect(path)
        file.execute("PRAGMA max_page_count = 1")  # It may not grow.
        return file

    book, connect, record = BookFile(path), book_file._connect, {"text": "x" * 200_000}
    with monkeypatch.context() as patch:
        patch.setattr(book_file, "_connect", connect_to_full_disk)
        save_work(book, "a", "app.ipynb", json.dumps(record))
        save(book)
    assert "full" in book.trouble
    assert saved_work(book, "a", "app.ipynb") == record
    assert saved_work(BookFile(path), "a", "app.ipynb") == {}
    save(book)
    assert book.trouble == ""
    assert saved_work(BookFile(path), "a", "app.ipynb") == record


def test_a_folder_that_cannot_be_made_is_trouble_but_no_error(path):
    book = BookFile(path / "inside a file" / "classroom.sqlite3")
    assert add_pupil(book, classes.open_id(book))
    save(book)
    assert book.trouble


def test_a_second_server_is_refused_until_the_first_has_stopped(path, monkeypatch):
    monkeypatch.setattr(lock, "SECONDS_TO_WAIT", 0)
    with served_book(path), served_book(path.with_name("app.sqlite3")):
        second = CliRunner().invoke(main, ["app", "--no-browser", f"--data={path.parent}"])
        assert (second.exit_code, "already running" in second.output) == (1, True)
    with served_book(path) as book:
        assert first_lesson(book).pupils


def test_a_folder_that_could_not_be_locked_at_first_is_locked_before_a_save(tmp_path, monkeypatch):
    monkeypatch.setattr(lock, "SECONDS_TO_WAIT", 0)
    (folder := tmp_path / "data").touch()  # where the folder would be
    path = folder / "app.sqlite3"
    with ExitStack() as running, served_book(path) as late:
        early = running.enter_context(served_book(path))
        folder.unlink()
        for book, text in ((early, "1"), (late, "2")):
            save_work(book, "a", "b", text)
            save(book)
        assert (early.trouble, late.trouble) == ("", "another boardkit is using the same folder")
        running.close()
        save(late)
        assert "work that this boardkit has not read" in late.trouble
    assert saved_work(BookFile(path), "a", "b") == 1


KILLED_AT_A_SWAP = """
import asyncio, os, pathlib, sys
from boardkit.book.file import BookFile
swaps, sync = iter(range(int(sys.argv[2]), -1, -1)), os.fsync
os.fsync = lambda file: sync(file) if next(swaps) else os._exit(9)
asyncio.run(BookFile(pathlib.Path(sys.argv[1])).save())
"""


@pytest.mark.parametrize("swaps", [0, 1])
def test_a_killed_upgrade_leaves_nothing_empty_or_open_to_others(old_path, swaps):
    old_path.chmod(0o600)
    before, folder = old_path.read_bytes(), old_path.parent
    assert subprocess.call([sys.executable, "-c", KILLED_AT_A_SWAP, old_path, str(swaps)]) == 9
    assert [it.read_bytes() for it in folder.glob("*.sqlite3")] == [before] * (1 + swaps)
    if os.name == "posix":
        assert {it.stat().st_mode & 0o777 for it in folder.iterdir()} == {0o600}
    with served_book(old_path):
        assert not list(folder.glob("*.part"))


def test_a_deleted_class_leaves_no_trace(path):
    record = first_lesson(book := BookFile(path))
    traces = [record.pupils[0].nickname.encode(), b"Seat 1", b'"1/4"']
    assert all(trace in path.read_bytes() for trace in traces)
    classes.delete_class(book, record.about.id)
    save(book)
    assert not any(trace in path.read_bytes() for trace in traces)


def test_a_class_has_room_for_200_different_nicknames():
    class_id = classes.open_id(book := Book())
    for _ in range(200):
        add_pupil(book, class_id)
    assert len({pupil.nickname for pupil in pupils_of(book, class_id)}) == 200
    with pytest.raises(bk.BoardkitError, match="200 pupils"):
        add_pupil(book, class_id)


def test_an_autosave_keeps_a_mystery_die_and_its_coming_rolls():
    game = bk.Game(bk.Wahoo(die=bk.Die([1, 1, 1, 1, 1, 9], mystery=True)), bots="random")
    game.finish(max_turns=3)
    again = restored_game(game_record(game))
    assert again.rules.die.mystery
    assert again.finish(max_turns=9) == game.finish(max_turns=9)


class Paper:
    def __init__(self):
        self.book = Book()
        self.where = (self.book, classes.open_id(self.book), "lesson")

    def add(self, source, rows, replaces=""):
        new = Import("lesson", source, None, [PaperRow(name, [(6, sixes)]) for name, sixes in rows])
        add_import(*self.where[:2], new, replaces)
        return imports_of(*self.where)[-1]

    def counted(self):
        rows = (row for it in imports_of(*self.where) for row in it.rows if not row.aside)
        return [(row.name, row.counts[0][1]) for row in rows]


def test_a_joke_on_paper_stays_aside_however_it_is_imported_again():
    paper, rows = Paper(), [("A", 1), ("Joke", 99)]
    first = paper.add("a.csv", rows)
    set_row_aside(paper.book, first.id, 1, True)
    paper.add("a (1).csv", [*rows, ("B", 2)], first.id)
    assert paper.counted() == [("A", 1), ("B", 2)]


def test_a_row_that_is_changed_and_changed_back_counts_once_as_do_namesakes():
    paper, last = Paper(), ""
    for sixes in (1, 2, 1):
        last = paper.add("a.csv", [("A", sixes), ("B", 3), ("B", 3)], last).id
    assert paper.counted() == [("A", 1), ("B", 3), ("B", 3)]
    undo_import(paper.book, last)
    assert paper.counted() == []


def test_a_correction_fits_at_the_limit_and_a_refusal_changes_nothing():
    paper, rows = Paper(), [(str(number), 1) for number in range(1_000)]
    fixed = paper.add("a.csv", [("0", 2), *rows[1:]], paper.add("a.csv", rows).id)
    with pytest.raises(bk.BoardkitError, match="up to 1,000 rows"):
        paper.add("a.csv", [*rows, ("One more", 1)], fixed.id)
    assert paper.counted() == [("0", 2), *rows[1:]]


def test_those_who_wait_together_share_one_commit(path, monkeypatch):
    book, batches = BookFile(path), []
    monkeypatch.setattr(book, "_commit", lambda changes: batches.append(len(changes)))

    async def pupil(name):
        for answer in range(3):
            save_work(book, name, "app.ipynb", json.dumps({"answer": answer}))
            await book.save()

    async def whole_class():
        await asyncio.gather(*(pupil(str(number)) for number in range(30)))

    asyncio.run(whole_class())
    assert sum(batches) == 90
    assert len(batches) < 10
