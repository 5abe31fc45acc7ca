"""A house rule that has no menu is typed, and must be of the same sort as its usual value."""

import math
from contextlib import suppress
from typing import Any

from boardkit.engine.errors import BoardkitError
from boardkit.engine.words import shown

SORTS: dict[Any, str] = {int: "a whole number", float: "a number"}


def as_typed(value: object) -> str:
    if isinstance(value, tuple):
        return ", ".join(map(str, value))
    return "" if value is None else str(value)


def read_typed(text: str, usual: object, label: str) -> Any:
    text = text.strip()
    if text == as_typed(usual):
        return usual
    if isinstance(usual, tuple):
        sorts = {type(it) for it in usual}
        sample = usual[0] if len(sorts) == 1 else None
        items = text.split(",") if isinstance(sample, str) else text.replace(",", " ").split()
        return tuple(read_typed(it, sample, f"Each of {label}") for it in items if it.strip())
    if isinstance(usual, str):
        return text
    for sort in (it for it in SORTS if usual is None or it is type(usual)):
        with suppress(ValueError, OverflowError):
            if math.isfinite(number := sort(text)):
                return number
    if usual is None:
        return text or None
    given = f", not {shown(text)}" if text else ""
    raise BoardkitError(f"{label} must be {SORTS[type(usual)]}{given}.")
