"""The form in which a pupil gives a name, and gets their work as a file or a code."""

import json
import re
import time
from dataclasses import replace
from functools import partial
from html import escape
from pathlib import PurePosixPath

from boardkit.lessons.hand_in.writing import HANDED_IN, HandIn, code_for, file_for, tidy_name
from boardkit.lessons.records import inputs_of, records_in
from boardkit.session.messages import FetchChanges, HandOver, KeepName
from boardkit.storage.codec import Json
from boardkit.widgets.browser import style_tags
from boardkit.widgets.ui import UI, show

NO_NAME = "No name yet"
GET = "Get my file or code"
READY = "<p>Give your teacher <b>the file or the code</b>.{}</p>"
CARRIES_ON = " Nothing is sent from here. Either one also carries on your work on another device."
IS_THAT_YOU = (
    "<p>You typed <b>{name}</b>, but this page belongs to <b>{known}</b>. Are you {known}? "
    "If you are someone else, the answers that you gave will move to your own name.</p>"
)
COPIED = "Copied. If nothing pastes, select the code and copy it yourself."


class HandInForm:
    def __init__(self, ui: UI) -> None:
        self._ui = ui
        self._code, self._said = ui.html("bk-work-code"), ui.html("bk-note")
        self._shown: HandIn | None = None
        visit = ui.host.visit
        name = ui.entry("Your name or number", "", GET, self._named)
        name.children[0].value = ui.session.name
        show(name.children[0], not (visit.is_package and visit.name))  # The platform has given it.
        buttons = ui.box(
            "bk-row bk-fill",
            ui.button("Download the file", self._download, "bk-primary"),
            ui.button("Copy the code", lambda: self._say(COPIED), "bk-primary bk-copy"),
        )
        ready = READY.format(CARRIES_ON * (not visit.is_package))
        parts = (ui.html(value=ready), buttons, self._code, self._said)
        self._ready = ui.box("bk-column bk-hidden", *parts)
        styles = ui.html("bk-hidden", style_tags("hand_in"))
        self._doubt = ui.box("bk-row bk-hidden")
        self.widget = ui.box("bk-column bk-hand-in", styles, name, self._doubt, self._ready)
        ui.session.on_status.append(lambda: ui.clock.run(self._refresh))

    def _named(self, typed: str) -> str:
        name, known = tidy_name(typed), self._ui.session.name
        is_shared = self._ui.host.visit.is_site and not self._ui.host.visit.is_package
        if is_shared and known and name.casefold() != known.casefold():
            self._ask_who(name, known)
        else:
            self._name(name)
        return name

    def _ask_who(self, name: str, known: str) -> None:
        """Otherwise one pupil could hand in another's answers, mixed with their own."""
        ui, question = self._ui, IS_THAT_YOU.format(known=escape(known), name=escape(name))
        someone_else = partial(ui.ask, FetchChanges(), partial(self._hand_over, name))
        ui.refill(
            self._doubt,
            lambda: [
                ui.html(value=question),
                ui.button("No, I am someone else", someone_else, "bk-quiet"),
                ui.button("Yes, change my name", partial(self._name, name), "bk-quiet"),
            ],
        )
        show(self._doubt, True)
        show(self._ready, False)

    def _hand_over(self, name: str, changes: dict[str, tuple[Json, Json]]) -> None:
        works = {notebook: _added(*it) for notebook, it in changes.items()}
        self._ui.ask(HandOver(name, {page: json.dumps(it) for page, it in works.items() if it}))

    def _name(self, name: str) -> None:
        session = self._ui.session
        session.name = name
        show(self._doubt, False)
        self._ui.host.send(KeepName(session.name))  # If storage refuses, the code still has it.
        self._show(work_so_far(self._ui))
        show(self._ready, True)
        session.status_changed()

    def _refresh(self) -> None:
        """A code on the screen must not fall behind the work."""
        if self._shown:
            now = work_so_far(self._ui)
            if replace(now, time=self._shown.time) != self._shown:
                self._show(now)

    def _show(self, it: HandIn) -> None:
        self._shown, code = it, code_for(it)
        self._code.value = f'<textarea readonly rows="3" aria-label="Your code">{code}</textarea>'
        self._said.value = f"<p>The code has {len(code):,} characters.</p>"

    def _download(self) -> None:
        self._say(f"Look in your downloads for {download_work(self._ui)}.")

    def _say(self, text: str) -> None:
        self._said.value = f"<p>{text}</p>"
        self._ui.browser.announce(text)


def _added(before: Json, now: Json) -> Json:
    """What a sitting added to one page's work, which may be nothing."""
    if before.get("seed") != now.get("seed"):  # It was begun, or begun again, in this sitting.
        return now
    earlier = {it.id: inputs_of(it.stored()) for it in records_in(before)}
    records = [
        _without_tries(earlier.get(it["id"], {}), it)
        for it in (record.stored() for record in records_in(now))
        if inputs_of(it) != earlier.get(it["id"], {})
    ]
    return now | {"lesson": records} if records else {}


def _without_tries(earlier: Json, record: Json) -> Json:
    """A step that one pupil began and another finished lists the tries of both."""
    for name in earlier.keys() & {"tries", "checks", "latest"}:
        if record.get(name, [])[: len(earlier[name])] == earlier[name]:
            record[name] = record[name][len(earlier[name]) :]
    return record


def work_so_far(ui: UI) -> HandIn:
    visit, work = ui.host.visit, json.loads(ui.autosave.text())
    # Later than the version that it carries on from, even if this device's clock is slow.
    now = max(time.time_ns() // 10**6, work.get(HANDED_IN, 0) + 1)
    author = visit.author or f"{work['seed']:x}"  # The served app knows nobody, but each start.
    return HandIn(author, ui.session.name or NO_NAME, visit.notebook, now, work)


def download_work(ui: UI) -> str:
    """Return the file's name, which holds only letters, digits and dashes."""
    it = work_so_far(ui)
    title = it.work["set"]["title"] if it.work.get("set") else PurePosixPath(it.notebook).stem
    words = re.findall(r"[^\W_]+", f"{it.name} {title}".lower())
    ui.browser.download(name := f"{'-'.join(words)}.txt", file_for(it))
    return name
