"""The steps and texts that a copy names. Only a lesson that is already here is ever run."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from boardkit.engine.errors import BoardkitError
from boardkit.engine.words import shown
from boardkit.lessons.activities.activity import Activity, Paper
from boardkit.lessons.activities.prediction import LookBack, Prediction
from boardkit.lessons.activities.quiz import for_a_quiz
from boardkit.lessons.activities.studio import Studio
from boardkit.lessons.fingerprint import fingerprint_of
from boardkit.lessons.lesson import Lesson
from boardkit.lessons.running import TextCell, run_lesson
from boardkit.lessons.sets.parts import Borrowed, LessonStep, LessonText, Passage, QuestionSet
from boardkit.lessons.sets.prose import prose
from boardkit.notebook_folder.lessons import LessonFile, current_name, lesson_names, read_lesson
from boardkit.storage.names import distinct


def lesson_at(address: str) -> LessonFile:
    """The address comes from a link or a file, so it can lead only to one of the lessons."""
    names = lesson_names(Path())
    if (name := current_name(f"lessons/{address}.ipynb", names)) not in names:
        raise BoardkitError(
            f"This needs the lesson {shown(address)}, which is not in this boardkit."
        )
    return read_lesson(Path(name))


class Original:
    """One run of a lesson, as the pupil with this seed has it."""

    def __init__(self, address: str, seed: int = 0) -> None:
        self.address, self.file = address, lesson_at(address)
        self.run = run_lesson(self.file, seed)
        # A step with no id is known by its words, which must be the same for every pupil.
        is_unnamed = seed and self.run.is_random and not all(it.id for it in self.run.parts)
        named = run_lesson(self.file, 0) if is_unnamed else self.run
        self.parts: dict[str, TextCell | Activity[Any]] = {}
        for part, its_name in zip(self.run.parts, named.parts, strict=False):
            self.parts[distinct(_name_of(its_name), self.parts)] = part

    @property
    def items(self) -> tuple[Borrowed, ...]:
        """The whole of it, unchanged."""
        return tuple(
            (LessonText if isinstance(part, TextCell) else LessonStep)(self.address, name)
            for name, part in self.parts.items()
        )

    def step(self, item: LessonStep) -> Activity[Any]:
        if not isinstance(step := self.parts.get(item.id), Activity):
            raise self._lacks("step", item)
        return step

    def markdown(self, item: LessonText) -> str:
        if not isinstance(cell := self.parts.get(item.id), TextCell):
            raise self._lacks("text", item)
        return cell.markdown

    def _lacks(self, kind: str, item: Borrowed) -> BoardkitError:
        needed = f"the {kind} {shown(item.id)} of “{self.file.title}”"
        return BoardkitError(f"This needs {needed}, which is not in this boardkit.")


def _name_of(part: TextCell | Activity[Any]) -> str:
    return part.id if isinstance(part, TextCell) or part.id else fingerprint_of(part.known_as)


class Lender:
    """It gives a set the parts that it names, one by one and in order."""

    def __init__(self, made: QuestionSet, seed: int) -> None:
        self._originals = {it: Original(it, seed) for it in made.lessons}
        self._is_quiz, self._lent = made.is_quiz, list[Activity[Any]]()
        self.held_back: list[LookBack] = []  # until a quiz is handed in, since they give answers

    def lend(self, item: Borrowed) -> Sequence[Passage | Activity[Any]]:
        original = self._originals[item.lesson]
        if isinstance(item, LessonText):
            return [text] if (text := prose(original.markdown(item), item)).text else []
        step = original.step(item)
        if isinstance(step, LookBack):
            if step.prediction not in self._lent:
                return []  # There is nothing to look back at.
            step.settle(trials=step.trials if step.trials in self._lent else None)
        step.settle(id=item.id, topic=step.topic or original.run.topic)
        _reword(step, item)
        if item.work_first and isinstance(step, Studio):
            step.settle(work_first=True)
        self._lent.append(step)
        if self._is_quiz and isinstance(step, LookBack):
            self.held_back.append(step)
            return []
        return [for_a_quiz(step) if self._is_quiz else step]

    def gathered(self, parts: list[Passage | Activity[Any]]) -> list[Passage | Activity[Any]]:
        """Make a lesson of these, so that the steps have their new numbers."""
        answered = [it.prediction for it in parts if isinstance(it, LookBack)]
        for guess in (it for it in self._lent if isinstance(it, Prediction)):
            guess.settle(has_look_back=guess in answered)
        if self._lent:
            lesson = Lesson(intervals=any(it.lesson and it.lesson.intervals for it in self._lent))
            for step in (it for it in parts if isinstance(it, Activity)):
                lesson.add(step)
        return parts


def _reword(step: Activity[Any], item: LessonStep) -> None:
    """A worksheet prints a step's paper task in place of its words, so hers must reach that too."""
    text, task = item.text.strip(), item.paper.strip()
    if text:
        step.settle(prompt=text)
    if step.paper and (text or task):
        task = task or f"{text} With no computer: {step.paper}"
        step.settle(paper=replace(step.paper, task=task) if isinstance(step.paper, Paper) else task)


def borrows_random(made: QuestionSet) -> bool:
    paths = (lesson_at(it).path.absolute() for it in made.lessons)
    return any(_is_random(it, it.stat().st_mtime_ns) for it in paths)


@lru_cache(maxsize=32)  # Marking a class loads the set again for each pupil.
def _is_random(path: Path, _changed: int) -> bool:
    return run_lesson(read_lesson(path), 0).is_random


def plan_of(made: QuestionSet) -> dict[str, Any]:
    """That of its lesson. The timings hold only while it has the same steps in the same order."""
    original = Original(made.lessons[0])
    ours, its = (
        [it.id for it in items if isinstance(it, LessonStep)]
        for items in (made.items, original.items)
    )
    stale = () if ours == its and made.size == len(its) else ("timings", "minutes")
    return {name: it for name, it in original.file.plan.items() if name not in stale}
