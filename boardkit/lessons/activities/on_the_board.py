"""Activities on the real board. They have no answer, so their work outlasts a new house rule."""

from dataclasses import dataclass, field

from boardkit.engine.devices import Spinner
from boardkit.engine.state import State
from boardkit.lessons.activities.activity import Activity
from boardkit.lessons.printing import paper
from boardkit.lessons.records import MoveAndWatchRecord, PlayRecord


@dataclass(frozen=True, eq=False, repr=False)
class Play(Activity[PlayRecord]):
    """A few rolls from a position, with no odds on show. Bots take the other seats."""

    position: State
    rolls: int = field(default=3, kw_only=True)

    heading = "Play"
    record_type = PlayRecord

    def on_paper(self) -> str:
        # A class has dice, but must spin a paper clip on the page to have this very spinner.
        device = self.position.next_device()
        spinner = paper.device_picture(device) if isinstance(device, Spinner) else ""
        return paper.picture(self.position) + spinner + paper.legend(self.position)


@dataclass(frozen=True, eq=False, repr=False)
class MoveAndWatch(Activity[MoveAndWatchRecord]):
    """Pieces to move about freely, with the chance of each capture kept up to date."""

    position: State

    heading = "Explore"
    record_type = MoveAndWatchRecord

    def on_paper(self) -> str:
        return paper.picture(self.position) + paper.ANSWER_LINE
