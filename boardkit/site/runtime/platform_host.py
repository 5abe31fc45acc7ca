"""The host of a package's page. web/platform.js gives its values to the school's platform."""

import json
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from typing import Any, TypeVar

from boardkit.engine.errors import BoardkitError
from boardkit.lessons.fingerprint import fingerprint_of
from boardkit.lessons.hand_in.gradebook import gradebook
from boardkit.lessons.hand_in.suspending import OtherWork, resumed, suspended
from boardkit.lessons.hand_in.writing import LONGEST_NAME, tidy_name
from boardkit.session.messages import Request, SaveOnPlatform, SaveWork, Visit
from boardkit.session.session import Session
from boardkit.site.runtime.browser_host import BrowserHost
from boardkit.storage.codec import Json

R = TypeVar("R")

UNREADABLE = "This page cannot read your earlier work."
LEFT_ALONE = "That work stays as it was, so new work is not being saved. Tell your teacher."
BROKEN = "A part of this page did not load, so your work is not being saved."


class PlatformHost(BrowserHost):
    def __init__(self, post: Callable[[Request[Any]], None], launch: Json) -> None:
        super().__init__(post)
        self._session: Session | None = None
        self._trouble, work, name = "", Json(), ""
        try:
            work = resumed(launch["notebook"], launch["suspended"]) if launch["suspended"] else {}
        except BoardkitError as error:
            self._trouble = f"{error if isinstance(error, OtherWork) else UNREADABLE} {LEFT_ALONE}"
        with suppress(BoardkitError):  # Then Hand in asks for one.
            name = tidy_name((launch["name"] or launch["pupil"])[:LONGEST_NAME])
        self.visit = Visit(
            launch["notebook"],
            work=work,
            sent=launch.get("set") or {},
            is_site=True,
            is_package=True,
            is_preview=launch["is_preview"],
            author=fingerprint_of([launch["pupil"], name]) if launch["pupil"] else "",
            name=name,
        )

    def begin(self, session: Session) -> None:
        """Every step is on the page. Saving at once keeps the seed, which picks the numbers."""
        self._session = session
        self.send(SaveWork(session.autosave.text()))

    def send(self, request: Request[R]) -> Future[R]:
        sent: Request[Any] = self._saving(request) if isinstance(request, SaveWork) else request
        return super().send(sent)

    def _saving(self, request: SaveWork) -> SaveOnPlatform:
        if self._trouble or not self._session:
            return SaveOnPlatform({}, self._trouble or BROKEN)
        work, steps = json.loads(request.text), self._session.steps()
        try:
            text = suspended(self.visit.notebook, work, steps)
        except BoardkitError as error:
            return SaveOnPlatform({}, str(error))
        return SaveOnPlatform({"cmi.suspend_data": text} | gradebook(work, steps), "")
