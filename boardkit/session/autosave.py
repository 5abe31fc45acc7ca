"""Sending a page's work to its host as it changes, one save at a time."""

import secrets
from collections.abc import Callable
from concurrent.futures import Future

from boardkit.session.clock import Action, Clock
from boardkit.session.host import Host
from boardkit.session.messages import SaveWork
from boardkit.storage.codec import as_json

WORK_VERSION = 2  # lessons/upgrades.py reads the earlier ones
SECONDS_BEFORE_SAVING = 0.05  # so that the page is drawn first
SECONDS_BETWEEN_SAVES = 0.1
SAVING, SAVED, NOT_SAVED = "Saving…", "Saved", "Not saved"


class Autosave:
    def __init__(self, host: Host, status_changed: Action) -> None:
        self._host, self._status_changed = host, status_changed
        self.status = self._at_rest = SAVED if host.visit.work else ""
        self.error = ""
        self.seed = int(host.visit.work.get("seed", secrets.randbits(53)))  # lasts as the work does
        self.clock = Clock(lambda error: self._set_status(NOT_SAVED, error))
        self._parts: dict[str, Callable[[], object]] = {}
        self._saved_text = ""
        self._is_sending = self._has_changes = False

    def keep(self, part: str, record: Callable[[], object]) -> None:
        """From now on, save what `record` gives under this name."""
        if self._host.visit.notebook:
            self._parts[part] = record
            if not self._has_changes:
                self._saved_text = self.text()  # merely opening a page is no change

    def touch(self) -> None:
        """Something is about to change. Call it first, so that nothing new shows as saved."""
        if self._parts:
            self._has_changes = True
            self._set_status(SAVING, self.error)  # which stands until a save works
            if not self._is_sending and not self.clock.is_set("save"):
                self.clock.later("save", SECONDS_BEFORE_SAVING, self._save)

    def close(self) -> None:
        """Send any last changes now, for a host that will still take them."""
        if self._has_changes:
            self._save()
        self.clock.stop()

    def text(self) -> str:
        """All of the work as it is now, saved or not."""
        parts = {name: record() for name, record in self._parts.items()}
        return as_json(self._host.visit.work | {"version": WORK_VERSION, "seed": self.seed} | parts)

    def _save(self) -> None:
        self._has_changes, text = False, self.text()
        if text == self._saved_text:
            self._set_status(self._at_rest)
            return
        self._is_sending, reply = True, self._host.send(SaveWork(text))
        reply.add_done_callback(lambda _: self.clock.run(lambda: self._confirmed(reply, text)))

    def _confirmed(self, reply: Future[None], text: str) -> None:
        self._is_sending = False
        reply.result()  # raises any refusal
        self._saved_text, self._at_rest = text, SAVED
        if self._has_changes:
            self.clock.later("save", SECONDS_BETWEEN_SAVES, self._save)
        else:
            self._set_status(SAVED)

    def _set_status(self, status: str, error: str = "") -> None:
        if (status, error) != (self.status, self.error):
            self.status, self.error = status, error
            self._status_changed()
