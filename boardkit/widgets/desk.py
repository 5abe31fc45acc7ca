"""Whose page this kernel shows: their saved work, and the news from their class.

Only boardkit's own servers seat anyone. In Lab or plain Voilà the desk stays empty.
"""

import json
import secrets
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any

from boardkit.engine.allowance import Allowance
from boardkit.engine.errors import BoardkitError
from boardkit.session.clock import Action, Clock
from boardkit.widgets.line import Line

MOST_PRESSES, IN_SECONDS = 40, 5
SECONDS_BEFORE_SAVING = 0.05  # so that the page is drawn first
SECONDS_BETWEEN_SAVES = 0.1
SECONDS_FOR_A_REPLY = 30
SAVING, SAVED, NOT_SAVED = "Saving…", "Saved", "Not saved"


class Desk:
    def __init__(self) -> None:
        self.clear()

    def clear(self) -> None:
        self.nickname = ""  # only in a class
        self.news: dict[str, Any] = {}
        self.status = self.error = ""
        self.key = ""  # the answer to the lesson's prediction, for when the teacher reveals it
        self._line: Line | None = None
        self._work: dict[str, Any] = {}
        self._sent = ""
        self._parts: dict[str, Callable[[], object]] = {}
        self._listeners: list[tuple[Clock, Action]] = []
        self.on_status: Action = lambda: None
        self._presses = Allowance(MOST_PRESSES, IN_SECONDS)
        self._is_sending = self._has_changes = False

    def seat(self, line: Line, place: dict[str, Any]) -> None:
        self._line, self.clock = line, Clock(self._failed)
        self.nickname, self.news = place["nickname"], place["news"]
        self._work = place["work"] or {"seed": secrets.randbits(53)}
        self.status = SAVED if place["work"] else ""

    @property
    def is_taken(self) -> bool:
        return self._line is not None

    @property
    def seed(self) -> int:
        """The same for as long as this work is kept."""
        return int(self._work["seed"])

    # The class

    def ask(self, request: str, /, **details: object) -> Any:
        if self._line is None:
            raise BoardkitError("This needs a class. `boardkit classroom` starts one.")
        try:
            return self._line.request(request, **details).result(SECONDS_FOR_A_REPLY)
        except TimeoutError:
            raise BoardkitError("The teacher's computer is busy. Try again in a moment.") from None

    def listen(self, clock: Clock, action: Action) -> None:
        """Run `action` on a page's clock whenever there is news."""
        if self.is_taken:
            self._listeners.append((clock, action))

    def hear(self, news: dict[str, Any]) -> None:
        self.news = news
        for clock, action in list(self._listeners):
            clock.run(action)

    @property
    def is_paused(self) -> bool:
        return bool(self.news.get("paused"))

    def count_press(self) -> None:
        if self.nickname and not self._presses.spend():
            raise BoardkitError(
                f"That is over {MOST_PRESSES} presses in {IN_SECONDS} seconds. Wait a moment."
            )

    def file_name(self, what: str, suffix: str) -> str:
        """The name for a download, by which a teacher can tell whose it is."""
        return f"{'-'.join(f'{what} {self.nickname}'.lower().split())}.{suffix}"

    # Autosave

    def saved(self, part: str) -> Any:
        return self._work.get(part)

    def keep(self, part: str, record: Callable[[], object]) -> None:
        """From now on, save what `record` gives under this name."""
        if self.is_taken:
            self._parts[part] = record
            self._sent = self._snapshot()  # merely opening a page is no change

    def touch(self) -> None:
        """Something is about to change. Call it first, so that nothing new shows as saved."""
        if self._parts:
            self._has_changes = True
            self._set_status(SAVING)
            if not self._is_sending and not self.clock.is_set("save"):
                self.clock.later("save", SECONDS_BEFORE_SAVING, self._save)

    def _snapshot(self) -> str:
        return json.dumps(self._work | {name: record() for name, record in self._parts.items()})

    def _save(self) -> None:
        self._has_changes, line, text = False, self._line, self._snapshot()
        if line is None or text == self._sent:
            self._set_status(SAVED)
            return
        self._is_sending, clock = True, self.clock
        reply = line.request("save", record=json.loads(text))
        reply.add_done_callback(lambda _: clock.run(lambda: self._confirmed(clock, reply, text)))

    def _confirmed(self, clock: Clock, reply: Future[Any], text: str) -> None:
        if clock is not self.clock or not self.is_taken:
            return  # the page has closed since
        self._is_sending = False
        reply.result()
        self._sent = text
        if self._has_changes:
            clock.later("save", SECONDS_BETWEEN_SAVES, self._save)
        else:
            self._set_status(SAVED)

    def _failed(self, error: str) -> None:
        self._set_status(NOT_SAVED, error)

    def _set_status(self, status: str, error: str = "") -> None:
        if (status, error) != (self.status, self.error):
            self.status, self.error = status, error
            self.on_status()


desk = Desk()
