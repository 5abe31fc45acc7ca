"""A page takes its host's replies in the order in which it asked."""

import asyncio
from concurrent.futures import Future, ThreadPoolExecutor

from boardkit.session.host import NoHost
from boardkit.session.session import Session, entered
from boardkit.widgets.ui import UI


class RepliesAsGiven(NoHost):
    def send(self, request):
        return request


def test_a_reply_that_is_ready_at_once_does_not_overtake_an_earlier_one():
    async def ask_twice():
        with entered(Session(RepliesAsGiven())):
            ui, first, second, taken = UI(), Future(), Future(), []
        ui.ask(first, taken.append)
        with ThreadPoolExecutor() as host_thread:
            host_thread.submit(first.set_result, "first")
        second.set_result("second")
        ui.ask(second, taken.append)
        await asyncio.sleep(0)
        return taken

    assert asyncio.run(ask_twice()) == ["first", "second"]
