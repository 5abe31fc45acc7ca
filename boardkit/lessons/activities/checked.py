"""What diagrams and grids share: each is checked as a whole, as often as the pupil asks."""

from typing import Any, NamedTuple, TypeVar

from boardkit.lessons.activities.activity import Activity
from boardkit.lessons.assessment import Assessment, Miss, mark_for
from boardkit.lessons.records import CheckedRecord

C = TypeVar("C", bound=CheckedRecord)


class Fault(NamedTuple):
    """Why a check did not pass."""

    reply: str
    mood: str = ""
    miss: Miss | None = None  # unless it costs no try


class Checked(Activity[C]):
    is_marked = True

    def fault_in(self, given: Any, before: Any) -> Fault | None:
        """`before` is what the last check had, if there was one."""
        raise NotImplementedError

    def praise(self, is_helped: bool) -> str:
        raise NotImplementedError

    def assess(self, record: C) -> Assessment:
        misses, fault, before = list[Miss](), Fault(""), None
        for given in record.checks:
            if (found := self.fault_in(given, before)) is None:
                mark = mark_for(misses, is_right=True, is_helped=False)
                return Assessment(True, self.praise(False), "right", mark, (*misses,))
            fault, before = found, given
            misses += [fault.miss] if fault.miss else []
        mark = mark_for(misses, is_right=False, is_helped=record.helped)
        if record.helped:
            return Assessment(True, self.praise(True), "", mark, (*misses,))
        return Assessment(False, fault.reply, fault.mood, mark, (*misses,))
