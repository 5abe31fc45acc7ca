"""The kernel pool and the life of a page, with kernels that are only pretended."""

import asyncio
from itertools import product
from types import SimpleNamespace

import pytest

from boardkit.engine.errors import BoardkitError
from boardkit.server import kernel_pool, pages
from boardkit.server.kernel_pool import KernelPool, NoKernel
from boardkit.server.pages import NEXT_STAGE, Event, Limits, Page, Pages, Stage
from boardkit.session.messages import Clear

pytestmark = pytest.mark.anyio


class Pretended:
    def __init__(self, spares, reuses=True):
        self.started, self.stopped, self.told, self.spares = [], [], [], spares
        self.pool = KernelPool(lambda: self.spares, reuses=reuses)
        self.pool.launcher = self
        self.pages = Pages(self.pool, Limits(seconds_to_connect=10, seconds_idle=100), lambda: None)

    async def start(self, kernel):
        self.started.append(kernel)
        kernel.tell = self.told.append

    async def stop(self, kernel):
        self.stopped.append(kernel)

    async def tend(self):
        await asyncio.sleep(0)
        self.pool.tend()
        await asyncio.sleep(0)

    async def page_at(self, stage, owner="pupil"):
        opening = asyncio.create_task(self.pages.open(page := Page(owner, "app.ipynb")))
        await self.tend()
        self.pool.add(self.started[-1])
        await opening
        for event in (Event.CELLS_RAN, Event.SOCKET_OPENED):
            if page.stage is not stage:
                self.pages.advance(page, event)
        return page


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    clock = SimpleNamespace(now=0, monotonic=lambda: clock.now)
    monkeypatch.setattr(kernel_pool, "time", clock)
    monkeypatch.setattr(pages, "time", clock)
    monkeypatch.setattr(kernel_pool, "CORES", 2)
    return clock


async def test_spares_are_started_one_for_each_core_and_stopped_once_long_unwanted(clock):
    server = Pretended(spares=3)
    await server.tend()
    assert len(server.started) == 2
    for number in range(3):
        server.pool.add(server.started[number])
        await server.tend()
    assert len(server.started) == 3
    server.spares = 1
    await server.tend()
    assert server.stopped == []
    clock.now += kernel_pool.SECONDS_AS_SURPLUS + 1
    await server.tend()
    assert server.stopped == server.started[1:]


async def test_a_kernel_that_never_reports_is_given_up_and_not_used_late(clock):
    server = Pretended(spares=0)
    taking = asyncio.create_task(server.pool.take())
    await server.tend()
    clock.now += kernel_pool.SECONDS_TO_GET_READY + 1
    await server.tend()
    with pytest.raises(NoKernel, match="not ready after 90 seconds"):
        await taking
    await server.tend()
    assert len(server.started) == 1  # until the page is opened again
    taking = asyncio.create_task(server.pool.take())
    await server.tend()
    slow, quick = server.started
    server.pool.add(slow)
    server.pool.add(quick)
    assert (await taking, server.stopped) == (quick, [slow])


async def test_those_who_wait_are_served_in_order():
    server = Pretended(spares=0)
    turns = [asyncio.create_task(server.pool.take()) for _ in range(2)]
    await server.tend()
    for kernel in server.started:
        server.pool.add(kernel)
    assert await asyncio.gather(*turns) == server.started


async def test_a_page_that_waits_too_long_is_told_and_ends(monkeypatch):
    monkeypatch.setattr(kernel_pool, "SECONDS_TO_WAIT", 0)
    server, page = Pretended(spares=0), Page("pupil", "app.ipynb")
    with pytest.raises(BoardkitError, match="too busy"):
        await server.pages.open(page)
    assert (page.stage, list(server.pages)) == (Stage.ENDED, [])


async def test_a_page_that_is_closed_while_it_waits_leaves_its_kernel_to_the_next():
    server, page = Pretended(spares=0), Page("pupil", "app.ipynb")
    opening = asyncio.create_task(server.pages.open(page))
    await server.tend()
    server.pages.end(page)
    server.pool.add(server.started[0])
    await opening
    assert (page.kernel, await server.pool.take()) == (None, server.started[0])


@pytest.mark.parametrize("reuses", [True, False])
async def test_a_closed_page_hangs_up_and_gives_up_its_kernel_once(reuses):
    server, hung_up = Pretended(spares=0, reuses=reuses), []
    page = await server.page_at(Stage.CONNECTED)
    page.hang_up = lambda: hung_up.append(True)
    assert server.pages.ending(page.id) is None
    server.pages.end(page, pages.ELSEWHERE)
    server.pages.end(page)
    await server.tend()
    assert (server.pages.ending(page.id), hung_up) == (pages.ELSEWHERE, [True])
    assert (server.told, server.stopped) == (([Clear()], []) if reuses else ([], [page.kernel]))


async def test_a_kernel_is_not_cleared_while_it_still_runs_the_cells():
    server = Pretended(spares=0)
    page = await server.page_at(Stage.RUNNING)
    assert not server.pages.advance(page, Event.SOCKET_OPENED)
    server.pages.end(page)
    assert (server.told, server.pages.on_kernel(page.kernel.id)) == ([], None)
    server.pages.advance(page, Event.CELLS_RAN)
    assert server.told == [Clear()]


async def test_a_page_that_never_connects_loses_its_kernel_unless_it_is_heard_from(clock):
    server = Pretended(spares=0)
    silent, slow = [await server.page_at(Stage.LOADING) for _ in range(2)]
    clock.now += 11
    server.pages.hear_from(slow.id)
    server.pages.end_the_idle(except_of="")
    await server.tend()
    assert (list(server.pages), server.stopped) == ([slow], [silent.kernel])


async def test_an_idle_page_sleeps_but_the_projector_does_not(clock):
    server = Pretended(spares=0)
    idle, projector = [await server.page_at(Stage.CONNECTED, it) for it in ("pupil", "teacher")]
    clock.now += 101
    server.pages.end_the_idle(except_of="teacher")
    assert [server.pages.ending(it.id) for it in (idle, projector)] == [pages.ASLEEP, None]


def test_every_page_can_end_and_none_comes_back():
    for stage, events in product(Stage, [(Event.CLOSED, Event.CELLS_RAN)]):
        for event in events:
            stage = NEXT_STAGE.get((stage, event), stage)
        assert stage is Stage.ENDED
    assert all(now.value < then.value for (now, _), then in NEXT_STAGE.items())
