"""Reading and writing whole files, with errors that a person can act on."""

import contextlib
import os
import secrets
import stat
from functools import partial
from pathlib import Path

from boardkit.engine.errors import BoardkitError
from boardkit.engine.words import shown

DRAFTS = f".{'[0-9a-f]' * 16}.part"  # what a killed `write_atomically` leaves, as a glob


def as_path(path: object) -> Path:
    if isinstance(path, str | os.PathLike) and path != "":
        # Python refuses a name that cannot be encoded, or the home folder of an unknown user.
        with contextlib.suppress(ValueError, RuntimeError):
            if b"\0" not in os.fsencode(path):
                return Path(os.fsdecode(path)).expanduser()
    raise BoardkitError(f"Give the name of a file, such as 'game.json', not {shown(path)}.")


def write_atomically(path: object, content: str | bytes, *, mode: int = 0o666) -> None:
    """Write beside the file and then swap, so that a crash leaves the old file or the new.

    `mode` is for a new file. A draft is never more open than the file that it becomes.
    """
    target = Path(os.path.realpath(as_path(path)))
    draft = target.parent / f".{secrets.token_hex(8)}.part"
    try:
        _refuse_to_replace(target)
        mode = stat.S_IMODE(target.stat().st_mode) if target.is_file() else mode
        with open(draft, "xb", opener=partial(os.open, mode=mode)) as file:
            file.write(content.encode() if isinstance(content, str) else content)
            file.flush()
            os.fsync(file.fileno())
        if target.is_file():
            draft.chmod(mode)  # which the umask may have narrowed
        draft.replace(target)
    except OSError as error:
        raise BoardkitError(
            f"Cannot save to {path}: {error.strerror or error}. "
            "Choose a file in a folder that exists, has room and can be written to."
        ) from error
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


def _refuse_to_replace(target: Path) -> None:
    """A swap, unlike a write, would go through a read-only file or do away with a device."""
    if target.exists() and not target.is_file():
        raise OSError("It is a folder or a device")
    if target.exists() and not target.stat().st_mode & stat.S_IWUSR:
        raise OSError("It is read-only")


def read_start(path: object, size: int) -> bytes:
    """Read at most `size` bytes, so that a huge file costs no more than a small one."""
    try:
        with as_path(path).open("rb") as file:
            return file.read(size)
    except OSError as error:
        raise BoardkitError(
            f"Cannot open {path}: {error.strerror or error}. Check the file's name and folder."
        ) from error
