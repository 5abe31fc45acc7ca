"""Opening a folder in JupyterLab."""

import logging
import secrets
import signal
import warnings
from pathlib import Path
from typing import Any

from jupyter_server.serverapp import ServerApp
from jupyterlab.labapp import LabApp

from boardkit.server.address import LOOPBACK, announce, claim_port
from boardkit.server.media_types import use_standard_media_types
from boardkit.server.scratch import remove_abandoned_folders
from boardkit.server.voila.kernel_managers import ENCRYPTION

USUAL_PORT = 8888
NEWS_PROMPT = "@jupyterlab/apputils-extension:announcements"
# Options are given as on Jupyter's command line, where they outrank the user's config files.
OPTIONS = [
    f"--ServerApp.ip={LOOPBACK}",
    "--ServerApp.port_retries=0",
    "--ServerApp.allow_root=True",
    "--ServerApp.open_browser=False",
    "--ServerApp.log_level=ERROR",
    "--LabApp.log_level=ERROR",
    "--ServerApp.kernel_spec_manager_class=boardkit.server.voila.kernel_managers.ThisPython",
    f"--MappingKernelManager.transport_encryption={ENCRYPTION}",
    # These three would each ask another host.
    "--LabApp.news_url=None",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--LabApp.extension_manager=readonly",
]


def serve_lab(folder: Path, *, port: int | None, open_browser: bool) -> None:
    """Run JupyterLab in `folder` until Ctrl-C."""
    remove_abandoned_folders()
    with claim_port(port, usual=USUAL_PORT) as listener:
        port = listener.getsockname()[1]  # Jupyter opens the port again for itself.
    token = secrets.token_hex(24)  # Lab runs any code, so keep this machine's other users out.
    options = [
        *OPTIONS,
        f"--ServerApp.port={port}",
        f"--ServerApp.root_dir={folder.resolve()}",
        f"--IdentityProvider.token={token}",
    ]
    with warnings.catch_warnings(record=True):  # Parts of Jupyter warn about one another.
        server = LabApp.initialize_server(options)
    use_standard_media_types()  # Jupyter sees to scripts and styles only.
    server.web_app.settings["page_config_hook"] = _without_news_prompt
    _stop_quietly_on_signals(server)
    url = f"{server.connection_url}lab?token={token}"
    # Queued behind Jupyter's own callback that opens the port, so the address works once printed.
    server.io_loop.add_callback(announce, "JupyterLab", url, open_browser=open_browser)
    server.start()


def _without_news_prompt(_: object, page: dict[str, Any]) -> dict[str, Any]:
    """Lab would offer to fetch news even though that is turned off."""
    return page | {"disabledExtensions": [*page.get("disabledExtensions", ()), NEWS_PROMPT]}


def _stop_quietly_on_signals(server: ServerApp) -> None:
    """Replace Jupyter's "Shut down this server (y/[n])?" with doing so."""

    def stop(*_: object) -> None:
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, signal.SIG_IGN)  # A second Ctrl-C must not cut the tidying short.
        logging.disable()
        server.stop(from_signal=True)

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, stop)
