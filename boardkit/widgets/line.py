"""A kernel's private line to boardkit's server: one JSON object on each line, both ways.

Whatever a kernel says through Jupyter reaches the page too, so secrets need a way of their own.
"""

import json
import os
import socket
import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from typing import Any

from boardkit.engine.errors import BoardkitError

ADDRESS_VARIABLE = "BOARDKIT_LINE"  # a port on this machine, and this kernel's password


class Line:
    """`on_push` gets what the server says unasked, on the listening thread."""

    def __init__(self, address: str, on_push: Callable[[dict[str, Any]], None]) -> None:
        port, password = address.split()
        self._socket = socket.create_connection(("127.0.0.1", int(port)))
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        self._socket.sendall(f"{password}\n".encode())
        self._on_push = on_push
        self._awaited: deque[Future[Any]] = deque()  # replies come in the order of the requests
        threading.Thread(target=self._listen, daemon=True).start()

    def request(self, request: str, /, **details: object) -> Future[Any]:
        text = json.dumps({"request": request, "details": details})
        self._awaited.append(reply := Future[Any]())
        self._socket.sendall(f"{text}\n".encode())
        return reply

    def _listen(self) -> None:
        with suppress(OSError):
            for message in map(json.loads, self._socket.makefile("rb")):
                if "reply" in message:
                    self._awaited.popleft().set_result(message["reply"])
                elif "refusal" in message:
                    self._awaited.popleft().set_exception(BoardkitError(message["refusal"]))
                else:
                    self._on_push(message)
        os._exit(0)  # The server has gone, even if by `kill -9`, and nobody else would stop us.
