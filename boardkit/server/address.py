"""Claiming a port, and telling the user where to go."""

import errno
import socket
import threading
import webbrowser
from contextlib import suppress

from boardkit.engine.errors import BoardkitError
from boardkit.engine.words import shown
from boardkit.server.adapters import likeliest_addresses

LOOPBACK = "127.0.0.1"
EVERY_NETWORK = "0.0.0.0"
PORTS_TO_TRY = 100


class PortTaken(BoardkitError):
    pass


def claim_port(port: int | None, *, usual: int, host: str = LOOPBACK) -> socket.socket:
    """Listen on `port`, or if that is None on the first free one from `usual` up."""
    if port is not None:
        return _listen(host, port)
    for candidate in range(usual, usual + PORTS_TO_TRY):
        with suppress(PortTaken):
            return _listen(host, candidate)
    return _listen(host, 0)  # Let the system choose.


def _listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port))
    except (OSError, TypeError) as error:
        number = getattr(error, "errno", None)
        if number not in (errno.EADDRINUSE, errno.EACCES):
            raise BoardkitError(
                f"{shown(host)} is not an IPv4 address of this computer. "
                f"Leave out --host, or give one such as {ways_to_reach(EVERY_NETWORK)[0]}."
            ) from error
        problem = "is already in use" if number == errno.EADDRINUSE else "is not open to you"
        raise PortTaken(
            f"Port {port} {problem}. Choose another, or leave out --port to get a free one."
        ) from error


def ways_to_reach(listening_on: str) -> list[str]:
    """The addresses at which other devices may find this computer, the likeliest first."""
    if listening_on != EVERY_NETWORK:
        return [listening_on]
    return likeliest_addresses() or [LOOPBACK]


def announce(name: str, url: str, *, open_browser: bool) -> None:
    """Print the address on a line of its own, where it is easy to click or copy."""
    print(f"{name} is running. Press Ctrl-C to stop it.\n{url}", flush=True)
    if open_browser:
        open_in_browser(url)


def open_in_browser(url: str) -> None:
    # Some browsers do not return until they are closed.
    threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
