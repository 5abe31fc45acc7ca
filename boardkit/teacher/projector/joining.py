"""The card from which a class joins: its code, who is here, and whether names can be picked."""

from functools import lru_cache
from html import escape

from boardkit.book.naming import in_order
from boardkit.book.rows import ClassRecord
from boardkit.drawing.colors import WHITE
from boardkit.engine.links import limit_of
from boardkit.session.messages import AllowJoining, ChooseAddress, EndLesson, LiveNews
from boardkit.storage.names import spaced
from boardkit.widgets.ui import UI, mark, show

NO_LIST = "<p class='bk-note'>To have pupils join by name, add your list under Classes.</p>"
CLOSED = "<p><b>Joining is closed.</b></p>"


class Joining:
    def __init__(self, ui: UI) -> None:
        self._ui, self._shows_names = ui, False
        self._invitation, self._headcount = ui.html("bk-invitation"), ui.html("bk-headcount")
        self._missing = ui.html("bk-missing bk-hidden")
        self._address = ui.dropdown(
            "Address", [], None, lambda: ui.ask(ChooseAddress(self._address.value or ""))
        )
        self._switch = ui.button(
            "", lambda: ui.ask(AllowJoining(not self._live.is_joining)), "bk-quiet bk-once"
        )
        self._who = ui.button("Who is missing?", self._toggle_names, "bk-quiet bk-toggle")
        self._end = ui.button("Sign everyone out", lambda: ui.ask(EndLesson()), "bk-quiet")
        buttons = ui.box("bk-row", self._switch, self._who, self._end)
        parts = (self._invitation, self._headcount, self._missing, buttons, self._address)
        self.widget = ui.box("bk-card bk-joining", *parts)

    def update(self, live: LiveNews, record: ClassRecord, is_on_a_step: bool) -> None:
        self._live, about = live, record.about
        self._ui.set_menu(self._address, {it: it for it in live.addresses}, live.address)
        show(self._address, len(live.addresses) > 1)
        self._invitation.value = (
            _invitation(live.address, about.code) if live.is_joining else CLOSED
        )
        listed = [it for it in record.rows if it.is_listed]
        joined = f"{len(live.joined)}{f' of {len(listed)}' * about.has_list} joined"
        self._headcount.value = (
            f"<p><b>{joined}</b> {escape(about.name)} · {len(live.present)} here now</p>"
        )
        self._headcount.value += NO_LIST * (not about.size)
        self._names = sorted(
            (it.nickname for it in listed if it.id not in live.joined), key=in_order
        )
        have_joined = not live.is_joining or (about.has_list and not self._names)
        mark(self.widget, "bk-small", bool(about.lesson) and (have_joined or is_on_a_step))
        self._switch.description = "Close joining" if live.is_joining else "Open joining"
        show(self._who, about.has_list)
        show(self._end, live.joined and not live.is_joining)
        self._show_names()

    def hide_names(self) -> None:
        self._shows_names, self._names = False, []
        self._show_names()

    def _toggle_names(self) -> None:
        self._shows_names = not self._shows_names
        self._show_names()

    def _show_names(self) -> None:
        self._missing.value = (
            f"<p>{escape(', '.join(self._names) or 'Nobody')}</p>" * self._shows_names
        )
        show(self._missing, self._shows_names)
        mark(self._who, "bk-on", self._shows_names)


@lru_cache(maxsize=1)
def _invitation(address: str, code: str) -> str:
    import segno  # here, because the static site has nothing to join

    link = f"http://{address}/join/{code}"
    picture = segno.make(link, error="m").svg_data_uri(omitsize=True, border=4, light=WHITE)
    limit = f'<p class="bk-note">{limit_of(link)}</p>' if limit_of(link) else ""
    return (
        f'<img src="{picture}" alt="QR code for {escape(link)}">'
        f"<div><p>Scan it, or go to</p><p><b>{escape(address)}</b></p>"
        f'<p>and type</p><p><b class="bk-code">{spaced(code)}</b></p>{limit}</div>'
    )
