"""Quick games of Forward Advance, played by forward_advance.cpp. It needs g++ 12 or later."""

import ctypes
import subprocess
import tempfile
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from boardkit.games.forward_advance.lattice import Positions, lattice_of
from boardkit.games.forward_advance.outlook import terrain_of

WIDTH, HIDDEN = 161, 64  # as in the C++


class Style(NamedTuple):
    """What a player looks for at the end of a turn. The parts are added up."""

    network: float = 0
    haste: float = 0
    delay: float = 0
    blocking: float = 0  # for being fewer steps from home than the other side, by their ratio
    racing: float = 0  # for being more ranks ahead, whatever the danger
    noise: float = 0
    breadth: int = 3


class Played(NamedTuple):
    """By turn. `taught` is the chance of the side that played, had the teacher played for it."""

    seen: np.ndarray
    taught: np.ndarray
    is_as_taught: np.ndarray
    winner: int | None


@cache
def _library():
    with tempfile.TemporaryDirectory() as folder:
        source, built = Path(__file__).with_name("forward_advance.cpp"), Path(folder, "games.so")
        flags = ["-std=c++20", "-O3", "-march=native", "-ffast-math", "-fno-strict-aliasing"]
        subprocess.run(["g++", *flags, "-fPIC", "-c", source, "-o", f"{built}.o"], check=True)
        subprocess.run(["g++", "-shared", f"{built}.o", "-o", built], check=True)
        return ctypes.CDLL(str(built))


def _pointer(array):
    return ctypes.c_void_p(array.ctypes.data)


class Table:
    """A board of up to 96 squares and 8 ranks."""

    def __init__(self, rules):
        lattice, land = lattice_of(rules), terrain_of(lattice_of(rules))
        hazard = np.pad(land.hazard, [(0, 0)] * 4 + [(0, 2)])
        tables = lattice.rays, lattice.advance, lattice.to_go, lattice.is_safe, land.cell, hazard
        self._tables = [np.ascontiguousarray(it, np.int16) for it in (*tables, land.setback)]
        sizes = np.array([rules.grid.files, rules.grid.ranks, rules.scoring == "once", 0], np.int32)
        self._board = np.array([*sizes.view(np.int64), *(it.ctypes.data for it in self._tables)])
        self._play, self.start = _library().play, Positions.of(rules.start()).at[0]

    def play(self, network, styles, teacher, seed, longest, start=None):
        """`network` is `packed`. With no teacher, each side's own play stands in."""
        position = np.zeros(42, np.int16)
        position[:24] = (self.start if start is None else start).ravel()
        styles = np.array([*styles, teacher or Style(breadth=0)], "f4,f4,f4,f4,f4,f4,i4")
        seen = np.empty((longest, WIDTH), np.float32)
        results = seen, np.empty(longest, np.float32), np.empty(longest, bool)
        given = map(_pointer, (self._board, network, position, styles))
        turns = self._play(*given, seed, longest, *map(_pointer, results))
        return Played(*(it[: abs(turns)] for it in results), (turns - 1) % 2 if turns > 0 else None)


def packed(weights):
    parts = weights.hidden.T, weights.bias, weights.output, weights.direct
    return np.concatenate([it.ravel() for it in parts], dtype=np.float32)
