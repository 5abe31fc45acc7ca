"""How one step looks to a whole class, in Present and in Preview."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from html import escape

from boardkit.lessons.stacking import stacked


@dataclass(frozen=True)
class Slide:
    """All but `answer` is HTML. `start`, each stage and `revealed` take one place in turn."""

    picture: str = ""  # which stays
    start: str = ""
    stages: Mapping[str, str] = field(default_factory=dict)  # by the button that leads to each
    revealed: str = ""
    answer: str = ""
    working: str = ""
    waits: bool = False  # Revealing it could settle a prediction before its look back.


def choice_list(choices: Iterable[str], right: object = None) -> str:
    items = "".join(
        f'<li class="right">{stacked(it)} ✓</li>' if it == right else f"<li>{stacked(it)}</li>"
        for it in choices
    )
    return items and f'<ol class="choices">{items}</ol>'


def captioned(charts: Iterable[str], caption: str) -> str:
    return f'<div class="charts">{"".join(charts)}</div><p class="caption">{escape(caption)}</p>'
