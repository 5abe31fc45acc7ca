"""What a school's platform is told of a pupil's marks, as the values of SCORM 1.2."""

import re
from collections.abc import Sequence
from typing import Any

from boardkit.engine.words import counted
from boardkit.lessons.activities.activity import Activity
from boardkit.lessons.assessment import Mark, score_of, unanswered
from boardkit.lessons.matching import Matches, matches
from boardkit.lessons.records import QuizEndRecord, Record, WrittenRecord, records_in
from boardkit.storage.codec import Json

LONGEST_RESPONSE = 255  # in UTF-16's units, as a browser counts
RESULTS = {Mark.FIRST: "correct"} | dict.fromkeys((Mark.LATER, Mark.SHOWN, Mark.WRONG), "wrong")
DRAFT = "The quiz is not finished, so it has no marks yet."

Step = Activity[Any]


def gradebook(work: Json, steps: Sequence[Step]) -> dict[str, str]:
    """Each question always has the same index, so a later session writes over its own row."""
    found = matches(steps, records := records_in(work))
    # The last card is no step, and has nothing to record.
    needed = [it for it in steps if it.holds_up and it.number]
    is_finished = needed and all(it in found and it.assess(found[it]).is_done for it in needed)
    values = {"cmi.core.lesson_status": "completed" if is_finished else "incomplete"}
    questions = [it for it in steps if it.is_marked]
    if not (questions and any(it.is_begun for it in records)):
        return values
    end = next((it for it in found.values() if isinstance(it, QuizEndRecord)), QuizEndRecord())
    if any(it.record_type is QuizEndRecord for it in steps) and not end.confirmed:
        return values | _rows(DRAFT, dict.fromkeys(questions, Mark.NOT_REACHED), found)
    marks = {it: _mark(it, found, records, end) for it in questions}
    score = score_of([mark for it, mark in marks.items() for _ in range(_worth(it))])
    summary = f"{score.right} of {score.out_of} right first time." * bool(score.out_of)
    if waiting := [*marks.values()].count(Mark.TO_MARK):
        summary += f" Not in the score: {counted(waiting, 'answer')} for the teacher to mark."
    if score.out_of and not all(it.guide or it.record_type is WrittenRecord for it in questions):
        parts = {"min": 0, "max": 100, "raw": score.percent}
        values |= {f"cmi.core.score.{name}": str(it) for name, it in parts.items()}
    return values | _rows(summary, marks, found)


def _mark(step: Step, found: Matches, records: list[Record], end: QuizEndRecord) -> Mark:
    if step in found and (mark := step.assess(found[step]).mark) is not Mark.NOT_REACHED:
        return mark
    former = (it for it in records if it.is_begun and it is not found.get(step))
    is_replaced = any(it.step and it.step == step.id for it in former)
    is_added = bool(end.asked) and step.wording not in end.asked
    return unanswered(is_excused=is_replaced or is_added, is_handed_in=end.confirmed)


def _worth(step: Step) -> int:
    return len(step.guide) or 1


def _rows(summary: str, marks: dict[Step, Mark], found: Matches) -> dict[str, str]:
    """Row 0 says what the score means, so that the first question is row 1."""
    rows = [_row("marks", summary, "neutral", 0)]
    for step, mark in marks.items():
        name = re.sub(r"[^A-Za-z0-9]+", "-", f"question {step.shown_number}").strip("-")
        weighting = _worth(step) * (mark not in (Mark.TO_MARK, Mark.NOT_ASKED))
        rows.append(_row(name, _response(found.get(step)), RESULTS.get(mark, "neutral"), weighting))
    return {
        f"cmi.interactions.{index}.{name}": value
        for index, row in enumerate(rows)
        for name, value in row.items()
    }


def _row(name: str, response: str, result: str, weighting: int) -> dict[str, str]:
    """The standard's other types allow only a letter or a decimal as the response."""
    about = {"id": name, "type": "fill-in", "weighting": str(weighting)}
    return about | {"student_response": _cut(response), "result": result}


def _response(record: Record | None) -> str:
    notes = [*record.notes()] if record else []
    if len(notes) == 1 and notes[0][0] in ("answer", "try 1"):
        return str(notes[0][1])
    return "; ".join(f"{what}: {value}" for what, value in notes)


def _cut(text: str) -> str:
    units = " ".join(text.split()).encode("utf-16-le", "replace")
    if len(units) <= 2 * LONGEST_RESPONSE:
        return units.decode("utf-16-le")
    return units[: 2 * (LONGEST_RESPONSE - 1)].decode("utf-16-le", "ignore") + "…"
