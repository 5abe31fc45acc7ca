"""What the server does for its pages: it hands out saved work, and takes it in."""

import logging
from collections.abc import Iterable
from pathlib import Path
from typing import Any, ClassVar

from boardkit.book.file import BookFile
from boardkit.book.renaming import follow_lessons
from boardkit.book.requests import BookRequest, FetchClass, KeepMarks, OpenCopy
from boardkit.book.work import forget_work, save_work, saved_work
from boardkit.engine.errors import BoardkitError, located
from boardkit.notebook_folder.lessons import lesson_names
from boardkit.notebook_folder.own_pages import MAKE, TEACHER, folder_of
from boardkit.server.kernel_pool import Kernel, KernelPool
from boardkit.server.pages import ELSEWHERE, LOST, Limits, Page, Pages, Stage
from boardkit.session.messages import (
    News,
    OpenPage,
    Ready,
    Reply,
    Request,
    SaveWork,
    StartOver,
    TellPlace,
    Visit,
)

log = logging.getLogger("boardkit")


class Service:
    """The plain app's. The classroom's adds to it."""

    reuses_kernels: ClassVar[bool] = False

    def __init__(self, book: BookFile, folder: Path, limits: Limits) -> None:
        self.book, self.folder, self._limits = book, folder, limits
        follow_lessons(book, lesson_names(folder))
        self.pool = KernelPool(self._spares, reuses=self.reuses_kernels)
        self.pages = Pages(self.pool, limits, self.spread_news)
        self.is_closing = False
        self._reported_trouble, self._revision = "", 0

    async def tend(self) -> None:
        """The chores that come round every second or so."""
        self.pages.end_the_idle(except_of=TEACHER)  # nobody touches a projector
        self.pool.tend()
        await self._save()
        self._report_trouble()

    async def close(self) -> None:
        self.is_closing = True
        await self.book.save()
        if self.book.trouble:
            print(f"The latest work could not be saved: {self.book.trouble}.", flush=True)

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
        if not self.book.trouble:  # Otherwise `tend` keeps trying, and nobody need wait.
            await self._save()  # before the reply, which the page shows as "Saved"
        self._report_trouble()
        self.spread_news(self._concerned_by(page, request))
        return reply or Reply()

    def _concerned_by(self, page: Page, request: Request[Any]) -> Iterable[Page]:
        """The pages whose news may have changed. A class saves too often to ask about them all."""
        if isinstance(request, OpenPage | SaveWork | TellPlace | FetchClass | KeepMarks):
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
        await self.book.save()
        if self._reported_trouble and not self.book.trouble:
            await self.book.save()  # what came meanwhile, which nobody waited for

    def _report_trouble(self) -> None:
        if (trouble := self.book.trouble) != self._reported_trouble:
            self._reported_trouble = trouble
            warning = f"Warning: cannot save to {self.book.path}: {trouble}."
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
        return News(self._reported_trouble, revision=self._revision * (page.owner == TEACHER))

    def _visit(self, page: Page) -> Visit:
        folder = str(self.folder / folder_of(page.notebook))
        work = saved_work(self.book, page.owner, page.notebook)
        return Visit(page.notebook, folder, page.query, work)

    def _answer(self, page: Page, request: Request[Any]) -> Reply | None:
        match request:
            case OpenPage():
                page.has_read_work = True
                return request.reply(self._visit(page))
            case SaveWork(text):
                self._keep(page, text)
                self._end_rivals_of(page)
            case StartOver():
                forget_work(self.book, page.owner, page.notebook)
                self.pages.end(page)
            case BookRequest() if page.owner == TEACHER:
                return self._use_book(request)
            case _:
                raise BoardkitError("This page may not do that.")
        return None

    def _keep(self, page: Page, text: str) -> None:
        save_work(self.book, page.owner, page.notebook, text)
        self._revision += page.notebook == MAKE

    def _use_book(self, request: BookRequest[Any]) -> Reply:
        before, reply = self.book.revision, request.reply(request.apply(self.book))
        # The page that did the marking has it already, and any other will do the same.
        self._revision += self.book.revision != before and not isinstance(request, KeepMarks)
        if isinstance(request, OpenCopy):  # It would save over the sets that have come.
            for page in (it for it in self.pages if it.notebook == MAKE):
                self.pages.end(page)
        return reply
