"""Reading and writing whole files, with errors that a person can act on."""

import contextlib
import os
import secrets
from pathlib import Path

from boardkit.engine.errors import BoardkitError
from boardkit.engine.words import shown


def as_path(path: object) -> Path:
    if isinstance(path, str | os.PathLike) and "\0" not in str(path):
        return Path(os.fsdecode(path)).expanduser()
    raise BoardkitError(f"Give the name of a file, such as 'game.json', not {shown(path)}.")


def write_atomically(path: object, text: str) -> None:
    """Write beside the file and then swap, so that a crash leaves the old file or the new."""
    target = as_path(path).resolve()
    draft = target.parent / f".{secrets.token_hex(8)}.part"
    try:
        with draft.open("x", encoding="utf-8", newline="") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        if target.is_file():
            draft.chmod(target.stat().st_mode)
        draft.replace(target)
    except OSError as error:
        raise BoardkitError(f"Cannot save to {path}: {error.strerror or error}.") from error
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


def read_start(path: object, size: int) -> bytes:
    """Read at most `size` bytes, so that a huge file costs no more than a small one."""
    try:
        with as_path(path).open("rb") as file:
            return file.read(size)
    except OSError as error:
        raise BoardkitError(f"Cannot open {path}: {error.strerror or error}.") from error
