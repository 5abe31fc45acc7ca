"""The Collect work view: homework, and results from paper."""

from boardkit.teacher.collecting.importing import Importing
from boardkit.teacher.collecting.intake import Intake
from boardkit.teacher.shown import Shown, View, Ways
from boardkit.widgets.ui import UI


class CollectView(View):
    def __init__(self, ui: UI, ways: Ways) -> None:
        self._importing, self._intake = Importing(ui), ui.keep(Intake(ways.to_lesson))
        self.widget = ui.box(
            "bk-marking bk-files", ui.box("bk-column", self._intake), self._importing.widget
        )

    def update(self, shown: Shown) -> None:
        self._intake.show_class(shown.record.about)
        self._importing.update(shown.work)

    def take_file(self, name: str, data: bytes) -> None:
        self._importing.open(name, data)
