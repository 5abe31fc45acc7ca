"""What diagrams and grids share: each is checked as a whole, as often as the pupil asks."""

from collections.abc import Sequence
from typing import Any, NamedTuple, TypeVar

from boardkit.lessons.activities.activity import Activity
from boardkit.lessons.activities.problem import Illustration, figure_of
from boardkit.lessons.assessment import SHOWN_TO_THE_CLASS, Assessment, Mark, Miss, mark_for
from boardkit.lessons.records import CheckedRecord

C = TypeVar("C", bound=CheckedRecord)


class Fault(NamedTuple):
    """Why a check did not pass."""

    reply: str
    mood: str = ""
    miss: Miss | None = None  # unless it costs no try


class Checked(Activity[C]):
    is_marked = True
    # A set settles these.
    pictures: Sequence[Illustration] = ()
    is_in_a_quiz = False  # where it is checked only once, as it was left

    _workings = ("figure", "is_in_a_quiz", "left_in", "pictures", "post_mortem")

    def fault_in(self, given: Any, before: Any) -> Fault | None:
        """`before` is what the last check had, if there was one."""
        raise NotImplementedError

    def praise(self, is_helped: bool) -> str:
        raise NotImplementedError

    def left_in(self, record: C) -> Any:
        """What the pupil has put so far, as a check would have it."""
        raise NotImplementedError

    def post_mortem(self, given: Any) -> Fault:
        """What was wrong, for a pupil who has no second try."""
        raise NotImplementedError

    def figure(self, *, printed: bool) -> str:
        return figure_of(self.pictures, printed=printed)

    def _assess_once(self, given: Any) -> Assessment:
        if not given:
            return Assessment(False, f"You gave no answer. {self.praise(True)}", "wrong")
        if self.fault_in(given, None) is None:
            return Assessment(True, self.praise(False), "right", Mark.FIRST)
        reply, mood, miss = self.post_mortem(given)
        misses = (miss,) if miss else ()
        return Assessment(True, f"{reply} {self.praise(True)}", mood, Mark.WRONG, misses)

    def assess(self, record: C) -> Assessment:
        if self.is_in_a_quiz:
            return self._assess_once(self.left_in(record))
        misses, fault, before = list[Miss](), Fault(""), None
        for given in record.checks:
            if (found := self.fault_in(given, before)) is None:
                mark = mark_for(misses, is_right=True, is_helped=False)
                return Assessment(True, self.praise(False), "right", mark, (*misses,))
            fault, before = found, given
            misses += [fault.miss] if fault.miss else []
        mark = mark_for(misses, is_right=False, is_helped=record.helped)
        if record.helped:
            reply = SHOWN_TO_THE_CLASS * record.is_only_shown + self.praise(True)
            return Assessment(True, reply, "", mark, (*misses,))
        return Assessment(False, fault.reply, fault.mood, mark, (*misses,))
