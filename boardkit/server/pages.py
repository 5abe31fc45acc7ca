"""The life of a page. It has a kernel for as long as its websocket lasts, and no longer.

Work is saved as it is done, so a page that was cut off just loads again. Its pulse.js asks how it
stands, and is told one of the endings below.
"""

import secrets
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from enum import Enum, auto

from boardkit.server.kernel_pool import Kernel, KernelPool
from boardkit.session.messages import News
from boardkit.storage.codec import Json

LOST, ELSEWHERE, ASLEEP, TOO_FAST = "lost", "elsewhere", "asleep", "too fast"
ENDINGS_KEPT = 1_000


class Stage(Enum):
    WAITING = auto()  # for a kernel
    RUNNING = auto()  # its cells
    LOADING = auto()  # in the browser
    CONNECTED = auto()
    LEAVING = auto()  # closed, but its kernel is still running the cells
    ENDED = auto()


class Event(Enum):
    GOT_KERNEL = auto()
    CELLS_RAN = auto()
    SOCKET_OPENED = auto()
    CLOSED = auto()
    STUCK = auto()  # so its kernel is not used again


NEXT_STAGE = {
    (Stage.WAITING, Event.GOT_KERNEL): Stage.RUNNING,
    (Stage.WAITING, Event.CLOSED): Stage.ENDED,
    (Stage.RUNNING, Event.CELLS_RAN): Stage.LOADING,
    (Stage.RUNNING, Event.CLOSED): Stage.LEAVING,
    (Stage.RUNNING, Event.STUCK): Stage.ENDED,
    (Stage.LOADING, Event.SOCKET_OPENED): Stage.CONNECTED,
    (Stage.LOADING, Event.CLOSED): Stage.ENDED,
    (Stage.LOADING, Event.STUCK): Stage.ENDED,
    (Stage.CONNECTED, Event.CLOSED): Stage.ENDED,
    (Stage.LEAVING, Event.CELLS_RAN): Stage.ENDED,
    (Stage.LEAVING, Event.STUCK): Stage.ENDED,
}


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
    stage: Stage = Stage.WAITING  # only `Pages.advance` changes it
    kernel: Kernel | None = None
    hang_up: Callable[[], None] = lambda: None  # closes its websocket
    heard_at: float = 0
    has_read_work: bool = False
    work: Json = field(default_factory=dict)  # in class, as it last read or saved it
    place: int | None = None  # in its lesson, once it has said
    news: News | None = None  # the last that it was told


class Pages:
    """Those that are open. `changed` is called when one has closed."""

    def __init__(self, pool: KernelPool, limits: Limits, changed: Callable[[], None]) -> None:
        self._pool, self._limits, self._changed = pool, limits, changed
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
        if (page := self._open.get(page_id)) and page.stage is Stage.LOADING:
            page.heard_at = time.monotonic()

    async def open(self, page: Page) -> None:
        """Wait for a kernel. Meanwhile the page counts toward the limit, and may be closed."""
        self._open[page.id] = page
        try:
            kernel = await self._pool.take()
        except BaseException:
            self.end(page)
            raise
        if self.advance(page, Event.GOT_KERNEL):
            page.kernel = kernel
        else:
            self._pool.add(kernel)

    def end(self, page: Page, ending: str = LOST) -> None:
        self.advance(page, Event.CLOSED, ending)

    def advance(self, page: Page, event: Event, ending: str = LOST) -> bool:
        """Move a page on. An event that is too late or too soon does nothing, and gives False."""
        if (stage := NEXT_STAGE.get((page.stage, event))) is None:
            return False
        page.stage, page.heard_at = stage, time.monotonic()
        if stage is Stage.ENDED and page.kernel:
            self._pool.give_back(page.kernel, is_sound=event is not Event.STUCK)
        if stage in (Stage.LEAVING, Stage.ENDED) and page.id in self._open:
            del self._open[page.id]
            self._endings[page.id] = ending
            if len(self._endings) > ENDINGS_KEPT:
                del self._endings[next(iter(self._endings))]
            page.hang_up()
            self._changed()
        return True

    def end_the_idle(self, except_of: str) -> None:
        for page in self:
            silence = time.monotonic() - page.heard_at
            if page.stage is not Stage.CONNECTED:
                if silence > self._limits.seconds_to_connect:
                    self.advance(page, Event.STUCK)
            elif silence > self._limits.seconds_idle and page.owner != except_of:
                self.end(page, ASLEEP)
