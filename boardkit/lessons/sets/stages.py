"""A situation's stages as a teacher gives them: one by one, or as a two-way table."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from boardkit.engine.devices import LONGEST_LABEL, Spinner
from boardkit.engine.dice import Dice, Die, Face
from boardkit.engine.errors import BoardkitError
from boardkit.engine.weights import MAX_WEIGHT
from boardkit.engine.words import a_face
from boardkit.games.draws import Draws, Stage
from boardkit.lessons.sets.story import FRACTION, Story, in_notation

MOST_LINES = 8  # rows or columns of a two-way table


def rows_of(device: Die, notation: str = "", hidden: str = "") -> list[tuple[str, str]]:
    """With a notation they are chances, and otherwise counts. The `hidden` label gets a "?"."""
    total = sum(device.weights)
    rows = [
        (str(label), in_notation(Fraction(n, total), notation) if notation else str(n))
        for label, n in device.weight_of.items()
    ]
    return [(label, "?" if label == hidden else number) for label, number in rows]


def stages_of(draws: Draws) -> list[Stage]:
    """What `Draws` was given: for each stage a device, or a dict that picks one."""
    every = draws._every_device
    return [
        {it.after: every[it.source] for it in draws.branches if it.place == place} or every[source]
        for place, source in enumerate(draws.sources)
    ]


class Fork(NamedTuple):
    """The device at a place. If the last result picks it, that result is `after`."""

    place: int
    after: Face | None
    device: Die

    def name(self, story: Story) -> str:
        name = story.name_at(self.place) or self.device.words.device
        return name if self.after is None else f"{name}, after {a_face(self.after)}"

    def rows(self, story: Story) -> list[tuple[str, str]]:
        """Its chances, as pupils are told them."""
        notation = story.notation if story.name_at(self.place) else FRACTION
        return rows_of(self.device, notation, story.hidden_at(self.place, self.after))


def forks_of(draws: Draws) -> Iterator[Fork]:
    for place, stage in enumerate(stages_of(draws)):
        picks = [(None, stage)] if isinstance(stage, Die) else stage.items()
        yield from (Fork(place, after, device) for after, device in picks)


def devices_in(stage: Stage) -> list[Die]:
    return [stage] if isinstance(stage, Die) else [*stage.values()]


class TwoWayTable(NamedTuple):
    rows: Dice
    columns: Dice
    counts: tuple[tuple[int, ...], ...]  # row by row

    @property
    def cells(self) -> dict[Dice, int]:
        return {
            (row, column): count
            for row, line in zip(self.rows, self.counts, strict=True)
            for column, count in zip(self.columns, line, strict=True)
        }

    def with_totals(self) -> list[list[object]]:
        """As it is shown, with its headings."""
        lines = [*self.counts, [sum(it) for it in zip(*self.counts, strict=True)]]
        named = zip((*self.rows, "Total"), lines, strict=True)
        return [["", *self.columns, "Total"], *([name, *it, sum(it)] for name, it in named)]


def table_of(
    rows: Sequence[str], columns: Sequence[str], counts: Sequence[Sequence[str | int]]
) -> Draws:
    """Picking one at random is picking a row by its total, and then a column within that row."""
    if not all(2 <= len(it) <= MOST_LINES for it in (rows, columns)):
        raise BoardkitError(f"A table needs 2 to {MOST_LINES} rows, and 2 to {MOST_LINES} columns.")
    across = _distinct(columns, "column")
    lines = {
        row: {it: _count(str(n), f"“{row}” and “{it}”") for it, n in zip(across, line, strict=True)}
        for row, line in zip(_distinct(rows, "row"), counts, strict=True)
    }
    totals = {row: sum(line.values()) for row, line in lines.items()}
    if not any(totals.values()):
        raise BoardkitError("The table is empty. At least one of its numbers must be above 0.")
    return Draws(Spinner(totals), {row: Spinner(it) for row, it in lines.items() if totals[row]})


def table_in(draws: Draws) -> TwoWayTable:
    first, lines = draws.devices[0], {it.after: it.device.weights for it in draws.branches}
    columns = draws.devices[-1].labels
    counts = tuple(lines.get(row, (0,) * len(columns)) for row in first.labels)
    return TwoWayTable(first.labels, columns, counts)


def _distinct(typed: Sequence[str], line: str) -> list[Face]:
    """They stay as they were typed. Only if all are whole numbers can they be added up."""
    labels, seen = [" ".join(it.split()) for it in typed], set[str]()
    for label in labels:
        if not 0 < len(label) <= LONGEST_LABEL:
            raise BoardkitError(f"Each {line} needs a label of up to {LONGEST_LABEL} characters.")
        if label.casefold() in seen:
            raise BoardkitError(f"Two {line}s have the label “{label}”. Give each label once.")
        seen.add(label.casefold())
    are_numbers = all(re.fullmatch("0|-?[1-9][0-9]{0,5}", it) for it in labels)
    return [int(it) if are_numbers else it for it in labels]


def _count(text: str, what: str) -> int:
    if not re.fullmatch("[0-9]{1,7}", text.strip()) or int(text) > MAX_WEIGHT:
        raise BoardkitError(f"The number for {what} must be a whole number, from 0 to a million.")
    return int(text)
