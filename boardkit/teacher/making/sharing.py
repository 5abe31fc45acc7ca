"""The ways to give a set out."""

import re
from functools import partial
from html import escape
from typing import Any

import segno

from boardkit.engine.words import counted
from boardkit.lessons.fingerprint import fingerprint_of
from boardkit.lessons.printing.sheets import ab_sheets
from boardkit.lessons.sets.building import set_tasks
from boardkit.lessons.sets.notebook import notebook_file
from boardkit.lessons.sets.writing import served_link, set_file, set_record, site_link
from boardkit.session.messages import SendSet
from boardkit.teacher.making.drafts import Drafts
from boardkit.widgets.ui import UI, show

CHANGED = (
    "<p class='bk-changed'>Its questions have changed since you last set it, so this is a new "
    "set, with a link and marks of its own. The earlier one still works.</p>"
)
REWORDED = (
    "<p class='bk-changed'>Its words or their order have changed since you last set it. "
    "Give it out again, since the earlier link still shows it as it was. Pupils keep their "
    "answers.</p>"
)
COLLECTING = (
    "<h2>Then, for the marks</h2><p>Pupils press <b>Hand in</b>, and send you a file or a code.</p>"
)
ONLY_HERE = "This link opens only on this computer."
ONLY_IN_CLASS = "This link is for pupils who have joined the class."


def _change_since_last_set(drafts: Drafts) -> str:
    made, digest = drafts.open, fingerprint_of(set_record(drafts.open))
    is_another = drafts.given.get(made.id, made.notebook) != made.notebook
    is_reworded = drafts.shown.get(made.id, digest) != digest
    drafts.given[made.id], drafts.shown[made.id] = made.notebook, digest
    return CHANGED if is_another else REWORDED * is_reworded


class Sharing:
    def __init__(self, ui: UI, drafts: Drafts) -> None:
        self._ui, self._drafts, self._made = ui, drafts, drafts.open
        made, self._news = drafts.open, ui.host.news.for_teacher
        set_tasks(made, 0)  # which refuses one that no pupil could open
        change = _change_since_last_set(drafts)
        self._link, self._code, self._said = ui.html("bk-work-code"), ui.html("bk-qr"), ui.html()
        about = f"{made.purpose.capitalize()} · {counted(made.size, 'task')}"
        heading = f"<h2>{escape(made.heading)}</h2><p class='bk-note'>{about}</p>"
        ways = [*self._in_class(), *self._by_link(), *self._other_ways(), *self._marks()]
        left = ui.box("bk-card", ui.html(value=heading + change), *ways, ui.alert)
        self.widget = ui.box("bk-halves", left, self._code)
        self.show_link()

    def _in_class(self) -> list[Any]:
        if not self._news:
            return []
        self._sent = self._ui.html()
        label = f"Send to {self._news.open_class.name} now"
        return [self._ui.button(label, self._send, "bk-primary"), self._sent]

    def _send(self) -> None:
        def sent(_: None) -> None:
            link = '<a class="bk-link" href="/teacher#marks">See the marks</a>'
            self._sent.value = f"<p>✓ It is on their screens. {link}</p>"

        self._ui.ask(SendSet(self._made.notebook, set_record(self._made)), sent)

    def _by_link(self) -> list[Any]:
        ui, self._reach = self._ui, self._ui.html("bk-note")
        copied = partial(setattr, self._said, "value", "<p>Copied.</p>")
        copy = ui.button("Copy the link", copied, f"bk-copy {'bk-primary' * (not self._news)}")
        site = ui.field(
            "Your site's address", self._drafts.site, self._sited, placeholder="https://"
        )
        is_elsewhere = not ui.host.visit.author or ui.browser.address.startswith("file:")
        show(site, is_elsewhere or self._drafts.site)
        heading = ui.html(value="<h2>Give them the link</h2>")
        return [heading, self._link, ui.box("bk-row", copy, self._said), self._reach, site]

    def _sited(self, typed: str) -> None:
        self._drafts.site = typed.strip()[:300]
        self.show_link()

    def show_link(self) -> None:
        if not self._ui.browser.address and self._ui.clock.is_live:
            return  # The page has yet to say where it is.
        link, reach = self._address()
        self._link.value = (
            f'<textarea readonly rows="2" aria-label="Link">{escape(link)}</textarea>'
        )
        home = " For homework, give the address of a boardkit site." * bool(reach)
        self._reach.value, self._said.value = f"<p>{reach}{home}</p>", ""
        try:
            picture = segno.make(link, error="l").svg_data_uri(omitsize=True, light="#fff")
            self._code.value = f'<img src="{picture}" alt="The link as a QR code">'
        except segno.DataOverflowError:
            self._code.value = "<p>This link is too long for a QR code.</p>"

    def _address(self) -> tuple[str, str]:
        """The link, and any limit on where it works."""
        ui, made, site = self._ui, self._made, self._drafts.site
        if site:
            return site_link(
                made, site if re.match("(?i)https?:|file:", site) else f"https://{site}"
            ), ""
        if ui.host.visit.author:
            is_a_file = ui.browser.address.startswith("file:")
            limit = "This link opens only where this file is on the same drive." * is_a_file
            return site_link(made, ui.browser.address), limit
        if self._news:
            return served_link(made, f"http://{self._news.address}/"), ONLY_IN_CLASS
        return served_link(made, ui.browser.address), ONLY_HERE

    def _other_ways(self) -> list[Any]:
        ui, made = self._ui, self._made
        name = " ".join(re.findall(r"[^\W_]+", made.heading)) or "set"
        buttons = (
            ui.button("Print A and B sheets", lambda: ui.browser.open_page(name, ab_sheets(made))),
            ui.button("Download the file", lambda: ui.download(name, "json", set_file(made))),
            ui.button(
                "Save as a notebook", lambda: ui.download(name, "ipynb", notebook_file(made))
            ),
        )
        return [
            ui.html(value="<h2>Or on paper, or as a file</h2>"),
            ui.box("bk-row bk-fill", *buttons),
        ]

    def _marks(self) -> list[Any]:
        link = '<a class="bk-link" href="collect">Collect work</a>'
        return [] if self._news else [self._ui.html(value=COLLECTING), self._ui.html(value=link)]
