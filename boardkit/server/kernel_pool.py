"""Which Python runs the notebooks, and a pool of kernels that are ready before they are needed."""

import asyncio
import logging
import os
import secrets
import time
import uuid
from collections.abc import Callable, Coroutine
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any

import zmq
from jupyter_client.kernelspec import KernelSpec, KernelSpecManager
from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager

from boardkit.engine.errors import BoardkitError

# Unencrypted, a kernel can be overheard by this machine's other users, and warns about it.
ENCRYPTION = "auto" if zmq.has("curve") else "disabled"
# An expression for that module, which leaves no name behind in the notebook.
IN_KERNEL = "__import__('boardkit.server.voila.in_kernel').server.voila.in_kernel"
CORES = os.cpu_count() or 1
SECONDS_TO_GET_READY = 90
SECONDS_TO_WAIT = 180
SECONDS_AS_SURPLUS = 20  # a reload gives a kernel back just before it asks for one

log = logging.getLogger("boardkit")


class ThisPython(KernelSpecManager):
    """Offers one kernel: the Python that is running now, which is sure to have boardkit."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        # With nowhere to look for installed kernels, Jupyter falls back on sys.executable.
        self.kernel_dirs = []

    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        spec = super().get_kernel_spec(kernel_name)
        # Stopping begins with an interrupt. As a signal, that makes a kernel that is still
        # starting print a traceback. Windows kernels do not take it as a message.
        if os.name != "nt":
            spec.interrupt_mode = "message"
        return spec


class Unwatched(AsyncMappingKernelManager):
    """Jupyter decodes every message once more to note a kernel's activity. We need no note."""

    def start_watching_activity(self, kernel_id: str) -> None:
        kernel: Any = self.get_kernel(kernel_id)
        kernel.reason, kernel.execution_state = "", "idle"
        kernel.last_activity = datetime.now(UTC)


@dataclass(eq=False)
class Kernel:
    id: str = field(default_factory=lambda: str(uuid.uuid4()))
    password: str = field(default_factory=lambda: secrets.token_hex(24))
    line: asyncio.StreamWriter | None = None
    since: float = field(default_factory=time.monotonic)  # when it last began to wait


class KernelPool:
    """Keeps `spares()` kernels ready, besides those that are in use."""

    def __init__(self, manager: Any, spares: Callable[[], int], *, with_charts: bool) -> None:
        self.manager, self._spares, self._with_charts = manager, spares, with_charts
        self.port = 0  # of the line on which kernels call the server
        self.by_password: dict[str, Kernel] = {}
        self.ready: list[Kernel] = []
        self._coming: set[Kernel] = set()
        self._waiting: list[asyncio.Future[Kernel]] = []
        self._tasks: set[asyncio.Task[None]] = set()
        self._is_closed = False

    async def take(self) -> Kernel:
        self._waiting.append(turn := asyncio.Future[Kernel]())
        self.tend()
        try:
            return await asyncio.wait_for(turn, SECONDS_TO_WAIT)
        except TimeoutError:
            raise BoardkitError("The server is too busy to open a page just now.") from None

    def expect(self, kernel: Kernel) -> None:
        """This one is starting or being cleared, and will say when it is ready."""
        kernel.since = time.monotonic()
        self._coming.add(kernel)

    def add(self, kernel: Kernel) -> None:
        if kernel.password not in self.by_password:
            return  # It was given up on just before it was ready.
        kernel.since = time.monotonic()
        self._coming.discard(kernel)
        self.ready.append(kernel)
        self.tend()

    def stop(self, kernel: Kernel) -> None:
        if self.by_password.pop(kernel.password, None):
            self._coming.discard(kernel)
            self.ready = [other for other in self.ready if other is not kernel]
            self._in_background(self._shut_down(kernel))

    def tend(self) -> None:
        """Serve those who wait, and start or stop kernels to suit."""
        self._waiting = [turn for turn in self._waiting if not turn.done()]
        while self._waiting and self.ready:
            self._waiting.pop(0).set_result(self.ready.pop())
        now, spares = time.monotonic(), self._spares()
        late = [it for it in self._coming if now - it.since > SECONDS_TO_GET_READY]
        surplus = [it for it in self.ready[spares:] if now - it.since > SECONDS_AS_SURPLUS]
        for kernel in (*late, *surplus):
            self.stop(kernel)
        lacking = len(self._waiting) + spares - len(self.ready) - len(self._coming)
        # Starting takes a whole core, so leave one for any class that is at work.
        is_at_work = len(self.by_password) - len(self.ready) - len(self._coming) > 1
        at_once = max(1, CORES - 1) if is_at_work and not self._waiting else CORES
        for _ in range(0 if self._is_closed else min(lacking, at_once - len(self._coming))):
            self.expect(kernel := Kernel())
            self.by_password[kernel.password] = kernel
            self._in_background(self._start(kernel))

    async def close(self) -> None:
        self._is_closed = True
        await asyncio.gather(*self._tasks, return_exceptions=True)
        self.by_password.clear()
        await self.manager.shutdown_all(now=True)

    def _in_background(self, work: Coroutine[Any, Any, None]) -> None:
        self._tasks.add(task := asyncio.create_task(work))
        task.add_done_callback(self._tasks.discard)

    async def _start(self, kernel: Kernel) -> None:
        variables = {"BOARDKIT_LINE": f"{self.port} {kernel.password}", "VOILA_PREHEAT": "False"}
        warm_up = f"{IN_KERNEL}.warm_up(with_charts={self._with_charts})"
        try:
            await self.manager.start_kernel(
                kernel_id=kernel.id,
                path="",
                env=os.environ | variables,
                extra_arguments=[
                    "--HistoryManager.enabled=False",
                    f"--IPKernelApp.exec_lines={warm_up}",
                ],
            )
        except OSError as error:  # It stays expected, and so is tried again after a while.
            log.error("Could not start a kernel: %s", error)

    async def _shut_down(self, kernel: Kernel) -> None:
        with suppress(Exception):  # It may never have started, or have died by itself.
            await self.manager.shutdown_kernel(kernel.id, now=True)
