"""How far a search may go, in states and in memory, and showing how far it has got."""

import sys
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from boardkit.engine.checks import true_or_false, whole_number
from boardkit.engine.errors import BoardkitError

IN_A_BROWSER = sys.platform == "emscripten"  # which cannot tell how much memory is free
MAX_STATES = 250_000 if IN_A_BROWSER else 4_000_000
HIGHEST_MAX_STATES = 200_000_000  # states and their steps are numbered in 32 bits
QUIET_SECONDS = 2.0  # a shorter search shows no progress bar
SLIGHT_BYTES = 2_000_000  # less than this is not worth asking about
SPARE_BYTES = 200_000_000  # left for everything else
CONTAINER_LIMITS = ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes")
ADVICE = (
    "Use simulate() to estimate the answer, or make the game smaller, with fewer players or pieces."
)


class TooLarge(BoardkitError):
    """A game has more states than are allowed, or than memory can hold."""


@dataclass(frozen=True)
class Effort:
    max_states: int = MAX_STATES
    progress: bool = False

    @classmethod
    def checked(cls, max_states: object, progress: object) -> Self:
        limit = MAX_STATES if max_states is None else max_states
        return cls(
            whole_number(limit, "max_states", 1, HIGHEST_MAX_STATES),
            true_or_false(progress, "progress"),
        )


class Progress:
    """A bar that is not even made for a quick job, since in a notebook it is a widget."""

    def __init__(self, wanted: bool) -> None:
        self._wanted, self._due = wanted, time.monotonic() + QUIET_SECONDS
        self._bar: Any = None
        self._doing = ""

    def show(self, doing: str, done: int, total: int | None = None, unit: str = "states") -> None:
        if not self._wanted or time.monotonic() < self._due:
            return
        if doing != self._doing:
            from tqdm.auto import tqdm

            self.close()
            self._doing = doing
            self._bar = tqdm(
                desc=doing, initial=done, total=total, unit=f" {unit}", leave=False, miniters=0
            )
        self._bar.update(done - self._bar.n)

    def close(self) -> None:
        if self._bar is not None:
            # In a notebook, a bar that is closed short of its total stays on the page.
            self._bar.total = self._bar.n
            self._bar.close()


def require_room(size: int) -> None:
    """Raise MemoryError while it can still be explained, before the system steps in."""
    if size > SLIGHT_BYTES and not IN_A_BROWSER and free_memory() < size + SPARE_BYTES:
        raise MemoryError


def free_memory() -> int:
    import psutil

    free: list[int] = [psutil.virtual_memory().available]
    for limit in CONTAINER_LIMITS:  # as on a JupyterHub, where psutil sees the whole machine
        with suppress(OSError, ValueError):
            free.append(int(Path(limit).read_bytes()) - psutil.Process().memory_info().rss)
    return min(free)
