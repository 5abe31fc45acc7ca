"""Starting kernels, and the server's end of each one's private connection."""

import asyncio
import json
import logging
import os
from contextlib import suppress
from typing import Any

from boardkit.server.address import LOOPBACK
from boardkit.server.kernel_pool import Kernel
from boardkit.server.service import Service
from boardkit.server.voila.server_host import ADDRESS_VARIABLE
from boardkit.session.messages import Message, Request
from boardkit.storage.codec import as_json

# An expression for that module, which leaves no name behind in the notebook.
IN_KERNEL = "__import__('boardkit.server.voila.in_kernel').server.voila.in_kernel"
LONGEST_REQUEST = 16_000_000
# A class has more kernels than cores, so none needs threads for NumPy, or a heap for each thread.
THRIFT = {"OPENBLAS_NUM_THREADS": "1", "MALLOC_ARENA_MAX": "1"}

log = logging.getLogger("boardkit")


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
            await self._manager.start_kernel(
                kernel_id=kernel.id,
                path="",
                env=THRIFT | os.environ | {ADDRESS_VARIABLE: address, "VOILA_PREHEAT": "False"},
                extra_arguments=[
                    "--HistoryManager.enabled=False",
                    "--IPKernelApp.kernel_class=boardkit.server.voila.lean_kernel.LeanKernel",
                    f"--IPKernelApp.exec_lines={IN_KERNEL}.warm_up()",
                ],
            )
        except OSError as error:  # It stays expected, and so is tried again after a while.
            log.error("Could not start a kernel: %s", error)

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
        if kernel:  # It has died, and its page will load again on another.
            self._pool.stop(kernel)
            if page := self._service.pages.on_kernel(kernel.id):
                self._service.pages.end(page)
