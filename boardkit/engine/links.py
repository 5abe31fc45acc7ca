"""A position or a game as the end of a web address. Each is a saved game, with its version."""

import base64
import binascii
import re
import zlib
from collections.abc import Iterable

from boardkit.engine import saving
from boardkit.engine.errors import BoardkitError
from boardkit.engine.game import Game
from boardkit.engine.replaying import loads
from boardkit.engine.rules import Rules
from boardkit.engine.state import State

MAX_BYTES = 20_000
ONLY_HERE = "This link opens only on this computer."
ONLY_ON_THIS_DRIVE = "This link opens only where this file is on the same drive."
ONLY_IN_CLASS = "This link is for pupils who have joined the class."
LOOPBACK = r"(?i)https?://(([\w.-]+\.)?localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])([:/?#]|$)"


def limit_of(address: str) -> str:
    """A warning, if a link to this address would not open on another device."""
    if address.lower().startswith("file:"):
        return ONLY_ON_THIS_DRIVE
    return ONLY_HERE if re.match(LOOPBACK, address) else ""


def link_to(state: State, address: str) -> str:
    """`address` with the position after it. A browser never sends that part to a server."""
    text = saving.dumps(Game(state.rules, start=state, seed=0))
    return f"{address.partition('#')[0]}#position={packed(text)}"


def linked_position(address: str, games: Iterable[type[Rules]]) -> State | None:
    data = unpacked(address, "position", MAX_BYTES)
    return None if data is None else loads(data, games, "this link").state


def link_to_game(game: Game, address: str) -> str:
    return f"{address.partition('#')[0]}#game={packed(saving.dumps(game))}"


def linked_game(address: str, games: Iterable[type[Rules]]) -> Game | None:
    data = unpacked(address, "game", saving.MAX_BYTES)
    return None if data is None else loads(data, games, "this link")


def packed(text: str) -> str:
    return base64.urlsafe_b64encode(zlib.compress(text.encode(), 9)).decode().rstrip("=")


def unpacked(address: str, name: str, most_bytes: int) -> bytes | None:
    """What an address holds under this name, if anything. Punctuation after it is ignored."""
    match = re.search(f"[#?]{name}=([A-Za-z0-9_-]*)", address)
    if not match:
        return None
    unpacker = zlib.decompressobj()
    try:
        data = unpacker.decompress(base64.urlsafe_b64decode(match[1] + "=="), most_bytes)
    except (binascii.Error, zlib.error):
        data = b""
    if len(data) == most_bytes and not unpacker.eof:
        raise BoardkitError(f"This link holds over {most_bytes // 1000:,} KB, the limit.")
    if not unpacker.eof:
        raise BoardkitError(f"The {name} in this link is cut short or damaged. Copy it again.")
    return data
