"""The part of the server that runs inside each kernel: getting ready, and taking a page."""

import asyncio
import gc
import os
import random
import sys
from contextlib import ExitStack
from importlib import import_module, util
from pathlib import Path

from boardkit.engine.errors import BoardkitError
from boardkit.lessons.cards.class_bar import ClassBar
from boardkit.notebook_folder.modules import import_from
from boardkit.server.voila import quiet_comm
from boardkit.server.voila.server_host import ADDRESS_VARIABLE, ServerHost
from boardkit.session.messages import OpenPage
from boardkit.session.session import Session, entered
from boardkit.widgets.app.status_bar import StatusBar

_host: ServerHost


def warm_up() -> None:
    """Do the slow imports while nobody is waiting, and then report for duty."""
    global _host
    _load_on_first_use("PIL.Image")  # ipycanvas imports it, for pictures that no board sends
    quiet_comm.use_for_all_widgets()
    import_module("boardkit.widgets.app.app")
    import_module("boardkit.lessons.cards.slots")
    if hasattr(os, "nice"):
        os.nice(5)  # Every page waits on the one server, so it should not wait for busy kernels.
    gc.freeze()  # so that later collections need not look through all those modules
    _host = ServerHost(os.environ.pop(ADDRESS_VARIABLE))


def _load_on_first_use(name: str) -> None:
    package, _, child = name.rpartition(".")
    if name not in sys.modules and (spec := util.find_spec(name)) and spec.loader:
        spec.loader = util.LazyLoader(spec.loader)
        sys.modules[name] = module = util.module_from_spec(spec)
        setattr(sys.modules[package], child, module)
        spec.loader.exec_module(module)


async def open_page() -> StatusBar | None:
    """The first cell of every served notebook."""
    page, loop = ExitStack(), asyncio.get_running_loop()
    _host.on_clear = lambda: loop.call_soon_threadsafe(_clear, page)
    try:
        _host.visit = visit = await asyncio.wrap_future(_host.send(OpenPage()))
    except BoardkitError:  # The page has been closed already, as by a change of lesson.
        return None
    os.chdir(visit.folder)
    import_from(Path())
    os.environ["QUERY_STRING"] = visit.query
    session = page.enter_context(entered(Session(_host)))
    page.callback(session.autosave.clock.stop)
    # A notebook that picks its mystery die at random must pick the same one after a reload.
    random.seed(session.autosave.seed)
    return ClassBar() if visit.is_in_class else StatusBar()


def _clear(page: ExitStack) -> None:
    """Forget the page, so that this kernel can serve the next one without starting again."""
    page.close()
    quiet_comm.close_all_widgets()
    sys.modules["IPython"].get_ipython().reset()  # its names, and every cell's result in `Out`
    _host.await_page()
    gc.collect()  # last, since the host's listeners held the page until now
