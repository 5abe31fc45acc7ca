"""JSON as a code that can be pasted anywhere.

A code is "boardkit3n812x" and then 812 characters of Base64: a CRC-32, and the deflated JSON.
Every version must begin in that way, so that an older boardkit can name a newer code.
"""

import json
import re
import zlib
from base64 import b64decode, b64encode
from contextlib import suppress
from typing import Any

from boardkit.engine.errors import BoardkitError

VERSION = 3
MOST_CHARACTERS = 30_000  # so that it fits in a spreadsheet's cell
MOST_UNPACKED_BYTES = 200_000
RAW = -zlib.MAX_WBITS  # deflate with no header of its own
DAMAGED = "The code is damaged: it does not hold work as boardkit writes it."

# A phone or a word processor may give it a capital letter.
HEAD = re.compile(r"boardkit(\d{1,4})n(\d{1,9})x", re.IGNORECASE)


def sealed(value: object, version: int = VERSION) -> str:
    body, share = _packed(value)
    if share > 1:
        raise BoardkitError("There is too much work here to hand in. Start over, and do less.")
    return f"boardkit{version}n{len(body)}x{body}"


def share_of_a_code(value: object) -> float:
    """How much of a code's room it takes, where 1 is all of it."""
    return _packed(value)[1]


def _packed(value: object) -> tuple[str, float]:
    data = json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode(errors="replace")
    packed = zlib.compress(data, 9, RAW)
    body = b64encode(_checksum(packed) + packed).decode().rstrip("=")
    return body, max(len(body) / MOST_CHARACTERS, len(data) / MOST_UNPACKED_BYTES)


def unsealed(code: str) -> tuple[int, Any]:
    """Its version, and what it holds. That is JSON, but nothing more is known about it."""
    head = HEAD.match(code)
    if head is None:
        raise BoardkitError(DAMAGED)
    version, length, body = int(head[1]), int(head[2]), code[head.end() :]
    if version > VERSION:
        raise BoardkitError(f"The code is from a newer boardkit (format {version}). Upgrade first.")
    if length > MOST_CHARACTERS:
        raise BoardkitError(f"The code is over {MOST_CHARACTERS:,} characters, the limit.")
    if len(body) < length:
        raise BoardkitError(f"The code is cut short, by {length - len(body):,} characters or more.")
    try:
        return version, json.loads(_inflated(_verified(body)).decode())
    except (ValueError, RecursionError, zlib.error):
        raise BoardkitError(DAMAGED) from None


def _checksum(data: bytes) -> bytes:
    return zlib.crc32(data).to_bytes(4)


def _verified(body: str) -> bytes:
    with suppress(ValueError):
        data = b64decode(body + "==")
        if data[:4] == _checksum(data[4:]):
            return data[4:]
    raise BoardkitError("The code is damaged: part of it has been cut or changed.")


def _inflated(packed: bytes) -> bytes:
    data = zlib.decompressobj(RAW).decompress(packed, MOST_UNPACKED_BYTES + 1)
    if len(data) > MOST_UNPACKED_BYTES:
        raise BoardkitError(f"The code unpacks to over {MOST_UNPACKED_BYTES // 1000} KB.")
    return data
