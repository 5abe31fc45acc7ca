"""All that a page needs from the place where it runs."""

from concurrent.futures import Future
from typing import Protocol, TypeVar

from boardkit.engine.errors import BoardkitError
from boardkit.session.clock import Action
from boardkit.session.messages import News, Request, Visit

R = TypeVar("R")


class Host(Protocol):
    visit: Visit
    news: News

    def send(self, request: Request[R]) -> Future[R]:
        """Never wait for the reply: a browser cannot. It may come on any thread."""

    def listen(self, heard: Action) -> None:
        """Call `heard`, on any thread, whenever `news` has changed."""


class NoHost:
    """Lab and plain Voilà, where nothing is saved and there is no class."""

    visit, news = Visit(), News()

    def send(self, request: Request[R]) -> Future[R]:
        raise BoardkitError("This needs a class. `boardkit classroom` starts one.")

    def listen(self, heard: Action) -> None:
        pass
