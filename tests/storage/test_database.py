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
from boardkit.storage.database import Database, served_database
from boardkit.storage.entries import lesson_work
from boardkit.storage.imports import add_import, imports_of, set_row_aside, undo_import
from boardkit.storage.roster import Roster
from boardkit.storage.rows import Import, PaperRow
from boardkit.storage.work import day_of_work, save_work, saved_work
from click.testing import CliRunner

import boardkit as bk
from boardkit.cli import main
from boardkit.lessons.records import records_in
from boardkit.server.classroom.tables import Tables
from boardkit.storage import database as storage
from boardkit.storage import lock
from boardkit.storage.games import game_record, restored_game

HERE = Path(__file__).parent


@pytest.fixture
def path(tmp_path):
    return Path(shutil.copy(HERE / "classroom-v4.sqlite3", tmp_path))


@pytest.fixture
def old_path(tmp_path):
    return Path(shutil.copy(HERE / "classroom-v1.sqlite3", tmp_path))


def save(database):
    asyncio.run(database.save())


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
        (changed_by("PRAGMA user_version = 5"), "newer boardkit"),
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
        Database(path)
    assert path.read_bytes() == before
    assert list(path.parent.iterdir()) == [path]


@pytest.mark.parametrize("version", [1, 2, 3, 4])
def test_a_class_of_each_version_opens_whole(version, tmp_path):
    path = Path(shutil.copy(HERE / f"classroom-v{version}.sqlite3", tmp_path))
    save(Database(path))
    roster = Roster(Database(path))
    handed_in = lesson_work(roster, roster.class_id, "lessons/01-is-a-six-harder.ipynb")
    [own] = [it for it in handed_in.pupils if records_in(it.work)]
    assert [it.guess for it in records_in(own.work) if it.kind == "Prediction"] == ["1/4"]
    [paper] = handed_in.imports
    rows = [({face: n for face, n in row.counts if n}, row.aside) for row in paper.rows]
    assert (paper.source, rows) == ("rolls.csv", [({6: 2}, False), ({2: 1, 3: 1}, True)])
    assert len(Tables(roster).of(own.pupil.id).seats) == 2
    games = saved_work(roster.database, own.pupil.id, "app.ipynb")["app"]["games"]
    assert restored_game(games[0]).history


@pytest.mark.parametrize("version", [1, 2, 3, 4])
def test_each_version_ends_with_the_columns_of_a_new_file_in_their_order(version, tmp_path):
    path = Path(shutil.copy(HERE / f"classroom-v{version}.sqlite3", tmp_path))
    sql = """SELECT t.name AS t, c.* FROM sqlite_master t, pragma_table_info(t.name) c
        ORDER BY t.name, c.cid"""
    assert Database(path).read(sql) == Database(tmp_path / "new.sqlite3").read(sql)


def test_version_4_holds_names_days_and_sets(path):
    roster = Roster(Database(path))
    own = lesson_work(roster, roster.class_id, "lessons/01-is-a-six-harder.ipynb").pupils[0]
    assert (own.pupil.name, own.day) == ("Seat 1", "2026-12-26")
    assert roster.open_class().class_list == "Seat 1\nSeat 2"
    changed_by(f"INSERT INTO sets VALUES ('{roster.class_id}', 'quiz', '{{')")(path)
    with pytest.raises(bk.BoardkitError, match="damaged"):
        Database(path)


def test_older_homework_gets_its_day_and_other_work_gets_none(tmp_path):
    path = Path(shutil.copy(HERE / "classroom-v3.sqlite3", tmp_path))
    noon = int(datetime(2026, 3, 4, 12).timestamp() * 1000)
    changed_by(f"INSERT INTO work VALUES ('a', 'b', '{{\"handed_in\": {noon}}}')")(path)
    days = Database(path).read("SELECT owner, day FROM work WHERE day != ''")
    assert days == [{"owner": "a", "day": "2026-03-04"}]


def test_work_keeps_its_day_until_it_changes(path):
    database = Database(path)
    for text, day in (("1", "2026-03-04"), ("2", "2026-03-05"), ("2", "2026-03-06")):
        save_work(database, "a", "b", text, day)
        save(database)
    assert day_of_work(Database(path), "a", "b") == "2026-03-05"


def test_an_older_file_is_backed_up_once_and_keeps_what_was_set_aside(old_path):
    changed_by(
        """INSERT INTO set_aside SELECT class_id, work.notebook, owner, key
        FROM work JOIN pupils ON owner = pupils.id, json_each(record, '$.lesson')
        WHERE key LIKE 'Prediction%'"""
    )(old_path)
    before = old_path.read_bytes()
    for _ in range(2):
        save(database := Database(old_path))
    [backup] = old_path.parent.glob("*backup*")
    assert backup.read_bytes() == before != old_path.read_bytes()
    roster = Roster(database)
    pupils = lesson_work(roster, roster.class_id, "lessons/01-is-a-six-harder.ipynb").pupils
    aside = [it.kind for own in pupils for it in records_in(own.work) if it.id in own.aside]
    assert aside == ["Prediction"]


def test_an_older_file_that_cannot_be_backed_up_is_left_as_it_is(old_path):
    before, database = old_path.read_bytes(), Database(old_path)
    database._backup.mkdir()  # where the copy would go
    Roster(database).start_class("Next")
    save(database)
    assert database.trouble
    assert old_path.read_bytes() == before
    database._backup.rmdir()
    save(database)
    assert Roster(Database(old_path)).open_class().name == "Next"


def test_a_full_disk_loses_nothing(path, monkeypatch):
    def connect_to_full_disk(path):
        file = connect(path)
        file.execute("PRAGMA max_page_count = 1")  # It may not grow.
        return file

    database, connect, record = Database(path), storage._connect, {"text": "x" * 200_000}
    with monkeypatch.context() as patch:
        patch.setattr(storage, "_connect", connect_to_full_disk)
        save_work(database, "a", "app.ipynb", json.dumps(record))
        save(database)
    assert "full" in database.trouble
    assert saved_work(database, "a", "app.ipynb") == record
    assert saved_work(Database(path), "a", "app.ipynb") == {}
    save(database)
    assert database.trouble == ""
    assert saved_work(Database(path), "a", "app.ipynb") == record


def test_a_folder_that_cannot_be_made_is_trouble_but_no_error(path):
    database = Database(path / "inside a file" / "classroom.sqlite3")
    assert Roster(database).add_pupil()
    save(database)
    assert database.trouble


def test_a_second_server_is_refused_until_the_first_has_stopped(path, monkeypatch):
    monkeypatch.setattr(lock, "SECONDS_TO_WAIT", 0)
    with served_database(path), served_database(path.with_name("app.sqlite3")):
        second = CliRunner().invoke(main, ["app", "--no-browser", f"--data={path.parent}"])
        assert (second.exit_code, "already running" in second.output) == (1, True)
    with served_database(path) as database:
        assert Roster(database).pupils()


def test_a_folder_that_could_not_be_locked_at_first_is_locked_before_a_save(tmp_path, monkeypatch):
    monkeypatch.setattr(lock, "SECONDS_TO_WAIT", 0)
    (folder := tmp_path / "data").touch()  # where the folder would be
    path = folder / "app.sqlite3"
    with ExitStack() as running, served_database(path) as late:
        early = running.enter_context(served_database(path))
        folder.unlink()
        for database, text in ((early, "1"), (late, "2")):
            save_work(database, "a", "b", text)
            save(database)
        assert (early.trouble, late.trouble) == ("", "another boardkit is using the same folder")
        running.close()
        save(late)
        assert "work that this boardkit has not read" in late.trouble
    assert saved_work(Database(path), "a", "b") == 1


KILLED_AT_A_SWAP = """
import asyncio, os, pathlib, sys
from boardkit.storage.database import Database
swaps, sync = iter(range(int(sys.argv[2]), -1, -1)), os.fsync
os.fsync = lambda file: sync(file) if next(swaps) else os._exit(9)
asyncio.run(Database(pathlib.Path(sys.argv[1])).save())
"""


@pytest.mark.parametrize("swaps", [0, 1])
def test_a_killed_upgrade_leaves_nothing_empty_or_open_to_others(old_path, swaps):
    old_path.chmod(0o600)
    before, folder = old_path.read_bytes(), old_path.parent
    assert subprocess.call([sys.executable, "-c", KILLED_AT_A_SWAP, old_path, str(swaps)]) == 9
    assert [it.read_bytes() for it in folder.glob("*.sqlite3")] == [before] * (1 + swaps)
    if os.name == "posix":
        assert {it.stat().st_mode & 0o777 for it in folder.iterdir()} == {0o600}
    with served_database(old_path):
        assert not list(folder.glob("*.part"))


def test_a_deleted_class_leaves_no_trace(path):
    roster = Roster(Database(path))
    old, traces = roster.class_id, [roster.pupils()[0].nickname.encode(), b"Locked in"]
    assert all(trace in path.read_bytes() for trace in traces)
    roster.start_class("Next")
    roster.delete_class(old)
    save(roster.database)
    assert not any(trace in path.read_bytes() for trace in traces)


def test_a_class_has_room_for_200_different_nicknames(tmp_path):
    roster = Roster(Database(tmp_path / "new.sqlite3"))
    for _ in range(200):
        roster.arrive(roster.pupil("token", roster.add_pupil()).id, "app.ipynb")
    assert len({pupil.nickname for pupil in roster.pupils()}) == 200
    with pytest.raises(bk.BoardkitError, match="200 nicknames"):
        roster.add_pupil()


def test_an_autosave_keeps_a_mystery_die_and_its_coming_rolls():
    game = bk.Game(bk.Wahoo(die=bk.Die([1, 1, 1, 1, 1, 9], mystery=True)), bots="random")
    game.finish(max_turns=3)
    again = restored_game(game_record(game))
    assert again.rules.die.mystery
    assert again.finish(max_turns=9) == game.finish(max_turns=9)


class Paper:
    def __init__(self, folder):
        roster = Roster(Database(folder / "new.sqlite3"))
        self.where = (roster.database, roster.class_id, "lesson")

    def add(self, source, rows, replaces=""):
        new = Import(source, None, [PaperRow(name, [(6, sixes)]) for name, sixes in rows])
        add_import(*self.where, new, replaces)
        return imports_of(*self.where)[-1]

    def counted(self):
        rows = (row for it in imports_of(*self.where) for row in it.rows if not row.aside)
        return [(row.name, row.counts[0][1]) for row in rows]


def test_a_joke_on_paper_stays_aside_however_it_is_imported_again(tmp_path):
    paper, rows = Paper(tmp_path), [("A", 1), ("Joke", 99)]
    first = paper.add("a.csv", rows)
    set_row_aside(paper.where[0], first.rows[1].id, True)
    paper.add("a (1).csv", [*rows, ("B", 2)], first.id)
    assert paper.counted() == [("A", 1), ("B", 2)]


def test_a_row_that_is_changed_and_changed_back_counts_once_as_do_namesakes(tmp_path):
    paper, last = Paper(tmp_path), ""
    for sixes in (1, 2, 1):
        last = paper.add("a.csv", [("A", sixes), ("B", 3), ("B", 3)], last).id
    assert paper.counted() == [("A", 1), ("B", 3), ("B", 3)]
    undo_import(paper.where[0], last)
    assert paper.where[0].read("SELECT * FROM paper") == []


def test_a_correction_fits_at_the_limit_and_a_refusal_changes_nothing(tmp_path):
    paper, rows = Paper(tmp_path), [(str(number), 1) for number in range(1_000)]
    fixed = paper.add("a.csv", [("0", 2), *rows[1:]], paper.add("a.csv", rows).id)
    with pytest.raises(bk.BoardkitError, match="up to 1,000 rows"):
        paper.add("a.csv", [*rows, ("One more", 1)], fixed.id)
    assert paper.counted() == [("0", 2), *rows[1:]]


def test_those_who_wait_together_share_one_commit(path, monkeypatch):
    database, batches = Database(path), []
    monkeypatch.setattr(database, "_commit", lambda changes: batches.append(len(changes)))

    async def pupil(name):
        for answer in range(3):
            save_work(database, name, "app.ipynb", json.dumps({"answer": answer}))
            await database.save()

    async def whole_class():
        await asyncio.gather(*(pupil(str(number)) for number in range(30)))

    asyncio.run(whole_class())
    assert sum(batches) == 90
    assert len(batches) < 10
