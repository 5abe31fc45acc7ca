"""A drill's practice questions, of which the teacher may have swapped some."""

from collections.abc import Collection
from dataclasses import replace

from boardkit.engine.streams import checked_seed, game_seed
from boardkit.lessons.activities.problem import Problem
from boardkit.lessons.practice.topics import TRIES, as_read, problem, problems
from boardkit.lessons.sets.parts import Drill


def questions_of(drill: Drill, pupil: int = 0) -> list[Problem]:
    """With no pupil's seed, these are the ones that she is shown. A swap changes no other."""
    topic, level = drill.topic, drill.level
    if pupil and drill.keeps_kinds:
        run: list[Problem] = []
        for number, shown in enumerate(problems(topic, level, drill.seed, drill.count), 1):
            run.append(_another(drill, shown.kind, game_seed(drill.seed, pupil + number), run))
    else:
        run = problems(topic, level, game_seed(drill.seed, pupil), drill.count)
    unswapped = tuple(run)
    for number, seed in drill.swaps:
        shown = problem(topic, level, seed)
        run[number - 1] = (
            _another(drill, shown.kind, game_seed(seed, pupil), unswapped) if pupil else shown
        )
    return run


def _another(drill: Drill, kind: str, seed: int, asked: Collection[Problem]) -> Problem:
    """Of this kind, and no repeat unless the kind has too few."""
    for number in range(TRIES):
        made = problem(drill.topic, drill.level, game_seed(seed, number), kind)
        if as_read(made) not in map(as_read, asked):
            break
    return made


def swapped(drill: Drill, number: int) -> Drill:
    """With a new question in this one's place, of another kind if the topic has one."""
    run = questions_of(drill)
    asked, kind = {*map(as_read, run)}, run[number - 1].kind

    def likeness(seed: int) -> tuple[bool, bool]:
        made = problem(drill.topic, drill.level, seed)
        return as_read(made) in asked, made.kind == kind

    seed = min((short_seed() for _ in range(TRIES)), key=likeness)
    return replace(drill, swaps=tuple(sorted((dict(drill.swaps) | {number: seed}).items())))


def short_seed() -> int:
    return checked_seed(None) % 10**6
