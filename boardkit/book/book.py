"""A class book in memory. Where its bytes are kept is up to the host."""

import json
import sqlite3
import time
from collections.abc import Hashable
from importlib.resources import files

from boardkit.storage.codec import Json, as_json

VERSION = 6
APPLICATION_ID = int.from_bytes(b"bkit")
SCHEMA = (files("boardkit.book") / "schema.sql").read_text(
    encoding="utf-8"
) + f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {VERSION};"

sqlite3.register_converter("JSON", json.loads)  # for each column that the schema declares so


def now() -> int:
    return time.time_ns() // 10**6


class Book:
    """`data` is what `serialize` gave. Bytes from anywhere else go through `upgraded_book`."""

    def __init__(self, data: bytes = b"") -> None:
        self.revision = 0
        self.lessons: list[str] = []  # as their files are named now: see renaming.py
        types = sqlite3.PARSE_DECLTYPES | sqlite3.PARSE_COLNAMES
        self._memory = sqlite3.connect(":memory:", isolation_level=None, detect_types=types)
        self._memory.row_factory = sqlite3.Row
        if data:
            self._memory.deserialize(data)
        else:
            self.run(SCHEMA)
        self.run("PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON")

    def run(self, script: str) -> None:
        self._memory.executescript(script)

    def read(self, sql: str, *values: object) -> list[Json]:
        return [dict(row) for row in self._memory.execute(sql, values)]

    def write(self, sql: str, *values: object, replaces: Hashable = None) -> None:
        """A write makes needless any earlier one that has the same `replaces`."""
        self._memory.execute(sql, values)
        self.revision += 1

    def put(self, table: str, row: Json, *, replaces: Hashable = None) -> None:
        """Add a row, or change those columns of the one that has its key."""
        names, marks = ", ".join(row), ", ".join("?" * len(row))
        changes = ", ".join(f"{name} = excluded.{name}" for name in row)
        sql = f"INSERT INTO {table} ({names}) VALUES ({marks}) ON CONFLICT DO UPDATE SET {changes}"
        self.write(sql, *map(_storable, row.values()), replaces=replaces)

    def change(self, table: str, row_id: str, **columns: object) -> None:
        changes = ", ".join(f"{name} = ?" for name in columns)
        values = (*map(_storable, columns.values()), now(), row_id)
        self.write(f"UPDATE {table} SET {changes}, changed = ? WHERE id = ?", *values)

    def setting(self, name: str) -> str:
        rows = self.read("SELECT value FROM settings WHERE name = ?", name)
        return str(rows[0]["value"]) if rows else ""

    def set(self, name: str, value: object) -> None:
        self.put("settings", {"name": name, "value": str(value)}, replaces=name)

    def serialize(self) -> bytes:
        return self._memory.serialize()


def _storable(value: object) -> object:
    return value if isinstance(value, str | int) else as_json(value)
