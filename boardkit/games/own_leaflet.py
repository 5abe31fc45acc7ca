"""A leaflet for a game that comes with none: words from its docstring, menus from its fields."""

import inspect
import re
import sys
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any, Literal, get_args, get_origin

from boardkit.engine.dice import Die
from boardkit.engine.rules import Rules
from boardkit.engine.words import titled
from boardkit.games.leaflet import DICE, YES_NO, HouseRule, Leaflet, Rule


def own_leaflet(rules: Rules, inherited: Mapping[str, HouseRule]) -> Leaflet:
    """`inherited` are the menus of a built-in game that this one is a subclass of."""
    aim, *more = _paragraphs(type(rules)) or ["This game comes with no written rules."]
    menus = {it.keyword: it for it in _house_rules(rules)} | dict(inherited)
    die_last = sorted(menus.values(), key=lambda it: it.keyword == "die")
    return Leaflet(type(rules), aim, {}, tuple(die_last), lambda _: [Rule("", it) for it in more])


def _paragraphs(game: type[Rules]) -> list[str]:
    for it in game.__mro__[: game.__mro__.index(Rules)]:
        # A dataclass with no docstring gets its signature for one.
        if it.__doc__ and not it.__doc__.startswith(f"{it.__name__}("):
            breaks = r"\n\s*\n|\n(?=\s*(?:[-*]|\d+\.) )"  # a blank line, or an item of a list
            texts = (" ".join(text.split()) for text in re.split(breaks, it.__doc__.strip()))
            paragraphs = [re.sub(r"^[-*] ", "• ", text) for text in texts]
            # Our own go on to arguments and examples, which are for a programmer.
            return paragraphs[:1] if it.__module__.startswith("boardkit.") else paragraphs
    return []


def _house_rules(rules: Rules) -> Iterator[HouseRule]:
    for keyword, value in rules.keywords().items():
        label, hint = titled(keyword.replace("_", " ")), _annotation(type(rules), keyword)
        if keyword == "die" and value == Die() == rules.start().next_device():
            yield DICE
        elif isinstance(value, bool):
            yield HouseRule(keyword, label, YES_NO)
        elif get_origin(hint) is Literal:
            yield HouseRule(keyword, label, {titled(str(it)): it for it in get_args(hint)})
        elif _can_be_typed(value):
            yield HouseRule(keyword, label, {})


def _annotation(game: type[Rules], keyword: str) -> Any:
    """One that cannot be worked out, as under `if TYPE_CHECKING`, is as good as none."""
    owner = next(it for it in game.__mro__ if keyword in inspect.get_annotations(it))
    hint = inspect.get_annotations(owner)[keyword]
    if isinstance(hint, str) and "Literal[" in hint:
        with suppress(NameError, AttributeError):
            names = getattr(sys.modules.get(owner.__module__), "__dict__", {})
            return eval(hint, {"Literal": Literal, **names})  # the author's own source
    return hint


def _can_be_typed(value: object) -> bool:
    if isinstance(value, tuple):
        return all(type(it) in (int, float, str) for it in value)
    return value is None or type(value) in (int, float, str)
