"""Serving the games and lessons to this computer alone."""

import math
import re
import secrets
from pathlib import Path
from typing import Any

from tornado.web import HTTPError, RedirectHandler, RequestHandler

from boardkit.book.file import BookFile, served_book, usual_folder
from boardkit.book.work import saved_work
from boardkit.notebook_folder.own_pages import MAKE, TEACHER
from boardkit.server.address import announce, claim_port
from boardkit.server.front import FRONT_ROUTE, PACK_ROUTE, FrontPage, PackPage
from boardkit.server.open_files import within_open_files
from boardkit.server.pages import Limits
from boardkit.server.password import BookLock
from boardkit.server.scratch import scratch_folder
from boardkit.server.service import Service
from boardkit.server.voila.application import NOTEBOOK_ROUTE, VoilaServer, served_folder
from boardkit.server.voila.rendering import NotebookPage
from boardkit.storage.codec import Json

USUAL_PORT = 8866
COOKIE = "boardkit-player"


def serve_app(
    notebooks: Path,
    *,
    port: int | None,
    open_browser: bool,
    data: Path | None = None,
    cull_after: int = 120,
) -> None:
    """Serve the app.ipynb in `notebooks` until Ctrl-C.

    A kernel whose page has not connected after `cull_after` seconds is stopped.
    """
    limits = within_open_files(Limits(seconds_to_connect=cull_after, seconds_idle=math.inf))
    folder = served_folder(notebooks)
    with (
        served_book((data or usual_folder()) / "app.sqlite3") as book,
        scratch_folder() as scratch,
        claim_port(port, usual=USUAL_PORT) as listener,
    ):
        service = AppService(book, folder, limits)
        # Answer only to this machine's own names, so that no web site can pose as it.
        server = AppServer(listener, service, scratch, allow_remote_access=False)
        url = server.connection_url
        server.run(lambda: announce("boardkit", url, open_browser=open_browser))


class AppService(Service):
    def __init__(self, book: BookFile, folder: Path, limits: Limits) -> None:
        super().__init__(book, folder, limits)
        self.lock = BookLock(book)

    async def tend(self) -> None:
        self.lock.tend(is_in_use=bool(self.pages.of(TEACHER)))
        await super().tend()

    def leave_the_book(self, handler: RequestHandler) -> None:
        """To leave the teacher's pages locks the class book."""
        if self.lock.admits(handler):
            self.lock.lock()
            for page in self.pages.of(TEACHER):
                self.pages.end(page)


def _player(handler: RequestHandler) -> str:
    """Each browser has its own autosave."""
    known = re.fullmatch(r"[0-9a-f]{32}", handler.get_cookie(COOKIE, ""))
    return known[0] if known else secrets.token_hex(16)


class PlayersFront(FrontPage):
    def get(self, name: str) -> None:
        self.settings["service"].leave_the_book(self)
        super().get(name)

    def work_in(self, notebook: str) -> Json:
        return saved_work(self.settings["service"].book, _player(self), notebook)


class PlayersPage(NotebookPage):
    def owner(self) -> str:
        player = _player(self)
        self.set_cookie(COOKIE, player, expires_days=400, httponly=True, samesite="Lax")
        return player

    async def serve(self, name: str) -> None:
        self.settings["service"].leave_the_book(self)
        await super().serve(name)


class TeachersPage(NotebookPage):
    def owner(self) -> str:
        return TEACHER

    async def get(self, name: str) -> None:
        if self.settings["service"].lock.admits(self):
            await self.serve(name)
        else:
            self.settings["service"].lock.ask(self)

    def check_xsrf_cookie(self) -> None:
        """The form has no token, so that another site's is told apart by where it comes from."""
        own = f"http://{self.request.host}"
        if self.request.headers.get("Origin", own) != own:
            raise HTTPError(403)

    async def post(self, name: str) -> None:
        self.check_xsrf_cookie()
        self.settings["service"].lock.hear(self)
        await self.settings["service"].book.save()


class AppServer(VoilaServer):
    def routes(self, voilas: list[Any], page_options: dict[str, Any]) -> list[Any]:
        return [
            *voilas,
            (f"/({TEACHER}|{re.escape(MAKE)})", TeachersPage, page_options),
            ("/collect", RedirectHandler, {"url": f"/{TEACHER}"}),
            ("/lock", RedirectHandler, {"url": "/"}),
            *((route, PlayersFront) for route in ("/()", FRONT_ROUTE)),
            (PACK_ROUTE, PackPage),
            *((route, PlayersPage, page_options) for route in (NOTEBOOK_ROUTE, r"/(.*)")),
        ]
