"""A pupil's game on paper, as a link and as a file."""

from __future__ import annotations

import re
from html import escape
from typing import TYPE_CHECKING, Any
from urllib.parse import urljoin

from boardkit.engine.links import ONLY_HERE, ONLY_IN_CLASS, limit_of
from boardkit.lessons.designs import progress
from boardkit.lessons.designs.design import Design, design_file, design_link
from boardkit.lessons.designs.work import CHANGE
from boardkit.widgets.ui import mark, show

if TYPE_CHECKING:
    from boardkit.lessons.designs.ui.studio import StudioView

ANYONE = "Anyone who can open this site can play your game from this link."
USE_THE_FILE = " To take your game somewhere else, download the file."
NOT_KEPT = "Your latest change is not in it. To add that, press <b>Keep this version</b>."


class Sharing:
    """It is open in the last stage, and behind its `opener` before that."""

    def __init__(self, studio: StudioView) -> None:
        self._studio, self._ui, self._is_open = studio, studio.ui, False
        self.opener = self._ui.button("Print or share", self._toggle, "bk-quiet bk-opener")
        self.widget = self._ui.box("bk-column bk-share")
        self._ui.browser.observe(lambda _: self._ui.clock.run(self.update), "address")

    @property
    def _design(self) -> Design:
        record = self._studio.record
        return Design(record.name, self._studio.game, record.explanation)

    def _toggle(self) -> None:
        self._is_open = not self._is_open
        self.update()
        self._ui.browser.scroll_to(".bk-share")

    def update(self) -> None:
        record = self._studio.record
        is_last = record.stage == CHANGE
        is_open = bool(record.draft) and (is_last or self._is_open)
        subject = is_open, is_last, len(record.versions), record.opened
        self._ui.follow(self.widget, subject, self._build if is_open else list)
        show(self.widget, is_open)
        show(self.opener, record.draft and not is_last)
        mark(self.opener, "bk-on", is_open)
        if is_open:
            self._show_link()
            is_behind = is_last and progress.place_of_draft(record) is None
            self._behind.value = f"<p>You are sharing version {record.opened + 1}. {NOT_KEPT}</p>"
            show(self._behind, is_behind)

    def _build(self) -> list[Any]:
        ui, record = self._ui, self._studio.record
        self._link, self._reach = ui.html("bk-sharing"), ui.html("bk-note")
        self._behind, is_last = ui.html("bk-note"), record.stage == CHANGE
        self._copy = ui.button("Copy a link", self._copied, "bk-copy")
        buttons = [
            ui.button("Print the board", self._print_board),
            *([ui.button("Print the poster", self._print_poster)] if is_last else []),
            self._copy,
            ui.button("Download the file", self._download),
        ]
        has_choice = is_last and len(record.versions) > 1
        versions = [ui.box("bk-row", *self._studio.version_buttons())] if has_choice else []
        heading = ui.html(value="<h3>Print it or share it</h3>")
        ways = ui.box("bk-row", *buttons)
        return [heading, *versions, self._behind, ways, self._link, self._reach]

    def _show_link(self) -> None:
        visit, address = self._ui.host.visit, self._ui.browser.address
        # Neither JupyterLab nor a package has a page to open it on.
        for part in (self._link, self._reach, self._copy):
            show(part, visit.notebook and address and not visit.is_package)
        if visit.is_site:
            reach = limit_of(address) or ANYONE
        else:
            reach = limit_of(address) or (ONLY_IN_CLASS if visit.is_in_class else ONLY_HERE)
            address = urljoin(address, "./" + "../" * visit.notebook.count("/"))
        link = escape(design_link(self._design, address, is_site=visit.is_site))
        self._link.value = f'<textarea readonly rows="1" aria-label="Link">{link}</textarea>'
        self._where = reach + USE_THE_FILE * (reach != ANYONE)
        self._reach.value = f"<p>{self._where}</p>"

    def _copied(self) -> None:
        self._reach.value = f'<p role="status"><b>Copied.</b> {self._where}</p>'

    @property
    def _file_name(self) -> str:
        return " ".join(re.findall(r"[^\W_]+", self._design.title)) or "game"

    def _download(self) -> None:
        self._ui.download(self._file_name, "json", design_file(self._design))

    def _print_board(self) -> None:
        from boardkit.lessons.designs.paper import board_page

        self._ui.browser.open_page(self._file_name, board_page(self._design))

    def _print_poster(self) -> None:
        from boardkit.lessons.designs.paper import poster_page

        page = poster_page(self._studio.record, self._ui.host.news.pooled)
        self._ui.browser.open_page(self._file_name, page)
