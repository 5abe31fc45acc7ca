"""What a page may say to its kernel, and how it learns that its kernel has gone."""

import json
import time
from typing import Any

from jupyter_server.services.kernels.connection.base import (
    deserialize_binary_message,
    deserialize_msg_from_ws_v1,
)
from jupyter_server.services.kernels.websocket import KernelWebsocketHandler
from tornado.web import HTTPError, RequestHandler

from boardkit.engine.allowance import Allowance
from boardkit.server.pages import TOO_FAST, Event, Page, Stage
from boardkit.server.service import Service

MOST_MESSAGES, IN_SECONDS = 1_000, 5
HARMLESS = {"comm_msg", "comm_close", "comm_info_request", "kernel_info_request"}


class PageSocket(KernelWebsocketHandler):
    """A page gets one websocket. A second could have missed messages, so it loads afresh.

    Voilà's own handler hides the cells' source, but here no socket opens until they have run. It
    also hangs the server on a binary message to a client that speaks Jupyter's older protocol.
    """

    _page: Page | None = None

    @property
    def _service(self) -> Service:
        return self.settings["service"]  # type: ignore[no-any-return]

    async def get(self, kernel_id: str) -> None:
        page = self._service.pages.on_kernel(kernel_id)
        if page is None or page.stage is Stage.RUNNING:
            raise HTTPError(404)
        if page.stage is Stage.CONNECTED:
            self._service.pages.end(page)
            raise HTTPError(410)
        self._page, self._allowance = page, Allowance(MOST_MESSAGES, IN_SECONDS)
        await super().get(kernel_id)

    async def open(self, kernel_id: str) -> None:
        page = self._page
        if page is None or not self._service.pages.advance(page, Event.SOCKET_OPENED):
            self._page = None
            self.close()
            return
        self.set_nodelay(True)
        page.hang_up = self.close
        self._service.has_connected(page)
        await super().open(kernel_id)

    def on_message(self, message: str | bytes) -> None:
        page = self._page
        if page is None or page.stage is not Stage.CONNECTED:
            return  # Its kernel may be someone else's by now.
        if not self._allowance.spend():
            self._service.pages.end(page, TOO_FAST)
        elif self._is_for_widgets(message):
            page.heard_at = time.monotonic()
            super().on_message(message)

    def _is_for_widgets(self, message: Any) -> bool:
        """Voilà would also let a page stop its kernel, or have it build any kind of widget."""
        try:
            if self.selected_subprotocol:
                channel, parts = deserialize_msg_from_ws_v1(message)
                header, content = json.loads(parts[0]), json.loads(parts[3])
            else:
                read: Any = deserialize_binary_message if isinstance(message, bytes) else json.loads
                whole = read(message)
                channel, header, content = whole["channel"], whole["header"], whole["content"]
            if header["msg_type"] == "comm_open":
                return bool(
                    channel == "shell" and content["target_name"] == "jupyter.widget.control"
                )
            return channel == "shell" and header["msg_type"] in HARMLESS
        except Exception:
            return False

    def write_message(self, message: Any, binary: bool = False) -> Any:
        sending = super().write_message(message, binary)
        # A page that leaves in the middle of a message is not worth a traceback.
        sending.add_done_callback(lambda done: done.cancelled() or done.exception())
        return sending

    def on_close(self) -> None:
        super().on_close()
        if self._page:
            self._service.pages.end(self._page)


class Pulse(RequestHandler):
    """How a page stands. Its id is a secret between that page and the server."""

    def get(self, page_id: str) -> None:
        if self.settings["service"].is_closing:
            raise HTTPError(503)  # A page that loaded again now would end on the browser's error.
        self.settings["service"].pages.hear_from(page_id)
        self.set_header("Cache-Control", "no-store")
        self.finish({"ending": self.settings["service"].pages.ending(page_id)})
