"""Kernels that are ready before they are needed."""

import asyncio
import os
import secrets
import sys
import time
import uuid
from collections.abc import Callable, Coroutine
from dataclasses import dataclass, field
from typing import Any, Protocol

from boardkit.engine.errors import BoardkitError
from boardkit.session.messages import Clear, Message

CORES = os.cpu_count() or 1
SECONDS_TO_GET_READY = 90
SECONDS_TO_WAIT = 180
SECONDS_AS_SURPLUS = 20  # a reload gives a kernel back just before it asks for one


class NoKernel(BoardkitError):
    """A kernel could not start, and waiting would not help."""


@dataclass(eq=False)
class Kernel:
    id: str = field(default_factory=lambda: str(uuid.uuid4()))
    password: str = field(default_factory=lambda: secrets.token_hex(24))
    tell: Callable[[Message], None] = lambda message: None  # until it has connected
    since: float = 0  # when it last began to wait
    has_served: bool = False  # whether a page has ever had it


class Launcher(Protocol):
    async def start(self, kernel: Kernel) -> None: ...

    async def stop(self, kernel: Kernel) -> None: ...


class KernelPool:
    """Keeps `spares()` kernels ready, besides those that are in use."""

    def __init__(self, spares: Callable[[], int], *, reuses: bool) -> None:
        self._spares, self._reuses = spares, reuses
        self.launcher: Launcher | None = None  # while there is none, nothing is started
        self.by_password: dict[str, Kernel] = {}
        self._ready: list[Kernel] = []
        self._coming: set[Kernel] = set()  # starting, or being cleared
        self._waiting: list[asyncio.Future[Kernel]] = []
        self._tasks: set[asyncio.Task[None]] = set()
        self._failure = ""  # while there is one, nothing is started

    async def take(self) -> Kernel:
        self._failure = ""  # Each page that is opened is worth one more try.
        self._waiting.append(turn := asyncio.Future[Kernel]())
        self.tend()
        try:
            return await asyncio.wait_for(turn, SECONDS_TO_WAIT)
        except TimeoutError:
            raise BoardkitError("The server is too busy to open a page just now.") from None

    def give_back(self, kernel: Kernel, *, is_sound: bool) -> None:
        if is_sound and self._reuses and kernel.password in self.by_password:
            self._expect(kernel)
            kernel.tell(Clear())
        else:
            self.stop(kernel)

    def add(self, kernel: Kernel) -> None:
        """It says that it is ready. It may have been given up on just before."""
        if kernel.password in self.by_password:
            kernel.since, self._failure = time.monotonic(), ""
            self._coming.discard(kernel)
            self._ready.append(kernel)
            self.tend()

    def fail(self, kernel: Kernel, why: str) -> None:
        """It could not start. Nor would the next, most likely, so say why and try no more."""
        if kernel.password not in self.by_password or not self.launcher:
            return  # We stopped it ourselves.
        self.stop(kernel)
        failure = f"boardkit could not start a kernel (the Python that runs a page): {why}"
        if failure != self._failure:
            print(failure, file=sys.stderr, flush=True)
        self._failure = failure

    def stop(self, kernel: Kernel) -> None:
        if self.by_password.pop(kernel.password, None) and self.launcher:
            self._coming.discard(kernel)
            self._ready = [other for other in self._ready if other is not kernel]
            self._in_background(self.launcher.stop(kernel))

    def tend(self) -> None:
        """Serve those who wait, and start or stop kernels to suit."""
        self._stop_the_late()
        self._serve_the_waiting()
        now, spares = time.monotonic(), self._spares()
        for kernel in self._ready[spares:]:
            if now - kernel.since > SECONDS_AS_SURPLUS:
                self.stop(kernel)
        if not self._failure:
            self._start(len(self._waiting) + spares - len(self._ready) - len(self._coming))

    async def close(self) -> None:
        """Start no more, and wait for those that are starting or stopping."""
        self.launcher = None
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def _stop_the_late(self) -> None:
        now = time.monotonic()
        for kernel in [it for it in self._coming if now - it.since > SECONDS_TO_GET_READY]:
            if kernel.has_served:
                self.stop(kernel)
            else:
                self.fail(kernel, f"it was not ready after {SECONDS_TO_GET_READY} seconds")

    def _serve_the_waiting(self) -> None:
        self._waiting = [turn for turn in self._waiting if not turn.done()]
        while self._waiting and self._ready:
            kernel = self._ready.pop()
            kernel.has_served = True
            self._waiting.pop(0).set_result(kernel)
        while self._waiting and self._failure and not self._coming:
            self._waiting.pop().set_exception(NoKernel(self._failure))

    def _start(self, lacking: int) -> None:
        # Starting takes a whole core, so leave one for any class that is at work.
        is_at_work = len(self.by_password) - len(self._ready) - len(self._coming) > 1
        at_once = max(1, CORES - 1) if is_at_work and not self._waiting else CORES
        while self.launcher and lacking > 0 and len(self._coming) < at_once:
            self._expect(kernel := Kernel())
            self.by_password[kernel.password] = kernel
            self._in_background(self.launcher.start(kernel))
            lacking -= 1

    def _expect(self, kernel: Kernel) -> None:
        kernel.since = time.monotonic()
        self._coming.add(kernel)

    def _in_background(self, work: Coroutine[Any, Any, None]) -> None:
        self._tasks.add(task := asyncio.create_task(work))
        task.add_done_callback(self._tasks.discard)
