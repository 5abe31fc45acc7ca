"""The step in which a pupil designs a game of their own. `designs/` has all of its parts."""

from dataclasses import dataclass, field

from boardkit.engine.checks import true_or_false
from boardkit.lessons.activities.activity import Activity
from boardkit.lessons.assessment import Assessment, Mark
from boardkit.lessons.designs.guide import GUIDE
from boardkit.lessons.printing import paper
from boardkit.lessons.printing.slide import Slide, choice_list
from boardkit.lessons.records import StudioRecord

STEPS = (
    "Make a stall or a race.",
    "Play it.",
    "Predict what will happen.",
    "Run many trials.",
    "Find the exact answer.",
    "Change it, and explain what you found.",
)
ON_PAPER = {  # each with the lines that it gets
    "Name your game, write its rules, and draw it.": 3,
    "Predict: is it fair? Who will win more often?": 1,
    "Play it at least 25 times. Write each result in a box.": 0,
    "Work out the probability of each result. Use a grid or a tree.": 4,
    "Compare your results with those probabilities.": 2,
    "Is your game fair? How could you make it fair?": 1,
    "What surprised you?": 1,
}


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
    is_marked = True
    guide = GUIDE

    def __post_init__(self) -> None:
        super().__post_init__()
        true_or_false(self.work_first, "work_first")

    def assess(self, record: StudioRecord) -> Assessment:
        mark = Mark.TO_MARK if record.versions else Mark.NOT_REACHED
        return Assessment(record.confirmed and bool(record.versions), mark=mark)

    def on_paper(self) -> str:
        return "".join(
            f"<p>{task}</p>{paper.ANSWER_LINE * lines or paper.boxes(28)}"
            for task, lines in ON_PAPER.items()
        )

    def on_slide(self) -> Slide:
        return Slide(start=choice_list(STEPS))

    def load_card(self) -> None:
        import boardkit.lessons.designs.ui.card  # noqa: F401

    def check(self, record: StudioRecord) -> None:
        from boardkit.lessons.designs.work import check  # here, so that other lessons start sooner

        check(record)
