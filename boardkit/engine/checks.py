"""Checks on arguments. Each returns the value in its plain form or raises a clear error."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from numbers import Integral
from typing import Any

from boardkit.engine.errors import BoardkitError
from boardkit.engine.words import listed, shown

MAX_ITEMS = 1_000


def whole_number(value: object, name: str, low: int, high: int) -> int:
    if isinstance(value, Integral) and not isinstance(value, bool) and low <= int(value) <= high:
        return int(value)
    raise BoardkitError(
        f"{name} must be a whole number from {low:,} to {high:,}, not {shown(value)}."
    )


def true_or_false(value: object, name: str) -> bool:
    if isinstance(value, bool):
        return value
    raise BoardkitError(f"{name} must be True or False, not {shown(value)}.")


def some_text(value: object, name: str, longest: int) -> str:
    if not isinstance(value, str) or len(value) > longest or re.search("[\ud800-\udfff]", value):
        raise BoardkitError(f"{name} must be up to {longest:,} characters, not {shown(value)}.")
    return value


def one_of(value: object, name: str, choices: Sequence[str]) -> str:
    if isinstance(value, str) and value in choices:
        return value
    raise BoardkitError(f"{name} must be {listed(map(repr, choices), 'or')}, not {shown(value)}.")


def a_list(value: object, name: str, example: str) -> list[Any]:
    if not isinstance(value, Iterable) or isinstance(value, str | bytes | Mapping):
        raise BoardkitError(f"{name} must be a list such as {example}, not {shown(value)}.")
    items = list(islice(value, MAX_ITEMS + 1))
    if len(items) > MAX_ITEMS:
        raise BoardkitError(f"{name} has more than {MAX_ITEMS:,} items. Give one like {example}.")
    return items


def a_dict(value: object, name: str, example: str) -> Mapping[Any, Any]:
    if isinstance(value, Mapping):
        return value
    raise BoardkitError(f"{name} must be a dict such as {example}, not {shown(value)}.")


def by_seat(value: object, name: str, seats: Sequence[str], example: str) -> Mapping[str, Any]:
    """Check a dict whose keys are seats. It need not hold all of them."""
    given = a_dict(value, name, example)
    for seat in given:
        one_of(seat, f"Each key of {name}", seats)
    return given
