"""Serving app.ipynb and the lessons through Voilà."""

import asyncio
import logging
import signal
import socket
import tempfile
from pathlib import Path
from typing import Any

from tornado.httpserver import HTTPServer
from tornado.web import HTTPError
from traitlets.config import Config
from voila.app import Voila
from voila.tornado.handler import TornadoVoilaHandler

from boardkit.engine.errors import BoardkitError
from boardkit.server.address import LOOPBACK, announce, claim_port
from boardkit.server.kernels import ENCRYPTION, PageKernels, ThisPython
from boardkit.server.notebooks import copy_notebooks

USUAL_PORT = 8866
TEMPLATE = Path(__file__).parent / "template"
# The page would otherwise load every JupyterLab extension that the user has installed.
EXTENSIONS = [
    "@jupyter-widgets/jupyterlab-manager",
    "@voila-dashboards/widgets-manager8",
    "anywidget",
    "ipycanvas",
]


def serve_app(
    notebooks: Path, *, port: int | None, open_browser: bool, cull_after: int = 600
) -> None:
    """Serve the app.ipynb in `notebooks` until Ctrl-C.

    A kernel whose page vanished without saying goodbye is stopped after `cull_after` seconds.
    """
    if not (notebooks / "app.ipynb").is_file():
        raise BoardkitError(f"There is no app.ipynb in {notebooks}. `boardkit lab` makes a folder.")
    with (
        claim_port(port, usual=USUAL_PORT) as listener,
        tempfile.TemporaryDirectory(prefix="boardkit-", ignore_cleanup_errors=True) as scratch,
    ):
        # A fresh copy holds nothing but notebooks, whatever has been saved beside the originals.
        folder = Path(scratch, "notebooks")
        copy_notebooks(notebooks, folder)
        config = _config(folder, cull_after)
        config.Voila.connection_dir_root = scratch
        server = AppServer(listener, config)
        server.initialize([])
        asyncio.run(server.run(open_browser=open_browser))


def _config(folder: Path, cull_after: int) -> Config:
    config = Config()
    config.Voila.notebook_path = str(folder / "app.ipynb")
    config.Voila.config_file_paths = []  # The user's settings are for their own dashboards.
    config.Voila.log_level = logging.ERROR
    # Answer only to this machine's own names, so that no web site can pose as it.
    config.Voila.tornado_settings = {"allow_remote_access": False}

    config.VoilaConfiguration.allow_template_override = "NO"
    config.VoilaConfiguration.allow_theme_override = "NO"
    config.VoilaConfiguration.extension_allowlist = EXTENSIONS
    config.VoilaConfiguration.file_allowlist = []  # The widgets bring all that they need.
    config.VoilaConfiguration.preheat_kernel = True
    config.VoilaConfiguration.kernel_spec_manager_class = ThisPython
    config.VoilaConfiguration.multi_kernel_manager_class = PageKernels

    config.PageKernels.transport_encryption = ENCRYPTION
    config.PageKernels.cull_idle_timeout = cull_after
    config.PageKernels.cull_interval = max(1, cull_after // 10)
    return config


class NotebookPage(TornadoVoilaHandler):
    """One of the served notebooks, and nothing that only looks like one."""

    async def get(self, path: str) -> None:
        folder = Path(self.contents_manager.root_dir)
        if path not in (file.relative_to(folder).as_posix() for file in folder.rglob("*.ipynb")):
            raise HTTPError(404)
        await super().get(path)


class AppServer(Voila):
    """Voilà with boardkit's template, on a port that is already ours."""

    def __init__(self, listener: socket.socket, config: Config) -> None:
        super().__init__(config=config, ip=LOOPBACK, port=listener.getsockname()[1])
        self._listener = listener

    def setup_template_dirs(self) -> None:
        super().setup_template_dirs()
        # Plain `voila` uses a copy that was made at install time. This one is never stale.
        self.template_paths.insert(0, str(TEMPLATE))

    def init_handlers(self) -> list[Any]:
        """Serve the lessons too, at the paths by which the notebooks link to one another."""
        *handlers, (anything_else, page, options) = super().init_handlers()
        by_name = {name: value for name, value in options.items() if name != "notebook_path"}
        notebooks = (r"/(app\.ipynb|lessons/[^/]+\.ipynb)", NotebookPage, by_name)
        return [*handlers, notebooks, (anything_else, page, options)]

    def listen(self) -> None:
        """Start answering. Unlike Voilà's own version, leave the waiting to `run`."""
        self._listener.setblocking(False)
        self._http_server = HTTPServer(self.app)
        self._http_server.add_socket(self._listener)

    async def run(self, *, open_browser: bool) -> None:
        """Serve until Ctrl-C or SIGTERM, then stop every kernel."""
        signals: list[int] = []
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda number, _frame: signals.append(number))
        # A browser's request for a missing icon is not worth a line on the terminal.
        logging.getLogger("tornado").setLevel(logging.ERROR)
        self.start()
        announce("boardkit", self.connection_url, open_browser=open_browser)
        while not signals:  # Polled, because on Windows a signal does not wake the event loop.
            await asyncio.sleep(0.2)
        logging.disable()  # Pages that are cut off halfway would only complain about it.
        self._http_server.stop()
        await self.kernel_manager.shutdown_all(now=True)
