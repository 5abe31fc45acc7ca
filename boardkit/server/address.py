"""Claiming a port, and telling the user where to go."""

import errno
import socket
import threading
import webbrowser
from contextlib import suppress

from boardkit.engine.errors import BoardkitError

LOOPBACK = "127.0.0.1"
PORTS_TO_TRY = 100


def claim_port(port: int | None, *, usual: int) -> socket.socket:
    """Listen on `port`, or if that is None on the first free one from `usual` up."""
    if port is not None:
        return _listen(port)
    for candidate in range(usual, usual + PORTS_TO_TRY):
        with suppress(BoardkitError):
            return _listen(candidate)
    return _listen(0)  # Let the system choose.


def _listen(port: int) -> socket.socket:
    try:
        return socket.create_server((LOOPBACK, port))
    except OSError as error:
        problem = "is already in use" if error.errno == errno.EADDRINUSE else "is not open to you"
        raise BoardkitError(
            f"Port {port} {problem}. Choose another, or leave out --port to get a free one."
        ) from error


def announce(name: str, url: str, *, open_browser: bool) -> None:
    """Print the address on a line of its own, where it is easy to click or copy."""
    print(f"{name} is running. Press Ctrl-C to stop it.\n{url}", flush=True)
    if open_browser:
        # Some browsers do not return until they are closed.
        threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
