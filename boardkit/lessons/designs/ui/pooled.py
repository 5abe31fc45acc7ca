"""What classmates got when they played a pupil's game at the fair."""

from boardkit.lessons.designs.charts import trials_html
from boardkit.lessons.designs.design import read_design
from boardkit.lessons.designs.fair import results_of, turnout
from boardkit.lessons.designs.work import game_of
from boardkit.lessons.records import StudioRecord
from boardkit.session.messages import FairGame
from boardkit.widgets.browser import style_tags
from boardkit.widgets.ui import UI, show

SECONDS_BETWEEN_UPDATES = 0.5
PREDICT_FIRST = "<p>Lock in your prediction, and then you can see what they got.</p>"


class PooledResults:
    def __init__(self, ui: UI, record: StudioRecord) -> None:
        self._ui, self._record = ui, record
        self._subject: object = None
        self.widget = ui.html("bk-pooled bk-hidden")
        ui.listen(self._heard)

    def _heard(self) -> None:
        if self._ui.host.news.pooled or self.widget.value:
            clock = self._ui.clock
            if not clock.is_set("pooled"):
                clock.later("pooled", SECONDS_BETWEEN_UPDATES, self.update)

    def update(self) -> None:
        entries = [it for it in self._ui.host.news.pooled if it.is_in or it.results]
        progress = [(it.game, bool(it.guesses), it.is_seen) for it in self._record.versions]
        if (entries, progress) != self._subject:
            self._subject = entries, progress
            sections = "".join(map(self._section, reversed(entries)))
            self.widget.value = (
                sections and style_tags("fair", package="boardkit.lessons") + sections
            )
            show(self.widget, entries)

    def _section(self, entry: FairGame) -> str:
        """It gives away nothing that the pupil has still to predict, or to work out."""
        game, versions = read_design(entry.design).game, self._record.versions
        place = next((n for n, it in enumerate(versions) if game_of(it) == game), None)
        name = "An earlier game" if place is None else f"Version {place + 1}"
        name = "Your game" if place == 0 and not versions[1:] else name
        if not entry.results:
            return f"<h3>{name} is now in the game room</h3><p>Nobody has played it yet.</p>"
        heading = f"<h3>{name} in the game room: {turnout(entry)}</h3>"
        if not any(it.guesses or it.is_seen for it in versions[:1]):
            return heading + PREDICT_FIRST
        is_seen = place is not None and versions[place].is_seen
        return heading + trials_html(game, results_of(entry), exact=is_seen)
