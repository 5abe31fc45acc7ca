"""Keeping two servers from saving over each other's work."""

from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout

from boardkit.engine.errors import BoardkitError

SECONDS_TO_WAIT = 2  # for a server that is just stopping


class DataLock:
    """The right to write one database. The system frees it if this process is killed.

    A folder that cannot be written to cannot be locked either, so `hold` comes before every save.
    """

    def __init__(self, path: Path) -> None:
        self._path, self._file = path, path.with_suffix(".lock")
        self._lock = FileLock(self._file, thread_local=False)
        try:
            self._acquire(SECONDS_TO_WAIT)
        except Timeout:
            raise BoardkitError(
                f"boardkit is already running with the work in {path}. "
                "Use that one, or stop it, or give --data another folder."
            ) from None
        except OSError:
            pass  # The first save says why.
        self.note_version()

    def hold(self) -> None:
        """Raise unless this server alone has had the file since it last read or wrote it."""
        if self._lock.is_locked and self._file.exists():
            return
        self.release()
        try:
            self._acquire(0)
        except Timeout:
            raise BoardkitError("another boardkit is using the same folder") from None
        if _version(self._path) not in (None, self._known):
            self.release()
            raise BoardkitError("the folder has work that this boardkit has not read")

    def note_version(self) -> None:
        """The file, as it is now, is the one that this server knows."""
        self._known = _version(self._path)

    def release(self) -> None:
        self._lock.release(force=True)

    def _acquire(self, seconds: float) -> None:
        self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        self._lock.acquire(seconds)


def _version(path: Path) -> tuple[int, int] | None:
    with suppress(OSError):
        facts = path.stat()
        return facts.st_size, facts.st_mtime_ns
    return None
