"""A first role for each column. What the headings leave in doubt stays undecided."""

import re
from collections.abc import Iterator
from dataclasses import replace

from boardkit.lessons.sheets import headings
from boardkit.lessons.sheets.cells import Row
from boardkit.lessons.sheets.headings import (
    COUNT,
    LABEL,
    MEAN,
    NAME,
    OTHER,
    ROLL,
    TOTAL,
    counts_up,
    says,
)
from boardkit.lessons.sheets.sheet import NO_HEADINGS, CountOf, Role, Sheet, Undecided, Use
from boardkit.lessons.sheets.targets import Target, plain

FEWEST_TO_TELL = 6

UNKNOWN = Undecided("nothing says what this is.")
NUMBERING = Undecided(
    "this may only number the rows, or list the faces.", "Head it 'Trial' or 'Face'."
)
COUNTS_OR_ROLLS = Undecided(
    "these could be counts (a 2 means “it came up twice”), or not (a 2 means “I got a 2”).",
    "Head counts {counts} and so on, or head {uses} '{Use} 1', '{Use} 2' and so on.",
)
SOME_FACES = Undecided(
    "the headings look like counts, but not of each of the {device}'s faces once.",
    "Give every face one column, and no other number.",
)
ZERO = Undecided(
    "there is a 0, which this {device} never shows. "
    "These may be counts, or a worksheet's own results.",
    "Head counts {counts} and so on, or correct the 0.",
)


def guess_sheet(rows: list[Row], target: Target, heading: int | None = None) -> Sheet:
    """The likeliest reading of some rows. The row of headings is guessed too, if not given."""
    if heading is None:
        heading = headings.guess_heading(rows, target)
    sheet = Sheet(rows, target, heading)
    if heading == NO_HEADINGS:
        first = headings.first_with_results(rows, target)
        titles = [row.number for row in rows if row.number < first.number]
        sheet = replace(sheet, kept=dict.fromkeys(titles, False))
    return replace(sheet, roles=Guesser(sheet).guess())


class Guesser:
    """Each step gives roles to some of the columns that the steps before it left open."""

    def __init__(self, sheet: Sheet) -> None:
        self._target, self._head = sheet.target, sheet.heads.cell
        self._columns = sorted({n for row in sheet.rows for n, it in enumerate(row.cells) if it})
        self._rows = [
            row
            for row in sheet.body
            if row.number not in sheet.kept and row.cells != sheet.heads.cells
            if not says(f"{TOTAL}|{MEAN}", next(filter(None, row.cells)))
        ] or sheet.body
        self._roles: dict[int, Role] = {}

    def guess(self) -> dict[int, Role]:
        steps = (self._values, self._labels, self._first, self._faces, self._rolls, self._rest)
        for step in steps:
            self._roles |= dict(step())
        target = self._target
        if not (target.activity or target.is_wordy or "0" in target.results):
            self._question_zeros()
        return {column: self._roles[column] for column in self._columns}

    # The steps

    def _values(self) -> Iterator[tuple[int, Role]]:
        """Headings such as 1, 2, 3 name the faces counted, or else number the rolls."""
        named = {n: headings.value_named(self._head(n), self._target) for n in self._columns}
        values = {n: value for n, value in named.items() if value}
        if len(values) > 1:
            role = self._role_unless_counts(values)
            yield from ((n, role or CountOf(value)) for n, value in values.items())

    def _labels(self) -> Iterator[tuple[int, Role]]:
        for n in self._open():
            if says(NAME, self._head(n)):
                yield n, Use.NAME
            elif says(f"{TOTAL}|{MEAN}|{OTHER}", self._head(n)) or self._is_a_mark(n):
                yield n, Use.IGNORE

    def _first(self) -> Iterator[tuple[int, Role]]:
        """The first column often says what each row is: a name, a face or just its number."""
        first, *others = self._open() or [0]
        head, is_leftmost = self._head(first), first == self._columns[0]
        if first in self._roles or self._open(COUNT):
            return
        if self._has_counts() or not (self._holds_data(first) or says(ROLL, head)):
            is_before_results = is_leftmost or others or first < max(self._roles)
            if is_before_results and Use.NAME not in self._roles.values():
                yield first, Use.NAME
        elif self._target.is_wordy and says(f"{LABEL}|", head) and self._are_numbers(others):
            yield first, Use.FACE
            yield from ((n, Use.COUNT) for n in others)
        elif others and counts_up(self._cells(first)) and not self._is_in_a_series(first):
            yield from self._beside_a_run(first, others)

    def _faces(self) -> Iterator[tuple[int, Role]]:
        """A column of faces, and beside it a column of their counts."""
        counts = [n for n in self._open(COUNT) if self._holds_data(n)]
        others = [n for n in self._open() if not says(COUNT, self._head(n))]
        faces = self._open(ROLL) or [n for n in others if self._holds_data(n)]
        if len(counts) == len(faces) == 1:
            yield from ((counts[0], Use.COUNT), (faces[0], Use.FACE))
        elif counts:
            yield from ((n, UNKNOWN) for n in (*counts, *faces))

    def _rolls(self) -> Iterator[tuple[int, Role]]:
        """Beside "Die 1" and "Die 2", a lone "Roll" or "Score" may be something else."""
        columns = self._open(ROLL)
        numbered = [n for n in columns if re.search(r"\d", self._head(n))]
        is_mixed = numbered or len({_stem(self._head(n)).split()[-1] for n in columns}) > 1
        for n in columns:
            is_odd = is_mixed and n not in numbered
            yield n, UNKNOWN if is_odd or self._has_counts() else Use.ROLLS

    def _rest(self) -> Iterator[tuple[int, Role]]:
        data = [n for n in self._open() if self._holds_data(n)]
        yield from ((n, self._role_of_data(n, data)) for n in data)
        is_all_text = not data and set(self._roles.values()) <= {Use.NAME, Use.IGNORE}
        for n in self._open():
            has_some = any(map(self._target.recognizes, self._cells(n)))
            if n not in data:
                yield n, UNKNOWN if has_some or (is_all_text and self._cells(n)) else Use.IGNORE

    def _question_zeros(self) -> None:
        rolls = [
            n for n, it in self._roles.items() if it in (Use.ROLLS, Use.PERSON, Use.FACE, UNKNOWN)
        ]
        if any("0" in re.split(r"[\s,;]+", plain(it)) for n in rolls for it in self._cells(n)):
            self._roles |= dict.fromkeys(rolls, ZERO)

    # The harder cases

    def _role_unless_counts(self, values: dict[int, str]) -> Role | None:
        target, columns, named = self._target, list(values), list(values.values())
        is_bare = all(plain(self._head(n)).isdecimal() for n in columns)
        may_number = is_bare and named == [str(n + 1) for n in range(len(named))]
        if target.activity:
            if not may_number:
                return None
            return COUNTS_OR_ROLLS if set(named) <= set(target.results) else Use.ROLLS
        if sorted(it for it in named if it not in target.never) != sorted(target.results):
            return Use.ROLLS if may_number else SOME_FACES
        # With few faces, a row of spins often holds each once, and rows often add up alike.
        has_few = target.faces < FEWEST_TO_TELL
        is_plain = not (may_number or (is_bare and has_few))
        if is_plain or says("faces?", self._head(self._columns[0])):
            return None
        are_counts = not has_few and self._add_up_alike(columns)
        return None if are_counts or not self._could_be_rolls(columns) else COUNTS_OR_ROLLS

    def _beside_a_run(self, run: int, others: list[int]) -> Iterator[tuple[int, Role]]:
        """A column of 1, 2, 3 and so on numbers the rows, or lists the faces."""
        head = self._head(run)
        may_be_faces = [*map(plain, self._cells(run))] == list(self._target.results)
        is_plain = not says("n|number", head) and self._could_be_rolls(others)
        if says("(die |dice )?faces?", head):
            yield run, Use.FACE
            yield from ((n, Use.COUNT) for n in others if self._holds_data(n))
        elif says("n|number|roll|throw|turn|go|toss|flip|spin|draw", head) and (
            is_plain or not may_be_faces
        ):
            yield run, Use.IGNORE
        else:
            yield run, NUMBERING

    def _role_of_data(self, column: int, data: list[int]) -> Role:
        """For numbers under a heading that is not known, or under none."""
        uses = set(self._roles.values())
        if self._has_counts():
            return UNKNOWN
        if not self._head(column):
            is_like_counts = len(data) == self._target.faces and self._add_up_alike(data)
            return COUNTS_OR_ROLLS if is_like_counts else Use.ROLLS
        if Use.ROLLS in uses:
            return UNKNOWN
        if Use.NAME not in uses and len(data) > 1:
            return Use.PERSON
        is_telling = self._target.activity or self._target.is_wordy
        return Use.ROLLS if is_telling and len(data) == 1 else UNKNOWN

    # What the cells show

    def _open(self, words: str = ".*") -> list[int]:
        return [n for n in self._columns if n not in self._roles and says(words, self._head(n))]

    def _cells(self, column: int) -> list[str]:
        return [row.cell(column) for row in self._rows if row.cell(column)]

    def _has_counts(self) -> bool:
        roles = self._roles.values()
        return any(isinstance(it, CountOf) or it in (Use.COUNT, COUNTS_OR_ROLLS) for it in roles)

    def _holds_data(self, column: int) -> bool:
        cells = self._cells(column)
        return 2 * sum(headings.is_like_data(it, self._target) for it in cells) >= len(cells) > 0

    def _are_numbers(self, columns: list[int]) -> bool:
        cells = [cell for n in columns for cell in self._cells(n)]
        return bool(cells) and all(plain(cell).isdecimal() for cell in cells)

    def _is_in_a_series(self, column: int) -> bool:
        """Such as "Table 1", beside "Table 2"."""
        head, stems = self._head(column), [_stem(self._head(n)) for n in self._columns]
        return bool(re.search(r"\d", head)) and stems.count(_stem(head)) > 1

    def _is_a_mark(self, column: int) -> bool:
        """A quiz's score, such as "2 / 3"."""
        is_marks = all(re.fullmatch(r"[\d.]+ ?/ ?\d+", cell) for cell in self._cells(column))
        return is_marks and says("score", self._head(column))

    def _could_be_rolls(self, columns: list[int]) -> bool:
        cells = (cell for n in columns for cell in self._cells(n))
        return all(self._target.recognizes(it) for it in cells if plain(it).isdecimal())

    def _add_up_alike(self, columns: list[int]) -> bool:
        """Everyone was told to roll as often, so counts add up alike. Rolls seldom do."""
        lines = ([plain(row.cell(n))[:9] for n in columns] for row in self._rows)
        sums = [total for it in lines if (total := sum(map(int, filter(str.isdecimal, it))))]
        return len(sums) > 1 and len(set(sums)) == 1


def _stem(head: str) -> str:
    return re.sub(r"[\W\d_]+", " ", plain(head)).strip()
