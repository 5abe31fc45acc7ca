"""Serving a class from the teacher's computer."""

import asyncio
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import Any

import nbformat
import psutil

from boardkit.server import address
from boardkit.server.class_office import TEACHER, ClassOffice
from boardkit.server.door import Door, pupil_of
from boardkit.server.pages import Limits
from boardkit.server.rendering import NotebookPage
from boardkit.server.voila_server import NOTEBOOK_ROUTE, VoilaServer, staged
from boardkit.storage.database import Database, lock_out_others, usual_folder
from boardkit.storage.register import GAMES_NOTEBOOK

USUAL_PORT = 8877
BYTES_FOR_A_KERNEL = 130_000_000  # with room to grow
TEACHERS_CELL = "from boardkit.teacher.page import TeacherPage\nTeacherPage()"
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
    ready = min(pupils, psutil.virtual_memory().available // BYTES_FOR_A_KERNEL)
    with ExitStack() as stack:
        if lock := lock_out_others(data):
            stack.callback(lock.close)
        database = Database(data / "classroom.sqlite3")
        listener = stack.enter_context(address.claim_port(port, usual=USUAL_PORT, host=host))
        folder = stack.enter_context(staged(notebooks))
        office = ClassOffice(database, folder, limits or Limits(), ready)
        server = ClassServer(listener, office)
        server.shelf.add(TEACHER, _teachers_notebook())
        hosts = address.ways_to_reach(server.ip)
        office.address = f"{hosts[0]}:{server.port}"
        asyncio.run(server.run(partial(_announce, server, office, hosts, open_browser)))


def _teachers_notebook() -> Any:
    notebooks: Any = nbformat.v4
    cells = [notebooks.new_code_cell(TEACHERS_CELL)]
    return notebooks.new_notebook(cells=cells, metadata={"title": "boardkit classroom"})


def _announce(server: VoilaServer, office: ClassOffice, hosts: list[str], opens: bool) -> None:
    register, port = office.register, server.port
    # Over loopback, the teacher's secret never crosses the wifi.
    own = address.LOOPBACK if server.ip == address.EVERY_NETWORK else hosts[0]
    teachers_link = f"http://{own}:{port}/{TEACHER}/{register.teacher_secret}"
    lines = [
        _who_can_reach(server.ip, hosts),
        f"Pupils: http://{office.address}/join/{register.open_class()['code']}",
        f"Teacher: {teachers_link}",
        "Keep the Teacher link, and this window, off the projector.",
        f"The class's work is kept in {office.database.path}. Press Ctrl-C to stop.",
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
    others = " or ".join(f"--host {host}" for host in hosts[1:])
    return opening + f"\nIf pupils cannot connect, try {others}." * bool(others)


class PupilsPage(NotebookPage):
    def owner(self) -> str:
        pupil = pupil_of(self.request, self.settings["office"].register)
        return str(pupil and pupil["id"])

    def home(self) -> str:
        return "/"

    async def get(self, name: str) -> None:
        if name in self.settings["shelf"].names:
            await self.serve(name)
        else:  # perhaps a lesson that has been renamed since the pupil was last here
            self.redirect(f"/{GAMES_NOTEBOOK}")


class TeachersPage(NotebookPage):
    def owner(self) -> str:
        return TEACHER

    async def get(self, name: str) -> None:
        await self.serve(TEACHER)


class ClassServer(VoilaServer):
    office: ClassOffice

    def routes(self, voilas: list[Any], page_options: dict[str, Any]) -> list[Any]:
        return [
            *(route for route in voilas if route[0].startswith(NEEDED_ROUTES)),
            (NOTEBOOK_ROUTE, PupilsPage, page_options),
            (f"/({TEACHER})", TeachersPage, page_options),
        ]

    def front(self) -> Door:
        return Door(self.app, self.office)
