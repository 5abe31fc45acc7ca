"""Voilà as the app and the classroom both run it."""

import asyncio
import logging
import signal
import socket
from collections.abc import Callable
from pathlib import Path
from typing import Any

from tornado.httpserver import HTTPServer
from traitlets.config import Config
from voila.app import Voila
from voila.tornado.kernel_websocket_handler import VoilaKernelWebsocketHandler

from boardkit.engine.errors import BoardkitError
from boardkit.server.event_loop import new_event_loop
from boardkit.server.media_types import use_standard_media_types
from boardkit.server.service import Service
from boardkit.server.voila.kernel_managers import ENCRYPTION, ThisPython, Unwatched
from boardkit.server.voila.launcher import JupyterLauncher
from boardkit.server.voila.notices import FOLDERS
from boardkit.server.voila.rendering import NotebookCache, report_failure
from boardkit.server.voila.sockets import PageSocket, Pulse

NOTEBOOK_ROUTE = r"/((?:sets/)?[^/]+\.ipynb|lessons/[^/]+)"
# The page would otherwise load every JupyterLab extension that the user has installed.
EXTENSIONS = [
    "@jupyter-widgets/jupyterlab-manager",
    "@voila-dashboards/widgets-manager8",
    "anywidget",
    "ipycanvas",
]
SETTINGS = {
    "ws_ping_interval": 5_000,  # milliseconds, so that a sleeping tablet soon frees its kernel
    "ws_ping_timeout": 30_000,
    "websocket_max_message_size": 3_000_000,  # A larger file comes in pieces.
}


def served_folder(notebooks: Path) -> Path:
    if not (notebooks / "app.ipynb").is_file():
        raise BoardkitError(f"There is no app.ipynb in {notebooks}. `boardkit lab` makes a folder.")
    return notebooks.resolve()


def _config(scratch: Path) -> Config:
    # Voilà's own folder is an empty one, so that no route of its can reach the user's files.
    (folder := scratch / "notebooks").mkdir()
    (folder / "app.ipynb").touch()
    config = Config()
    config.Voila.notebook_path = str(folder / "app.ipynb")
    config.Voila.connection_dir_root = str(scratch)
    config.Voila.config_file_paths = []  # The user's settings are for their own dashboards.
    config.Voila.log_level = logging.ERROR

    config.VoilaConfiguration.allow_template_override = "NO"
    config.VoilaConfiguration.allow_theme_override = "NO"
    config.VoilaConfiguration.extension_allowlist = EXTENSIONS
    config.VoilaConfiguration.file_allowlist = []  # The widgets bring all that they need.
    config.VoilaConfiguration.kernel_spec_manager_class = ThisPython
    config.VoilaConfiguration.multi_kernel_manager_class = Unwatched
    config.VoilaExecutor.on_cell_error = report_failure
    config.VoilaExecutor.cell_error_instruction = "The window where boardkit runs says why."
    config.Exporter.optimistic_validation = True  # once, and not after each preprocessor

    config.MappingKernelManager.transport_encryption = ENCRYPTION
    config.MappingKernelManager.buffer_offline_messages = False  # they would reach the next page
    config.KernelManager.autorestart = False  # A restarted kernel would have no widgets.
    config.ZMQChannelsWebsocketConnection.limit_rate = False  # It would drop widgets' messages.
    return config


class VoilaServer(Voila):
    """Voilà with boardkit's template and service, on a port that is already ours."""

    def __init__(
        self, listener: socket.socket, service: Service, scratch: Path, **settings: Any
    ) -> None:
        address, port = listener.getsockname()[:2]
        super().__init__(config=_config(scratch), ip=address, port=port)
        self._listener, self.service = listener, service
        self.cache = NotebookCache(service.folder, scratch)
        self.tornado_settings = SETTINGS | settings | {"service": service, "cache": self.cache}
        self.initialize([])
        use_standard_media_types()

    def setup_template_dirs(self) -> None:
        super().setup_template_dirs()
        # Plain `voila` uses a copy that was made at install time. This one is never stale.
        self.template_paths[:0] = FOLDERS

    def routes(self, voilas: list[Any], page_options: dict[str, Any]) -> list[Any]:
        """All that is served, given Voilà's own routes and the options of a NotebookPage."""
        raise NotImplementedError

    def init_handlers(self) -> list[Any]:
        *voilas, (_, _, options) = super().init_handlers()
        voilas = [
            (path, PageSocket if handler is VoilaKernelWebsocketHandler else handler, *rest)
            for path, handler, *rest in voilas
        ]
        return [(r"/pulse/(\w+)", Pulse), *self.routes(voilas, options)]

    def front(self) -> Any:
        """What every request meets first."""
        return self.app

    def listen(self) -> None:
        """Start answering. Unlike Voilà's own version, leave the waiting to `run`."""
        # Jupyter's own error pages fail under Voilà, which lacks their static files.
        self.app.settings["jinja2_env"] = self.app.settings["voila_jinja2_env"]
        self._listener.setblocking(False)
        self._http_server = HTTPServer(self.front(), max_body_size=10_000)
        self._http_server.add_socket(self._listener)

    def run(self, announce: Callable[[], None]) -> None:
        """Serve until Ctrl-C or SIGTERM, then stop every kernel."""
        with asyncio.Runner(loop_factory=new_event_loop) as runner:
            runner.run(self._serve(announce))

    async def _serve(self, announce: Callable[[], None]) -> None:
        signals: list[int] = []
        for name in ("SIGINT", "SIGTERM", "SIGHUP"):
            if hasattr(signal, name):
                signal.signal(getattr(signal, name), lambda number, _: signals.append(number))
        # A refused request, or one for a missing icon, is not worth a line on the terminal.
        logging.getLogger("tornado").setLevel(logging.ERROR)
        logging.getLogger("tornado.access").disabled = True
        self.start()
        launcher = JupyterLauncher(self.kernel_manager, self.service)
        await launcher.open()
        await self.service.tend()
        announce()
        while not signals:  # Polled, because on Windows a signal does not wake the event loop.
            await asyncio.sleep(0.5)
            await self.service.tend()
        logging.disable()  # Pages that are cut off halfway would only complain about it.
        self._http_server.stop()
        await self.service.close()
        await launcher.close()
