"""The host of a pupil's page in the browser. web/host.js answers its requests."""

from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, TypeVar

from boardkit.lessons.upgrades import current_work
from boardkit.session.clock import Action
from boardkit.session.messages import Awaited, FetchChanges, News, Reply, Request, Visit
from boardkit.storage.codec import Json

R = TypeVar("R")


class Listeners:
    """What both of the site's hosts have."""

    def __init__(self) -> None:
        self.visit, self.news = Visit(), News()
        self._listeners: list[Action] = []

    def listen(self, heard: Action) -> None:
        self._listeners.append(heard)

    def hear(self, news: News) -> None:
        self.news = news
        for heard in self._listeners:
            heard()

    def close(self) -> None:
        """Let go of the page's widgets. Its last save may still be answered."""
        self._listeners.clear()


class _UpgradedChanges(FetchChanges):
    """The browser keeps work as it was saved, perhaps by an earlier release."""

    def value_in(self, reply: Reply) -> dict[str, tuple[Json, Json]]:
        changes = super().value_in(reply).items()
        return {page: (current_work(old), current_work(new)) for page, (old, new) in changes}


class BrowserHost(Listeners):
    def __init__(self, post: Callable[[Request[Any]], None]) -> None:
        super().__init__()
        self.awaited, self._post = Awaited(), post

    def send(self, request: Request[R]) -> Future[R]:
        reader: Request[Any] = _UpgradedChanges() if isinstance(request, FetchChanges) else request
        reply = self.awaited.add(reader)
        self._post(request)
        return reply
