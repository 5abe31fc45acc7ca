"""The sets that a class has been given, by the names of their pages."""

import json

from boardkit.storage.codec import Json
from boardkit.storage.database import Database


def keep_set(database: Database, class_id: str, name: str, made: Json) -> None:
    sql = "INSERT INTO sets VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET data = excluded.data"
    database.write(sql, class_id, name, json.dumps(made))


def notice_set(database: Database, class_id: str, name: str, work: Json) -> None:
    """Work that began from a link, or at home, brings its set with it."""
    if work.get("set") and not stored_set(database, class_id, name):
        keep_set(database, class_id, name, work["set"])


def borrow_set(database: Database, class_id: str, name: str) -> None:
    """Give a class a set that it lacks, from the last class to be given it."""
    latest = "SELECT ?, name, data FROM sets WHERE name = ? ORDER BY rowid DESC LIMIT 1"
    database.write(f"INSERT OR IGNORE INTO sets {latest}", class_id, name)


def stored_set(database: Database, class_id: str, name: str) -> Json:
    rows = database.read("SELECT data FROM sets WHERE (class_id, name) = (?, ?)", class_id, name)
    return next((json.loads(row["data"]) for row in rows), {})


def set_titles(database: Database) -> dict[str, dict[str, str]]:
    """By class and then by name, the earliest first."""
    titles: dict[str, dict[str, str]] = {}
    sql = "SELECT class_id, name, json_extract(data, '$.title') AS title FROM sets ORDER BY rowid"
    for row in database.read(sql):
        titles.setdefault(row["class_id"], {})[row["name"]] = row["title"]
    return titles
