"""What each person has done in each notebook."""

import json
from datetime import date

from boardkit.storage.codec import Json
from boardkit.storage.database import Database


def saved_work(database: Database, owner: str, notebook: str) -> Json:
    sql = "SELECT record FROM work WHERE owner = ? AND notebook = ?"
    return next((json.loads(row["record"]) for row in database.read(sql, owner, notebook)), {})


def all_work(database: Database, owner: str) -> list[Json]:
    rows = database.read("SELECT record FROM work WHERE owner = ?", owner)
    return [json.loads(row["record"]) for row in rows]


def day_of_work(database: Database, owner: str, notebook: str) -> str:
    sql = "SELECT day FROM work WHERE owner = ? AND notebook = ?"
    return next((row["day"] for row in database.read(sql, owner, notebook)), "")


def save_work(
    database: Database, owner: str, notebook: str, text: str, day: str | None = None
) -> None:
    """It was done today, unless another `day` is given or nothing has changed."""
    sql = """INSERT INTO work VALUES (?, ?, ?, ?) ON CONFLICT (owner, notebook)
        DO UPDATE SET record = excluded.record, day = excluded.day
        WHERE record != excluded.record"""
    values = (owner, notebook, text, date.today().isoformat() if day is None else day)
    database.write(sql, *values, replaces=("work", owner, notebook))


def forget_work(database: Database, owner: str, notebook: str) -> None:
    database.write("DELETE FROM work WHERE owner = ? AND notebook = ?", owner, notebook)
