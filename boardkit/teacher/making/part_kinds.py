"""The kinds of part that the form offers, and what it needs to know of the worked-out ones."""

from dataclasses import fields, replace
from html import escape
from typing import Any

from boardkit.lessons.answers import written
from boardkit.lessons.forms.event_menus import first_event, require_fit
from boardkit.lessons.sets import first_asks
from boardkit.lessons.sets.asks import Ask, Event, Scoring
from boardkit.lessons.sets.clauses import in_words
from boardkit.lessons.sets.counting import count, event_in_words, results_of
from boardkit.lessons.sets.explaining import suggested_text
from boardkit.lessons.sets.parts import Clause, OwnTask, Situation, Task
from boardkit.lessons.sets.reading import read_task
from boardkit.lessons.sets.telling import left_unsaid
from boardkit.lessons.sets.typed import CHOICE, NUMBER, WRITTEN, Typed
from boardkit.lessons.sets.writing import task_record
from boardkit.odds.chance import Chance
from boardkit.teacher.making import ask_panels
from boardkit.teacher.making.situation_form import SituationForm

Worked = OwnTask | Ask

TYPED = {NUMBER: "A number", CHOICE: "Multiple choice", WRITTEN: "A written answer"}
CHANCES = {"question": "A chance", "prediction": "A prediction", "experiment": "An experiment"}
LABELS = TYPED | CHANCES | {label: label for label in ask_panels.PANELS}
EVENTS = ("situation", "event", "events")  # the fields in which a part can hold one


def kind_of(task: Task) -> str:
    if isinstance(task, Typed):
        return task.kind
    return task.use if isinstance(task, OwnTask) else ask_panels.label_of(task)


def suggested(task: Worked) -> str:
    if isinstance(task, OwnTask):
        return suggested_text(task.situation, task.use)
    return ask_panels.suggested_words(task)


def also_told(task: Worked) -> str:
    """What the answer rests on, and its text leaves out."""
    if isinstance(task, OwnTask):
        return left_unsaid(task.situation, task.text)
    return ask_panels.also_told(task, task.text)


def exact_answer(chance: Chance) -> str:
    if chance in (0, 1):
        return f"That is {'certain' if chance else 'impossible'} here: its chance is {int(chance)}."
    return written(chance, None)


def answer_html(task: Worked) -> str:
    if not isinstance(task, OwnTask):
        return ask_panels.answer_html(task)
    it = task.situation
    answer = exact_answer(count(it).chance)
    given = f", given that {in_words(it.given, results_of(it))}" if it.given else ""
    event = event_in_words(it) + given
    return f"<p>The probability that {escape(event)}:</p><p><b>{escape(answer)}</b></p>"


def bare(situation: Situation) -> Situation:
    return Situation(situation.start, (), story=situation.story)


def checked(task: Worked) -> Worked:
    """It raises an error if this names a result that has gone, or could not be read back."""
    if isinstance(task, OwnTask):
        require_fit(task.situation)
    read_task(task_record(task))
    return task


def choices_in(task: Task | None) -> dict[str, Any]:
    """What its menus and boxes hold, by the name of the field."""
    if isinstance(task, OwnTask):
        return {"situation": task.situation}
    shared = {it.name for it in fields(Ask)}
    names = [it.name for it in fields(task)] if isinstance(task, Ask) else []
    return {it: getattr(task, it) for it in names if it not in shared}


def differences(one: Task | None, other: Task | None) -> list[str]:
    return [name for name, it in choices_in(other).items() if choices_in(one).get(name) != it]


def fresh(like: Worked, situation: Situation) -> Worked:
    """The part of this kind that the form would suggest."""
    if isinstance(like, OwnTask):
        return replace(like, situation=first_event(situation))
    return first_asks.first(type(like), situation)


def carried(task: Worked, form: SituationForm, afresh: dict[str, Any]) -> Worked:
    """The same part in a changed situation, in which a result may have a new name.

    The fields in `afresh` take those values instead.
    """

    def renamed(faces: tuple[Any, ...]) -> tuple[Any, ...]:
        return form.renamed(faces, results_of(form.carried(task.situation)).faces)

    def moved(name: str, it: Any) -> Any:
        if isinstance(it, Situation):
            return form.carried(it)
        if isinstance(it, Clause):
            return form.carried(replace(task.situation, clauses=(it,))).clauses[0]
        if isinstance(it, Event | Scoring):
            return replace(it, **{f.name: moved(f.name, getattr(it, f.name)) for f in fields(it)})
        if name == "results":
            return tuple((*renamed((face,)), points) for face, points in it)
        if name == "faces":
            return renamed(it)
        return tuple(moved("", each) for each in it) if isinstance(it, tuple) else it

    kept = (it.name for it in fields(task) if it.name not in afresh)
    return replace(task, **{it: moved(it, getattr(task, it)) for it in kept}, **afresh)
