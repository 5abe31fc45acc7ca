"""The part of the server that runs inside each kernel: getting ready, and taking a page."""

import gc
import os
import random
import sys
from importlib import import_module
from typing import Any

from ipywidgets import Widget

from boardkit.server.voila.quiet_comm import QuietComm, use_for_all_widgets
from boardkit.widgets.app.status_bar import StatusBar
from boardkit.widgets.desk import desk
from boardkit.widgets.line import ADDRESS_VARIABLE, Line

_line: Line


def warm_up(*, with_charts: bool) -> None:
    """Do the slow imports while nobody is waiting, and then report for duty."""
    global _line
    use_for_all_widgets()
    import_module("boardkit.widgets.app.app")
    import_module("boardkit.lessons")
    if hasattr(os, "nice"):
        os.nice(5)  # Every page waits on the one server, so it should not wait for busy kernels.
    gc.freeze()  # so that later collections need not look through all those modules
    _line = Line(os.environ.pop(ADDRESS_VARIABLE), _pushed)
    _line.request("ready")


def sit_down() -> StatusBar:
    """The first cell of every served notebook."""
    place = _line.request("sit_down").result()
    os.chdir(place["folder"])
    os.environ["QUERY_STRING"] = place["query"]
    desk.seat(_line, place)
    # A notebook that picks its mystery die at random must pick the same one after a reload.
    random.seed(desk.seed)
    _line.request("follow_news")
    return StatusBar(place)


def _pushed(message: dict[str, Any]) -> None:
    if desk.is_taken:
        desk.clock.run((lambda: desk.hear(message["news"])) if "news" in message else _clear)


def _clear() -> None:
    """Forget the page, so that this kernel can serve the next one without starting again."""
    desk.clock.stop()
    desk.clear()
    QuietComm.has_page = False
    Widget.close_all()
    shell = sys.modules["IPython"].get_ipython()
    for name in shell.user_ns.keys() - shell.user_ns_hidden.keys():
        del shell.user_ns[name]
    gc.collect()
    _line.request("ready")
