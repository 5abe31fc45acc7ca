"""One thing for a pupil to do. It can stand alone, or wait its turn in a `Lesson`."""

from collections.abc import Callable, Iterable
from html import escape
from typing import Any, ClassVar

import ipywidgets as widgets

from boardkit.engine.errors import BoardkitError
from boardkit.engine.words import shown
from boardkit.widgets.panel import Panel
from boardkit.widgets.ui import UI, mark, show

Note = tuple[str, object]
Record = dict[str, Any]


class Card(Panel):
    """The page that an activity fills."""

    def __init__(self) -> None:
        super().__init__("activity", "boardkit.lessons")


class Activity(widgets.Box):
    """An empty box until it is opened.

    Every widget that exists is sent to the browser, shown or not. So an activity makes none
    before its turn, and keeps its answers in Python until they are due.
    """

    heading: ClassVar[str] = "Try it"

    def __init__(self, prompt: str, paper: str | None = None) -> None:
        if not isinstance(prompt, str):
            raise BoardkitError(f"An activity begins with its text, not {shown(prompt)}.")
        super().__init__(_dom_classes=["bk-step"])
        self.prompt = prompt
        self._paper = paper or prompt  # the instructions for a class with no computers
        self._card: Card | None = None
        self._is_done = False
        self._on_done: Callable[[], None] | None = None
        self._saved: Record | None = None  # what the pupil had done before this page opened
        self._said = ("", "")
        self._continue: Any = None

    @property
    def is_done(self) -> bool:
        return self._is_done

    # What each kind writes

    def _build(self, ui: UI) -> Iterable[Any]:
        raise NotImplementedError

    def _opening(self) -> str:
        return self.prompt

    def _notes(self) -> Iterable[Note]:
        """What the pupil did, for their download."""
        return ()

    def _record(self) -> Record:
        """What `_restore` needs, for JSON. It is stored, so later releases must read it too."""
        return {}

    def _restore(self, record: Record) -> None:
        """Bring the card, which has just been built, back to how it was."""

    def _on_paper(self) -> str:
        """HTML to go under the instructions on a worksheet."""
        return ""

    def _key(self) -> str | None:
        """The answer for the teacher, as plain text."""
        return None

    def _typical_mistakes(self) -> list[tuple[str, str]]:
        """Wrong answers to expect, each with its reply."""
        return []

    # The workings

    def _open(self) -> None:
        if self._card is None:
            self._card = Card()
            self._ui = ui = self._card._ui
            title = f'<p class="bk-kicker">{self.heading}</p><p>{escape(self._opening())}</p>'
            self._reply = ui.html("bk-reply bk-hidden")
            parts = [ui.html("bk-prompt", title), *self._build(ui)]
            alert = [] if ui.alert in parts else [ui.alert]
            self._card._fill(ui.box("bk-card", *parts, *alert))
            self.children = (self._card,)
            if self._saved:
                self._take_up(self._saved)

    @property
    def _saved_as(self) -> str:
        """What its work is saved under. With another prompt it is another task."""
        return f"{type(self).__name__}: {self.prompt}"

    def _whole_record(self) -> Record:
        about = {"part": self.heading, "task": self.prompt, "notes": list(self._notes())}
        return about | {"done": self.is_done, "said": self._said} | self._record()

    def _take_up(self, record: Record) -> None:
        self._restore(record)
        if record["done"]:
            self._finish()
        if record["said"][0]:
            self._say(*record["said"])

    def _say(self, text: str, mood: str = "") -> None:
        """Reply to the pupil. `mood` is "right", "wrong" or neither."""
        self._said = (text, mood)
        sign = {"right": "✓ ", "wrong": "✗ "}.get(mood, "")
        self._reply.value = f'<p class="bk-{mood or "plain"}">{sign}{escape(text)}</p>'
        show(self._reply, text)
        self._ui.browser.announce(text)

    def _way_on(self, is_ready: Callable[[], object], not_yet: str) -> list[Any]:
        """The reply line, and a Continue button that says what is still to do."""

        def pressed() -> None:
            if not is_ready():
                self._say(not_yet)
                return
            self._say("")
            self._finish()

        self._continue = self._ui.button("Continue", pressed, "bk-onward")
        return [self._ui.alert, self._reply, self._continue]

    def _finish(self) -> None:
        if not self._is_done:
            self._is_done = True
            mark(self, "bk-done", True)
            if self._continue:
                show(self._continue, False)
            if self._on_done:
                self._on_done()

    def _repr_mimebundle_(self, **options: Any) -> Any:
        if self._on_done is None:  # in no lesson, so there is nothing to wait for
            self._open()
        return super()._repr_mimebundle_(**options)

    def __repr__(self) -> str:
        return f"<Activity: {type(self).__name__}>"  # the Voilà template looks for this

    def close(self) -> None:
        if card := self.__dict__.get("_card"):
            card.close()
        super().close()
