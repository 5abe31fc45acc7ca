"""What each person has done in each notebook."""

import json

from boardkit.storage.codec import Json
from boardkit.storage.database import Database


def saved_work(database: Database, owner: str, notebook: str) -> Json:
    sql = "SELECT record FROM work WHERE owner = ? AND notebook = ?"
    return next((json.loads(row["record"]) for row in database.read(sql, owner, notebook)), {})


def all_work(database: Database, owner: str) -> list[Json]:
    rows = database.read("SELECT record FROM work WHERE owner = ?", owner)
    return [json.loads(row["record"]) for row in rows]


def save_work(database: Database, owner: str, notebook: str, text: str) -> None:
    sql = "INSERT OR REPLACE INTO work VALUES (?, ?, ?)"
    database.write(sql, owner, notebook, text, replaces=("work", owner, notebook))


def forget_work(database: Database, owner: str, notebook: str) -> None:
    database.write("DELETE FROM work WHERE owner = ? AND notebook = ?", owner, notebook)
