"""The step in which a pupil designs a game of their own. `designs/` has all of its parts."""

from dataclasses import dataclass, field

from boardkit.engine.checks import true_or_false
from boardkit.lessons.activities.activity import Activity
from boardkit.lessons.assessment import Assessment
from boardkit.lessons.records import StudioRecord


@dataclass(frozen=True, eq=False, repr=False)
class Studio(Activity[StudioRecord]):
    """A pupil makes a stall or a race, plays it, predicts, runs trials, counts, and changes it.

    With `work_first`, they work out a stall's answer before they are shown it. `prompt`, `id`,
    `paper` and `labels` are as for `Question`.

    >>> from boardkit.lessons import Studio
    >>> step = Studio("Design a game, and find out whether it is fair.", work_first=True)
    """

    work_first: bool = field(default=False, kw_only=True)

    heading = "Design"
    record_type = StudioRecord

    def __post_init__(self) -> None:
        super().__post_init__()
        true_or_false(self.work_first, "work_first")

    def assess(self, record: StudioRecord) -> Assessment:
        return Assessment(any(it.is_seen for it in record.versions[:1]))

    def load_card(self) -> None:
        import boardkit.lessons.designs.ui.card  # noqa: F401

    def check(self, record: StudioRecord) -> None:
        from boardkit.lessons.designs.work import check  # here, so that other lessons start sooner

        check(record)
