"""Lighter records, for when room is short. Each has the same mark, "done" and count of misses."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from boardkit.lessons.activities.activity import Activity
from boardkit.lessons.activities.fill_in import FillIn
from boardkit.lessons.activities.on_the_board import Play
from boardkit.lessons.activities.question import Question
from boardkit.lessons.activities.try_it import TryIt
from boardkit.lessons.limits import ENOUGH_TRIALS
from boardkit.lessons.records import (
    CheckedRecord,
    DiceTallyRecord,
    FillInRecord,
    PlayRecord,
    QuestionRecord,
    Record,
    TryItRecord,
)

SHED = "…"  # in place of a wrong try, so that it is still counted
ROLLS_KEPT = 30


def without_middle_tries(step: Activity[Any], record: Record) -> Record:
    tries = vars(record).get(record.grows, [])
    if len(tries) < 3:
        return record
    shorter = [tries[0], *[_stand_in(tries[0])] * (len(tries) - 2), tries[-1]]
    return _first_alike(step, record, [_with_tries(record, shorter)])


def barest(step: Activity[Any], record: Record) -> Record:
    record = _first_alike(step, record, _with_one_try(step, record))
    return _first_alike(step, record, _without_extras(step, record))


def _with_one_try(step: Activity[Any], record: Record) -> Iterator[Record]:
    """The right one, or else the latest. A diagram or a grid has its latest apart from these."""
    if tries := vars(record).get(record.grows):
        misses = [_stand_in(tries[0])] * len(step.assess(record).misses)
        if_wrong = misses if isinstance(record, CheckedRecord) else [*misses[1:], tries[-1]]
        for fewer in (if_wrong, *([*misses, it] for it in reversed(tries))):
            yield _with_tries(record, fewer)


def _with_tries(record: Any, tries: list[Any]) -> Any:
    return replace(record, **{record.grows: tries})


def _stand_in(given: object) -> Any:
    """An empty check counts as a miss too."""
    return SHED if isinstance(given, str) else type(given)()


def _without_extras(step: Activity[Any], record: Record) -> Iterator[Record]:
    match step, record:
        case Play(), PlayRecord():
            yield replace(record, rolls=record.rolls[: max(step.rolls, ROLLS_KEPT)])
        case _, DiceTallyRecord(mine=mine):  # In order of size, they pack into almost nothing.
            yield replace(record, mine=sorted(mine[:-ROLLS_KEPT]) + mine[-ROLLS_KEPT:])
        case FillIn(is_in_a_quiz=False), FillInRecord() if step.assess(record).is_done:
            # Its card now shows the key, whichever way the pupil wrote each number.
            checks = [it and step.answers for it in record.checks]
            yield replace(record, checks=checks, answers={} if record.helped else step.answers)
        case TryIt(), TryItRecord(confirmed=True):  # Its look back shows only one choice.
            shown = (name for name, run in record.runs.items() if run.played >= ENOUGH_TRIALS)
            name = next((it for it in shown if it not in step.asked_later), record.choice)
            kept = name if name in record.runs else next(iter(record.runs), "")
            runs = {it: run for it, run in record.runs.items() if it == kept}
            yield replace(record, runs=runs, choice=kept)
        case Question(), QuestionRecord():  # The package has its choices.
            yield replace(record, tries=step.tries_in(record), offered=[])


def _first_alike(step: Activity[Any], record: Record, lighter: Iterable[Record]) -> Record:
    def outcome(it: Record) -> object:
        assessed = step.assess(it)
        return assessed.is_done, assessed.mark, len(assessed.misses)

    wanted = outcome(record)
    return next((it for it in lighter if outcome(it) == wanted), record)
