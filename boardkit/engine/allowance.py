"""Limiting how often something may happen."""

import time
from collections import deque


class Allowance:
    """At most `count` times in any stretch of `seconds`."""

    def __init__(self, count: int, seconds: float) -> None:
        self._times: deque[float] = deque(maxlen=count)
        self._seconds = seconds

    def spend(self) -> bool:
        now, times = time.monotonic(), self._times
        if len(times) == times.maxlen and now - times[0] < self._seconds:
            return False
        times.append(now)
        return True
