"""Every way that a roll can fall, with the dice told apart: to paint, uncover or filter."""

import random
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from html import escape
from itertools import product

from boardkit.engine.dice import Dice, Die, Face
from boardkit.engine.errors import BoardkitError
from boardkit.engine.rules import Rules
from boardkit.engine.words import counted, listed, titled
from boardkit.lessons.activities.activity import Activity, R
from boardkit.lessons.activities.checked import Checked, Fault
from boardkit.lessons.assessment import Assessment, Miss, require
from boardkit.lessons.limits import ENOUGH_PEEKS
from boardkit.lessons.printing import paper
from boardkit.lessons.printing.experiments import SEED
from boardkit.lessons.printing.slide import Slide
from boardkit.lessons.records import OutcomeGridRecord, PeekRecord, TwoWayTableRecord
from boardkit.lessons.sample_space import RollEvent, axes_of, devices_of, outcomes_of, squares_of

ORDINALS = ("First", "Second", "Third")


@dataclass(frozen=True, eq=False, repr=False)
class AboutOutcomes(Activity[R]):
    rules: Rules
    outcomes: dict[Dice, int] = field(init=False)  # each with its weight, which is 1 for fair dice

    def __post_init__(self) -> None:
        self.settle(outcomes=outcomes_of(self.rules))
        super().__post_init__()

    def basis(self) -> object:
        return self.outcomes

    @cached_property
    def devices(self) -> tuple[Die, ...]:
        return devices_of(self.rules)

    def noun(self, place: int) -> str:
        """What that part of an outcome is called: a die, or else a toss, spin or draw."""
        words = self.devices[place].words
        return words.device if type(self.devices[place]) is Die else words.use

    def count(self, *events: RollEvent) -> int:
        return sum(n for dice, n in self.outcomes.items() if all(it(dice) for it in events))


@dataclass(frozen=True, eq=False, repr=False)
class OutcomeGrid(AboutOutcomes[OutcomeGridRecord], Checked[OutcomeGridRecord]):
    """The pupil paints each outcome for which `event(dice)` is true, and has it checked.

    `rules` gives the dice. `prompt`, `id`, `paper` and `labels` are as for `Question`.

    `rules` may be a `Draws`, unless its results pick the next device.

    >>> import boardkit as bk
    >>> from boardkit.lessons import OutcomeGrid
    >>> two = bk.Die().times(2)
    >>> step = OutcomeGrid("Paint each total of 8.", two, lambda dice: sum(dice) == 8)
    """

    event: RollEvent
    squares: dict[str, bool] = field(init=False)  # whether each, such as "3 3 5", belongs

    heading = "Paint it"
    record_type = OutcomeGridRecord

    def __post_init__(self) -> None:
        if len(self.devices) not in (2, 3):
            raise BoardkitError(
                "An OutcomeGrid needs a game that rolls two or three dice, or as many Draws."
            )
        super().__post_init__()
        squares = squares_of(self.rules).items()
        self.settle(squares={square: bool(self.event(dice)) for square, dice in squares})

    @property
    def axes(self) -> list[list[str]]:
        return [list(map(str, axis)) for axis in axes_of(self.rules)]

    @property
    def titles(self) -> list[str]:
        return [f"{ORDINALS[place]} {self.noun(place)}" for place in range(len(self.devices))]

    def texts(self) -> dict[str, str]:
        """What each square says: "335", "1,4", "11,12,3", or "H4" for heads and a 4."""

        def brief(dice: Dice) -> list[str]:
            return [*map(_initial, dice, (it.labels for it in self.devices))]

        parts = {square: brief(dice) for square, dice in squares_of(self.rules).items()}
        is_long = any(len(it) > 1 and not it.isalpha() for own in parts.values() for it in own)
        # A 1 and a 4 must not read as fourteen. Three dice leave no room for commas.
        is_pair = all(len(own) == 2 and "".join(own).isdigit() for own in parts.values())
        joiner = "," if is_long or is_pair else ""
        return {square: joiner.join(own) for square, own in parts.items()}

    def fault_in(self, given: list[str], before: list[str] | None) -> Fault | None:
        painted, wanted, faces = set(given), set(self.wanted), squares_of(self.rules)
        miss = Miss(f"{counted(len(painted), 'square')} painted")
        if extra := painted.intersection(self.squares) - wanted:
            look = f"Look again at {listed(faces[min(extra)])}. Does it belong?"
            return Fault(look, "wrong", miss)
        if missing := wanted - painted:
            so_far = f"{counted(len(painted), 'square')} so far, and none is wrong."
            return Fault(f"{so_far} What about {listed(faces[min(missing)])}?", miss=miss)
        return None

    def left_in(self, record: OutcomeGridRecord) -> list[str]:
        return record.painted

    def post_mortem(self, given: list[str]) -> Fault:
        right = len(set(given).intersection(self.wanted))
        painted = counted(len(given), "square")
        said = f"You painted {painted}, and {right} of them {'is' if right == 1 else 'are'} right."
        return Fault(said, "wrong", Miss(f"{painted} painted"))

    def check(self, record: OutcomeGridRecord) -> None:
        painted = set(record.painted).union(*record.checks)
        require(painted <= self.squares.keys(), "a square that is not in the grid")

    def praise(self, is_helped: bool) -> str:
        return f"{'Here they all are' if is_helped else 'That is all of them'}: {self.key()}"

    @property
    def wanted(self) -> list[str]:
        return [square for square, belongs in self.squares.items() if belongs]

    def basis(self) -> object:
        return self.squares

    def shown_with(self) -> object:
        return self.axes

    def key(self) -> str:
        return f"{len(self.wanted)} of the {len(self.squares)} outcomes."

    def on_paper(self) -> str:
        blocks = ((title, self._block(first)) for title, first in self._block_titles())
        return self.figure(printed=True) + _blocks(blocks)

    def answers_on_paper(self) -> set[int]:
        return {len(self.squares)}

    def _block(self, first: str) -> str:
        """A square that cannot happen, such as one counter twice, is crossed out."""
        rows, columns = self.axes[-2:]

        def line(row: int) -> list[str]:
            squares = (f"{first}{row} {column}" for column in range(1, len(columns) + 1))
            return ["" if it in self.squares else "\u00d7" for it in squares]

        lines = [(name, *line(row)) for row, name in enumerate(rows, 1)]
        return paper.table(("", *columns), lines, "squares")

    def on_slide(self) -> Slide:
        start, revealed = self._painted(()), self._painted(self.wanted)
        return Slide(self.figure(printed=False), start, revealed=revealed, answer=self.key())

    def _painted(self, squares: Collection[str]) -> str:
        texts, (rows, columns) = self.texts(), self.axes[-2:]

        def cell(square: str) -> str:
            text = escape(texts.get(square, "\u00d7"))
            return f"<td><mark>{text}</mark>" if square in squares else f"<td>{text}"

        def block(first: str) -> str:
            lines = ["<td>" + "".join(f"<th>{escape(it)}" for it in columns)]
            for row, name in enumerate(rows, 1):
                cells = (cell(f"{first}{row} {n}") for n in range(1, len(columns) + 1))
                lines.append(f"<th>{escape(name)}{''.join(cells)}")
            return f'<table class="squares"><tr>{"<tr>".join(lines)}</table>'

        return _blocks((title, block(first)) for title, first in self._block_titles())

    def _block_titles(self) -> list[tuple[str, str]]:
        """Each with what the names of its squares begin with."""
        if len(self.axes) == 2:
            title = "{} down the side, {} along the top".format(*map(str.lower, self.titles))
            return [(title.capitalize(), "")]
        return [(f"{self.titles[0]} {it}", f"{n} ") for n, it in enumerate(self.axes[0], 1)]


def _initial(face: Face, among: Dice) -> str:
    """Blue and black cannot both be "B", so they are "Be" and "Bk"."""
    if not isinstance(face, str):
        return str(face)
    words = [it.casefold() for it in among if isinstance(it, str)]
    for places in ((0,), (0, -1)):
        letters = ["".join(word[n] for n in places) for word in words]
        if letters.count(own := letters[words.index(face.casefold())]) == 1:
            return own.capitalize()
    return titled(face)


def _blocks(blocks: Iterable[tuple[str, str]]) -> str:
    titled_blocks = "".join(f"<div>{escape(title)}{block}</div>" for title, block in blocks)
    return f'<div class="blocks">{titled_blocks}</div>'


@dataclass(frozen=True, eq=False, repr=False)
class Peek(AboutOutcomes[PeekRecord]):
    """Dice to uncover. `event(dice)` is what the pupil hopes for, and `name` says it in words.

    `rules` gives the dice. `prompt`, `id`, `paper` and `labels` are as for `Question`.

    `rules` may be a `Draws`, unless its results pick the next device.

    >>> import boardkit as bk
    >>> from boardkit.lessons import Peek
    >>> step = Peek("Lift a cup.", bk.ForwardAdvance(), lambda dice: 6 in dice, "a six")
    """

    event: RollEvent
    name: str

    heading = "Uncover it"
    record_type = PeekRecord

    def __post_init__(self) -> None:
        devices_of(self.rules)  # so that a wrong game is refused now, and not on a pupil's page
        super().__post_init__()

    def assess(self, record: PeekRecord) -> Assessment:
        return Assessment(record.confirmed and record.peeks >= ENOUGH_PEEKS)

    def on_paper(self) -> str:
        return paper.boxes(20)

    def on_slide(self) -> Slide:
        rolls = random.Random(SEED).choices([*self.outcomes], [*self.outcomes.values()], k=6)

        def row(dice: Dice, seen: int) -> str:
            shown = "".join(map(paper.dice_pictures, zip(dice[:seen]), self.devices))
            covers = '<span class="cover">?</span>' * (len(dice) - seen)
            verdict = "" if covers else "Yes" if self.event(dice) else "No"
            return f"<li>{shown}{covers}<b>{verdict}</b></li>"

        def uncovered(seen: int) -> str:
            rows = "".join(row(dice, seen) for dice in rolls)
            return (
                f'<p>Six rolls. We hope for: {escape(self.name)}</p><ul class="rolls">{rows}</ul>'
            )

        places = range(len(self.devices) - 1)
        stages = {f"Uncover {self.noun(n)} {n + 1}": uncovered(n + 1) for n in places}
        return Slide(start=uncovered(0), stages=stages, revealed=uncovered(len(self.devices)))


@dataclass(frozen=True, eq=False, repr=False)
class TwoWayTable(AboutOutcomes[TwoWayTableRecord]):
    """`rows` and `columns` each name the groups that the outcomes fall into.

    Each is a dict of name to `event(dice)`, and `rules` gives the dice. `prompt`, `id`, `paper` and
    `labels` are as for `Question`.

    >>> import boardkit as bk
    >>> from boardkit.lessons import TwoWayTable
    >>> rows = {"odd": lambda dice: dice[0] % 2 == 1, "even": lambda dice: dice[0] % 2 == 0}
    >>> columns = {"low": lambda dice: dice[0] <= 3, "high": lambda dice: dice[0] > 3}
    >>> step = TwoWayTable("Look at one die.", bk.Die().times(1), rows, columns)
    """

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

    def assess(self, record: TwoWayTableRecord) -> Assessment:
        has_tried_both = all(set(record.tried).intersection(it) for it in (self.rows, self.columns))
        return Assessment(record.confirmed and has_tried_both)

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

    def answers_on_paper(self) -> set[int | Fraction]:
        """Each count, and each as a share of a total."""
        groups = [self.count(it) for it in (*self.rows.values(), *self.columns.values())]
        totals = {*groups, sum(self.cells.values())}
        counts = {*totals, *self.cells.values()}
        return {*counts, *(Fraction(it, total) for it in counts for total in totals if total)}

    def on_slide(self) -> Slide:
        return Slide(start=self.table(self.cells))
