"""A solution in a file: one line of JSON, and then a row for each state.

A large file stays on disk and is read a block at a time, so that thirty kernels can share it.
"""

import json
import zlib
from bisect import bisect_right
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from typing import Any, BinaryIO

import numpy as np

from boardkit.engine.errors import BoardkitError
from boardkit.engine.files import as_path, write_atomically
from boardkit.engine.state import State
from boardkit.engine.words import listed, shown
from boardkit.solving.digests import behavior, house_rules, key_of
from boardkit.solving.effort import Progress
from boardkit.solving.explored import Answer, Explored, Searched
from boardkit.solving.goal import Goal
from boardkit.solving.linear import Array
from boardkit.solving.walk import LOOK_UP_EVERY

FORMAT = "boardkit-solution"
VERSION = 1
LONGEST_HEADER = 1_000_000
ROWS_A_BLOCK = 256
MOST_ROWS_HELD = 100_000
AGAIN = "Solve the game and save it again."


def save(table: Explored, path: object) -> None:
    header = {"format": FORMAT, "version": VERSION, **_identity(table.goal)}
    header["behavior"] = behavior(table.goal)
    if isinstance(table.first, Searched):
        rows = _rows(table.first, table.goal, table.effort.progress).tobytes()
    else:
        assert isinstance(table.first, Stored)
        rows = b"".join(table.first.blocks())
    header |= {"states": len(table.first), "crc32": zlib.crc32(rows)}
    write_atomically(path, json.dumps(header).encode() + b"\n" + rows)


def _identity(goal: Goal) -> dict[str, Any]:
    rules = goal.rules
    return {"game": type(rules).__name__, "rules": house_rules(rules), "score": goal.for_points}


def _row_type(goal: Goal) -> np.dtype[Any]:
    return np.dtype([("key", "<u8"), ("worth", "<f8", (goal.width,)), ("choice", "<u4")])


def _rows(found: Searched, goal: Goal, progress: bool) -> Array:
    keys = np.empty(len(found), np.uint64)
    with closing(Progress(progress)) as bar:
        for number, state in enumerate(found.numbers):
            keys[number] = key_of(state)
            if number % LOOK_UP_EVERY == 0:
                bar.show("Saving", number, len(found))
    order, rows = keys.argsort(), np.empty(len(found), _row_type(goal))
    rows["key"], rows["worth"], rows["choice"] = (
        keys[order],
        found.worths[order],
        found.choices[order],
    )
    if (rows["key"][1:] == rows["key"][:-1]).any():
        raise BoardkitError(
            f"Cannot save this solution: two states of {goal.rules.title} have the same fields. "
            "Keep all that tells states apart in the fields of one dataclass."
        )
    return rows


class Stored:
    """The answers in a file, which is checked against the game as it is opened."""

    def __init__(self, path: object, goal: Goal) -> None:
        self._path, self._type = as_path(path).absolute(), _row_type(goal)
        self._block_size = ROWS_A_BLOCK * self._type.itemsize
        self._first_keys: list[int] = []
        self._checks: list[int] = []
        self._held: list[bytes] = []
        with self._opened() as file:
            header = self._header(file.readline(LONGEST_HEADER))
            self._check_game(header, goal)
            self._start = file.tell()
            self._index(file, header)

    def __len__(self) -> int:
        return self._size

    def get(self, state: State) -> Answer | None:
        key = key_of(state)
        block = self._block(max(bisect_right(self._first_keys, key) - 1, 0))
        rows = np.frombuffer(block, self._type)
        for row in rows[rows["key"] == np.uint64(key)]:
            return Answer(row["worth"], int(row["choice"]))
        return None

    def blocks(self) -> Iterator[bytes]:
        return map(self._block, range(len(self._checks)))

    def _block(self, number: int) -> bytes:
        if self._held:
            return self._held[number]
        with self._opened() as file:
            file.seek(self._start + number * self._block_size)
            block = file.read(self._block_size)
        if zlib.crc32(block) != self._checks[number]:
            raise BoardkitError(f"{self._path} has changed since it was loaded. Load it again.")
        return block

    @contextmanager
    def _opened(self) -> Iterator[BinaryIO]:
        try:
            with self._path.open("rb") as file:
                yield file
        except OSError as error:
            raise BoardkitError(
                f"Cannot open {self._path}: {error.strerror or error}. "
                "Check the file's name and folder."
            ) from error

    def _header(self, line: bytes) -> dict[str, Any]:
        try:
            header = json.loads(line)
        except (ValueError, RecursionError):
            header = None
        if not isinstance(header, dict) or header.get("format") != FORMAT:
            raise BoardkitError(f"{self._path} is not a solution. solution.save(path) makes one.")
        if header.get("version") != VERSION:
            raise BoardkitError(
                f"{self._path} is a solution of version {shown(header.get('version'))}, and this "
                f"boardkit reads version {VERSION}. Upgrade boardkit, or solve the game again."
            )
        if not isinstance(header.get("rules"), dict) or type(header.get("states")) is not int:
            raise self._damaged()
        return header

    def _check_game(self, header: dict[str, Any], goal: Goal) -> None:
        ours, theirs = _identity(goal), header["rules"]
        if header.get("game") != ours["game"]:
            fault = f"is a solution of {shown(header.get('game'))}, not of {ours['game']!r}."
        elif theirs != ours["rules"]:
            names = [it for it in theirs | ours["rules"] if theirs.get(it) != ours["rules"].get(it)]
            fault = f"was solved with other house rules than {goal.rules!r}: see {listed(names)}."
        elif header.get("score") != goal.for_points:
            fault = (
                "was solved for a win, so load it with no score."
                if goal.for_points
                else "was solved for points, so load it with the same score=."
            )
        elif header.get("behavior") != behavior(goal):
            what = "its code or its score" if goal.for_points else "its code"
            fault = f"does not fit how {goal.rules.title} now plays: {what} has changed. {AGAIN}"
        else:
            return
        raise BoardkitError(f"{self._path} {fault}")

    def _index(self, file: BinaryIO, header: dict[str, Any]) -> None:
        self._size: int = header["states"]
        check = length = 0
        for block in iter(partial(file.read, self._block_size), b""):
            self._first_keys.append(int.from_bytes(block[:8], "little"))
            self._checks.append(zlib.crc32(block))
            check, length = zlib.crc32(block, check), length + len(block)
            if self._size <= MOST_ROWS_HELD:
                self._held.append(block)
        if not length or (check, length) != (header.get("crc32"), self._size * self._type.itemsize):
            raise self._damaged()

    def _damaged(self) -> BoardkitError:
        return BoardkitError(f"{self._path} is damaged or cut short. {AGAIN}")
