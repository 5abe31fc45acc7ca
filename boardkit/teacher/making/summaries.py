"""What the list of a set's items says about each one, as HTML."""

import re
from collections.abc import Iterator
from html import escape
from typing import Any

from boardkit.engine.errors import BoardkitError
from boardkit.engine.words import counted
from boardkit.lessons.activities.activity import Activity, Paper
from boardkit.lessons.activities.prediction import LookBack, Prediction
from boardkit.lessons.activities.studio import Studio
from boardkit.lessons.activities.try_it import TryIt
from boardkit.lessons.answers import written
from boardkit.lessons.practice.topic import LEVELS
from boardkit.lessons.practice.topics import TOPICS
from boardkit.lessons.sets.borrowing import Original
from boardkit.lessons.sets.building import set_parts
from boardkit.lessons.sets.parts import (
    Drill,
    Item,
    LessonStep,
    LessonText,
    OwnQuestion,
    Passage,
    QuestionSet,
)
from boardkit.lessons.sets.prose import prose
from boardkit.lessons.stacking import stacked

LEFT_OUT = "Pupils will not get this step, because its prediction is not above it."
NO_TRIALS = "Its experiment is not above it, so it will show no chart."
NO_LOOK_BACK = "No look back comes after it, so pupils see the answer only if you reveal it."
AFTER_THE_QUIZ = "It gives an answer away, so pupils get it once they have finished the quiz."
OTHER_NUMBERS = (
    "<p class='bk-changed' role='alert'>You have changed the numbers, but {}: <b>{}</b><br>To ask "
    "this with other numbers, remove this step and press <b>Add my own question</b>.</p>"
)
NUMBER_WORDS = "two three four five six seven eight nine ten eleven twelve"
IN_DIGITS = {word: str(n) for n, word in enumerate(NUMBER_WORDS.split(), 2)}
LARGER = r"\w+teen|(?:twen|thir|for|fif|six|seven|eigh|nine)ty|hundred|thousand"
NUMBER = rf"\d+(?:[.,/]\d+)*|\b(?:{'|'.join(IN_DIGITS)}|{LARGER}|half|twice)\b"


class Summaries:
    def __init__(self) -> None:
        self._originals: dict[str, Original] = {}

    def original(self, address: str) -> Original:
        if address not in self._originals:
            self._originals[address] = Original(address)
        return self._originals[address]

    def step(self, item: LessonStep) -> Activity[Any]:
        return self.original(item.lesson).step(item)

    def markdown(self, item: LessonText) -> str:
        return self.original(item.lesson).markdown(item)

    def html(self, item: Item) -> str:
        try:
            return self._html(item)
        except BoardkitError as error:  # It came from a file.
            return f"<p class='bk-alert'>{escape(error.for_players)}</p>"

    def _html(self, item: Item) -> str:
        match item:
            case OwnQuestion():
                return _question(item)
            case Drill():
                about = f"{counted(item.count, 'practice question')}, {LEVELS[item.level].lower()}"
                return f"<p><b>{TOPICS[item.topic].title}</b> · {about}</p>"
            case LessonStep():
                step = self.step(item)
                key = None if isinstance(step, LookBack) else step.key()
                notes = (item.text and "reworded", key, _work_first(step, item))
                words = _step(step, item.text or step.prompt, *notes)
                return words + "".join(_stale_answers(step, item))
            case LessonText():
                return f"<div class='bk-gist'>{prose(self.markdown(item), item).html}</div>"
        return f"<p>{stacked(item.text)}</p>"

    def margins(self, made: QuestionSet) -> Iterator[tuple[str, str]]:
        """Each item's number for pupils, and any note on what its place does to it."""
        steps, last = [*map(self._borrowed, made.items)], 0
        for place, (item, step) in enumerate(zip(made.items, steps, strict=True)):
            note = _note(step, steps[:place], steps[place:], made.is_quiz)
            has_none = isinstance(item, Passage | LessonText) or note in (LEFT_OUT, AFTER_THE_QUIZ)
            count = item.count if isinstance(item, Drill) else int(not has_none)
            yield f"{last + 1}-{last + count}" if count > 1 else f"{last + 1}" * count, note
            last += count

    def _borrowed(self, item: Item) -> Activity[Any] | None:
        try:
            return self.step(item) if isinstance(item, LessonStep) else None
        except BoardkitError:  # which its own row tells
            return None


def _note(step: Activity[Any] | None, above: list[Any], below: list[Any], is_quiz: bool) -> str:
    if isinstance(step, LookBack):
        if step.prediction not in above:
            return LEFT_OUT
        return (
            AFTER_THE_QUIZ
            if is_quiz
            else NO_TRIALS * bool(step.trials and step.trials not in above)
        )
    answered = [it.prediction for it in below if isinstance(it, LookBack)]
    return NO_LOOK_BACK * (isinstance(step, Prediction) and step not in answered)


def _work_first(step: Activity[Any], item: LessonStep) -> str:
    if not isinstance(step, Studio):
        return ""
    if item.work_first or step.work_first:
        return "Pupils work out a stall's answer first."
    return "Edit this step to make pupils work out a stall's answer first."


def _stale_answers(step: Activity[Any], item: LessonStep) -> Iterator[str]:
    """Rewording leaves an answer as it was, which other numbers may make wrong."""
    if (key := step.key()) and _has_other_numbers(item.text, step.prompt):
        fact = "the answer that is marked right" if step.is_marked else "its answer"
        yield OTHER_NUMBERS.format(f"{fact} is still this", stacked(key))
    if isinstance(step.paper, Paper) and _has_other_numbers(item.paper, step.paper.task):
        yield OTHER_NUMBERS.format("the printed key still says this", stacked(step.paper.key))


def _has_other_numbers(hers: str, usual: str) -> bool:
    new, old = (
        [IN_DIGITS.get(it, it) for it in re.findall(NUMBER, words.lower())]
        for words in (hers, usual)
    )
    return bool(hers.strip()) and new != old


def _step(step: Activity[Any], prompt: str, *notes: str | None) -> str:
    about = " · ".join(stacked(it) for it in (step.heading, *notes) if it)
    return f"<p class='bk-gist'>{stacked(prompt)}</p><p class='bk-note bk-line'>{about}</p>"


def _question(question: OwnQuestion) -> str:
    built = set_parts(QuestionSet("", items=(question,)), 0)[: len(question.parts)]
    has = [name for name in ("table", "picture") if getattr(question, name)]
    shared = f"<p class='bk-gist'>{stacked(question.intro)}</p>" * bool(question.intro)
    shared += f"<p class='bk-note'>With a {' and a '.join(has)}</p>" * bool(has)
    return shared + "".join(_part(it) for it in built if isinstance(it, Activity))


def _part(step: Activity[Any]) -> str:
    answer = (
        written(step.exact_for("").get(True, 0), None) if isinstance(step, TryIt) else step.key()
    )
    return _step(step, f"({step.letter}) " * bool(step.letter) + step.prompt, answer)
