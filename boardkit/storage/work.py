"""What each person has done in each notebook."""

import json
from typing import Any

from boardkit.storage.database import Database

Record = dict[str, Any]


def saved_work(database: Database, owner: str, notebook: str) -> Record | None:
    sql = "SELECT record FROM work WHERE owner = ? AND notebook = ?"
    return next((json.loads(row["record"]) for row in database.read(sql, owner, notebook)), None)


def save_work(database: Database, owner: str, notebook: str, record: Record) -> None:
    sql, text = "INSERT OR REPLACE INTO work VALUES (?, ?, ?)", json.dumps(record, allow_nan=False)
    database.write(sql, owner, notebook, text, replaces=("work", owner, notebook))


def forget_work(database: Database, owner: str, notebook: str) -> None:
    database.write("DELETE FROM work WHERE owner = ? AND notebook = ?", owner, notebook)
