"""The plain controls that a page is built from."""

from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import Future
from functools import partial
from html import escape
from typing import Any, TypeVar

import ipywidgets as widgets

from boardkit.session.clock import Action, Clock
from boardkit.session.messages import Request
from boardkit.session.session import current_session
from boardkit.widgets.browser import BrowserBridge
from boardkit.widgets.menu import Menu

R = TypeVar("R")

LONGEST_DRAFT = 10_000


def with_classes(names: list[str]) -> dict[str, Any]:
    """Keywords for a new widget. Adding its CSS classes afterward would cost a message each."""
    return {"_dom_classes": names}


def mark(widget: Any, name: str, on: bool) -> None:
    """Give a widget a CSS class, or take it away."""
    (widget.add_class if on else widget.remove_class)(name)


def mark_chosen(buttons: Mapping[Any, Any], chosen: object) -> None:
    for choice, button in buttons.items():
        mark(button, "bk-on", choice == chosen)


def show(widget: Any, visible: object) -> None:
    mark(widget, "bk-hidden", not visible)


def holding(box: Any, longest: int) -> Any:
    """Make a text box take no more characters than are kept, and say when it is full."""
    return box.add_class(f"bk-holds-{longest}")


def _hand_over(reply: Future[R], then: Callable[[R], object]) -> None:
    then(reply.result())


class UI:
    """Makes one page's widgets, runs their actions on its clock, and closes them all at the end.

    Looks come from CSS classes. So the widgets share one layout and style, where each would
    otherwise bring two more models for the browser to load.
    """

    def __init__(self) -> None:
        self.session = current_session()
        self.host, self.autosave = self.session.host, self.session.autosave
        self._made: list[Any] = []
        self._styles: dict[type, Any] = {}
        self._fillings: dict[Any, list[Any]] = {}
        self._subjects: dict[Any, object] = {}
        self._links: dict[str, Action] = {}
        self._awaited: dict[Future[Any], Callable[[Any], object]] = {}
        self._being_set: Any = None
        self.saves_each_action = True
        self.drafts: dict[str, str] | None = None  # where to keep each entry's text, by its label
        self.layout = self.keep(widgets.Layout())
        self.clock = Clock(self.report)
        self.browser = self.make(BrowserBridge, "bk-unseen")
        self.browser.on_pick(lambda key: self.act(self._links.get(key, lambda: None)))
        self._seen: dict[int, str] = {}  # the label of a choice that is on its way, by its index
        self.browser.on_choice(self._seen.__setitem__)
        self.alert = self.html("bk-alerts")

    def report(self, error: str) -> None:
        """Show an error on the page, until the next action."""
        self.alert.value = f'<p class="bk-alert" role="alert">{escape(error)}</p>' if error else ""

    def act(self, action: Action) -> None:
        """Do what the user asked for, unless the teacher has paused the class."""

        def afresh() -> None:
            if not self.host.news.is_paused:
                self.report("")
                if self.saves_each_action:
                    self.autosave.touch()
                action()

        self.clock.run(afresh)

    def ask(self, request: Request[R], then: Callable[[R], object] = lambda reply: None) -> None:
        """Send a request to the host, and carry on. A refusal is shown on the page."""
        reply = self.host.send(request)
        self._awaited[reply] = then
        reply.add_done_callback(lambda _: self.clock.run(self._take_replies))

    def _take_replies(self) -> None:
        """In the order of asking. A quick reply could overtake one from the host's own thread."""
        while reply := next((it for it in self._awaited if it.done()), None):
            self.clock.run(partial(_hand_over, reply, self._awaited.pop(reply)))

    def listen(self, action: Action) -> None:
        """Run `action` whenever the host has news."""
        self.host.listen(lambda: self.clock.run(action))

    def download(self, what: str, suffix: str, data: str | bytes) -> None:
        """The file's name ends with any nickname, by which a teacher can tell whose it is."""
        words = f"{what} {self.host.visit.nickname}".lower().split()
        self.browser.download(f"{'-'.join(words)}.{suffix}", data)

    def keep(self, thing: Any) -> Any:
        """Close this when the page closes."""
        self._made.append(thing)
        return thing

    def make(self, kind: Any, classes: str = "", **traits: Any) -> Any:
        if hasattr(kind, "style"):
            style = kind.style.klass
            if style not in self._styles:
                self._styles[style] = style()
            traits["style"] = self._styles[style]
        traits.setdefault("layout", self.layout)
        return self.keep(kind(**with_classes(classes.split()), **traits))

    def box(self, classes: str, *children: Any) -> Any:
        return self.make(widgets.Box, classes, children=children)

    def refill(self, box: Any, build: Callable[[], Iterable[Any]]) -> None:
        """Give a box new children, and close whatever was made for its last filling."""
        first = len(self._made)
        box.children = tuple(build())
        stale, self._fillings[box] = self._fillings.get(box, []), self._made[first:]
        self.discard(stale)

    def follow(self, box: Any, subject: object, build: Callable[[], Iterable[Any]]) -> bool:
        """Refill a box only if its subject has changed, so that no control vanishes in use."""
        if has_changed := box not in self._subjects or self._subjects[box] != subject:
            self._subjects[box] = subject
            self.refill(box, build)
        return has_changed

    def discard(self, things: Iterable[Any]) -> None:
        """Close these now, with whatever they were filled with, and forget them."""
        for thing in things:
            if thing in self._made:  # and not gone already, with an inner box's filling
                self._made.remove(thing)
                self.discard(self._fillings.pop(thing, ()))
                thing.close()

    def html(self, classes: str = "", value: str = "") -> Any:
        return self.make(widgets.HTML, classes, value=value)

    def button(self, label: str, action: Action, classes: str = "", **traits: Any) -> Any:
        button = self.make(widgets.Button, f"bk-button {classes}", description=label, **traits)

        def pressed() -> None:
            self.session.count_press()
            action()

        button.on_click(lambda _: self.act(pressed))
        return button

    def link(self, key: str, label: str, action: Action, tooltip: str = "") -> str:
        """A button inside HTML, where a widget for each would be too slow. `label` is HTML too."""
        self._links[key] = action
        return f'<button data-pick="{escape(key)}" title="{escape(tooltip)}">{label}</button>'

    def toggles(self, names: Iterable[str], choose: Callable[[str], None]) -> dict[str, Any]:
        return {name: self.button(name, partial(choose, name), "bk-toggle") for name in names}

    def dropdown(
        self, label: str, options: Iterable[tuple[str, Any]], value: Any, changed: Action
    ) -> Any:
        traits = {"description": label, "options": list(options), "value": value}
        return self._watched(self.make(Menu, "bk-field", seen=self._seen, **traits), changed)

    def checkbox(self, label: str, value: bool, changed: Action) -> Any:
        traits = {"description": label, "value": value, "indent": False}
        return self._watched(self.make(widgets.Checkbox, "bk-check", **traits), changed)

    def slider(self, label: str, changed: Action) -> Any:
        traits = {"description": label, "max": 0, "readout": False}
        return self._watched(self.make(widgets.IntSlider, "bk-slider", **traits), changed)

    def entry(
        self, label: str, example: str, button: str, submit: Callable[[str], str | None]
    ) -> Any:
        """A text box and its button. `submit` returns any text to leave in the box."""
        traits = {"description": label, "placeholder": example, "continuous_update": False}
        text = self.make(
            widgets.Text, "bk-field", value=(self.drafts or {}).get(label, ""), **traits
        )
        if self.drafts is not None:
            holding(text, LONGEST_DRAFT)
        text.observe(lambda _: self.clock.run(lambda: self._keep_draft(label, text.value)), "value")

        def pressed() -> None:
            text.value = submit(text.value) or ""

        return self.box("bk-entry", text, self.button(button, pressed))

    def field(
        self,
        label: str,
        value: str,
        typed: Callable[[str], object],
        *,
        rows: int = 1,
        **traits: Any,
    ) -> Any:
        """A text box that needs no button: `typed` hears its text as it is typed."""
        kind, size = (widgets.Text, {}) if rows == 1 else (widgets.Textarea, {"rows": rows})
        traits |= {"description": label, "value": value, "continuous_update": False, **size}
        if "options" in traits:  # New suggestions would wipe any text that was not yet sent.
            kind, traits["continuous_update"] = widgets.Combobox, True
        box = self.make(kind, "bk-field bk-typed", **traits)
        return self._watched(box, lambda: typed(box.value))

    def _keep_draft(self, label: str, text: str) -> None:
        if self.drafts is not None:
            self.autosave.touch()
            self.drafts[label] = text[:LONGEST_DRAFT]

    def _watched(self, control: Any, changed: Action) -> Any:
        def heard(_: object) -> None:
            if control is not self._being_set:
                self.act(changed)

        control.observe(heard, "value")
        return control

    def set(self, control: Any, **traits: Any) -> None:
        """Update a control without running its action, which is for the user's changes."""
        self._being_set = control
        try:
            # One by one: a slider that got its value with its new range would clip it to the old.
            for name, value in traits.items():
                setattr(control, name, value)
        finally:
            self._being_set = None

    def set_menu(self, dropdown: Any, labels: Mapping[Any, str], value: Any) -> None:
        """Its options are sent only if they have changed, which would close it."""
        if (options := tuple((label, it) for it, label in labels.items())) != tuple(
            dropdown.options
        ):
            self.set(dropdown, options=options)
        self.set(dropdown, value=value)

    def close(self) -> None:
        self.clock.stop()
        for thing in (*self._made, *self._styles.values()):
            thing.close()
