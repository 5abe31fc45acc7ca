"""The server's end of each kernel's line: it hands out saved work, and takes it in."""

import asyncio
import json
import logging
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, ClassVar

from boardkit.engine.errors import BoardkitError
from boardkit.server.address import LOOPBACK
from boardkit.server.kernel_pool import Kernel, KernelPool
from boardkit.server.pages import ELSEWHERE, Limits, Page, Pages, tell
from boardkit.storage.database import Database
from boardkit.storage.work import Record, forget_work, save_work, saved_work

Requests = Mapping[str, Callable[..., Any]]

LONGEST_REQUEST = 16_000_000

log = logging.getLogger("boardkit")


class Service:
    """The plain app's service. The classroom's adds to it."""

    is_for_class: ClassVar[bool] = False

    def __init__(self, database: Database, folder: Path, limits: Limits) -> None:
        self.database, self.folder, self._limits = database, folder, limits
        self.is_closing = False
        self._reported_trouble = ""

    async def open(self, kernel_manager: Any) -> None:
        self.pool = KernelPool(kernel_manager, self._spares, with_charts=self.is_for_class)
        self.pages = Pages(
            self.pool, self._limits, self.spread_news, reuses_kernels=self.is_for_class
        )
        self._lines = await asyncio.start_server(self._serve, LOOPBACK, 0, limit=LONGEST_REQUEST)
        self.pool.port = self._lines.sockets[0].getsockname()[1]
        await self.tend()

    async def tend(self) -> None:
        """The chores that come round every second or so."""
        self._end_the_idle()
        self.pool.tend()
        await self.database.save()
        self._report_trouble()

    async def close(self) -> None:
        await self.database.save()
        if self.database.trouble:
            print(f"The latest work could not be saved: {self.database.trouble}.", flush=True)
        await self.pool.close()
        self._lines.close()

    # What a classroom does differently

    def _spares(self) -> int:
        return 1

    def _end_the_idle(self) -> None:
        self.pages.end_the_idle()

    def make_room_for(self, page: Page) -> None:
        if len(list(self.pages)) >= self._limits.pages:
            raise BoardkitError(f"{self._limits.pages} pages are open, which is the limit.")

    def has_connected(self, page: Page) -> None:
        pass

    def _requests(self, page: Page) -> Requests:
        return {"start_over": partial(self._start_over, page)}

    def _news(self, page: Page) -> dict[str, Any]:
        cause = self.database.trouble
        warning = (
            f"Work is not being saved ({cause}). You can carry on, "
            "but it will be lost if boardkit is stopped before that is put right."
        )
        return {"trouble": warning if cause else ""}

    def _sit_down(self, page: Page) -> dict[str, Any]:
        return {
            "notebook": page.notebook,
            "is_lesson": page.notebook.startswith("lessons/"),
            "folder": str((self.folder / page.notebook).parent),
            "query": page.query,
            "nickname": "",
            "work": saved_work(self.database, page.owner, page.notebook),
            "news": self._news(page),
        }

    def _save(self, page: Page, record: Record) -> None:
        save_work(self.database, page.owner, page.notebook, record)
        for other in self.pages.of(page.owner):
            if other is not page and other.notebook == page.notebook:
                self.pages.end(other, ELSEWHERE)  # It would save over this.

    # The line

    def _start_over(self, page: Page) -> None:
        forget_work(self.database, page.owner, page.notebook)
        self.pages.end(page)

    def _follow_news(self, page: Page) -> None:
        page.is_seated = True

    def spread_news(self) -> None:
        for page in self.pages:
            if page.is_seated and (news := self._news(page)) != page.news:
                page.news = news
                tell(page.kernel, {"news": news})

    def _report_trouble(self) -> None:
        if (trouble := self.database.trouble) != self._reported_trouble:
            self._reported_trouble = trouble
            warning = f"Warning: cannot save to {self.database.path}: {trouble}."
            print(warning if trouble else "Saving works again, and nothing was lost.", flush=True)
            self.spread_news()

    async def _serve(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        kernel = None
        with suppress(OSError, ValueError, asyncio.CancelledError):
            kernel = self.pool.by_password.get((await reader.readline()).decode().strip())
            while kernel and (text := await reader.readline()):
                kernel.line = writer
                tell(kernel, await self._answer(kernel, **json.loads(text)))
        writer.close()
        if kernel:  # It has died, and its page will load again on another.
            self.pool.stop(kernel)
            if page := self.pages.on_kernel(kernel.id):
                self.pages.end(page)

    async def _answer(
        self, kernel: Kernel, request: str, details: dict[str, Any]
    ) -> dict[str, Any]:
        if request == "ready":
            self.pool.add(kernel)
            return {"reply": None}
        try:
            reply = self._handler(kernel, request)(**details)
        except BoardkitError as error:
            return {"refusal": str(error)}
        except Exception as error:
            log.exception("The request %r failed", request)
            return {"refusal": f"Something went wrong: {type(error).__name__}: {error}"}
        if not self.database.trouble:  # Otherwise `tend` keeps trying, and nobody need wait.
            await self.database.save()  # before the reply, which the page shows as "Saved"
        self._report_trouble()
        self.spread_news()
        return {"reply": reply}

    def _handler(self, kernel: Kernel, request: str) -> Callable[..., Any]:
        page = self.pages.on_kernel(kernel.id)
        if page is None:
            raise BoardkitError("This page has been closed.")
        for_all: Requests = {
            "sit_down": self._sit_down,
            "follow_news": self._follow_news,
            "save": self._save,
        }
        if request in for_all:
            return partial(for_all[request], page)
        if handler := self._requests(page).get(request):
            return handler
        raise BoardkitError("This page may not do that.")
