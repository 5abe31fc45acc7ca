"""Writing CSV that a spreadsheet opens as it was meant."""

import csv
import io
from collections.abc import Iterable
from fractions import Fraction

BYTE_ORDER_MARK = "\ufeff"  # without it, Excel misreads accents


def kept_as_text(text: str) -> str:
    """Keep a spreadsheet from taking text for a formula, a number or a date."""
    text = " ".join(text.splitlines())
    return text if not text or text[0].isalpha() else f"'{text}"


def csv_lines(rows: Iterable[Iterable[object]]) -> str:
    file = io.StringIO()
    csv.writer(file, lineterminator="\n").writerows(rows)
    return file.getvalue()


def csv_text(rows: Iterable[Iterable[object]]) -> str:
    """A whole file, in which numbers stay numbers and everything else stays text."""
    return BYTE_ORDER_MARK + csv_lines(map(_cell, row) for row in rows)


def _cell(value: object) -> object:
    if isinstance(value, Fraction):
        return float(value)
    return value if isinstance(value, int | float) else kept_as_text(str(value))
