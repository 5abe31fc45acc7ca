"""What a kernel would do: run one notebook at a time, and pass its widgets' messages on.

web/worker.js calls `warm_up`, `start` and then `receive`.
"""

from __future__ import annotations

import gc
import json
import os
import random
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from contextlib import ExitStack, chdir
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

import comm
from comm.base_comm import BaseComm

from boardkit.engine.errors import BoardkitError
from boardkit.lessons.upgrades import current_work
from boardkit.notebook_folder.modules import import_from
from boardkit.notebook_folder.own_pages import folder_of
from boardkit.session.messages import News, OpenPage, Reply, Visit
from boardkit.session.session import Session, current_session, entered
from boardkit.site.runtime.browser_host import BrowserHost
from boardkit.site.runtime.outputs import display, run_cell
from boardkit.site.runtime.stand_ins import load_widget_libraries
from boardkit.storage.codec import Json, as_json

if TYPE_CHECKING:
    from boardkit.site.runtime.book_host import BookHost

FOLDER = Path("/notebooks")
FIRST_CELL = "__import__('boardkit.lessons.cards.homework_bar', fromlist=['']).HomeworkBar()"
PACKAGES_FIRST_CELL = "from boardkit.lessons.cards.platform_bar import PlatformBar\nPlatformBar()"

_post: Callable[[str, list[Any]], None] | None = None  # until `start`
_hosts: dict[int, BrowserHost] = {}  # by page, since a page's last save is answered after it closes
_page = ExitStack()
_latest = 0  # the number of the page that is on show
_book_host: BookHost | None = None  # while the class book is unlocked


def post(buffers: Sequence[Any] = (), /, **message: object) -> None:
    if _post:
        _post(as_json(message), [bytes(it) for it in buffers])


class PageComm(BaseComm):
    def publish_msg(
        self, msg_type: str, data: Any = None, metadata: Any = None, buffers: Any = None, **_: Any
    ) -> None:
        post(buffers or (), type=msg_type, id=self.comm_id, data=data, metadata=metadata)


def warm_up() -> None:
    """Do the slow imports. Later visits begin from a snapshot of Python's memory after this."""
    os.environ["VOILA_PREHEAT"] = "False"  # so that pages behave as they do when served
    comm.create_comm = PageComm
    load_widget_libraries(display)
    for module in ("widgets.app.app", "lessons.cards.homework_bar", "lessons.cards.slots"):
        import_module(f"boardkit.{module}")
    gc.freeze()  # so that later collections need not look through all those modules


def start(send: Callable[[str, list[Any]], None]) -> None:
    global _post
    _post = send


def receive(text: str, buffers: list[memoryview]) -> None:
    global _latest
    match json.loads(text):
        case {"type": "files", "files": files}:
            _write(files)
        case {"type": "turn", "page": page}:
            _page.close()
            _latest = page
        case {"type": "open", "cells": cells}:
            _open(_latest, cells)
        case {"type": "open package", "cells": cells, "launch": launch}:
            _open_package(_latest, cells, launch)
        case {"type": "reply", "page": page, "reply": reply}:
            _hosts[page].awaited.settle(Reply(**reply))
        case {"type": "news", "news": news} if host := _book_host or _hosts.get(_latest):
            host.hear(News(**news))
        case {"type": "comm_msg", "id": comm_id, "data": data}:
            if found := comm.get_comm_manager().comms.get(comm_id):
                found.handle_msg({"content": {"data": data}, "buffers": buffers})
        case {"type": "package", "wanted": wanted, "site": site}:
            _make_package(wanted, site, buffers)
        case message:
            _receive_for_the_book(message, buffers)


def _write(files: Json) -> None:
    FOLDER.mkdir(exist_ok=True)  # A set's package may have no files.
    for name, content in files.items():
        (FOLDER / name).parent.mkdir(parents=True, exist_ok=True)
        text = content if name.endswith(".py") else json.dumps(content)
        (FOLDER / name).write_text(text, encoding="utf-8")


def _receive_for_the_book(message: Json, buffers: list[memoryview]) -> None:
    global _book_host
    match message:
        case {"type": "unlock", "older": older}:
            _unlock(bytes(buffers[0]), older)
        case {"type": "open in book", "notebook": notebook, "cells": cells} if _book_host:
            _book_host.open(notebook)
            _show(_book_host, cells, _book_host.notice)
        case {"type": "stored"} if _book_host:
            _book_host.stored()
        case {"type": "lock"} if _book_host:
            _page.close()
            _book_host.lock()
            _book_host = None


def _open(page: int, cells: list[Json]) -> None:
    def opened(reply: Future[Visit]) -> None:
        if page != _latest:
            return  # The visitor has moved on already.
        try:
            visit = reply.result()
            host.visit = replace(visit, work=current_work(visit.work), is_site=True)
        except BoardkitError as error:
            post(type="failed", page=page, why=str(error))
        else:
            _show(host, cells)

    host = _hosts[page] = BrowserHost(lambda it: post(type="request", page=page, request=it))
    host.send(OpenPage()).add_done_callback(opened)


def _open_package(page: int, cells: list[Json], launch: Json) -> None:
    from boardkit.site.runtime.platform_host import PlatformHost  # which no site's page loads

    host = PlatformHost(lambda it: post(type="request", page=page, request=it), launch)
    _hosts[page] = host
    if _show(host, cells):
        host.begin(current_session())


def _unlock(data: bytes, older: dict[str, str]) -> None:
    global _book_host
    from boardkit.site.runtime.book_host import BookHost  # which no pupil's page loads

    os.chdir(FOLDER)
    try:
        _book_host = BookHost(
            data,
            older,
            lambda it, taken: post([it], type="store", older=taken),
            FOLDER,
            lambda: post(type="delete book"),
        )
    except BoardkitError as error:
        post(type="unreadable", why=f"Cannot open this class book: {error}.")


def _make_package(wanted: Json, site: Json, parts: list[memoryview]) -> None:
    from boardkit.teacher.packaging.offer import offer  # which no pupil's page loads

    with chdir(FOLDER):
        data, about = offer(wanted, site, dict(zip(site["parts"], map(bytes, parts), strict=True)))
    post([data], type="package", **about)


def _show(host: BrowserHost | BookHost, cells: list[Json], notice: str = "") -> bool:
    """Return whether every cell ran."""
    session = _page.enter_context(entered(Session(host)))
    session.post(notice)
    _page.callback(import_module("ipywidgets").Widget.close_all)
    _page.callback(host.close)
    _page.callback(session.autosave.close)
    os.chdir(FOLDER / folder_of(host.visit.notebook))
    import_from(Path())
    random.seed(session.autosave.seed)  # A mystery die must be the same one after a reload.
    bar = PACKAGES_FIRST_CELL if host.visit.is_package else FIRST_CELL
    return _run(_latest, [{"code": bar}, *cells])


def _run(page: int, cells: list[Json]) -> bool:
    names: dict[str, Any] = {"__name__": "__main__", "display": display}
    for number, cell in enumerate(cells):
        try:
            outputs = run_cell(cell["code"], names) if "code" in cell else []
        except Exception as error:
            why = f"Cell {number} failed with {type(error).__name__}: {error}"
            post(type="failed", page=page, why=why)
            return False
        post(type="outputs", page=page, cell=number, outputs=outputs)
    post(type="ran", page=page)
    return True
