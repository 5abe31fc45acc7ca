"""A tally of real rolls."""

from dataclasses import dataclass, field

from boardkit.engine.dice import Die
from boardkit.lessons.activities.activity import Activity
from boardkit.lessons.printing import paper
from boardkit.lessons.records import DiceTallyRecord


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class DiceTally(Activity[DiceTallyRecord]):
    """Real rolls typed in, then classmates' rolls, then thousands from the computer."""

    rolls: int = 12
    die: Die = field(default_factory=Die)

    record_type = DiceTallyRecord

    def __post_init__(self) -> None:
        super().__post_init__()
        self.settle(die=self.die or Die())

    def basis(self) -> object:
        return self.die

    def on_paper(self) -> str:
        heads = ("Face", *self.die.faces, "Total")
        rows = [("Mine",), ("My table",), ("Whole class",)]
        return paper.boxes(self.rolls) + paper.table(heads, rows, "fill")
