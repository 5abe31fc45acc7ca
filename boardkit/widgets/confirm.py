"""The question that comes before anything that cannot be taken back."""

from html import escape
from typing import Any

from boardkit.session.clock import Action
from boardkit.widgets.ui import UI, show


class Confirmation:
    """Put `widget` under the button that asks. It is hidden while there is no question."""

    def __init__(self, ui: UI) -> None:
        self._ui, self.widget = ui, ui.box("bk-confirm bk-hidden")

    def ask(
        self,
        question: str,
        yes: str,
        action: Action,
        no: str = "Keep it",
        first: tuple[str, Action] | None = None,
    ) -> None:
        """The question is plain text, and names what would go. `yes` is the button that does it.

        `first` is a button for something to do beforehand, which leaves the question open.
        """
        ui = self._ui

        def agreed() -> None:
            self.dismiss()
            action()

        def parts() -> list[Any]:
            return [
                ui.html(value=f'<p role="alert">{escape(question)}</p>'),
                *([ui.button(*first, "bk-quiet")] if first else []),
                ui.button(no, self.dismiss, "bk-quiet"),
                ui.button(yes, agreed, "bk-quiet bk-danger bk-final"),
            ]

        ui.refill(self.widget, parts)
        show(self.widget, True)
        ui.browser.scroll_to(".bk-confirm:not(.bk-hidden)")

    def dismiss(self) -> None:
        self._ui.refill(self.widget, list)
        show(self.widget, False)
