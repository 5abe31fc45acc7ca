"""Stopping a student's code when it runs too long."""

import signal
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager


class TooSlow(BaseException):
    """Not an Exception, so that it passes through the code's own handlers."""


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """Only a signal can stop an endless loop. Without one, slow code is caught when it ends."""

    def ring(*_: object) -> None:
        raise TooSlow

    began = time.monotonic()
    if hasattr(signal, "setitimer") and threading.current_thread() is threading.main_thread():
        earlier = signal.signal(signal.SIGALRM, ring)
        others_timer = signal.setitimer(signal.ITIMER_REAL, seconds, 0.1)
        try:
            yield
        finally:
            signal.setitimer(signal.ITIMER_REAL, *others_timer)
            signal.signal(signal.SIGALRM, earlier)
    else:
        yield
    if time.monotonic() - began > seconds:
        ring()
