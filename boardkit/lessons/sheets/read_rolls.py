"""The reader for notebooks, where there is nobody to ask."""

from os import PathLike
from pathlib import Path

from boardkit.engine.dice import MAX_FACES, Die, Face
from boardkit.engine.errors import BoardkitError
from boardkit.engine.words import listed, shown
from boardkit.lessons.sheets.cells import MAX_BYTES, Row, read_tabs
from boardkit.lessons.sheets.counting import count_sheet
from boardkit.lessons.sheets.interview import Interview
from boardkit.lessons.sheets.sheet import Sheet
from boardkit.lessons.sheets.targets import dice_target


def read_rolls(
    path: str | PathLike[str], *, faces: int | Die = 6
) -> list[tuple[str, dict[Face, int]]]:
    """Each name in an .xlsx or CSV file, with its count of every face. Any doubt is an error.

    `faces` is a die's number of faces, or else a Die, Coin, Spinner or Bag. `path` is the file.

    >>> import boardkit as bk
    >>> from boardkit.lessons import read_rolls
    >>> from pathlib import Path
    >>> _ = Path("coins.csv").write_text("Name,Tosses\\nTable A,HTTHH")
    >>> read_rolls("coins.csv", faces=bk.Coin())
    [('Table A', {'heads': 3, 'tails': 2})]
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
        entries = count_sheet(Sheet(_only_sheet(Path(path)), dice_target(die)), Interview())
    except BoardkitError as error:
        raise BoardkitError(f"Cannot read {Path(path).name}. {error}") from None
    every_face = dict.fromkeys(die.labels, 0)
    return [(name, every_face | counts) for name, counts in entries]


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
