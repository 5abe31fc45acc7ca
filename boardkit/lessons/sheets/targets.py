"""What a sheet's results are results of, and so what its cells may hold."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

from boardkit.engine.errors import BoardkitError
from boardkit.engine.words import shown
from boardkit.lessons.activities.activity import Activity
from boardkit.lessons.activities.tally import DiceTally
from boardkit.lessons.activities.try_it import TryIt
from boardkit.lessons.real_rolls import MOST_CHARACTERS, rolls_in_text

TICKS, CROSSES = "✓✔☑✅√", "✗✘✕✖☒❌\N{MULTIPLICATION SIGN}"
YES_OR_NO = dict.fromkeys([*TICKS, "yes", "y", "true", "tick", "ticks"], True)
YES_OR_NO |= dict.fromkeys([*CROSSES, "no", "n", "false", "cross", "crosses"], False)


@dataclass(frozen=True)
class Target:
    """A die's faces, or the results of one choice of a `TryIt`."""

    name: str
    activity: TryIt | None = None
    choice: str = ""
    faces: int = 6

    @property
    def unit(self) -> str:
        return "result" if self.activity else "roll"

    @cached_property
    def results(self) -> dict[str, Any]:
        """Each result that can happen, by how it is written."""
        found = self.activity.exact_for(self.choice) if self.activity else range(1, self.faces + 1)
        return {plain(str(result)): result for result in found}

    @cached_property
    def is_yes_or_no(self) -> bool:
        return all(isinstance(result, bool) for result in self.results.values())

    def values_in(self, cell: str) -> list[str]:
        """The values written in a cell. Any can stand for Yes or No, once the teacher says so."""
        text = plain(cell)
        if not text or text in self.results:
            return [text] if text else []
        if self.is_yes_or_no:
            parts = _parts(re.sub(f"([{TICKS}{CROSSES}])", r" \1 ", text))
            return (
                parts
                if all(it in YES_OR_NO or it.isdecimal() or it == "x" for it in parts)
                else [text]
            )
        if not self.activity and self.faces < 10:
            return self._rolls_in(text)
        if (parts := _parts(text)) and all(part in self.results for part in parts):
            return parts
        raise self._impossible(text)

    def recognizes(self, cell: str) -> bool:
        """Whether a cell is plainly one or more results."""
        try:
            values = self.values_in(cell)
        except BoardkitError:
            return False
        if self.is_yes_or_no and not all(it in YES_OR_NO or it.isdecimal() for it in values):
            return False
        return bool(values)

    def _rolls_in(self, text: str) -> list[str]:
        if len(text) > MOST_CHARACTERS:
            raise self._impossible(text)
        rolls, bad = rolls_in_text(text, self.faces)
        # In a cell of its own, "12" or "3.5" is a slip and not two rolls. "Roll 1" is a heading.
        if bad or re.fullmatch(r"\d{2,3}|\d+[.,]\d+|-\d+|(roll|die|dice) ?\d+", text):
            raise self._impossible(text)
        return [str(roll) for roll in rolls]

    def _impossible(self, text: str) -> BoardkitError:
        wanted = "a possible result" if self.activity else f"a roll from 1 to {self.faces}"
        return BoardkitError(f"{shown(text)} is not {wanted}")


def dice_target(faces: int = 6) -> Target:
    return Target(f"Rolls of a real die, 1 to {faces}", faces=faces)


def targets_in(activities: Iterable[Activity[Any]]) -> list[Target]:
    """The real dice, and then each choice of each `TryIt`."""
    activities = list(activities)
    faces = next((len(it.die.weights) for it in activities if isinstance(it, DiceTally)), 6)
    experiments = (it for it in activities if isinstance(it, TryIt))
    trials = [Target(_name(it, choice), it, choice) for it in experiments for choice in it.choices]
    return [dice_target(faces), *trials]


@lru_cache(1_000)  # A sheet holds the same few values over and over.
def plain(cell: str) -> str:
    """One spelling for a value, since spreadsheets write 4 as 4.0 and people write YES."""
    text = unicodedata.normalize("NFKC", cell).casefold().strip("' \ufe0f\u200b\ufeff")
    return re.sub(r"^0*(\d+)(?:[.,]0+)?$", r"\1", text) if len(text) < 20 else text


def _parts(text: str) -> list[str]:
    is_decimal = re.fullmatch(r"\d+,\d+", text)
    return [text] if is_decimal else re.findall(r"[^\s,;\ufe0f]+", text)


def _name(activity: TryIt, choice: str) -> str:
    sentences = re.split(r"(?<=[.?]) ", activity.prompt)
    question = next((it for it in sentences if it.endswith("?")), sentences[0])
    return f"Worksheet, {choice}: {question}" if choice else f"Worksheet: {question}"
