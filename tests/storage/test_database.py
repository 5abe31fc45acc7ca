"""The SQLite files: what is refused, what survives, and a real one of each version."""

import asyncio
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import boardkit as bk
from boardkit.server.classroom.tables import Tables
from boardkit.storage import database as storage
from boardkit.storage.database import Database
from boardkit.storage.entries import add_paper, entries, set_aside
from boardkit.storage.games import game_record, restored_game
from boardkit.storage.roster import Roster
from boardkit.storage.work import save_work, saved_work

HERE = Path(__file__).parent


@pytest.fixture
def path(tmp_path):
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
        (changed_by("PRAGMA user_version = 2"), "newer boardkit"),
        (changed_by("PRAGMA application_id = 7"), "not one of boardkit's"),
        (changed_by("DROP TABLE paper"), "damaged"),
        (changed_by("UPDATE work SET record = '{'"), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:10_000]), "damaged"),
        (lambda path: path.write_text("name,roll\n"), "damaged"),
        (overwritten, "damaged"),
    ],
)
def test_a_newer_or_damaged_file_is_refused_untouched(path, harm, cause):
    harm(path)
    before = path.read_bytes()
    with pytest.raises(bk.BoardkitError, match=cause):
        Database(path)
    assert path.read_bytes() == before
    assert list(path.parent.iterdir()) == [path]


def test_a_version_1_class_opens_whole(path):
    roster = Roster(Database(path))
    handed_in = entries(roster, "lessons/01-is-a-six-harder.ipynb")
    [pupil] = [it for it in handed_in["pupils"] if it["activities"]]
    assert [it["guess"] for it in pupil["activities"].values() if "guess" in it] == ["1/4"]
    assert [row["tally"] for row in handed_in["paper"]] == [[0, 0, 0, 0, 0, 2], [0, 1, 1, 0, 0, 0]]
    assert len(Tables(roster).of(pupil["id"]).seats) == 2
    assert restored_game(
        saved_work(roster.database, pupil["id"], "app.ipynb")["app"]["games"][0]
    ).history


def test_a_full_disk_loses_nothing(path, monkeypatch):
    def connect_to_full_disk(path):
        file = connect(path)
        file.execute("PRAGMA max_page_count = 1")  # It may not grow.
        return file

    database, connect, record = Database(path), storage._connect, {"text": "x" * 200_000}
    with monkeypatch.context() as patch:
        patch.setattr(storage, "_connect", connect_to_full_disk)
        save_work(database, "a", "app.ipynb", record)
        save(database)
    assert "full" in database.trouble
    assert saved_work(database, "a", "app.ipynb") == record
    assert saved_work(Database(path), "a", "app.ipynb") is None
    save(database)
    assert database.trouble == ""
    assert saved_work(Database(path), "a", "app.ipynb") == record


def test_a_folder_that_cannot_be_made_is_trouble_but_no_error(path):
    database = Database(path / "inside a file" / "classroom.sqlite3")
    assert Roster(database).add_pupil()
    save(database)
    assert database.trouble


def test_a_deleted_class_leaves_no_trace(path):
    roster = Roster(Database(path))
    old, traces = roster.class_id, [roster.pupils()[0]["nickname"].encode(), b"Locked in"]
    assert all(trace in path.read_bytes() for trace in traces)
    roster.start_class("Next")
    roster.delete_class(old)
    save(roster.database)
    assert not any(trace in path.read_bytes() for trace in traces)


def test_a_class_has_room_for_200_different_nicknames(tmp_path):
    roster = Roster(Database(tmp_path / "new.sqlite3"))
    for _ in range(200):
        roster.arrive(roster.pupil("token", roster.add_pupil())["id"], "app.ipynb")
    assert len({pupil["nickname"] for pupil in roster.pupils()}) == 200
    with pytest.raises(bk.BoardkitError, match="200 nicknames"):
        roster.add_pupil()


def test_an_autosave_keeps_a_mystery_die_and_its_coming_rolls():
    game = bk.Game(bk.Wahoo(die=bk.Die([1, 1, 1, 1, 1, 9], mystery=True)), bots="random")
    game.finish(max_turns=3)
    again = restored_game(game_record(game))
    assert again.rules.die.mystery
    assert again.finish(max_turns=9) == game.finish(max_turns=9)


def test_a_joke_on_paper_stays_aside_however_it_is_imported_again(tmp_path):
    roster = Roster(Database(tmp_path / "new.sqlite3"))
    rows = [("A", [1, 0, 0, 0, 0, 0]), ("Joke", [0, 0, 0, 0, 0, 99])]
    add_paper(roster, "lesson", "a.csv", rows)
    set_aside(roster, "lesson", entries(roster, "lesson")["paper"][1]["id"], "paper", True)
    with pytest.raises(bk.BoardkitError, match="here already"):
        add_paper(roster, "lesson", "a (1).csv", rows)
    add_paper(roster, "lesson", "a.csv", [*rows, ("B", [0, 1, 0, 0, 0, 0])])
    assert [it["name"] for it in entries(roster, "lesson")["paper"] if not it["aside"]] == [
        "A",
        "B",
    ]


def test_those_who_wait_together_share_one_commit(path, monkeypatch):
    database, batches = Database(path), []
    monkeypatch.setattr(database, "_commit", lambda changes: batches.append(len(changes)))

    async def pupil(name):
        for answer in range(3):
            save_work(database, name, "app.ipynb", {"answer": answer})
            await database.save()

    async def whole_class():
        await asyncio.gather(*(pupil(str(number)) for number in range(30)))

    asyncio.run(whole_class())
    assert sum(batches) == 90
    assert len(batches) < 10
