"""Telling an endless game from a large one, by trying to make each field of its state grow.

No test can be sure, so a field counts as endless only once it has passed every limit in sight.
"""

import heapq
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping
from dataclasses import fields, is_dataclass, replace
from itertools import count
from typing import Any

from boardkit.engine.state import State

Onward = Callable[[State], Iterable[State]]  # the states that a search would go on to

CHECK_AT = 8_192  # states. A smaller game is sooner listed than checked.
MOST_RISES = 5_000
MOST_NEW_ITEMS = 500  # in a field that gets longer, as a list of all the rolls does
PATIENCE = 1_000  # states in a row with no rise, after which a field is taken to be at its top
STATES_AT_ONCE = 100
LEAP, RISES_AFTER_A_LEAP = 10**6, 20


def endless_fields(start: State, onward: Onward) -> Iterator[str | None]:
    """The name of each field that grows without end. Each None is a chance to pause."""
    if start.rules.position_bound(start) is None:
        shared = {it.name for it in fields(State)}
        for name in (it.name for it in fields(start) if it.compare and it.name not in shared):
            if (yield from _is_endless(start, name, onward)):
                yield name


def _is_endless(start: State, name: str, onward: Onward) -> Generator[None, None, bool]:
    top, rises = yield from _climb(start, name, onward, MOST_RISES)
    value = getattr(top, name)
    if _has_lengthened(start, top, name):
        return True
    if rises < MOST_RISES or _size(value) < 2 * _size(start.rules) + _size(getattr(start, name)):
        return False
    # A limit that is higher still would stop a state that has leapt far past it.
    try:
        far = replace(top, **{name: _leapt(value)})
        _, rises = yield from _climb(far, name, onward, RISES_AFTER_A_LEAP)
    except Exception:  # The game's own code may refuse such a state in any way.
        return False
    return rises == RISES_AFTER_A_LEAP


def _climb(
    start: State, name: str, onward: Onward, most_rises: int
) -> Generator[None, None, tuple[State, int]]:
    """Best-first search for a large field: the highest state, and how often the record rose."""
    order, seen = count(), {start}
    record = _size(getattr(start, name))
    waiting = [(-record, 0, start)]
    top, rises, since_a_rise = start, 0, 0
    for visit in count(1):
        if not waiting or rises == most_rises or since_a_rise > PATIENCE:
            break
        priority, _, state = heapq.heappop(waiting)
        since_a_rise += 1
        if -priority > record:
            top, record, rises, since_a_rise = state, -priority, rises + 1, 0
            if _has_lengthened(start, top, name):
                break
        for after in onward(state):
            if not after.is_over and after not in seen:
                seen.add(after)
                # Of equals the newest comes first, so that play goes forward.
                heapq.heappush(waiting, (-_size(getattr(after, name)), -next(order) - 1, after))
        if visit % STATES_AT_ONCE == 0:
            yield
    return top, rises


def _has_lengthened(start: State, state: State, name: str) -> bool:
    before, after = (len([*_items(getattr(it, name))]) for it in (start, state))
    return after > before + MOST_NEW_ITEMS


def _size(value: object) -> float:
    """It grows with each number's distance from zero, and with each item more."""
    return sum(1 + abs(it) if isinstance(it, int | float) else 1 for it in _items(value))


def _items(value: Any) -> Iterator[object]:
    if isinstance(value, str):
        yield from value
    elif isinstance(value, tuple | frozenset):
        for item in value:
            yield from (item,) if isinstance(item, int) else _items(item)
    elif isinstance(value, Mapping):
        yield from _items(tuple(value.values()))
    elif is_dataclass(value):
        yield from _items(tuple(getattr(value, it.name) for it in fields(value)))
    else:
        yield value


def _leapt(value: Any) -> Any:
    """The same, with each number that has climbed made far larger."""
    if type(value) is tuple:
        return tuple(map(_leapt, value))
    has_climbed = isinstance(value, int | float) and abs(value) > MOST_RISES / 10
    return value * LEAP if has_climbed else value
