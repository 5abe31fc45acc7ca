"""Short names for states and for games, which are the same in every process and on every machine.

Python's own `hash` is neither. Changing what these give means a new version of the saved format.
"""

import math
import random
from collections.abc import Callable, Iterator, Mapping, Set
from dataclasses import fields, is_dataclass
from enum import Enum
from fractions import Fraction
from functools import lru_cache
from hashlib import blake2b
from itertools import islice
from numbers import Real
from typing import Any

from boardkit.engine.dice import Die
from boardkit.engine.errors import BoardkitError
from boardkit.engine.rules import Rules
from boardkit.engine.saving import device_record
from boardkit.engine.state import State
from boardkit.engine.step import ends_turn
from boardkit.engine.words import shown
from boardkit.solving.goal import Goal
from boardkit.solving.walk import roll_edges

STEPS_SAMPLED = 10_000
LONGEST_SAMPLE_GAME = 1_000  # steps


def key_of(state: State) -> int:
    """64 bits, so that of four million states two share a key in one game out of two million."""
    text = ",".join([spelled(getattr(state, name)) for name in _compared(type(state))])  # type: ignore[arg-type]
    return int.from_bytes(blake2b(text.encode(), digest_size=8).digest())


def spelled(value: Any) -> str:
    """Text that is the same for equal values: a set is sorted, and True and 1.0 are both 1."""
    quick = _QUICK.get(type(value))
    return quick(value) if quick else _spelled_slowly(value)


def _sequence(values: Any) -> str:
    return f"({','.join(map(spelled, values))})"


_QUICK: dict[type, Callable[[Any], str]] = {
    int: str,
    bool: "{:d}".format,
    str: ascii,
    bytes: ascii,
    type(None): str,
    tuple: _sequence,
}


def _spelled_slowly(value: Any) -> str:
    if isinstance(value, Set):
        return f"{{{','.join(sorted(map(spelled, value)))}}}"
    if isinstance(value, Real):
        return str(Fraction(str(value))) if math.isfinite(value) else str(value)
    if isinstance(value, Enum):
        return spelled(value.value if isinstance(value, str) else value.name)
    if isinstance(value, tuple | list | range):
        return _sequence(value)
    if isinstance(value, Mapping):
        return f"{{{','.join(sorted(map(_sequence, value.items())))}}}"
    if isinstance(value, Die):
        return spelled(device_record(value))
    if is_dataclass(value):
        kind: Any = type(value)
        return kind.__name__ + _sequence(getattr(value, name) for name in _compared(kind))  # type: ignore[no-any-return]
    raise BoardkitError(
        f"Cannot save a solution whose states or rules hold {shown(value)}. They may hold numbers, "
        "text, None, enums, devices, and tuples, frozensets and frozen dataclasses of those."
    )


@lru_cache(maxsize=64)
def _compared(kind: Any) -> tuple[str, ...]:
    """The fields that tell two of this kind apart. The states of one game all share their rules."""
    shared = "rules" if issubclass(kind, State) else None
    return tuple(sorted(it.name for it in fields(kind) if it.compare and it.name != shared))


def house_rules(rules: Rules) -> dict[str, str]:
    return {name: spelled(getattr(rules, name)) for name in _compared(type(rules))}


def behavior(goal: Goal) -> str:
    """A digest of how some sample games go, which changes when the rules' code changes them."""
    digest = blake2b(digest_size=16)
    for facts in islice(_sample_games(goal), STEPS_SAMPLED):
        digest.update(spelled(facts).encode())
    return digest.hexdigest()


def _sample_games(goal: Goal) -> Iterator[object]:
    rng = random.Random(0)  # whose `random()` alone is the same in every version of Python
    while True:
        state = goal.rules.start()
        for _ in range(LONGEST_SAMPLE_GAME):
            if state.is_over:
                yield key_of(state), [f"{number:.12g}" for number in goal.final(state)]
                break
            edges = _ways_on(state, goal)
            yield from ((key_of(after), str(how), bool(ends)) for after, how, ends in edges)
            state = edges[int(rng.random() * len(edges))][0]


def _ways_on(state: State, goal: Goal) -> list[tuple[State, Any, bool]]:
    """Each next state, with its chance or its move, and whether the turn ends."""
    if state.needs_roll:
        return list(roll_edges(state))
    return [(after, move, ends_turn(state, move, after)) for move, after in goal.options(state)]
