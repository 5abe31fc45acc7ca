"""The ways to give a set out."""

import json
import re
from functools import partial
from html import escape
from typing import Any

import segno

from boardkit.book.requests import CorrectSet, GiveLesson
from boardkit.drawing.colors import WHITE
from boardkit.engine.links import ONLY_HERE, ONLY_IN_CLASS, limit_of
from boardkit.engine.words import counted, listed
from boardkit.lessons.activities.activity import Activity
from boardkit.lessons.loading import load
from boardkit.lessons.printing.sheets import ab_sheets, has_sheet_b
from boardkit.lessons.printing.showing import present_page, preview_page, shown_parts
from boardkit.lessons.records import QuizEndRecord
from boardkit.lessons.sets.borrowing import plan_of
from boardkit.lessons.sets.building import set_parts
from boardkit.lessons.sets.parts import OwnQuestion, QuestionSet
from boardkit.lessons.sets.writing import served_link, set_file, set_record, site_link
from boardkit.notebook_folder.own_pages import TEACHER
from boardkit.teacher.making.drafts import Drafts
from boardkit.teacher.making.room import TOO_LONG, is_too_long
from boardkit.widgets.ui import UI, mark, show

CORRECTED = (
    "<p class='bk-changed'>A link holds the set as it was when you copied it. If you have "
    "corrected it since, give out this new link. Pupils keep their other answers.</p>"
)
REMARKED = (
    "<p class='bk-changed'>Your changes have reached {}, and their answers are marked again. To "
    "change a set for one class alone, make a <b>Copy</b> of it.</p>"
)
COLLECTING = (
    "<h2>Then, for the marks</h2>"
    "<p>From a link or a file, pupils press <b>Hand in</b>, and send you a file or a code.</p>"
)
LONGEST_IN_A_POST, LONGEST_LINK = 2_024, 30_000  # The first is Google Classroom's limit.
LONG = (
    "This link is too long for Google Classroom: it has {:,} characters, and the limit there is "
    "{:,}. Some email and chat apps would cut it short too."
)
NO_LINK = "This set is too large for a link."
PICTURED = "This set has a picture, which makes it too large for a link."
USE_THE_FILE = (
    "Press <b>Download the file</b>, and give pupils that. They go to <b>Practice</b>, and press "
    "<b>Open a file from your teacher</b>."
)
LIMITED = "<p class='bk-changed'>{} For homework, give the address of a boardkit site.</p>"
PLATFORM = (
    "<h2>Or in your school's platform</h2>"
    "<p>Pupils work there, and their marks go to its gradebook.</p>"
)
PACKAGE = '<a class="bk-link" href="#/make" data-package="{}">Download for Moodle or Canvas</a>'
PLATFORM_ELSEWHERE = (
    "<p class='bk-note'>For Moodle or Canvas, download the file, and open it in <b>Make a "
    "lesson</b> on a boardkit site.</p>"
)


def link_to(ui: UI, made: QuestionSet, site: str) -> tuple[str, str]:
    """The link, and any limit on where it works. `site` is the address of hers, if she gave one."""
    if site:
        address = site if re.match("(?i)https?:|file:", site) else f"https://{site}"
        return site_link(made, address), limit_of(address)
    if ui.host.visit.is_site:
        return site_link(made, ui.browser.address), limit_of(ui.browser.address)
    if live := ui.host.news.live:
        address = f"http://{live.address}/"
        return served_link(made, address), limit_of(address) or ONLY_IN_CLASS
    return served_link(made, ui.browser.address), ONLY_HERE


def _size_of(made: QuestionSet) -> str:
    """Its questions or steps, without the one that ends a quiz, and the total that Marks has."""
    steps = [it for it in set_parts(made, 0) if isinstance(it, Activity)]
    whole = [it for it in steps if it.letter in ("", "a") and it.record_type is not QuizEndRecord]
    noun = "question" if all(it.is_marked and not it.guide for it in whole) else "step"
    marks = sum(len(it.guide) or 1 for it in steps if it.is_marked)
    return f"{counted(len(whole), noun)} · {counted(marks, 'mark')}"


def _for_a_platform(ui: UI, made: QuestionSet) -> list[Any]:
    """A package is made of a site's own files, so site/web/packages.js answers this link."""
    if not ui.host.visit.is_site:
        return [ui.html(value=PLATFORM_ELSEWHERE)]
    wanted = escape(json.dumps({"set": set_record(made)}))
    return [ui.html(value=PLATFORM), ui.html(value=PACKAGE.format(wanted))]


class Sharing:
    def __init__(self, ui: UI, drafts: Drafts) -> None:
        self._ui, self._drafts, self._made = ui, drafts, drafts.open
        made, self._news = drafts.open, ui.host.news.live
        change = CORRECTED * (made.id in drafts.given)
        drafts.given += [made.id] * (not change)
        self._remarked = ui.html()
        self._file_name = name = " ".join(re.findall(r"[^\W_]+", made.heading)) or "set"
        self._download = ui.button(
            "Download the file", lambda: ui.download(name, "json", set_file(made))
        )
        ui.ask(CorrectSet(made.notebook, set_record(made)), self._say_remarked)
        self._link, self._code, self._said = ui.html("bk-work-code"), ui.html("bk-qr"), ui.html()
        about = f"{made.purpose.capitalize()} · {_size_of(made)}"
        heading = f"<h2>{escape(made.heading)}</h2><p class='bk-note'>{about}</p>"
        heading += f"<p class='bk-changed'>{TOO_LONG}</p>" * is_too_long(made)
        ways = [*self._in_class(), *self._by_link(), *_for_a_platform(ui, made)]
        ways += [*self._other_ways(), *self._marks()]
        left = ui.box("bk-card", ui.html(value=heading + change), self._remarked, *ways, ui.alert)
        self.widget = ui.box("bk-halves", left, self._code)
        self.show_link()

    def _say_remarked(self, classes: list[str]) -> None:
        self._remarked.value = REMARKED.format(escape(listed(classes))) if classes else ""

    def _in_class(self) -> list[Any]:
        if not self._news:
            return []
        self._sent, send = self._ui.html(), partial(self._send, self._news.class_id)
        return [
            self._ui.button(f"Send to {self._news.class_name} now", send, "bk-primary"),
            self._sent,
        ]

    def _send(self, class_id: str) -> None:
        def sent(_: None) -> None:
            link = f'<a class="bk-link" href="{TEACHER}#marks">See the marks</a>'
            self._sent.value = f"<p>✓ It is on their screens. {link}</p>"

        self._ui.ask(GiveLesson(class_id, self._made.notebook, set_record(self._made)), sent)

    def _by_link(self) -> list[Any]:
        ui, self._reach = self._ui, self._ui.html()
        self._too_long = ui.html("bk-changed")
        copied = partial(setattr, self._said, "value", "<p>Copied.</p>")
        self._copy = ui.button("Copy the link", copied, "bk-copy")
        self._site = ui.field(
            "Your site's address", self._drafts.site, self._sited, placeholder="https://"
        )
        show(self._site, False)
        self._way = ui.html(value="<h2>Give them the link</h2>")
        return [
            self._way,
            self._too_long,
            self._link,
            ui.box("bk-row", self._copy, self._said),
            self._reach,
            self._site,
        ]

    def _sited(self, typed: str) -> None:
        self._drafts.site = typed.strip()[:300]
        self.show_link()

    def show_link(self) -> None:
        if not self._ui.browser.address and self._ui.clock.is_live:
            return  # The page has yet to say where it is.
        link, reach = link_to(self._ui, self._made, self._drafts.site)
        self._offer(len(link))
        if reach or self._drafts.site:  # It then stays, since she may be typing in it.
            show(self._site, True)
        shown = escape(link) if len(link) <= LONGEST_LINK else ""
        self._link.value = f'<textarea readonly rows="2" aria-label="Link">{shown}</textarea>'
        self._reach.value, self._said.value = LIMITED.format(reach) * bool(reach), ""
        try:
            picture = segno.make(link, error="l").svg_data_uri(omitsize=True, light=WHITE)
            self._code.value = f'<img src="{picture}" alt="The link as a QR code">'
        except segno.DataOverflowError:
            self._code.value = "<p>This link is too long for a QR code.</p>" * bool(shown)
        show(self._code, shown)

    def _offer(self, length: int) -> None:
        """The link, or if that is too long to trust, the file."""
        is_long, has_link = length > LONGEST_IN_A_POST, length <= LONGEST_LINK
        has_picture = any(isinstance(it, OwnQuestion) and it.picture for it in self._made.items)
        no_link = PICTURED if has_picture else NO_LINK
        warning = LONG.format(length, LONGEST_IN_A_POST) if has_link else no_link
        self._way.value = f"<h2>Give them the {'link' if has_link else 'file'}</h2>"
        self._too_long.value = f"<p>{warning} {USE_THE_FILE}</p>"
        show(self._too_long, is_long)
        for part in (self._link, self._copy, self._reach):
            show(part, has_link)
        mark(self._copy, "bk-primary", not (is_long or self._news))
        mark(self._download, "bk-primary", is_long and not self._news)

    def _other_ways(self) -> list[Any]:
        ui, made = self._ui, self._made
        name = self._file_name
        printing = "Print A and B sheets" if has_sheet_b(made) else "Print the sheet"
        buttons = (
            ui.button(
                "Present",
                lambda: ui.browser.open_page(
                    name, present_page(made.heading, shown_parts(load(made)))
                ),
            ),
            *([ui.button("Preview, with the plan", self._preview)] if made.lessons else []),
            ui.button(printing, lambda: ui.browser.open_page(name, ab_sheets(made))),
            self._download,
        )
        return [
            ui.html(value="<h2>Or on the projector, on paper, or as a file</h2>"),
            ui.box("bk-row bk-fill", *buttons),
        ]

    def _preview(self) -> None:
        content = load(self._made)
        page = preview_page(content, shown_parts(content), plan_of(self._made))
        self._ui.browser.open_page(self._file_name, page)

    def _marks(self) -> list[Any]:
        link = f'<a class="bk-link" href="{TEACHER}">Collect work</a>'
        return [] if self._news else [self._ui.html(value=COLLECTING), self._ui.html(value=link)]
