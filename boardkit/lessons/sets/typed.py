"""A question that the teacher types, with her own answer: a number, a choice, or sentences."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from boardkit.engine.checks import a_list, one_of, some_text
from boardkit.engine.errors import BoardkitError
from boardkit.engine.words import shown
from boardkit.lessons.answers.given import GivenNumber
from boardkit.storage.codec import Json

NUMBER, CHOICE, WRITTEN = KINDS = ("number", "choice", "written")
MOST_CHOICES, LONGEST_CHOICE, LONGEST_UNIT, LONGEST_TEXT = 8, 200, 30, 1_000
OWN_FIELDS = {NUMBER: ["unit"], CHOICE: ["choices"], WRITTEN: []}


@dataclass(frozen=True)
class Typed:
    kind: str
    text: str = ""
    answer: str = ""  # her number as she typed it, the right choice, or a model answer
    unit: str = ""
    choices: tuple[str, ...] = ()
    why: str = ""  # an explanation, which follows the answer
    id: str = ""


def accepted(answer: str, unit: str = "") -> str:
    """In words, which answers will be marked right. It raises an error if hers is not clear."""
    return GivenNumber(answer, unit).accepted()


def checked_typed(task: Typed) -> Typed:
    """It raises an error that tells her what is missing."""
    return read_typed(typed_record(task))


def typed_record(task: Typed) -> Json:
    given = {name: getattr(task, name) for name in _fields(task.kind)}
    plain = {name: [*it] if isinstance(it, tuple) else it for name, it in given.items() if it}
    return {"type": task.kind, **plain}


def read_typed(record: Mapping[str, Any]) -> Typed:
    kind = one_of(record.get("type"), "Its type", KINDS)
    for name in record:
        one_of(name, "Each field", ["type", *_fields(kind)])
    choices = a_list(record.get("choices", ()), "The choices", '["Yes", "No"]')
    task = Typed(
        kind,
        some_text(record.get("text", ""), "The question", LONGEST_TEXT),
        as_text(record.get("answer", ""), "The answer", LONGEST_TEXT),
        some_text(record.get("unit", ""), "The unit", LONGEST_UNIT).strip(),
        tuple(as_text(it, "A choice", LONGEST_CHOICE) for it in choices),
        some_text(record.get("why", ""), "The explanation", LONGEST_TEXT),
        some_text(record.get("id", ""), "Its id", 32),
    )
    if not task.text.strip():
        raise BoardkitError("Type the question.")
    if kind == NUMBER:
        GivenNumber(task.answer, task.unit)
    if kind == CHOICE:
        _check_choices(task)
    return task


def _fields(kind: str) -> list[str]:
    return ["id", "text", *OWN_FIELDS[kind], "answer", "why"]


def as_text(value: object, name: str, longest: int) -> str:
    """In a file, a number need not be in quotes."""
    return some_text(str(value) if type(value) in (int, float) else value, name, longest).strip()


def _check_choices(task: Typed) -> None:
    if not 2 <= len(task.choices) <= MOST_CHOICES or not all(task.choices):
        raise BoardkitError(f"Give from 2 to {MOST_CHOICES} choices, and leave none of them blank.")
    looks = [re.sub(r"\s+", " ", it) for it in task.choices]
    if twice := [it for it in looks if looks.count(it) > 1]:
        raise BoardkitError(f"Two choices are both {shown(twice[0])}. Change one of them.")
    if task.answer not in task.choices:
        raise BoardkitError("Say which of the choices is the right answer.")
