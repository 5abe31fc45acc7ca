"""When and where a page's Python runs, and what happens if it fails."""

import asyncio
import logging
import time
from collections.abc import Callable, Iterator

from boardkit.engine.errors import BoardkitError, located

Action = Callable[[], object]

log = logging.getLogger("boardkit")


def _running_loop() -> asyncio.AbstractEventLoop | None:
    try:
        return asyncio.get_running_loop()
    except RuntimeError:
        return None


class Clock:
    """Runs every action of one page in turn, on the kernel's own event loop.

    JupyterLab delivers clicks on another thread, where they could race a running cell. And an
    error in a callback would appear nowhere, so each one is caught here and handed to `report`.
    """

    def __init__(self, report: Callable[[str], None]) -> None:
        self._report = report
        self._loop = _running_loop()
        self._timers: dict[str, asyncio.TimerHandle] = {}
        self._is_stopped = False

    @property
    def is_live(self) -> bool:
        """False outside a kernel, where nothing can be put off until later."""
        return self._loop is not None and self._loop.is_running()

    def run(self, action: Action) -> None:
        if self._loop and self.is_live and _running_loop() is not self._loop:
            self._loop.call_soon_threadsafe(self._guarded, action)
        else:
            self._guarded(action)

    def later(self, name: str, seconds: float, action: Action) -> None:
        """Set the timer of this name, in place of any that is running. Needs `is_live`."""

        def ring() -> None:
            del self._timers[name]
            self._guarded(action)

        self.cancel(name)
        if self._loop:
            self._timers[name] = self._loop.call_later(seconds, ring)

    def work(self, name: str, job: Iterator[float | None]) -> None:
        """Run a generator bit by bit, so that clicks get through. It yields the seconds to rest."""

        def go_on() -> None:
            for rest in job:
                if self.is_live:
                    self.later(name, rest or 0.002, go_on)
                    return

        if self.is_live:
            self.later(name, 0, go_on)
        else:
            go_on()

    def is_set(self, name: str) -> bool:
        return name in self._timers

    def cancel(self, name: str) -> None:
        if timer := self._timers.pop(name, None):
            timer.cancel()

    def stop(self) -> None:
        """For good, so that a late reply or click finds nothing to act on."""
        self._is_stopped = True
        for name in list(self._timers):
            self.cancel(name)

    def _guarded(self, action: Action) -> None:
        try:
            if not self._is_stopped:
                action()
        except BoardkitError as error:
            self._report(error.for_players)
        except Exception as error:
            log.exception("A widget's action failed")
            self._report(f"Something went wrong: {located(error)}")


class Throttle:
    """A loop in a cell can change a game far faster than a page can follow."""

    FREE_CHANGES = 20
    SECONDS_BETWEEN = 0.25

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._in_a_row = 0
        self._passed_at = 0.0

    def should_wait(self) -> bool:
        clock, now = self._clock, time.monotonic()
        self._in_a_row = self._in_a_row + 1 if clock.is_set("cell is running") else 1
        clock.later("cell is running", 0, lambda: None)
        if self._in_a_row > self.FREE_CHANGES and now - self._passed_at < self.SECONDS_BETWEEN:
            return clock.is_live
        self._passed_at = now
        return False
