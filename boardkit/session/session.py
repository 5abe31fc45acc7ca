"""One visit to one page. A notebook's code names no host, so whoever runs it enters a session."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from boardkit.engine.allowance import Allowance
from boardkit.engine.errors import BoardkitError
from boardkit.session.autosave import Autosave
from boardkit.session.clock import Action
from boardkit.session.host import Host, NoHost

MOST_PRESSES, IN_SECONDS = 40, 5  # in a class, which shares one computer


class Session:
    def __init__(self, host: Host) -> None:
        self.host = host
        self.on_status: list[Action] = []
        self.autosave = Autosave(host, self.status_changed)
        self.name = host.visit.name  # until they type another
        self.notice = ""
        self.steps: Callable[[], Sequence[Any]] = tuple  # of the lesson whose work it saves
        self._presses = Allowance(MOST_PRESSES, IN_SECONDS)

    def count_press(self) -> None:
        if self.host.visit.is_in_class and not self._presses.spend():
            raise BoardkitError(
                f"That is over {MOST_PRESSES} presses in {IN_SECONDS} seconds. Wait a moment."
            )

    def post(self, notice: str) -> None:
        """Show a line of text in the status bar."""
        self.notice = notice
        self.status_changed()

    def status_changed(self) -> None:
        for watcher in self.on_status:
            watcher()


_entered: list[Session] = []


def current_session() -> Session:
    """The one that a new widget belongs to."""
    return _entered[-1] if _entered else Session(NoHost())


@contextmanager
def entered(session: Session) -> Iterator[Session]:
    _entered.append(session)
    try:
        yield session
    finally:
        _entered.remove(session)
