"""An SQLite file with a working copy in memory, so that a full disk cannot stop a lesson."""

import asyncio
import os
import sqlite3
from collections.abc import Hashable, Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from importlib.resources import files
from pathlib import Path
from typing import Any

import platformdirs

from boardkit.engine.errors import BoardkitError
from boardkit.engine.files import DRAFTS, write_atomically
from boardkit.storage.lock import DataLock
from boardkit.storage.migrations import MIGRATIONS

VERSION = 4
APPLICATION_ID = int.from_bytes(b"bkit")
SCHEMA = (files("boardkit.storage") / "schema.sql").read_text(
    encoding="utf-8"
) + f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {VERSION};"
SECONDS_FOR_A_LOCK = 2
# The errors that say nothing about what is in the file.
OUT_OF_REACH = ("SQLITE_CANTOPEN", "SQLITE_BUSY", "SQLITE_PERM", "SQLITE_IOERR", "SQLITE_READONLY")

Change = tuple[str, tuple[object, ...]]


def usual_folder() -> Path:
    chosen = os.environ.get("BOARDKIT_DATA")
    return Path(chosen) if chosen else platformdirs.user_data_path("boardkit", appauthor=False)


class Database:
    """Reads and writes are immediate, in memory. `save` repeats the writes in the file."""

    def __init__(self, path: Path, lock: DataLock | None = None) -> None:
        self.path, self._lock = path.absolute(), lock
        self.trouble = ""  # why the last save failed
        self._memory = sqlite3.connect(":memory:", isolation_level=None)
        version = _load(self.path, self._memory)
        # An older file is migrated in memory. The first save copies it, and then replaces it.
        name = f"{path.stem}-v{version}-backup-{datetime.now():%Y%m%d-%H%M%S}{path.suffix}"
        self._backup = self.path.with_name(name) if version < VERSION else None
        self._memory.row_factory = sqlite3.Row
        self._memory.execute("PRAGMA foreign_keys = ON")
        self._unsaved: dict[Hashable, Change] = {}
        self._saving = asyncio.Lock()
        self._writes, self._writes_saved = int(version < VERSION), 0

    def read(self, sql: str, *values: object) -> list[dict[str, Any]]:
        return [dict(row) for row in self._memory.execute(sql, values)]

    def write(self, sql: str, *values: object, replaces: Hashable = None) -> None:
        """Of the unsaved writes that have the same `replaces`, only the latest is kept."""
        self._memory.execute(sql, values)
        key = replaces or object()
        self._unsaved.pop(key, None)
        self._unsaved[key] = (sql, values)
        self._writes += 1

    async def save(self) -> None:
        """Return once every write so far is on the disk, or else `trouble` says why not."""
        wanted = self._writes
        async with self._saving:
            # One commit serves all who were waiting. If each made their own, a queue would grow.
            if self._writes_saved >= wanted:
                return
            batch, writes = dict(self._unsaved), self._writes
            try:
                if self._lock:
                    self._lock.hold()
                if _size(self.path) and not self._backup:
                    await asyncio.to_thread(self._commit, batch.values())
                else:  # The file is an older one, or is not there.
                    await asyncio.to_thread(self._write_whole, self._memory.serialize())
            except (sqlite3.Error, OSError, BoardkitError) as error:
                cause = error.__cause__ or error
                self.trouble = str(getattr(cause, "strerror", None) or cause)
                return
            if self._lock:
                self._lock.note_version()
            self.trouble, self._writes_saved = "", writes
            newer = self._unsaved.items()
            self._unsaved = {key: it for key, it in newer if batch.get(key) is not it}

    def _write_whole(self, whole: bytes) -> None:
        if self._backup and _size(self.path):
            _create(self._backup, self.path.read_bytes())
            print(
                f"Upgrading {self.path}. The old file is kept as {self._backup.name}.", flush=True
            )
        _create(self.path, whole)
        self._backup = None

    def _commit(self, changes: Iterable[Change]) -> None:
        # Opened afresh each time, to notice a file that was made read-only.
        with closing(_connect(self.path)) as file, file:
            file.execute("PRAGMA foreign_keys = ON")
            file.execute("PRAGMA secure_delete = ON")  # a deleted class leaves no trace
            for sql, values in changes:
                file.execute(sql, values)


def _connect(path: Path) -> sqlite3.Connection:
    # By its plain name, because SQLite refuses the URI of a file on a Windows share.
    path.stat()  # Fail if it has gone, where SQLite would make an empty one.
    return sqlite3.connect(path, timeout=SECONDS_FOR_A_LOCK)


def _size(path: Path) -> int:
    with suppress(FileNotFoundError, NotADirectoryError, PermissionError):
        return path.stat().st_size
    return 0


def _create(path: Path, whole: bytes) -> None:
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    write_atomically(path, whole, mode=0o600)  # It holds the teacher's secret.


def _load(path: Path, memory: sqlite3.Connection) -> int:
    """Fill `memory` from the file, or else with empty tables. Return the file's version."""
    memory.executescript(SCHEMA)
    try:
        if not _size(path):
            return VERSION
        with closing(_connect(path)) as file:
            layout, fault = _layout(memory), _fault_in(file)
            if not fault:
                file.backup(memory)
                version, fault = _migrate(memory), "it is damaged"
                if layout <= _layout(memory) and not memory.execute(_BAD_JSON).fetchone():
                    return version
    except (sqlite3.Error, OSError, ValueError, LookupError, TypeError, AttributeError) as error:
        name = getattr(error, "sqlite_errorname", "")
        if isinstance(error, OSError) or name.startswith(OUT_OF_REACH):
            raise BoardkitError(
                f"Cannot open {path}: {error}. Check that its drive is connected, that you may "
                "read and write it, and that no other program has it open."
            ) from error
        fault = f"it is damaged ({error})"
    raise BoardkitError(
        f"Cannot use {path}: {fault}. It has not been changed. "
        "To start afresh, move it away or give --data another folder."
    )


def _migrate(database: sqlite3.Connection) -> int:
    version: int = database.execute("PRAGMA user_version").fetchone()[0]
    for older in range(version, VERSION):
        MIGRATIONS[older](database)
    database.execute(f"PRAGMA user_version = {VERSION}")
    return version


def _fault_in(file: sqlite3.Connection) -> str:
    def pragma(name: str) -> Any:
        return file.execute(f"PRAGMA {name}").fetchone()[0]

    if (version := pragma("user_version")) > VERSION:
        return (
            f"it has version {version}, from a newer boardkit, "
            f"and this one reads up to version {VERSION}. Upgrade to open it"
        )
    if pragma("application_id") != APPLICATION_ID or version < 1:
        return "it is not one of boardkit's databases"
    return "" if pragma("integrity_check") == "ok" else "it is damaged"


_BAD_JSON = """SELECT 1 FROM work WHERE NOT json_valid(record)
    UNION SELECT 1 FROM imports WHERE NOT json_valid(task)
    UNION SELECT 1 FROM paper WHERE NOT json_valid(counts)
    UNION SELECT 1 FROM sets WHERE NOT json_valid(data)
    UNION SELECT 1 FROM game_tables
        WHERE NOT (json_valid(seats) AND json_valid(game) AND json_valid(last_seats))"""


def _layout(database: sqlite3.Connection) -> set[tuple[str, str]]:
    """Every table's columns."""
    query = "SELECT t.name, c.name FROM sqlite_master t, pragma_table_info(t.name) c"
    return set(database.execute(query))


@contextmanager
def served_database(path: Path) -> Iterator[Database]:
    """A server's database, which no other server may use meanwhile."""
    lock = DataLock(path.absolute())
    try:
        database = Database(path, lock)
        _clear_leftovers(database.path)
        yield database
    finally:
        lock.release()


def _clear_leftovers(path: Path) -> None:
    """A killed upgrade may have left a copy, in which a deleted class would live on."""
    with suppress(OSError):
        backups = path.parent.glob(f"{path.stem}-v*-backup-*{path.suffix}")
        for leftover in (*path.parent.glob(DRAFTS), *(it for it in backups if not _size(it))):
            leftover.unlink()
