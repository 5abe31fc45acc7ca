"""The reader for notebooks, where there is nobody to ask."""

from os import PathLike
from pathlib import Path

from boardkit.engine.dice import MAX_FACES, Die, Face
from boardkit.engine.errors import BoardkitError
from boardkit.engine.words import listed, shown
from boardkit.lessons.sheets.cells import MAX_BYTES, Row, read_tabs
from boardkit.lessons.sheets.counting import Counted, count_sheet
from boardkit.lessons.sheets.guessing import guess_sheet
from boardkit.lessons.sheets.targets import dice_target


def read_rolls(
    path: str | PathLike[str], *, faces: int | Die = 6
) -> list[tuple[str, dict[Face, int]]]:
    """Each name in an .xlsx or CSV file, with its count of every face. Any doubt is an error.

    `faces` is a die's number of faces, or else a Die, Coin, Spinner or Bag.
    """
    die = Die([1] * faces) if isinstance(faces, int) and 2 <= faces <= MAX_FACES else faces
    if not isinstance(die, Die):
        raise BoardkitError(
            f"faces must be a whole number from 2 to {MAX_FACES}, or a Die, Coin, Spinner or Bag, "
            f"not {shown(faces)}."
        )
    if not isinstance(path, str | PathLike):
        raise BoardkitError(f"read_rolls takes the name of a file, not {shown(path)}.")
    try:
        counted = count_sheet(guess_sheet(_only_sheet(Path(path)), dice_target(die)))
        _check(counted, die)
    except BoardkitError as error:
        raise BoardkitError(f"Cannot read {Path(path).name}. {error}") from None
    every_face = dict.fromkeys(die.labels, 0)
    return [(name, every_face | counts) for name, counts in counted.entries]


def _only_sheet(path: Path) -> list[Row]:
    try:
        with path.open("rb") as file:
            tabs = read_tabs(file.read(MAX_BYTES + 1))
    except OSError as error:
        raise BoardkitError(f"{error.strerror}.") from None
    if len(tabs) > 1:
        names = listed(map(shown, tabs))
        raise BoardkitError(
            f"It has the sheets {names}. Save the one you want as a file by itself."
        )
    return next(iter(tabs.values()))


def _check(counted: Counted, die: Die) -> None:
    if counted.doubts:
        raise BoardkitError(" ".join(f"{it.what} {it.fix}".strip() for it in counted.doubts))
    for number, note in counted.notes.items():
        if note.is_fault or note.is_counted is None:
            fix = "Correct" if note.is_fault else "Rename"
            raise BoardkitError(f"Row {number}: {note.why}. {fix} the row, or delete it.")
    if not counted.entries:
        raise BoardkitError(f"There are no {die.words.uses} in it.")
