"""A kernel's private connection to boardkit's server: one message on each line, both ways.

Whatever a kernel says through Jupyter reaches the page too, so secrets need a way of their own.
"""

import json
import os
import socket
import threading
from concurrent.futures import Future
from typing import TypeVar

from boardkit.session.clock import Action
from boardkit.session.messages import Awaited, Clear, Message, News, Ready, Reply, Request, Visit
from boardkit.storage.codec import as_json

R = TypeVar("R")

ADDRESS_VARIABLE = "BOARDKIT_SERVER"  # a port on this machine, and this kernel's password


class ServerHost:
    def __init__(self, address: str) -> None:
        port, password = address.split()
        self._socket = socket.create_connection(("127.0.0.1", int(port)))
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        self._socket.sendall(f"{password}\n".encode())
        self._awaited = Awaited()
        threading.Thread(target=self._read, daemon=True).start()
        self.await_page()

    def await_page(self) -> None:
        self.visit, self.news = Visit(), News()
        self._listeners: list[Action] = []
        self.on_clear: Action = self.await_page
        self.send(Ready())

    def send(self, request: Request[R]) -> Future[R]:
        line = f"{as_json(request)}\n".encode()
        reply = self._awaited.add(request)
        self._socket.sendall(line)
        return reply

    def listen(self, heard: Action) -> None:
        self._listeners.append(heard)

    def _read(self) -> None:
        try:
            for line in self._socket.makefile("rb"):
                self._hear(Message.read(json.loads(line)))
        finally:
            os._exit(0)  # The server has gone, even if by `kill -9`, and nobody else would stop us.

    def _hear(self, message: Message) -> None:
        match message:
            case Reply():
                self._awaited.settle(message)
            case News():
                self.news = message
                for heard in list(self._listeners):
                    heard()
            case Clear():
                self.on_clear()
