"""Activities on the real board. They have no answer, so their work outlasts a new house rule."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from boardkit.engine.devices import Spinner
from boardkit.engine.state import State
from boardkit.games.draws import Draws
from boardkit.lessons.activities.activity import Activity
from boardkit.lessons.assessment import Assessment, require
from boardkit.lessons.printing import paper
from boardkit.lessons.printing.slide import Slide
from boardkit.lessons.records import MoveAndWatchRecord, PlayRecord


@dataclass(frozen=True, eq=False, repr=False)
class Play(Activity[PlayRecord]):
    """A few rolls from a position, with no odds on show. Bots take the other seats.

    The pupil plays so many `rolls` from `position`. With `from_start`, the card says to put the
    pieces back after each. `ending` is a function of a finished state, which gives the words for
    it, such as who won. `prompt`, `id`, `paper` and `labels` are as for `Question`.

    >>> import boardkit as bk
    >>> from boardkit.lessons import Play
    >>> step = Play("Try to get a marble in.", bk.Wahoo(players=2).start(), rolls=5)
    """

    position: State
    rolls: int = field(default=3, kw_only=True)
    from_start: bool = field(default=False, kw_only=True)  # Each roll is meant for this position.
    ending: Callable[[Any], str] | None = field(default=None, kw_only=True)

    heading = "Play"
    record_type = PlayRecord

    def assess(self, record: PlayRecord) -> Assessment:
        return Assessment(record.confirmed and len(record.rolls) >= self.rolls)

    def check(self, record: PlayRecord) -> None:
        rules, first = self.position.rules, self.position.next_device()
        devices = rules.devices if isinstance(rules, Draws) else [rules.die, first]
        face = "|".join(re.escape(str(it)) for device in devices for it in device.faces)
        roll = re.compile(f"({face})(,?({face})){{0,{rules.dice_per_roll - 1}}}")
        require(all(map(roll.fullmatch, record.rolls)), "a roll that is no roll")

    def on_paper(self) -> str:
        # A class has dice, but must spin a paper clip on the page to have this very spinner.
        device = self.position.next_device()
        spinner = paper.device_picture(device) if isinstance(device, Spinner) else ""
        return paper.picture(self.position, self.labels) + spinner + paper.legend(self.position)

    def on_slide(self) -> Slide:
        return Slide(paper.picture(self.position, self.labels, printed=False))


@dataclass(frozen=True, eq=False, repr=False)
class MoveAndWatch(Activity[MoveAndWatchRecord]):
    """Pieces to move about freely, with the chance of each capture kept up to date.

    They begin in `position`. `prompt`, `id`, `paper` and `labels` are as for `Question`.

    >>> import boardkit as bk
    >>> from boardkit.lessons import MoveAndWatch
    >>> state = bk.Wahoo(players=2).position({"red": [8], "yellow": [38]})
    >>> step = MoveAndWatch("Find a safe hole.", state)
    """

    position: State

    heading = "Explore"
    record_type = MoveAndWatchRecord

    def on_paper(self) -> str:
        return paper.picture(self.position, self.labels) + paper.ANSWER_LINE

    def on_slide(self) -> Slide:
        return Slide(paper.picture(self.position, self.labels, printed=False))
