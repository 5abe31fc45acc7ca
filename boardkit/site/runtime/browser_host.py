"""The host of a page that runs in the browser. web/host.js answers its requests."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, TypeVar

from boardkit.session.clock import Action
from boardkit.session.messages import News, Reply, Request, Visit

R = TypeVar("R")


class BrowserHost:
    def __init__(self, post: Callable[[Request[Any]], None]) -> None:
        self.visit, self.news, self._post = Visit(), News(), post
        self._awaited: deque[tuple[Request[Any], Future[Any]]] = deque()  # replies come in order

    def send(self, request: Request[R]) -> Future[R]:
        self._awaited.append((request, reply := Future[R]()))
        self._post(request)
        return reply

    def listen(self, heard: Action) -> None:
        """There is no class, and so no news."""

    def hear(self, message: Reply) -> None:
        request, reply = self._awaited.popleft()
        try:
            reply.set_result(request.value_in(message))
        except Exception as error:
            reply.set_exception(error)
