"""Writing CSV that a spreadsheet opens as it was meant."""

import csv
import io
import re
from collections.abc import Iterable
from datetime import date
from fractions import Fraction

BYTE_ORDER_MARK = "\ufeff"  # without it, Excel misreads accents

_MONTH = "jan|feb|mar|apr|may|june?|july?|aug|sept?|oct|nov|dec|january|february|march|april"
_MONTH += "|august|september|october|november|december"
_WEEKDAY = "(mon|tues?|wed(nes)?|thu(rs?)?|fri|sat(ur)?|sun)(day)?"
# What starts with a letter and is still not taken for text: TRUE, "Mar-3", "Mon, May 5 9:30 am".
_VALUE = re.compile(
    rf"true|false|({_WEEKDAY}\W*)?({_MONTH})\W*\d([\d\W]|st|nd|rd|th|[ap]m)*"
    rf"|{_WEEKDAY}\W+\d([\d\W]|{_MONTH})*",
    re.IGNORECASE,
)
# A spreadsheet that splits on semicolons or tabs starts a new cell after each.
_BEFORE_FORMULA = re.compile(r'[;\t](?=[ "]*[=+\-@])')


class Identifier(str):
    """Text that another program must read back as it is, such as "007"."""


def kept_as_text(text: str) -> str:
    """Keep a spreadsheet from taking text for a formula, a number or a date."""
    text = _BEFORE_FORMULA.sub(r"\g<0>'", " ".join(text.splitlines()))
    is_safe = not text or (text[0].isalpha() and not _VALUE.fullmatch(text.strip()))
    return text if is_safe else f"'{text}"


def csv_lines(rows: Iterable[Iterable[object]]) -> str:
    file = io.StringIO()
    csv.writer(file, lineterminator="\n").writerows(rows)
    return file.getvalue()


def csv_text(rows: Iterable[Iterable[object]]) -> str:
    """A whole file, in which numbers stay numbers and everything else stays text."""
    return BYTE_ORDER_MARK + csv_lines(map(_cell, row) for row in rows)


def _cell(value: object) -> object:
    if isinstance(value, Identifier) and re.fullmatch(r"\w[\w @./+-]*", value):  # so no formula
        return value
    if isinstance(value, Fraction):
        return float(value)
    return value if isinstance(value, int | float | date) else kept_as_text(str(value))
