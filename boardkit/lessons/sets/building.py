"""From a set's data to its activities."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple

from boardkit.engine.state import State
from boardkit.games.draws import Draws
from boardkit.lessons.activities.activity import Activity
from boardkit.lessons.activities.prediction import LookBack, Prediction
from boardkit.lessons.activities.problem import Problem, Trial
from boardkit.lessons.activities.quiz import QuizEnd, for_a_quiz
from boardkit.lessons.activities.stem import labels_of
from boardkit.lessons.activities.try_it import TryIt
from boardkit.lessons.fingerprint import fingerprint_of
from boardkit.lessons.sets import explaining, telling
from boardkit.lessons.sets.asking import ask_activity, keep_the_table_back
from boardkit.lessons.sets.asks import Ask
from boardkit.lessons.sets.borrowing import Lender
from boardkit.lessons.sets.counting import (
    count,
    draws_of,
    is_multiplied,
)
from boardkit.lessons.sets.drills import questions_of
from boardkit.lessons.sets.parts import (
    MOST_TASKS,
    Borrowed,
    Drill,
    OwnQuestion,
    OwnTask,
    Passage,
    QuestionSet,
    Situation,
    essence,
    tasks_in,
    with_ids,
)
from boardkit.lessons.sets.picturing import pictures_of, position_of
from boardkit.lessons.sets.trials import chance_trial
from boardkit.lessons.sets.typed import Typed
from boardkit.lessons.sets.typed_steps import give_stem, typed_activity
from boardkit.odds.chance import Chance

HOW_CLOSE = "How close were you, and why?"

SetPart = Passage | Activity[Any]


def set_parts(made: QuestionSet, seed: int) -> list[SetPart]:
    """Its text and its activities, in order. `seed` picks the numbers, if each has their own."""
    parts: list[SetPart] = []
    seen, own = Counter[str](), list[tuple[Situation, Activity[Any]]]()
    lender = Lender(made, seed)
    for item in with_ids(made.items):
        if isinstance(item, Borrowed):
            parts += lender.lend(item)
        if isinstance(item, Passage):
            parts += [item] if item.text.strip() else []
            continue
        first = len(parts)
        for it in tasks_in([item]):
            if isinstance(it, Typed):
                parts.append(typed_activity(it, made.is_quiz))
                continue
            seen[name := essence(it)] += 1
            numbers = seed if made.own_numbers and isinstance(it, Drill) else 0
            for place, task in enumerate(_tasks(it, numbers)):
                task = for_a_quiz(task) if made.is_quiz else task
                step = f"{it.id}.{place + 1}" if isinstance(it, Drill) else it.id
                swap = [by for n, by in getattr(it, "swaps", ()) if n == place + 1]
                parts.append(_pinned(task, step, [name, seen[name], place, str(numbers), *swap]))
                own += [(it.situation, task)] if isinstance(it, OwnTask) else []
        if isinstance(item, OwnQuestion):
            steps = [it for it in parts[first:] if isinstance(it, Activity)]
            keep_the_table_back(item.parts, steps)
            give_stem(item, steps)
    if made.is_quiz:
        parts.append(_pinned(QuizEnd("Hand in the quiz."), ".end", "end"))
    return labeled(lender.gathered([*parts, *lender.held_back, *_looks_back(own)]))


def labeled(parts: list[SetPart]) -> list[SetPart]:
    """Number the steps, in the order that they now have."""
    steps = [it for it in parts if isinstance(it, Activity)]
    for step, label in zip(steps, labels_of(steps), strict=True):
        step.settle(own_label=label)
    return parts


def _pinned(task: Activity[Any], step: str, asked: object) -> Activity[Any]:
    """A set knows what each task asks, where an activity knows only the answer."""
    task.settle(id=step, fingerprint=fingerprint_of([asked, task.basis()]))
    return task


def _tasks(item: OwnTask | Ask | Drill, seed: int) -> Sequence[Activity[Any]]:
    if isinstance(item, Drill):
        return questions_of(item, seed)
    if isinstance(item, Ask):
        return [ask_activity(item)]
    (task := own_activity(item)).settle(topic=_topic_of(item.situation))
    return [task]


def _topic_of(it: Situation) -> str:
    devices = draws_of(it).devices
    if it.given:
        return "conditional chance"
    if is_multiplied(it) and len(devices) > 1 and not draws_of(it).branches:
        return "independent trees"
    if len(devices) > 1 and any(device.runs_out for device in devices):
        return "without replacement"
    if len(it.clauses) > 1:
        return "or and venn"
    return "sample spaces" if len(devices) > 1 and not it.story.noun else "single events"


def own_activity(task: OwnTask) -> Activity[Any]:
    activity, text = _activity(task, prompt_of(task)), text_of(task)
    former = f"{text} {telling.formerly_unsaid(task.situation, text)}"
    if former.split() != activity.prompt.split():  # A handed-in quiz knows it by those words.
        activity.settle(wording=_activity(task, former).wording)
    return activity


def _activity(task: OwnTask, text: str) -> Activity[Any]:
    it = task.situation
    chance, trial, slips, working = _worked(it)
    if task.use == "prediction":
        return Prediction(text, chance, position=position_of(it))
    if task.use == "experiment":
        exact = {result: share for result, share in ((True, chance), (False, 1 - chance)) if share}
        shows_too_little = it.rolls > 1 or (it.story.is_of_devices and draws_of(it).branches)
        return TryIt(
            text,
            trial.future,
            trial.quantity,
            given=trial.given,
            exact=lambda _: exact,
            position=position_of(it) if shows_too_little else None,
        )
    return Problem(
        text,
        chance,
        slips=dict(slips),
        hint=explaining.hint(it),
        pictures=pictures_of(it),
        working=working,
        trial=trial,
        says=it.story.amount,
    )


class Worked(NamedTuple):
    chance: Chance
    trial: Trial
    slips: dict[Fraction, str]
    steps: tuple[str, ...]


@lru_cache(maxsize=MOST_TASKS)  # Each pupil with numbers of their own has the set built again.
def _worked(it: Situation) -> Worked:
    return Worked(
        count(it).chance, chance_trial(it), explaining.slips(it), (*explaining.working(it),)
    )


def text_of(task: OwnTask) -> str:
    return task.text.strip() or explaining.suggested_text(task.situation, task.use)


def prompt_of(task: OwnTask) -> str:
    """No wording can hide from a pupil a rule that the answer rests on."""
    text = text_of(task)
    return f"{text} {telling.left_unsaid(task.situation, text)}".rstrip()


def board_of(part: SetPart) -> State | None:
    """The position of a game that it shows, if any."""
    shown = [getattr(part, "position", None), *getattr(part, "pictures", ())]
    shown += [it.state for it in part.choices.values()] if isinstance(part, TryIt) else []
    states = (it for it in shown if isinstance(it, State))
    return next((it for it in states if not isinstance(it.rules, Draws)), None)


def _looks_back(own: list[tuple[Situation, Activity[Any]]]) -> Iterator[Activity[Any]]:
    """Each prediction gets its answer at the end, over the trials of the same event."""
    experiments = {situation: task for situation, task in own if isinstance(task, TryIt)}
    for situation, task in own:
        if isinstance(task, Prediction):
            why = " ".join(_worked(situation).steps)
            back = LookBack(HOW_CLOSE, task, experiments.get(situation), why=why)
            yield _pinned(back, f"{task.id}.back", task.fingerprint)
