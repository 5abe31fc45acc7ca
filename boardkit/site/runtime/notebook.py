"""What a kernel would do: run one notebook at a time, and pass its widgets' messages on.

web/worker.js calls `warm_up`, `start` and then `receive`.
"""

import asyncio
import gc
import json
import os
import random
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from importlib import import_module
from pathlib import Path
from typing import Any

import comm
from comm.base_comm import BaseComm

from boardkit.session.messages import News, OpenPage, Reply
from boardkit.session.session import Session, entered
from boardkit.site.runtime.browser_host import BrowserHost
from boardkit.site.runtime.outputs import display, run_cell
from boardkit.site.runtime.stand_ins import load_widget_libraries
from boardkit.storage.codec import Json, as_json
from boardkit.storage.modules import import_from
from boardkit.storage.own_pages import folder_of

FOLDER = Path("/notebooks")
FIRST_CELL = "__import__('boardkit.lessons.cards.homework_bar', fromlist=['']).HomeworkBar()"

_post: Callable[[str, list[Any]], None] | None = None  # until `start`
_hosts: dict[int, BrowserHost] = {}  # by page, since a page's last save is answered after it closes
_page = ExitStack()
_tasks: set[asyncio.Task[None]] = set()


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
    match json.loads(text):
        case {"type": "files", "files": files}:
            for name, content in files.items():
                (FOLDER / name).parent.mkdir(parents=True, exist_ok=True)
                text = content if name.endswith(".py") else json.dumps(content)
                (FOLDER / name).write_text(text, encoding="utf-8")
        case {"type": "open", "page": page, "cells": cells}:
            _tasks.add(task := asyncio.ensure_future(_open(page, cells)))
            task.add_done_callback(_tasks.discard)
        case {"type": "reply", "page": page, "reply": reply}:
            _hosts[page].awaited.settle(Reply(**reply))
        case {"type": "news", "page": page, "news": news}:
            _hosts[page].hear(News(**news))
        case {"type": "comm_msg", "id": comm_id, "data": data}:
            if found := comm.get_comm_manager().comms.get(comm_id):
                found.handle_msg({"content": {"data": data}, "buffers": buffers})


async def _open(page: int, cells: list[Json]) -> None:
    _page.close()
    host = _hosts[page] = BrowserHost(
        lambda request: post(type="request", page=page, request=request)
    )
    host.visit = await asyncio.wrap_future(host.send(OpenPage()))
    if page != max(_hosts):
        return  # The visitor has moved on already.
    session = _page.enter_context(entered(Session(host)))
    _page.callback(import_module("ipywidgets").Widget.close_all)
    _page.callback(host.close)
    _page.callback(session.autosave.close)
    os.chdir(FOLDER / folder_of(host.visit.notebook))
    import_from(Path())
    random.seed(session.autosave.seed)  # A mystery die must be the same one after a reload.
    _run(page, [{"code": FIRST_CELL}, *cells])


def _run(page: int, cells: list[Json]) -> None:
    names: dict[str, Any] = {"__name__": "__main__", "display": display}
    for number, cell in enumerate(cells):
        try:
            outputs = run_cell(cell["code"], names) if "code" in cell else []
        except Exception as error:
            why = f"Cell {number} failed with {type(error).__name__}: {error}"
            post(type="failed", page=page, why=why)
            return
        post(type="outputs", page=page, cell=number, outputs=outputs)
    post(type="ran", page=page)
