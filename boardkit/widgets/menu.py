"""A menu that takes the option whose words were chosen, even if its list has since shifted."""

from typing import Any

import ipywidgets as widgets


class Menu(widgets.Dropdown):
    """A `Dropdown` hears only an index, so browser.js first sends the label that was there."""

    def __init__(self, seen: dict[int, str], **traits: Any) -> None:
        self._seen = seen
        super().__init__(**traits)

    def set_state(self, sync_data: dict[str, Any]) -> None:
        index = sync_data.get("index", -1)
        label = self._seen.pop(index, None)
        labels = [str(it[0] if isinstance(it, tuple | list) else it) for it in self.options]
        if label is None or labels[index : index + 1] == [label]:
            super().set_state(sync_data)
            return
        meant = labels.index(label) if label in labels else self.index
        super().set_state(sync_data | {"index": meant})
        self.send_state("index")
