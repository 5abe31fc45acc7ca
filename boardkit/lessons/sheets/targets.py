"""What a sheet's results are results of, and so what its cells may hold."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any

from boardkit.engine.dice import Die
from boardkit.engine.errors import BoardkitError
from boardkit.engine.words import listed, shown, titled
from boardkit.lessons.activities.activity import Activity
from boardkit.lessons.activities.tally import DiceTally
from boardkit.lessons.activities.try_it import TRIALS_ON_PAPER, TryIt
from boardkit.lessons.sheets.real_rolls import (
    MOST_CHARACTERS,
    SIX_SIDED,
    labels_in_text,
    rolls_in_text,
)
from boardkit.sampling.trials import result_name

MOST_LISTED, MOST_COUNTS_IN_A_TEMPLATE = 8, 20
TICKS, CROSSES = "✓✔☑✅√", "✗✘✕✖☒❌\N{MULTIPLICATION SIGN}"
YES_OR_NO = dict.fromkeys([*TICKS, "yes", "y", "true", "tick", "ticks"], True)
YES_OR_NO |= dict.fromkeys([*CROSSES, "no", "n", "false", "cross", "crosses"], False)


@dataclass(frozen=True)
class Target:
    """A device's faces, or the results of one choice of a `TryIt`."""

    name: str
    activity: TryIt | None = None
    choice: str = ""
    die: Die = SIX_SIDED
    tally: DiceTally | None = None

    @property
    def unit(self) -> str:
        return "result" if self.activity else self.die.words.use

    @property
    def units(self) -> str:
        return "results" if self.activity else self.die.words.uses

    @property
    def advice(self) -> str:
        """How to head a sheet so that it leaves no doubt."""
        one, counts = titled(self.unit), ", ".join(map(shown, self._count_heads[:2]))
        return (
            f"Head names 'Name', and then {self.units} '{one} 1', '{one} 2' and so on, "
            f"or counts {counts} and so on. Delete any other column of numbers."
        )

    @property
    def template(self) -> list[str]:
        """The headings of a sheet to fill in. The last tells it from the lesson's other ones."""
        heads = self._count_heads
        if len(heads) > MOST_COUNTS_IN_A_TEMPLATE:
            heads = [f"{titled(self.unit)} {n + 1}" for n in range(TRIALS_ON_PAPER)]
        return ["Name", *heads, self.signature]

    @property
    def signature(self) -> str:
        return f"Notes ({self.name})"

    @property
    def _count_heads(self) -> list[str]:
        names = ((result_name(it), type(it) is int) for it in self.results.values())
        return [f"Count of {name}{'s' * is_number}" for name, is_number in names]

    @cached_property
    def results(self) -> dict[str, Any]:
        """Each result that can happen, by how it is written."""
        found = list(self.activity.exact_for(self.choice) if self.activity else self.die.faces)
        if all(isinstance(result, bool) for result in found):
            found = [True, False]
        return {plain(" ".join(str(result).split())): result for result in found}

    @cached_property
    def never(self) -> set[str]:
        """Labels of weight 0, which may still head a column of noughts."""
        return {plain(str(label)) for label, weight in self.die.weight_of.items() if not weight}

    @cached_property
    def is_wordy(self) -> bool:
        """Whether its results are labels, so that a number can only be a count."""
        return all(isinstance(result, str) for result in self.results.values())

    @cached_property
    def _sequences(self) -> dict[str, str]:
        """A result such as ('red', 'blue'), by the ways that people write it: "red blue", "rb"."""
        meanings = defaultdict(set)
        for value in (it for it in self.results if it.startswith("(")):
            words = _words(value)
            meanings[" ".join(words)].add(value)
            if all(word.isalpha() for word in words):
                for gap in ("", " "):
                    meanings[gap.join(word[0] for word in words)].add(value)
        return {written: min(it) for written, it in meanings.items() if len(it) == 1}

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
        # "2 / 3" is a mark, "9:10" a time, and "Heads/Tails" a heading.
        if len(text) > MOST_CHARACTERS or re.search("[/:]", text):
            raise self._impossible(text)
        if self.is_wordy:
            return self._labels_in(text)
        if not self.activity:
            return self._rolls_in(text)
        if (parts := _parts(text)) and all(part in self.results for part in parts):
            return parts
        raise self._impossible(text)

    def found_in(self, cell: str) -> list[str]:
        """The results that a cell plainly holds, if any."""
        try:
            values = self.values_in(cell)
        except BoardkitError:
            return []
        return [it for it in values if it in YES_OR_NO or not self.is_yes_or_no]

    def is_data(self, cell: str) -> bool:
        """Whether a cell could be a result or a count, and not just a name or a remark."""
        return bool(re.fullmatch(r"-?\d[\d\s.,;?!*%]*", plain(cell)) or self.found_in(cell))

    def _labels_in(self, text: str) -> list[str]:
        if sequence := self._sequences.get(" ".join(_words(text))):
            return [sequence]
        labels, bad = labels_in_text(text, self.results)
        if bad:
            raise self._impossible(text)
        return labels

    def _rolls_in(self, text: str) -> list[str]:
        rolls, bad = rolls_in_text(text, self.die)
        # In a cell of its own, "12" or "3.5" is a slip and not two rolls. "Roll 1" is a heading.
        if bad or re.fullmatch(r"\d{2,3}|\d+[.,]\d+|-\d+|(roll|die|dice|spin|draw) ?\d+", text):
            raise self._impossible(text)
        return [str(roll) for roll in rolls]

    def _impossible(self, text: str) -> BoardkitError:
        wanted = "a possible result" if self.activity else _faces_of(self.die)
        if not self.activity and _is_a_range(self.die):
            wanted = f"a {self.unit} from {wanted}"
        return BoardkitError(f"{shown(text)} is not {wanted}")


def dice_target(die: Die = SIX_SIDED, tally: DiceTally | None = None) -> Target:
    name = f"{titled(die.words.uses)} of a real {die.words.device}, {_faces_of(die)}"
    return Target(name.replace("Draws of", "Draws from"), die=die, tally=tally)


def _is_a_range(die: Die) -> bool:
    return die.faces == tuple(range(1, len(die.faces) + 1))


def _faces_of(die: Die) -> str:
    if _is_a_range(die):
        return f"1 to {len(die.faces)}"
    return a_few(die.faces)


def a_few(results: Sequence[object]) -> str:
    more = [f"{len(results) - MOST_LISTED + 1} others"] * (len(results) > MOST_LISTED)
    return listed([*results[: MOST_LISTED - len(more)], *more], "or")


def targets_in(activities: Iterable[Activity[Any]]) -> list[Target]:
    """Each tally, or else any real dice, and then each choice of each `TryIt`."""
    activities = list(activities)
    real = [dice_target(it.die, it) for it in activities if isinstance(it, DiceTally)]
    if len({it.name for it in real}) < len(real):
        real = [replace(it, name=f"{it.name}: {it.tally.prompt}") for it in real if it.tally]
    experiments = (it for it in activities if isinstance(it, TryIt))
    trials = [Target(_name(it, choice), it, choice) for it in experiments for choice in it.choices]
    targets = [*(real or [dice_target()]), *trials]
    names = [it.name for it in targets]
    numbered = (replace(it, name=f"{n}. {it.name}") for n, it in enumerate(targets, 1))
    return list(numbered) if len(set(names)) < len(names) else targets


@lru_cache(1_000)  # A sheet holds the same few values over and over.
def plain(cell: str) -> str:
    """One spelling for a value, since spreadsheets write 4 as 4.0 and people write YES."""
    text = unicodedata.normalize("NFKC", cell).casefold().strip("' \ufe0f\u200b\ufeff")
    return re.sub(r"^0*(\d+)(?:[.,]00?)?$", r"\1", text) if len(text) < 20 else text


def number_in(cell: str) -> int | None:
    return int(text) if (text := plain(cell)).isdecimal() and len(text) < 10 else None


def _words(text: str) -> list[str]:
    return re.findall(r"-?\d+|[^\W\d]+", text) if len(text) < 200 else [text]


def _parts(text: str) -> list[str]:
    is_decimal = re.fullmatch(r"\d+,\d+", text)
    return [text] if is_decimal else re.findall(r"[^\s,;\ufe0f]+", text)


def _name(activity: TryIt, choice: str) -> str:
    sentences = re.split(r"(?<=[.?]) ", activity.prompt)
    question = next((it for it in sentences if it.endswith("?")), sentences[0])
    return f"Worksheet, {choice}: {question}" if choice else f"Worksheet: {question}"
