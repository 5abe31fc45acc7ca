"""An event loop that can watch a whole class's sockets, on Windows too.

Tornado and ZeroMQ need select() there, and it raises an error when given more than 512.
"""

import asyncio
import select
import selectors
from collections import defaultdict
from selectors import EVENT_READ, EVENT_WRITE, SelectorKey

MOST_SOCKETS = 512
SECONDS_BETWEEN_LOOKS = 0.005

ReadySockets = list[tuple[SelectorKey, int]]


def new_event_loop() -> asyncio.AbstractEventLoop:
    has_only_select = issubclass(selectors.DefaultSelector, selectors.SelectSelector)
    return asyncio.SelectorEventLoop(BatchSelector() if has_only_select else None)


class BatchSelector(selectors.SelectSelector):
    """Looks at the sockets a batch at a time, once they are too many for one call."""

    def select(self, timeout: float | None = None) -> ReadySockets:
        keys = list(self.get_map().values())
        if len(keys) <= MOST_SOCKETS:
            return super().select(timeout)
        batches = [
            keys[start : start + MOST_SOCKETS] for start in range(0, len(keys), MOST_SOCKETS)
        ]
        if ready := [found for batch in batches for found in _ready_in(batch, 0)]:
            return ready
        # Waiting on one batch is being deaf to the rest, so be brief. The loop will ask again.
        wait = SECONDS_BETWEEN_LOOKS if timeout is None else min(timeout, SECONDS_BETWEEN_LOOKS)
        return _ready_in(batches[0], max(wait, 0))


def _ready_in(batch: list[SelectorKey], seconds: float) -> ReadySockets:
    readers = [key.fd for key in batch if key.events & EVENT_READ]
    writers = [key.fd for key in batch if key.events & EVENT_WRITE]
    # Windows reports a connection that failed in the third list, where others call it writable.
    readable, writable, failed = select.select(readers, writers, writers, seconds)
    events = defaultdict(int, dict.fromkeys(readable, EVENT_READ))
    for socket in (*writable, *failed):
        events[socket] |= EVENT_WRITE
    return [(key, events[key.fd]) for key in batch if key.fd in events]
