"""What the server does for its pages: it hands out saved work, and takes it in."""

import logging
from collections.abc import Iterable
from pathlib import Path
from typing import Any, ClassVar

from boardkit.engine.errors import BoardkitError, located
from boardkit.server.kernel_pool import Kernel, KernelPool
from boardkit.server.pages import ELSEWHERE, LOST, Limits, Page, Pages, Stage
from boardkit.session.messages import (
    FetchWork,
    News,
    OpenPage,
    Ready,
    Reply,
    Request,
    SaveWork,
    StartOver,
    Visit,
)
from boardkit.storage.database import Database
from boardkit.storage.own_pages import folder_of
from boardkit.storage.work import forget_work, save_work, saved_work

TEACHER = "teacher"  # as a page's owner, and as the name of the teacher's notebook

log = logging.getLogger("boardkit")


class Service:
    """The plain app's. The classroom's adds to it."""

    reuses_kernels: ClassVar[bool] = False

    def __init__(self, database: Database, folder: Path, limits: Limits) -> None:
        self.database, self.folder, self._limits = database, folder, limits
        self.pool = KernelPool(self._spares, reuses=self.reuses_kernels)
        self.pages = Pages(self.pool, limits, self.spread_news)
        self.is_closing = False
        self._reported_trouble = ""

    async def tend(self) -> None:
        """The chores that come round every second or so."""
        self.pages.end_the_idle(except_of=TEACHER)  # nobody touches a projector
        self.pool.tend()
        await self._save()
        self._report_trouble()

    async def close(self) -> None:
        self.is_closing = True
        await self.database.save()
        if self.database.trouble:
            print(f"The latest work could not be saved: {self.database.trouble}.", flush=True)

    async def handle(self, kernel: Kernel, request: Request[Any]) -> Reply:
        if isinstance(request, Ready):
            self.pool.add(kernel)
            return Reply()
        if (page := self.pages.on_kernel(kernel.id)) is None:
            return Reply(refusal="This page has been closed.")
        try:
            reply = self._answer(page, request)
        except BoardkitError as error:
            return Reply(refusal=error.for_players)
        except Exception as error:
            log.exception("The request %s failed", request.kind)
            return Reply(refusal=f"Something went wrong: {located(error)}")
        if not self.database.trouble:  # Otherwise `tend` keeps trying, and nobody need wait.
            await self._save()  # before the reply, which the page shows as "Saved"
        self._report_trouble()
        self.spread_news(self._concerned_by(page, request))
        return reply or Reply()

    def _concerned_by(self, page: Page, request: Request[Any]) -> Iterable[Page]:
        """The pages whose news may have changed. A class saves too often to ask about them all."""
        if isinstance(request, OpenPage | SaveWork | FetchWork):
            return [*self.pages.of(page.owner), *self.pages.of(TEACHER)]
        return self.pages

    def spread_news(self, pages: Iterable[Page] | None = None) -> None:
        for page in self.pages if pages is None else pages:
            if page.kernel and (news := self._news(page)) != page.news:
                page.news = news
                page.kernel.tell(news)

    def _end_rivals_of(self, page: Page) -> None:
        """They would save over it. One that is still loading, as in a reload, just loads again."""
        if page.notebook == TEACHER:  # She has one window on the projector, and one for herself.
            return
        for other in self.pages.of(page.owner):
            if other is not page and other.notebook == page.notebook and other.has_read_work:
                self.pages.end(other, ELSEWHERE if other.stage is Stage.CONNECTED else LOST)

    async def _save(self) -> None:
        await self.database.save()
        if self._reported_trouble and not self.database.trouble:
            await self.database.save()  # what came meanwhile, which nobody waited for

    def _report_trouble(self) -> None:
        if (trouble := self.database.trouble) != self._reported_trouble:
            self._reported_trouble = trouble
            warning = f"Warning: cannot save to {self.database.path}: {trouble}."
            print(warning if trouble else "Saving works again, and nothing was lost.", flush=True)
            self.spread_news()

    # What a classroom does differently

    def _spares(self) -> int:
        return 1

    def make_room_for(self, page: Page) -> None:
        if len(list(self.pages)) >= self._limits.pages:
            raise BoardkitError(f"{self._limits.pages} pages are open, which is the limit.")

    def has_connected(self, page: Page) -> None:
        pass

    def _news(self, page: Page) -> News:
        return News(trouble=self._reported_trouble)

    def _visit(self, page: Page) -> Visit:
        folder = str(self.folder / folder_of(page.notebook))
        work = saved_work(self.database, page.owner, page.notebook)
        return Visit(page.notebook, folder, page.query, work)

    def _answer(self, page: Page, request: Request[Any]) -> Reply | None:
        match request:
            case OpenPage():
                page.has_read_work = True
                return request.reply(self._visit(page))
            case SaveWork(text):
                save_work(self.database, page.owner, page.notebook, text)
                self._end_rivals_of(page)
            case StartOver():
                forget_work(self.database, page.owner, page.notebook)
                self.pages.end(page)
            case _:
                raise BoardkitError("This page may not do that.")
        return None
