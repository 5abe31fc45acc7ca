"""A short digest of whatever an answer rests on, which is the same in every process and release."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from numbers import Real

from boardkit.engine.devices import Bag, Coin, Spinner
from boardkit.engine.dice import Die
from boardkit.engine.state import State

ONLY_WORDS = "only words"  # in the metadata of a field that no answer rests on


def fingerprint_of(basis: object) -> str:
    return hashlib.sha256(json.dumps(_plain(basis)).encode()).hexdigest()[:12]


def _plain(value: object) -> object:
    """Not `repr`, which can hold an address, or a set in an order that changes from run to run."""
    match value:
        case str() | None:
            return value
        case Real():
            return f"{float(value):.9g}"
        case Bag() | Coin() | Spinner():
            return repr(value)
        case Die() if value.own_faces:
            return repr(value)
        case Die():
            return value.weights  # A mystery die stays the same die when it is revealed.
        case State() if position := value.position_keywords():
            return _plain([value.rules, position])
        case Mapping():
            return sorted(map(_plain, value.items()), key=json.dumps)
        case set() | frozenset():
            return sorted(map(_plain, value), key=json.dumps)
        case list() | tuple():
            return [_plain(it) for it in value]
    # Defaults are left out, so that a release can add a house rule.
    own = [it for it in fields(value) if it.init] if is_dataclass(value) else []
    own = [it for it in own if ONLY_WORDS not in it.metadata]
    changed = (it.name for it in own if _plain(getattr(value, it.name)) != _plain(it.default))
    given = {name: getattr(value, name) for name in changed}
    return [getattr(value, "__name__", type(value).__name__), _plain(given)]
