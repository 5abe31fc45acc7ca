"""The pages that are open. Each has a kernel for as long as its websocket lasts, and no longer.

Work is saved as it is done, so a page that was cut off just loads again. template/pulse.js asks
how its page stands, and is told one of the endings below.
"""

import json
import secrets
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

from boardkit.engine.errors import BoardkitError
from boardkit.server.kernel_pool import Kernel, KernelPool

LOST, ELSEWHERE, ASLEEP, TOO_FAST = "lost", "elsewhere", "asleep", "too fast"
ENDINGS_KEPT = 1_000


@dataclass(frozen=True)
class Limits:
    pages: int = 64
    seconds_to_connect: float = 120
    seconds_idle: float = 45 * 60


@dataclass(eq=False)
class Page:
    owner: str
    notebook: str
    query: str = ""
    id: str = field(default_factory=lambda: secrets.token_hex(16))
    kernel: Kernel | None = None
    socket: Any = None
    is_running_cells: bool = False
    is_seated: bool = False
    heard_at: float = field(default_factory=time.monotonic)
    news: dict[str, Any] | None = None  # the last that it was told


def tell(kernel: Kernel | None, message: dict[str, Any]) -> None:
    if kernel and kernel.line and not kernel.line.is_closing():
        kernel.line.write(f"{json.dumps(message)}\n".encode())


class Pages:
    def __init__(
        self, pool: KernelPool, limits: Limits, changed: Callable[[], None], *, reuses_kernels: bool
    ) -> None:
        self._pool, self.limits, self._changed = pool, limits, changed
        self._reuses_kernels = reuses_kernels
        self._open: dict[str, Page] = {}
        self._endings: dict[str, str] = {}

    def __iter__(self) -> Iterator[Page]:
        return iter(list(self._open.values()))

    def of(self, owner: str) -> list[Page]:
        return [page for page in self if page.owner == owner]

    def on_kernel(self, kernel_id: str) -> Page | None:
        return next((page for page in self if page.kernel and page.kernel.id == kernel_id), None)

    def ending(self, page_id: str) -> str | None:
        """None while the page is open."""
        return None if page_id in self._open else self._endings.get(page_id, LOST)

    def hear_from(self, page_id: str) -> None:
        """A page that is still downloading, on slow wifi, keeps its kernel."""
        if (page := self._open.get(page_id)) and page.socket is None and not page.is_running_cells:
            page.heard_at = time.monotonic()

    async def open(self, page: Page) -> Kernel:
        self._open[page.id] = page  # It counts toward the limit while it waits.
        try:
            kernel = await self._pool.take()
        except BoardkitError:
            self.end(page)
            raise
        if self.ending(page.id):
            self._pool.add(kernel)
            raise BoardkitError("This page was interrupted.")
        page.kernel, page.heard_at = kernel, time.monotonic()
        return kernel

    def end(self, page: Page, ending: str = LOST) -> None:
        if self._open.pop(page.id, None) is None:
            return
        self._endings[page.id] = ending
        if len(self._endings) > ENDINGS_KEPT:
            del self._endings[next(iter(self._endings))]
        if page.socket:
            page.socket.close()
        if page.kernel and not page.is_running_cells:
            self.let_kernel_go(page)
        self._changed()

    def let_kernel_go(self, page: Page) -> None:
        kernel, page.kernel = page.kernel, None
        if kernel is None or kernel.password not in self._pool.by_password:
            return
        if self._reuses_kernels and page.is_seated:
            self._pool.expect(kernel)
            tell(kernel, {"clear": True})
        else:
            self._pool.stop(kernel)

    def end_the_idle(self, except_of: str = "") -> None:
        now, limits = time.monotonic(), self.limits
        for page in self:
            if page.socket is None:
                if page.kernel and now - page.heard_at > limits.seconds_to_connect:
                    page.is_running_cells = page.is_seated = False  # Its kernel may be stuck.
                    self.end(page)
            elif now - page.heard_at > limits.seconds_idle and page.owner != except_of:
                self.end(page, ASLEEP)
