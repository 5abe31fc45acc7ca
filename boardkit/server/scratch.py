"""A server's temporary folder, and clearing away those that killed servers left behind."""

import os
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

PREFIX = "boardkit-"
LABEL = "made-by-boardkit.txt"  # holds the folder's name, so that a copy is not taken for ours
LOCK = "in-use.lock"


@contextmanager
def scratch_folder() -> Iterator[Path]:
    remove_abandoned_folders()
    folder = Path(tempfile.mkdtemp(prefix=PREFIX))
    with ExitStack() as stack:
        stack.callback(_remove, folder)
        with suppress(sqlite3.Error):  # With no lock it gets no label, and others leave it alone.
            stack.enter_context(_locked(folder))
            (folder / LABEL).write_text(folder.name, encoding="utf-8")
        yield folder


def remove_abandoned_folders() -> None:
    for folder in Path(tempfile.gettempdir()).glob(f"{PREFIX}*"):
        with suppress(OSError, ValueError, sqlite3.Error):  # It is not ours, or it is in use.
            if _is_ours(folder):
                with _locked(folder):
                    pass  # Windows cannot delete a file that is open, so let go first.
                _remove(folder)


def _is_ours(folder: Path) -> bool:
    if folder.is_symlink() or (hasattr(os, "getuid") and folder.stat().st_uid != os.getuid()):
        return False
    return (folder / LOCK).is_file() and (folder / LABEL).read_text(encoding="utf-8") == folder.name


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    """SQLite's lock works on every system, and is freed however its process ends."""
    with closing(sqlite3.connect(folder / LOCK, timeout=0)) as lock:
        lock.execute("PRAGMA journal_mode = OFF")
        lock.execute("BEGIN EXCLUSIVE")
        yield


def _remove(folder: Path) -> None:
    """Subfolders go first. If one is still in use, the label stays for another try."""
    with suppress(OSError):
        for subfolder in filter(Path.is_dir, list(folder.iterdir())):
            shutil.rmtree(subfolder)
        shutil.rmtree(folder)
