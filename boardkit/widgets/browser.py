"""The few things that only the browser can do. static/browser.js is the other half."""

from collections.abc import Callable
from functools import cache
from importlib.resources import files
from typing import Any

from anywidget import AnyWidget
from traitlets import Bool, Int, Unicode

from boardkit.engine.saving import MAX_BYTES

USUAL_ADDRESS = 20_000  # characters. More is cut off, since every card's bridge sends it.


@cache
def static_text(name: str, package: str = "boardkit.widgets") -> str:
    return (files(package) / "static" / name).read_text(encoding="utf-8")


def style_tags(*names: str, package: str = "boardkit.widgets") -> str:
    """Each sheet has a tag of its own, so that browser.js can keep one copy of it on a page."""
    return "".join(f"<style>{static_text(f'{it}.css', package)}</style>" for it in names)


class BrowserBridge(AnyWidget):
    """An invisible widget that speaks to screen readers, keeps the focus and moves files."""

    _esm = "".join(static_text(f"{it}.js") for it in ("pointing", "stacking", "browser"))

    # True when the browser asks for reduced motion, or the tab is hidden.
    calm = Bool(False).tag(sync=True)
    address = Unicode("").tag(sync=True)  # of the page, as the browser sees it
    longest_address = Int(USUAL_ADDRESS).tag(sync=True)
    arrival = Unicode("").tag(sync=True)  # the same after a reload, but not after following a link
    # A larger upload is cut to this size, so that it cannot fill the memory.
    painter = Unicode("").tag(sync=True)  # the model that draws a board, to be stopped once closed
    upload_bytes = Int(MAX_BYTES + 1).tag(sync=True)
    picture_bytes = Int(0).tag(sync=True)  # to which a button of class bk-for-picture shrinks one

    def announce(self, text: str) -> None:
        self.send({"announce": text})

    def scroll_to(self, selector: str) -> None:
        self.send({"scroll_to": selector})

    def set_fragment(self, fragment: str, *, is_a_step: bool, title: str = "") -> None:
        """Change what follows the # in the page's address. The browser's Back undoes a step."""
        self.address = self.address.partition("#")[0] + fragment
        self.send({"fragment": fragment, "is_a_step": is_a_step, "title": title})

    def download(self, name: str, data: str | bytes) -> None:
        self.send({"download": name}, [data.encode() if isinstance(data, str) else data])

    def open_page(self, name: str, html: str) -> None:
        """In a new tab, or where the browser blocks that, as a download."""
        self.send({"download": f"{name}.html", "opens": True}, [html.encode()])

    def on_pick(self, receive: Callable[[str], None]) -> None:
        """Call `receive(key)` when an element that has data-pick="key" is pressed."""

        def heard(_: object, message: Any, buffers: object) -> None:
            if isinstance(message, dict) and "pick" in message:
                receive(str(message["pick"]))

        self.on_msg(heard)

    def on_choice(self, receive: Callable[[int, str], None]) -> None:
        """Call `receive(index, label)` just before a menu hears that index from the browser."""

        def heard(_: object, message: Any, buffers: object) -> None:
            match message:
                case {"chosen": [int(index), str(label)]}:
                    receive(index, label)

        self.on_msg(heard)

    def on_upload(self, receive: Callable[[str, bytes], None]) -> None:
        """Call `receive(name, data)` with a file chosen through a button of class bk-upload."""
        self._on_file(lambda name, data, _: receive(name, data))

    def on_uploads(self, receive: Callable[[list[tuple[str, bytes]]], None]) -> None:
        """The same for all that were chosen together (bk-several), or dropped (bk-drop)."""
        batch: list[tuple[str, bytes]] = []

        def add(name: str, data: bytes, has_more: bool) -> None:
            batch.append((name, data))
            if not has_more:
                receive(batch.copy())
                batch.clear()

        self._on_file(add)

    def _on_file(self, receive: Callable[[str, bytes, bool], None]) -> None:
        """Join each file's pieces. `receive` is also told whether more files follow."""
        joined = bytearray()

        def heard(_: object, message: Any, buffers: list[memoryview]) -> None:
            if not isinstance(message, dict) or "upload" not in message:
                return
            if not message.get("start"):
                joined.clear()  # An earlier file may have been cut short.
            joined.extend(piece := b"".join(buffers))
            del joined[self.upload_bytes :]
            if message.get("start", 0) + len(piece) >= message.get("size", 0):
                data = bytes(joined)
                joined.clear()
                receive(str(message["upload"])[-100:], data, bool(message.get("more")))

        self.on_msg(heard)
