"""Bringing an older database up to date. These work on plain JSON, so they never need changing."""

import hashlib
import json
import sqlite3

from boardkit.storage.codec import Json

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


def from_version_1(database: sqlite3.Connection) -> None:
    """A lesson's records were kept under their prompts. Give each an id and a kind."""
    for row, text in database.execute("SELECT rowid, record FROM work").fetchall():
        if "lesson" in (work := json.loads(text)):
            work["lesson"] = [_record(*item) for item in work["lesson"].items()]
            database.execute("UPDATE work SET record = ? WHERE rowid = ?", (json.dumps(work), row))
    database.create_function("id_for", 1, _id_for)
    database.execute("UPDATE set_aside SET activity = id_for(activity) WHERE activity != 'paper'")


def _id_for(key: str) -> str:
    return hashlib.sha256(key.encode()).hexdigest()[:12]


def _record(key: str, old: Json) -> Json:
    kind = next((KINDS[mark] for mark in (*old, old["part"]) if mark in KINDS), "Question")
    notes = old.pop("notes")  # Some kinds kept their work nowhere else.
    for name in old.keys() & {"others", "computer", "rolls", "seen"}:
        old[name] = dict(old[name])
    from_notes = {
        "Question": {"tries": notes},
        "TreeGrower": {"sums": notes},
        "LookBack": {"sentence": dict(notes).get("in my words", "")},
        "Play": {"rolls": str(dict(notes).get("rolls", "")).split()},
    }
    return {"kind": kind, "id": _id_for(key), **old, **from_notes.get(kind, {})}


def from_version_2(database: sqlite3.Connection) -> None:
    """Rows from paper become imports, one for each file. Tables remember who left a seat."""
    database.executescript("""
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


def from_version_3(database: sqlite3.Connection) -> None:
    """Classes get a list and sets, pupils a name, and work a day. Only homework's is known."""
    database.executescript("""
        ALTER TABLE classes ADD class_list TEXT NOT NULL DEFAULT '';
        ALTER TABLE pupils ADD name TEXT NOT NULL DEFAULT '';
        ALTER TABLE work ADD day TEXT NOT NULL DEFAULT '';
        UPDATE work SET day = coalesce(
            date(json_extract(record, '$.handed_in') / 1000, 'unixepoch', 'localtime'), '');
        CREATE TABLE sets (
            class_id TEXT NOT NULL REFERENCES classes ON DELETE CASCADE,
            name TEXT NOT NULL, data TEXT NOT NULL, PRIMARY KEY (class_id, name));
    """)


# By the version that each starts from.
MIGRATIONS = {1: from_version_1, 2: from_version_2, 3: from_version_3}
