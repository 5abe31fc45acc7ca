"""Every way that a roll can fall, with the dice told apart: to paint, uncover or filter."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from itertools import product

from boardkit.engine.dice import Dice, require_known
from boardkit.engine.errors import BoardkitError
from boardkit.engine.rules import Rules
from boardkit.lessons.activities.activity import Activity, R
from boardkit.lessons.printing import paper
from boardkit.lessons.records import OutcomeGridRecord, PeekRecord, TwoWayTableRecord

RollEvent = Callable[[Dice], object]

MOST_OUTCOMES = 216


@dataclass(frozen=True, eq=False, repr=False)
class AboutOutcomes(Activity[R]):
    rules: Rules
    outcomes: dict[Dice, int] = field(init=False)  # each with its weight, which is 1 for fair dice

    def __post_init__(self) -> None:
        require_known(self.rules.die)
        weights, count = self.rules.die.weights, self.rules.dice_per_roll
        if len(weights) ** count > MOST_OUTCOMES:
            raise BoardkitError(f"Only a roll with up to {MOST_OUTCOMES} outcomes can be laid out.")
        rolls = product(range(1, len(weights) + 1), repeat=count)
        self.settle(outcomes={it: math.prod(weights[face - 1] for face in it) for it in rolls})
        super().__post_init__()

    def basis(self) -> object:
        return self.outcomes

    def count(self, *events: RollEvent) -> int:
        return sum(n for dice, n in self.outcomes.items() if all(it(dice) for it in events))


@dataclass(frozen=True, eq=False, repr=False)
class OutcomeGrid(AboutOutcomes[OutcomeGridRecord]):
    """The pupil paints each outcome for which `event(dice)` is true, and has it checked."""

    event: RollEvent
    squares: dict[str, bool] = field(init=False)  # whether each, such as "3 3 5", belongs

    heading = "Paint it"
    record_type = OutcomeGridRecord

    def __post_init__(self) -> None:
        if self.rules.dice_per_roll not in (2, 3):
            raise BoardkitError("An OutcomeGrid needs a game that rolls two or three dice.")
        super().__post_init__()
        self.settle(squares={" ".join(map(str, it)): bool(self.event(it)) for it in self.outcomes})

    @property
    def wanted(self) -> list[str]:
        return [square for square, belongs in self.squares.items() if belongs]

    def basis(self) -> object:
        return self.squares

    def agrees_with(self, record: OutcomeGridRecord) -> bool:
        was_praised = self.key() in record.said[0]  # A pupil can paint on afterward.
        return not record.done or was_praised or set(record.painted) == set(self.wanted)

    def key(self) -> str:
        return f"{len(self.wanted)} of the {len(self.squares)} outcomes."

    def on_paper(self) -> str:
        faces = range(1, len(self.rules.die.weights) + 1)
        block = paper.table(("", *faces), [(face,) for face in faces], "squares")
        titles = [f"First die {face}" for face in faces] if self.rules.dice_per_roll == 3 else [""]
        return f'<div class="blocks">{"".join(f"<div>{t}{block}</div>" for t in titles)}</div>'


@dataclass(frozen=True, eq=False, repr=False)
class Peek(AboutOutcomes[PeekRecord]):
    """Dice to uncover. `event(dice)` is what the pupil hopes for, and `name` says it in words."""

    event: RollEvent
    name: str

    heading = "Uncover it"
    record_type = PeekRecord

    def on_paper(self) -> str:
        return paper.boxes(20)


@dataclass(frozen=True, eq=False, repr=False)
class TwoWayTable(AboutOutcomes[TwoWayTableRecord]):
    """`rows` and `columns` each name the groups that the outcomes fall into."""

    rows: Mapping[str, RollEvent]
    columns: Mapping[str, RollEvent]
    cells: dict[tuple[str, str], int] = field(init=False)

    heading = "Filter it"
    record_type = TwoWayTableRecord

    def __post_init__(self) -> None:
        super().__post_init__()
        for groups in (self.rows, self.columns):
            if any(sum(bool(fits(it)) for fits in groups.values()) != 1 for it in self.outcomes):
                raise BoardkitError(f"Each roll must fit exactly one of {list(groups)}.")
        pairs = product(self.rows, self.columns)
        self.settle(cells={(r, c): self.count(self.rows[r], self.columns[c]) for r, c in pairs})

    def is_explored(self, tried: list[str]) -> bool:
        return all(set(tried).intersection(it) for it in (self.rows, self.columns))

    def table(self, cells: Mapping[tuple[str, str], int]) -> str:
        def total(rows: list[str], columns: list[str]) -> int | str:
            kept = [cells[cell] for cell in product(rows, columns) if cell in cells]
            return sum(kept) if kept else "·"

        across = [*([column] for column in self.columns), [*self.columns]]
        down = [*((row, [row]) for row in self.rows), ("Total", [*self.rows])]
        lines = [(name, *(total(rows, columns) for columns in across)) for name, rows in down]
        return paper.table(("Outcomes", *self.columns, "Total"), lines, "bk-two-way")

    def on_paper(self) -> str:
        return self.table(self.cells)
