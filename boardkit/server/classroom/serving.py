"""Serving a class from the teacher's computer."""

from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import quote

import psutil
from tornado.web import HTTPError, RequestHandler

from boardkit.book.classes import all_classes
from boardkit.book.file import served_book, usual_folder
from boardkit.book.sittings import work_to_resume
from boardkit.book.work import own_sets, saved_work
from boardkit.notebook_folder.own_pages import GAMES, MAKE, TEACHER
from boardkit.server import address
from boardkit.server.classroom.auth import AuthRouter
from boardkit.server.classroom.cookies import device_of, is_teacher, teachers_secret
from boardkit.server.classroom.devices import Device
from boardkit.server.classroom.service import ClassService
from boardkit.server.front import FRONT_ROUTE, PACK_ROUTE, FrontPage, PackPage
from boardkit.server.open_files import within_open_files
from boardkit.server.pages import Limits
from boardkit.server.scratch import scratch_folder
from boardkit.server.voila.application import NOTEBOOK_ROUTE, VoilaServer, served_folder
from boardkit.server.voila.rendering import NotebookPage
from boardkit.storage.codec import Json

USUAL_PORT = 8877
BYTES_FOR_A_KERNEL = 130_000_000  # with room to grow
# Of Voilà's routes, only these. The others list, fetch or stop things.
NEEDED_ROUTES = (
    "/api/kernels/",
    "/voila/templates/",
    "/voila/static/",
    "/voila/api/themes/",
    "/voila/labextensions/",
)


def serve_classroom(
    notebooks: Path,
    *,
    host: str,
    port: int | None,
    data: Path | None,
    pupils: int,
    open_browser: bool,
    limits: Limits | None = None,
) -> None:
    """Serve a class until Ctrl-C, with kernels ready for so many `pupils` if memory allows."""
    data = data or usual_folder()
    limits = within_open_files(limits or Limits())
    ready = min(pupils, limits.pages, psutil.virtual_memory().available // BYTES_FOR_A_KERNEL)
    with ExitStack() as stack:
        book = stack.enter_context(served_book(data / "classroom.sqlite3"))
        listener = stack.enter_context(address.claim_port(port, usual=USUAL_PORT, host=host))
        service = ClassService(book, served_folder(notebooks), limits, ready)
        server = ClassServer(listener, service, stack.enter_context(scratch_folder()))
        teachers_secret(service)  # so that it is saved before it is printed
        hosts = address.ways_to_reach(server.ip)
        service.addresses = [f"{host}:{server.port}" for host in hosts]
        server.run(partial(_announce, server, service, hosts, open_browser))


def _announce(server: VoilaServer, service: ClassService, hosts: list[str], opens: bool) -> None:
    # Over loopback, the teacher's secret never crosses the wifi.
    own = address.LOOPBACK if server.ip == address.EVERY_NETWORK else hosts[0]
    teachers_link = f"http://{own}:{server.port}/{TEACHER}/{teachers_secret(service)}"
    lines = [
        _who_can_reach(server.ip, hosts),
        f"Pupils: http://{service.address}/join/{service.open_class.code}",
        f"Teacher: {teachers_link}",
        "Keep the Teacher link, and this window, off the projector.",
        f"The class's work is kept in {service.book.path}. Press Ctrl-C to stop.",
    ]
    print("\n".join(lines), flush=True)
    if opens:
        address.open_in_browser(teachers_link)


def _who_can_reach(listening_on: str, hosts: list[str]) -> str:
    if listening_on.startswith("127."):
        return "boardkit is open to this computer only, and not to the local network."
    opening = "boardkit is opening to the local network: anyone on it who has the code can join."
    if hosts == [address.LOOPBACK]:
        return f"{opening}\nThis computer is on no network. Connect it, and start boardkit again."
    advice = "\nIf pupils cannot connect, choose another address under the QR code."
    return opening + advice * (len(hosts) > 1)


class ClassFront(FrontPage):
    def initialize(self) -> None:
        self._service: ClassService = self.settings["service"]
        self._device = device_of(self.request, self._service)

    def may_teach(self) -> bool:
        return is_teacher(self.request, self._service)

    def in_class(self) -> dict[str, str]:
        lesson, device = self._service.open_class.lesson, self._device
        return {"lesson": lesson, "pupil": device.pupil} if device else {}

    def her_own(self) -> dict[str, Any]:
        book = self._service.book
        return {"classes": all_classes(book), "sets": [*own_sets(book).values()]}

    def work_in(self, notebook: str) -> Json:
        book, owner = self._service.book, self._device.pupil if self._device else TEACHER
        in_class = work_to_resume(book, self._service.open_class.id, owner, notebook)
        return in_class or saved_work(book, owner, notebook)


class Standing(RequestHandler):
    """What a pupil's Home or Learn keeps asking, since the class's news goes only to kernels."""

    def get(self) -> None:
        service: ClassService = self.settings["service"]
        if not (device := device_of(self.request, service)):
            raise HTTPError(403)
        service.hear_from_the_front(device.pupil)
        is_called = device.pupil in service.still_to_follow
        self.set_header("Cache-Control", "no-store")
        self.finish({"isPaused": service.is_paused, "isCalled": is_called})


class PupilsPage(NotebookPage):
    """The teacher may look at these too, unless this browser has joined as a pupil."""

    _device: Device | None = None

    def owner(self) -> str:
        return self._device.pupil if self._device else TEACHER

    def may_teach(self) -> bool:
        return is_teacher(self.request, self.settings["service"])

    def home(self) -> str | None:
        """It names the pupil, so that a page that loads again cannot come back as another."""
        return f"/?as={self._device.pupil}" if self._device else None

    async def get(self, name: str) -> None:
        service: ClassService = self.settings["service"]
        device = device_of(self.request, service)
        if self.is_sent_on(name):
            return
        if is_teacher(self.request, service) and (device is None or name == MAKE):
            await super().get(name)
        elif device is None:
            self.redirect("/")
        elif name == MAKE or not self.settings["cache"].serves(name):  # perhaps since renamed
            service.still_to_follow.discard(device.pupil)
            self.redirect(f"/{GAMES}")
        elif device.pupil in service.still_to_follow and name != device.notebook:
            self.redirect(f"/{quote(device.notebook)}")
        else:
            self._device = device
            await self.serve(name)


class TeachersPage(NotebookPage):
    def owner(self) -> str:
        return TEACHER

    async def get(self, name: str) -> None:
        await self.serve(TEACHER)


class ClassServer(VoilaServer):
    service: ClassService

    def routes(self, voilas: list[Any], page_options: dict[str, Any]) -> list[Any]:
        return [
            *(route for route in voilas if route[0].startswith(NEEDED_ROUTES)),
            (FRONT_ROUTE, ClassFront),
            ("/standing", Standing),
            (PACK_ROUTE, PackPage),
            (NOTEBOOK_ROUTE, PupilsPage, page_options),
            (f"/({TEACHER})", TeachersPage, page_options),
        ]

    def front(self) -> AuthRouter:
        return AuthRouter(self.app, self.service)
