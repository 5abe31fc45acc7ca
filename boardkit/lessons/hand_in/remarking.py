"""Working out a record's verdicts, reply and `done` again, from what the pupil gave.

Where Continue ends a card, the record says whether it was pressed. That is believed only if the
work is there.
"""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

from boardkit import lessons as kinds
from boardkit.engine.dice import Die
from boardkit.engine.errors import BoardkitError
from boardkit.games.draws import Draws
from boardkit.lessons import limits, records
from boardkit.lessons.activities.activity import Activity
from boardkit.lessons.activities.fill_in import FillIn
from boardkit.lessons.activities.quiz import QuizProblem
from boardkit.lessons.answers import written


class Impossible(BoardkitError):
    """Something that this activity could not have given."""


def remarked(record: records.Record, activity: Activity[Any]) -> records.Record:
    way = _WAYS.get(type(record))
    return way(record, activity) if way else record


def unmarked(record: records.Record) -> records.Record:
    """For a task that the lesson no longer has, so that there is nothing to mark it against."""
    if isinstance(record, records.QuestionRecord):
        record = replace(record, tries=[("not marked", it) for _, it in record.tries if it])
    return replace(record, done=False)


def _require(is_possible: object, what: str) -> None:
    if not is_possible:
        raise Impossible(what)


def _require_faces(faces: Iterable[int], die: Any) -> None:
    _require(all(1 <= it <= len(die.weights) for it in faces), "a roll that the die cannot give")


def _question(record: records.QuestionRecord, question: kinds.Question) -> records.Record:
    new = replace(record, tries=[])
    for how, given in record.tries:
        if how == "was shown":
            new.tries.append((how, written(question.answer, question.unit)))
            return replace(new, done=True, said=(f"The answer: {question.key()}", ""))
        if (judged := question.judge_again(how, given)).verdict != "unclear":
            new.tries.append((judged.verdict, given))
            new.said = (judged.reply, judged.verdict)
        if judged.verdict == "right":
            return replace(new, done=True)
    return new


def _quiz(record: records.QuizRecord, problem: QuizProblem) -> records.Record:
    tries = [(problem.mark(given).verdict, given) for _, given in record.tries[-1:] if given]
    return replace(record, tries=list(tries), done=bool(tries))


def _prediction(record: records.PredictionRecord, asked: kinds.Prediction) -> records.Record:
    if record.guess is None:
        return replace(record, done=False)
    is_guess = record.guess in asked.choices if asked.choices else asked.read_stored(record.guess)
    _require(is_guess, "a guess that the card would not take")
    said = f"Locked in: {record.guess}. We will come back to it." * record.done
    return replace(record, said=(said, ""))


def _look_back(record: records.LookBackRecord, _: kinds.LookBack) -> records.Record:
    is_done = bool(record.sentence.strip())
    return replace(record, done=is_done, said=(f"Noted: {record.sentence}" * is_done, ""))


def _try_it(record: records.TryItRecord, task: kinds.TryIt) -> records.Record:
    _require(record.runs.keys() <= task.choices.keys(), "trials of a choice that is not offered")
    runs = {
        choice: replace(
            run,
            counts=[(_result(it, task, choice), times) for it, times in run.counts],
            readings=task.first_readings(choice, run) if run.counts else [],
        )
        for choice, run in record.runs.items()
    }
    # Reset can empty a run after Continue, so this asks for less than the card did.
    return replace(record, runs=runs, done=record.done and any(it.counts for it in runs.values()))


def _result(given: Any, task: kinds.TryIt, choice: str) -> Any:
    """As the experiment itself gives it, since JSON's 1, 1.0 and true are all equal in Python."""
    try:
        exact = task.exact_for(choice)
    except BoardkitError:  # It has too many ways to count.
        return given
    if exact.get(given):
        return next(it for it in exact if it == given)
    # A wait has no longest, so its count stops somewhere.
    is_open = sum(exact.values()) < 1 - 1e-9 and all(type(it) is int for it in (given, *exact))
    _require(is_open and max(exact) < given <= 10 * max(exact), "a result that cannot happen")
    return given


def _dice_tally(record: records.DiceTallyRecord, task: kinds.DiceTally) -> records.Record:
    _require_faces([*record.mine, *record.others, *record.computer], task.die)
    labels = [] if type(task.die) is Die else list(map(str, task.die.labels))
    is_done = record.done and bool(record.mine and record.computer)
    return replace(record, done=is_done, labels=labels)


def _die_test(record: records.DieTestRecord, task: kinds.DieTest) -> records.Record:
    _require_faces(record.rolls, task.die)
    if not record.verdict:
        return record
    _require(record.rolls and record.verdict in task.verdicts, "a verdict that cannot be given")
    return replace(record, done=True, said=task.reply_to(record.verdict, record.rolls))


def _match(record: records.MatchRecord, task: kinds.Match) -> records.Record:
    is_done = record.done and len(record.scores) >= limits.ENOUGH_MATCHES
    return replace(record, done=is_done, said=(task.key() * is_done, ""))


def _play(record: records.PlayRecord, task: kinds.Play) -> records.Record:
    rules = task.position.rules
    devices = (
        rules.devices if isinstance(rules, Draws) else [rules.die, task.position.next_device()]
    )
    face = "|".join(re.escape(str(it)) for device in devices for it in device.faces)
    roll = re.compile(f"({face})(,?({face})){{0,{rules.dice_per_roll - 1}}}")
    _require(all(map(roll.fullmatch, record.rolls)), "a roll that is no roll")
    is_done = record.done and len(record.rolls) >= task.rolls
    return replace(record, earlier=record.rolls, done=is_done)  # The board starts a new game.


def _fill_in(record: records.FillInRecord, task: FillIn) -> records.FillInRecord:
    answers = {name: record.answers[name] for name in task.blanks if name in record.answers}
    if record.done and (record.helped or task.is_right(answers)):
        return replace(record, answers=answers, said=task.praise(record.helped))
    return replace(record, answers=answers, done=False, helped=False)


def _tree(record: records.TreeGrowerRecord, task: kinds.TreeGrower) -> records.Record:
    if record.done and record.grown and not record.answers:  # It filled itself in.
        return replace(record, sums=task.sums())
    return _fill_in(record, task)


def _grid(record: records.OutcomeGridRecord, task: kinds.OutcomeGrid) -> records.Record:
    painted = set(record.painted)
    _require(painted <= task.squares.keys(), "a square that is not in the grid")
    if record.done and (record.helped or painted == set(task.wanted)):
        return replace(record, painted=sorted(painted), said=task.praise(record.helped))
    return replace(record, painted=sorted(painted), done=False, helped=False)


def _peek(record: records.PeekRecord, _: kinds.Peek) -> records.Record:
    return replace(record, done=record.done and record.peeks >= limits.ENOUGH_PEEKS)


def _two_way(record: records.TwoWayTableRecord, task: kinds.TwoWayTable) -> records.Record:
    return replace(record, done=record.done and task.is_explored(record.tried))


_WAYS: dict[type, Callable[[Any, Any], records.Record]] = {
    records.QuestionRecord: _question,
    records.ProblemRecord: _question,
    records.QuizRecord: _quiz,
    records.PredictionRecord: _prediction,
    records.LookBackRecord: _look_back,
    records.TryItRecord: _try_it,
    records.DiceTallyRecord: _dice_tally,
    records.DieTestRecord: _die_test,
    records.MatchRecord: _match,
    records.PlayRecord: _play,
    records.FillInRecord: _fill_in,
    records.TreeGrowerRecord: _tree,
    records.OutcomeGridRecord: _grid,
    records.PeekRecord: _peek,
    records.TwoWayTableRecord: _two_way,
}
