"""Opening a class book of any version. No other module knows an older shape."""

import hashlib
import json
import re
import sqlite3
from contextlib import suppress
from dataclasses import replace
from datetime import datetime

from boardkit.book import classes, pupils
from boardkit.book.assignments import change_assignment, commonest_set, restate, set_for
from boardkit.book.book import APPLICATION_ID, VERSION, Book, now
from boardkit.book.naming import short_name
from boardkit.book.rows import Listed
from boardkit.book.sittings import add_hand_in
from boardkit.book.work import add_sets, own_sets, own_site, save_work
from boardkit.engine.errors import BoardkitError
from boardkit.lessons.hand_in.reading import read_code
from boardkit.lessons.hand_in.writing import HandIn
from boardkit.lessons.sets.reading import read_set
from boardkit.lessons.sets.writing import set_record
from boardkit.lessons.upgrades import current_work
from boardkit.notebook_folder.lessons import current_name
from boardkit.notebook_folder.own_pages import GAMES, MAKE, PRACTICE, TEACHER, is_set
from boardkit.session.autosave import WORK_VERSION
from boardkit.storage.codec import Json
from boardkit.storage.formats import upgraded
from boardkit.storage.names import distinct

NOT_A_BOOK = "it is not one of boardkit's databases"
FROM_VERSION_5 = """ALTER TABLE sittings ADD COLUMN verdicts JSON TEXT NOT NULL DEFAULT '{}';
    CREATE TABLE fair_games (
        id TEXT PRIMARY KEY, class_id TEXT NOT NULL REFERENCES classes ON DELETE CASCADE,
        lesson TEXT NOT NULL, pupil TEXT NOT NULL REFERENCES pupils ON DELETE CASCADE,
        design JSON TEXT NOT NULL, is_in INTEGER NOT NULL, changed INTEGER NOT NULL);
    CREATE TABLE fair_plays (
        id TEXT PRIMARY KEY, game TEXT NOT NULL REFERENCES fair_games ON DELETE CASCADE,
        pupil TEXT NOT NULL REFERENCES pupils ON DELETE CASCADE,
        winner TEXT NOT NULL, number INTEGER NOT NULL, changed INTEGER NOT NULL);
    CREATE INDEX plays_of_a_game ON fair_plays (game, pupil);
    PRAGMA user_version = 6"""


def upgraded_book(data: bytes) -> tuple[Book, int]:
    """And the version that it had. A refusal finishes the sentence "Cannot open it: ..."."""
    if not data.startswith(b"SQLite format 3\0"):
        raise BoardkitError(NOT_A_BOOK)
    try:
        version = _version_of(book := Book(data))
        for upgrade in (_from_version_1, _from_version_2, _from_version_3)[version - 1 :]:
            upgrade(book)
        book = _from_version_4(book) if version <= 4 else book
        if version == 5:  # An earlier one has just been copied into today's tables.
            book.run(FROM_VERSION_5)
        if _is_whole(book):
            return book, version
    except (sqlite3.Error, ValueError, LookupError, TypeError, AttributeError) as error:
        raise BoardkitError(f"it is damaged ({error})") from None
    raise BoardkitError("it is damaged")


def _version_of(book: Book) -> int:
    [facts] = book.read("SELECT * FROM pragma_user_version, pragma_application_id")
    # Views, triggers and virtual tables have no pages of their own.
    has_code = book.read("SELECT 1 FROM sqlite_master WHERE NOT ifnull(rootpage, 0)")
    version: int = facts["user_version"]
    if facts["application_id"] != APPLICATION_ID or version < 1 or has_code:
        raise BoardkitError(NOT_A_BOOK)
    if version > VERSION:
        raise BoardkitError(
            f"it has version {version}, from a newer boardkit, "
            f"and this one reads up to version {VERSION}. Upgrade to open it"
        )
    if book.read("PRAGMA integrity_check") != [{"integrity_check": "ok"}]:
        raise BoardkitError("it is damaged")
    return version


def _is_whole(book: Book) -> bool:
    layout = (
        "SELECT t.name AS tbl, c.name, c.type FROM sqlite_master t, pragma_table_info(t.name) c"
    )
    has, needs = book.read(layout), Book().read(layout)
    bad_json = "SELECT 1 FROM {tbl} WHERE NOT json_valid({name})"
    return (
        all(it in has for it in needs)
        and not any(book.read(bad_json.format(**it)) for it in needs if "JSON" in it["type"])
        and not book.read("PRAGMA foreign_key_check")
    )


# A version 1 record does not name its kind, but has a field or a heading that no other has.
KINDS = {
    "steps": "Play",
    "guess": "Prediction",
    "mine": "DiceTally",
    "runs": "TryIt",
    "grown": "TreeGrower",
    "painted": "OutcomeGrid",
    "position": "MoveAndWatch",
    "peeks": "Peek",
    "tried": "TwoWayTable",
    "verdict": "DieTest",
    "scores": "Match",
    "Look back": "LookBack",
}


def _from_version_1(book: Book) -> None:
    """A lesson's records were kept under their prompts. Give each an id and a kind."""
    for row in book.read("SELECT rowid, record FROM work"):
        if "lesson" in (work := json.loads(row["record"])):
            work["lesson"] = [_record(*item) for item in work["lesson"].items()]
            book.write("UPDATE work SET record = ? WHERE rowid = ?", json.dumps(work), row["rowid"])
    for row in book.read("SELECT rowid, activity FROM set_aside WHERE activity != 'paper'"):
        sql = "UPDATE set_aside SET activity = ? WHERE rowid = ?"
        book.write(sql, _id_for(row["activity"]), row["rowid"])


def _id_for(key: str) -> str:
    return hashlib.sha256(key.encode()).hexdigest()[:12]


def _record(key: str, old: Json) -> Json:
    kind = next((KINDS[mark] for mark in (*old, old["part"]) if mark in KINDS), "Question")
    notes = old.pop("notes")  # Some kinds kept their work nowhere else.
    for name in old.keys() & {"others", "computer", "rolls", "seen"}:
        old[name] = dict(old[name])
    from_notes = {
        "Question": {"tries": notes},
        "LookBack": {"sentence": dict(notes).get("in my words", "")},
        "Play": {"rolls": str(dict(notes).get("rolls", "")).split()},
    }
    return {"kind": kind, "id": _id_for(key), **old, **from_notes.get(kind, {})}


def _from_version_2(book: Book) -> None:
    """Rows from paper become imports, one for each file. Tables remember who left a seat."""
    book.run("""
        ALTER TABLE game_tables ADD last_seats TEXT NOT NULL DEFAULT '{}';
        ALTER TABLE paper RENAME TO old;
        CREATE TABLE imports (
            id TEXT PRIMARY KEY, class_id TEXT NOT NULL REFERENCES classes ON DELETE CASCADE,
            lesson TEXT NOT NULL, source TEXT NOT NULL, added TEXT NOT NULL, task TEXT NOT NULL);
        CREATE TABLE paper (
            id TEXT PRIMARY KEY, import_id TEXT NOT NULL REFERENCES imports ON DELETE CASCADE,
            name TEXT NOT NULL, counts TEXT NOT NULL, aside INTEGER NOT NULL);
        INSERT INTO imports
            SELECT min(id), class_id, lesson, file, '', 'null' FROM old
            GROUP BY class_id, lesson, file;
        INSERT INTO paper
            SELECT old.id, imports.id, name,
                (SELECT json_group_array(json_array(key + 1, value)) FROM json_each(tally)),
                old.id IN (SELECT owner FROM set_aside WHERE activity = 'paper')
            FROM old JOIN imports USING (class_id, lesson) WHERE file = source ORDER BY name;
        DELETE FROM set_aside WHERE activity = 'paper';
        DROP TABLE old;
    """)


def _from_version_3(book: Book) -> None:
    """Classes get a list and sets, pupils a name, and work a day. Only homework's is known."""
    book.run("""
        ALTER TABLE classes ADD class_list TEXT NOT NULL DEFAULT '';
        ALTER TABLE pupils ADD name TEXT NOT NULL DEFAULT '';
        ALTER TABLE work ADD day TEXT NOT NULL DEFAULT '';
        UPDATE work SET day = coalesce(
            date(json_extract(record, '$.handed_in') / 1000, 'unixepoch', 'localtime'), '');
        CREATE TABLE sets (
            class_id TEXT NOT NULL REFERENCES classes ON DELETE CASCADE,
            name TEXT NOT NULL, data TEXT NOT NULL, PRIMARY KEY (class_id, name));
    """)


def _from_version_4(old: Book) -> Book:
    """Each pupil had one row of work in a lesson. That becomes a sitting, in a new book."""
    _move_classes(old, book := Book())
    for row in _rows(old, "work"):
        _move_work(old, book, row)
    for row in _rows(old, "imports"):
        _move_import(old, book, row)
    for table in ("settings", "game_tables"):
        for row in _rows(old, table):
            book.put(table, row)
    # If this is an old backup, and is merged into the book that came of it, that book's rows win.
    for table in ("classes", "pupils", "assignments", "sittings", "imports"):
        book.write(f"UPDATE {table} SET changed = 1")
    for name in own_sets(book):
        book.set(name, 1)
    return book


def _rows(old: Book, table: str) -> list[Json]:
    return old.read(f"SELECT * FROM {table} ORDER BY rowid")


def _move_classes(old: Book, book: Book) -> None:
    for row in _rows(old, "classes"):
        about = {name: row[name] for name in ("id", "code", "name", "started", "lesson")}
        book.put("classes", about | {"changed": 1})
    # One who had opened no page had not arrived. Nor had one who left after only practicing.
    sql = "SELECT * FROM pupils WHERE arrived OR (id, ?) IN (SELECT owner, notebook FROM work)"
    for row in old.read(f"{sql} ORDER BY rowid", PRACTICE):
        _move_pupil(book, row)
    for row in _rows(old, "classes"):
        _take_list(book, row["id"], row["class_list"])
    for row in _rows(old, "sets"):
        made = set_record(read_set(json.loads(row["data"])))
        change_assignment(book, row["class_id"], row["name"], made=made, title=made["title"])


def _move_pupil(book: Book, row: Json) -> None:
    """Homework made a pupil whose id was its author's digest, and whose nickname they had typed."""
    if len(row["id"]) == 16:
        typed = re.sub(r" \(\d+\)$", "", row["nickname"])
        _add_author(book, row["class_id"], row["id"], row["name"], typed)
    else:
        about = {name: row[name] for name in ("id", "class_id", "name", "nickname")}
        book.put("pupils", about | {"changed": now()})


def _add_author(book: Book, class_id: str, digest: str, given: str, typed: str) -> None:
    """Under the name that she gave them, if any."""
    name = given if _is_a_name(given) else typed
    taken = [it.nickname for it in pupils.pupils_of(book, class_id)]
    about = {"id": digest, "class_id": class_id, "name": name, "author": digest}
    book.put("pupils", about | {"nickname": distinct(short_name(name), taken), "changed": now()})


def _is_a_name(text: str) -> bool:
    return any(map(str.isalnum, text))


def _take_list(book: Book, class_id: str, text: str) -> None:
    lines = [Listed(it, "", {}) for it in text.splitlines() if _is_a_name(it)]
    pupils.keep_list(book, class_id, lines)


def _move_work(old: Book, book: Book, row: Json) -> None:
    owner, lesson, work = row["owner"], row["notebook"], json.loads(row["record"])
    found = book.read("SELECT * FROM pupils WHERE id = ?", owner)
    if lesson in ("collect", MAKE, TEACHER):
        take_in_older(book, lesson, work)
    elif found and lesson != GAMES:
        sql = "SELECT activity FROM set_aside WHERE lesson = ? AND owner = ?"
        aside = [it["activity"] for it in old.read(sql, lesson, owner)]
        _add_sitting(book, found[0], lesson, work, row["day"], aside)
    elif found or not old.read("SELECT 1 FROM pupils WHERE id = ?", owner):
        save_work(book, owner, lesson, current_work(work))


def _add_sitting(
    book: Book, pupil: Json, lesson: str, work: Json, day: str, aside: list[str]
) -> None:
    noon = int(datetime.fromisoformat(f"{day} 12:00").timestamp()) * 1000 if day else 0
    signed = (pupil["name"] or pupil["nickname"]) * ("handed_in" in work)
    time = work.pop("handed_in", min(noon, now()))
    work = {"seed": 0, "lesson": []} | current_work(work)
    change_assignment(book, pupil["class_id"], lesson)
    whose = {"id": _id_for(pupil["id"] + lesson), "class_id": pupil["class_id"], "signed": signed}
    what = {"lesson": lesson, "seed": str(work["seed"]), "work": work, "aside": aside}
    book.put("sittings", whose | what | {"pupil": pupil["id"], "time": time, "changed": now()})


def _move_import(old: Book, book: Book, row: Json) -> None:
    paper = old.read("SELECT name, counts, aside FROM paper WHERE import_id = ?", row["id"])
    rows = [it | {"counts": json.loads(it["counts"]), "aside": bool(it["aside"])} for it in paper]
    if (task := json.loads(row["task"])) and is_set(row["lesson"]):
        task["task"] = ""  # A set's steps were known by their fingerprints alone.
    change_assignment(book, row["class_id"], row["lesson"])
    book.put("imports", row | {"task": task, "rows": rows, "changed": now()})


def take_in_older(book: Book, notebook: str, work: Json) -> None:
    """The teacher's pages once saved sets and codes for each browser, outside any class book."""
    if making := work.get("making"):
        _take_sets(book, upgraded(making, "These sets are", []))
    collected, unread = work.get("collected", {}), work.get("reading", [])
    if collected.get("codes") or collected.get("class_list"):
        classes.drop_unused_class(book)
        names = [it.name for it in classes.all_classes(book)]
        name = distinct(collected.get("class", "")[:35] or "Collected work", names)
        _take_collected(book, class_id := classes.add_class(book, name), collected)
        classes.open_class(book, class_id)
    for batch in unread:  # She left before it was all read.
        known = batch["class_id"] in (it.id for it in classes.all_classes(book))
        codes = [it["code"] for it in batch["waiting"]]
        _take_codes(book, batch["class_id"] if known else classes.open_id(book), codes)


def _take_sets(book: Book, making: Json) -> None:
    """Two could have one name and different words. The later then gets a name of its own."""
    own, sets = own_sets(book), dict[str, Json]()
    for it in map(read_set, making.get("sets", ())):
        if (own | sets).get(it.notebook) not in (None, record := set_record(it)):
            it = replace(it, id=_id_for(json.dumps(record)))
        sets[it.notebook] = set_record(it)
    if not own and len(sets) == len(making.get("sets", ())):  # She goes on where she was.
        site = making.get("site") or own_site(book)
        making |= {"sets": [*sets.values()], "given": [], "site": site}
        save_work(book, TEACHER, MAKE, {"version": WORK_VERSION, "making": making})
    else:
        add_sets(book, sets, making.get("site", ""))


def _take_collected(book: Book, class_id: str, collected: Json) -> None:
    """Each author had a row, under the name that she gave or else the last that they typed."""
    hand_ins = sorted(_readable(collected.get("codes", ())), key=lambda it: it.time)
    for author, typed in {it.author: it.name for it in hand_ins}.items():
        given = collected.get("names", {}).get(author, "")
        _add_author(book, class_id, pupils.author_digest(class_id, author), given, typed)
    for it in hand_ins:
        pupil = pupils.one_pupil(book, class_id, pupils.author_digest(class_id, it.author))
        add_hand_in(book, class_id, replace(it, name=pupil.name), is_sure=True)
        whose = [it.notebook, it.author]
        aside = [key[2] for key in collected.get("aside", ()) if key[:2] == whose]
        sql = "UPDATE sittings SET aside = ? WHERE pupil = ? AND lesson = ?"
        book.write(sql, json.dumps(aside), pupil.id, current_name(it.notebook, book.lessons))
    for lesson in dict.fromkeys(it.notebook for it in hand_ins):
        book.change("classes", class_id, lesson=current_name(lesson, book.lessons))
        if is_set(lesson) and not set_for(book, class_id, lesson):
            works = (it.work for it in reversed(hand_ins) if it.notebook == lesson)
            restate(book, class_id, lesson, commonest_set(works))
    _take_list(book, class_id, collected.get("class_list", ""))


def _take_codes(book: Book, class_id: str, codes: list[str]) -> None:
    for it in _readable(codes):
        add_hand_in(book, class_id, it, is_sure=True)


def _readable(codes: list[str]) -> list[HandIn]:
    found = []
    for code in codes:
        with suppress(BoardkitError):
            found.append(read_code(code))
    return found
