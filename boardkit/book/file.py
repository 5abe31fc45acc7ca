"""A class book with a file behind it. It works from memory, so a full disk cannot stop a lesson."""

import asyncio
import os
import sqlite3
from collections.abc import Hashable, Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from pathlib import Path

import platformdirs

from boardkit.book.book import VERSION, Book
from boardkit.book.lock import DataLock
from boardkit.book.migrations import upgraded_book
from boardkit.engine.errors import BoardkitError
from boardkit.engine.files import DRAFTS, write_atomically

SECONDS_FOR_A_LOCK = 2
# The errors that say nothing about what is in the file.
OUT_OF_REACH = ("SQLITE_CANTOPEN", "SQLITE_BUSY", "SQLITE_PERM", "SQLITE_IOERR", "SQLITE_READONLY")

Change = tuple[str, tuple[object, ...]]


def usual_folder() -> Path:
    chosen = os.environ.get("BOARDKIT_DATA")
    return Path(chosen) if chosen else platformdirs.user_data_path("boardkit", appauthor=False)


class BookFile(Book):
    """Reads and writes are immediate, in memory. `save` repeats the writes in the file."""

    def __init__(self, path: Path, lock: DataLock | None = None) -> None:
        self.path, self._lock = path.absolute(), lock
        self.trouble = ""  # why the last save failed
        book, version = _opened(self.path)
        super().__init__(book.serialize())
        # An older file is upgraded in memory. The first save copies it, and then replaces it.
        name = f"{path.stem}-v{version}-backup-{datetime.now():%Y%m%d-%H%M%S}{path.suffix}"
        self._backup = self.path.with_name(name) if version < VERSION else None
        self._unsaved: dict[Hashable, Change] = {}
        self._saving = asyncio.Lock()
        self.revision, self._revision_saved = int(version < VERSION), 0

    def write(self, sql: str, *values: object, replaces: Hashable = None) -> None:
        super().write(sql, *values)
        key = replaces or object()
        self._unsaved.pop(key, None)
        self._unsaved[key] = (sql, values)

    async def save(self) -> None:
        """Return once every write so far is on the disk, or else `trouble` says why not."""
        wanted = self.revision
        async with self._saving:
            # One commit serves all who were waiting. If each made their own, a queue would grow.
            if self._revision_saved >= wanted:
                return
            batch, writes = dict(self._unsaved), self.revision
            try:
                if self._lock:
                    self._lock.hold()
                if _size(self.path) and not self._backup:
                    await asyncio.to_thread(self._commit, batch.values())
                else:  # The file is an older one, or is not there.
                    await asyncio.to_thread(self._write_whole, self.serialize())
            except (sqlite3.Error, OSError, BoardkitError) as error:
                cause = error.__cause__ or error
                self.trouble = str(getattr(cause, "strerror", None) or cause)
                return
            if self._lock:
                self._lock.note_version()
            self.trouble, self._revision_saved = "", writes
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


def _opened(path: Path) -> tuple[Book, int]:
    """The book in it, or else a new one, and the version of the file."""
    try:
        if not _size(path):
            return Book(), VERSION
        with closing(_connect(path)) as file:
            file.execute("SELECT * FROM sqlite_master")  # which rolls back any half-done write
            return upgraded_book(file.serialize())
    except BoardkitError as error:
        fault = str(error)
    except (sqlite3.Error, OSError) as error:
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


@contextmanager
def served_book(path: Path) -> Iterator[BookFile]:
    """A server's book, which no other server may use meanwhile."""
    lock = DataLock(path.absolute())
    try:
        book = BookFile(path, lock)
        _clear_leftovers(book.path)
        yield book
    finally:
        lock.release()


def _clear_leftovers(path: Path) -> None:
    """A killed upgrade may have left a copy, in which a deleted class would live on."""
    with suppress(OSError):
        backups = path.parent.glob(f"{path.stem}-v*-backup-*{path.suffix}")
        for leftover in (*path.parent.glob(DRAFTS), *(it for it in backups if not _size(it))):
            leftover.unlink()
