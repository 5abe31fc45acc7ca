"""A set as a lesson notebook, in which to go on in code. It uses public names alone."""

import json
import math
import re
from collections.abc import Iterator

from boardkit.games.draws import Draws
from boardkit.lessons.sets import explaining
from boardkit.lessons.sets.building import HOW_CLOSE, prompt_of
from boardkit.lessons.sets.clauses import as_code
from boardkit.lessons.sets.counting import count, draws_of
from boardkit.lessons.sets.parts import Drill, OwnTask, Passage, QuestionSet, Situation
from boardkit.storage.codec import Json

MOST_LINES_OF_PLAY = 4_000  # which `Future` follows in a moment
OPENING = """from fractions import Fraction

import boardkit as bk
from boardkit.lessons import Lesson, LookBack, Prediction, Question, TryIt
from boardkit.lessons import practice_questions, rolls_allow

lesson = Lesson(intervals=False)"""


def notebook_file(made: QuestionSet) -> str:
    cells = [
        _text(f"# {_plain(made.heading)}"),
        _code(OPENING),
        *_cells(made),
        _code("lesson.end()"),
    ]
    metadata = {
        "title": made.heading,
        "lesson": {"version": 1},
        "voila": {"template": "boardkit"},
        "kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"},
    }
    numbered = [cell | {"id": f"cell-{number}"} for number, cell in enumerate(cells)]
    notebook = {"cells": numbered, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}
    return json.dumps(notebook, ensure_ascii=False, indent=1)


def _text(source: str) -> Json:
    return {"cell_type": "markdown", "metadata": {}, "source": source}


def _code(source: str) -> Json:
    return _text(source) | {"cell_type": "code", "outputs": [], "execution_count": None}


def _plain(text: str) -> str:
    """So that Markdown finds no markup in it."""
    lines = "\n".join(map(str.strip, text.splitlines()))  # An indent would make it code.
    return re.sub(r"[^\w\s.,?']|_", lambda it: f"&#{ord(it[0])};", lines)


def _cells(made: QuestionSet) -> Iterator[Json]:
    for number, item in enumerate(made.items, 1):
        if isinstance(item, Passage):
            yield from [_text(_plain(item.text))] if item.text.strip() else ()
        elif isinstance(item, Drill):
            yield from map(_code, _drill(item, made.own_numbers))
        else:
            yield _code("\n".join(_counted(item.situation, number)))
            yield _code(_added(item, number))
    own = {number: it for number, it in enumerate(made.items, 1) if isinstance(it, OwnTask)}
    trials = {it.situation: f", trials{n}" for n, it in own.items() if it.use == "experiment"}
    for number, task in own.items():
        if task.use == "prediction":
            looked_at = f"guess{number}{trials.get(task.situation, '')}"
            yield _code(_call("LookBack", HOW_CLOSE, [looked_at, f'id="back-{number}"']))


def _drill(it: Drill, own_numbers: bool) -> Iterator[str]:
    seed = "" if own_numbers else f", seed={it.seed}"
    yield f"asked = practice_questions({it.topic!r}, level={it.level}, count={it.count}{seed})"
    yield from (f"lesson.add(asked[{place}])" for place in range(it.count))


def _counted(it: Situation, n: int) -> Iterator[str]:
    draws, chance = draws_of(it), count(it).chance
    if isinstance(it.start.rules, Draws):
        yield f"start{n} = {_qualified(repr(draws))}.start()"
        yield f"future{n} = bk.Future(start{n}, rolls={len(draws.devices)})"
    else:
        yield f"start{n} = {_qualified(repr(it.start))}"
        yield f"dice = bk.Draws(*[start{n}.rules.die] * {len(draws.devices)})"
        yield f"future{n} = bk.Future(dice.start(), rolls={len(draws.devices)})"
    events = {"event": it.clauses} | ({"given": (it.given,)} if it.given else {})
    for name, clauses in events.items():
        test = f" {it.join} ".join(as_code(clause, f"start{n}") for clause in clauses)
        yield f"\n\ndef {name}{n}(state):\n    results = state.results\n    return {test}"
    if math.prod(len(device.faces) for device in draws.devices) <= MOST_LINES_OF_PLAY:
        yield f"\n\nchance{n} = future{n}.chance(event{n}{_given(it, n)})"
    else:
        yield "\n\n# There are too many orders for Future to follow, so Make a lesson counted this."
        yield f"chance{n} = Fraction({chance.count}, {chance.total})"


def _qualified(call: str) -> str:
    """With "bk." before each class's name, but not inside a label."""
    classes = r"'(?:\\.|[^'\\])*'|\"(?:\\.|[^\"\\])*\"|\b([A-Z]\w+\()"
    return re.sub(classes, lambda it: f"bk.{it[1]}" if it[1] else it[0], call)


def _given(it: Situation, n: int) -> str:
    return f", given=given{n}" if it.given else ""


def _added(task: OwnTask, n: int) -> str:
    prompt, step = prompt_of(task), f'id="item-{n}"'
    if task.use == "experiment":
        exact = f"exact=lambda _: {{True: chance{n}, False: 1 - chance{n}}}"
        arguments = [f"future{n}", f"event{n}{_given(task.situation, n)}", exact, step]
        board = [f"position=start{n}"] * (not isinstance(task.situation.start.rules, Draws))
        return f"trials{n} = {_call('TryIt', prompt, arguments + board)}\ntrials{n}"
    arguments = [f"chance{n}", f"position=start{n}", step]
    if task.use == "prediction":
        return f"guess{n} = {_call('Prediction', prompt, arguments)}\nguess{n}"
    slips = (
        f"    {slip!r}: {reply!r}," for slip, reply in explaining.slips(task.situation).items()
    )
    why = " ".join(explaining.working(task.situation))
    table = "\n    ".join(["slips={", *slips, "}"])
    return _call("Question", prompt, [*arguments, table, f"why={why!r}"])


def _call(kind: str, prompt: str, arguments: list[str]) -> str:
    lines = "".join(f"    {it},\n" for it in (repr(prompt), *arguments))
    return f"lesson.add({kind}(\n{lines}))"
