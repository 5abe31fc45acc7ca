"""Passing a kernel's errors on to the terminal, and keeping the last in case it dies."""

import asyncio
import os
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

STDERR = 2
LONGEST = 300


@contextmanager
def overheard(ended: Callable[[str], None]) -> Iterator[int]:
    """A stderr to start a process with. When that ends, `ended` is called with its last line."""
    loop = asyncio.get_running_loop()
    reading, writing = os.pipe()

    def listen() -> None:
        last = _pass_on(reading)
        with suppress(RuntimeError):  # The server may have stopped too.
            loop.call_soon_threadsafe(ended, last)

    try:
        # A thread, because on Windows the event loop cannot watch a pipe.
        threading.Thread(target=listen, daemon=True).start()
        yield writing
    finally:
        os.close(writing)  # The process has its own copy, which closes when it ends.


def _pass_on(pipe: int) -> str:
    last = b""
    with os.fdopen(pipe, "rb") as lines:
        for line in lines:
            with suppress(OSError):
                os.write(STDERR, line)
            last = line.strip() or last
    return last.decode(errors="replace")[:LONGEST]
