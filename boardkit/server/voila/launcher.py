"""Starting kernels, and the server's end of each one's private connection."""

import asyncio
import json
import os
from contextlib import suppress
from functools import partial
from typing import Any

from boardkit.server.address import LOOPBACK
from boardkit.server.kernel_pool import Kernel
from boardkit.server.service import Service
from boardkit.server.voila.crash_report import overheard
from boardkit.server.voila.server_host import ADDRESS_VARIABLE
from boardkit.session.messages import Message, Request
from boardkit.storage.codec import as_json

# An expression for that module, which leaves no name behind in the notebook.
IN_KERNEL = "__import__('boardkit.server.voila.in_kernel').server.voila.in_kernel"
# IPython would carry on after an error here, and tell nobody. This must work without boardkit.
WARM_UP = f"""
import os, sys, traceback
try:
    {IN_KERNEL}.warm_up()
except BaseException:
    traceback.print_exc(file=sys.__stderr__)
    sys.__stderr__.flush()
    os._exit(1)
"""
KERNEL_OPTIONS = [
    "--HistoryManager.enabled=False",
    "--IPKernelApp.kernel_class=boardkit.server.voila.lean_kernel.LeanKernel",
    "--IPKernelApp.capture_fd_output=False",  # or its last words might never leave it
    f"--IPKernelApp.exec_lines=exec({WARM_UP!r}, dict())",
]
NO_REASON = "it ended without a word, as when the computer runs out of memory"
LONGEST_REQUEST = 100_000_000  # a whole class book, in Base64
# A class has more kernels than cores, so none needs threads for NumPy, or a heap for each thread.
THRIFT = {"OPENBLAS_NUM_THREADS": "1", "MALLOC_ARENA_MAX": "1"}


class JupyterLauncher:
    def __init__(self, manager: Any, service: Service) -> None:
        self._manager, self._service, self._pool = manager, service, service.pool

    async def open(self) -> None:
        self._server = await asyncio.start_server(self._serve, LOOPBACK, 0, limit=LONGEST_REQUEST)
        self._pool.launcher = self

    async def close(self) -> None:
        await self._pool.close()
        await self._manager.shutdown_all(now=True)
        self._server.close()

    async def start(self, kernel: Kernel) -> None:
        address = f"{self._server.sockets[0].getsockname()[1]} {kernel.password}"
        try:
            with overheard(partial(self._has_ended, kernel)) as stderr:
                await self._manager.start_kernel(
                    kernel_id=kernel.id,
                    path="",
                    env=THRIFT | os.environ | {ADDRESS_VARIABLE: address, "VOILA_PREHEAT": "False"},
                    extra_arguments=KERNEL_OPTIONS,
                    stderr=stderr,
                )
        except Exception as error:
            self._pool.fail(kernel, f"{type(error).__name__}: {error}")

    async def stop(self, kernel: Kernel) -> None:
        with suppress(Exception):  # It may never have started, or have died by itself.
            await self._manager.shutdown_kernel(kernel.id, now=True)

    async def _serve(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        def tell(message: Message) -> None:
            if not writer.is_closing():
                writer.write(f"{as_json(message)}\n".encode())

        kernel = None
        with suppress(OSError, ValueError, asyncio.CancelledError):
            kernel = self._pool.by_password.get((await reader.readline()).decode().strip())
            while kernel and (line := await reader.readline()):
                kernel.tell = tell
                tell(await self._service.handle(kernel, Request.read(json.loads(line))))
        writer.close()
        if kernel and kernel.has_served:  # Otherwise wait for its last words.
            self._has_ended(kernel, "")

    def _has_ended(self, kernel: Kernel, crash_report: str) -> None:
        if not kernel.has_served:
            self._pool.fail(kernel, crash_report or NO_REASON)
            return
        self._pool.stop(kernel)
        if page := self._service.pages.on_kernel(kernel.id):  # It will load again on another.
            self._service.pages.end(page)
