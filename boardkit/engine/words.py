"""Small pieces of English for sentences and error messages."""

import reprlib
from collections.abc import Iterable, Mapping, Sequence

_brief = reprlib.Repr()
_brief.maxstring = _brief.maxother = 60


def shown(value: object) -> str:
    """Quote what a user gave us, cut short so that it cannot swamp the message."""
    try:
        return _brief.repr(value)
    except ValueError:  # Python will not write out thousands of digits
        return "an enormous number"


def as_keywords(values: Mapping[str, object]) -> str:
    """Write values as a call would: "players=2, center=True"."""
    return ", ".join(f"{name}={value!r}" for name, value in values.items())


def listed(items: Iterable[object], joiner: str = "and") -> str:
    """Join items as a sentence would: "1, 2 and 6"."""
    words = [str(item) for item in items]
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {joiner} {words[-1]}"


def counted(count: int, noun: str, plural: str = "") -> str:
    """Put a number before its noun: "1 hole", "4 holes"."""
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def a_face(face: int | str) -> str:
    """Name one face: "a 4", "an 8", "red"."""
    if isinstance(face, str):
        return face
    return f"an {face}" if face in (11, 18) or str(face).startswith("8") else f"a {face}"


def a_roll(dice: Sequence[int | str]) -> str:
    """Name a roll: "a 4", or "3, 3 and 5"."""
    return a_face(dice[0]) if len(dice) == 1 else listed(dice)


def titled(text: str) -> str:
    """Capitalize the first letter and leave the rest alone."""
    return text[:1].upper() + text[1:]


def who_wins(team: tuple[str, ...]) -> str:
    """Such as: Red wins, or Red and Yellow win."""
    is_singular = len(team) == 1 and team[0].lower() != "you"
    return f"{listed(map(titled, team))} {'wins' if is_singular else 'win'}"
