"""What a question can begin from: a game, some devices, or whatever a lesson uses."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from boardkit.engine.devices import Bag, Coin, Spinner
from boardkit.engine.dice import Die
from boardkit.engine.errors import BoardkitError
from boardkit.engine.rules import Rules
from boardkit.engine.state import State
from boardkit.games.draws import Draws
from boardkit.games.registry import GAMES
from boardkit.lessons.loading import load
from boardkit.lessons.sets.parts import MOST_DEVICES, Situation
from boardkit.lessons.sets.stages import table_of
from boardkit.lessons.sets.story import UNNAMED, Story
from boardkit.notebook_folder.lessons import lesson_names, read_lesson
from boardkit.teacher.making.game_form import before_the_roll

_COUNTERS = {"red": 3, "blue": 2}
STARTS = {game().title: game().start() for game in GAMES} | {
    "Dice": Draws(Die(), Die()).start(),
    "Coins": Draws(Coin(), Coin()).start(),
    "A spinner": Draws(Spinner(_COUNTERS)).start(),
    "A bag": Draws(*[Bag(_COUNTERS)] * 2).start(),
}
CHANCES, TABLE = "Plain chances", "A two-way table"
_TOLD = {
    CHANCES: (Draws(Spinner({"rain": 3, "dry": 7})), Story(names=(UNNAMED,))),
    TABLE: (
        table_of(["Year 7", "Year 8"], ["walk", "bus"], [[12, 8], [9, 11]]),
        Story(noun="pupil"),
    ),
}
_NAMES = {"die": "Dice", "coin": "Coins", "spinner": "A spinner", "bag": "A bag"}


def set_up_options() -> Iterator[tuple[str, str]]:
    yield from ((name, name) for name in (*STARTS, *_TOLD))
    lessons = []
    for name in lesson_names(Path()):
        with suppress(BoardkitError):  # The app's list of lessons says what is wrong with it.
            lessons.append(read_lesson(Path(name)))
    for it in lessons:
        yield f"As in lesson {it.number}: {it.title}", it.path.as_posix()


def name_of(it: Situation) -> str:
    rules = it.start.rules
    if it.story.noun or it.story.name_at(0):
        return TABLE if it.story.noun else CHANCES
    return _NAMES[rules.devices[0].words.device] if isinstance(rules, Draws) else rules.title


def situation_for(option: str) -> Situation:
    if option in _TOLD:
        draws, story = _TOLD[option]
        return Situation(draws.start(), (), story=story)
    return Situation(STARTS.get(option) or _start_in_lesson(option), ())


def _start_in_lesson(option: str) -> State:
    for state in (it for task in load(read_lesson(Path(option))).steps for it in _states_in(task)):
        rules = state.rules
        if type(rules) in GAMES:
            return before_the_roll(state)
        if isinstance(rules, Draws) and not (rules.die.mystery or rules.devices[MOST_DEVICES:]):
            return rules.start()
    raise BoardkitError("That lesson has no position or devices to begin from.")


def _states_in(task: Any) -> Iterator[State]:
    futures = task.choices.values() if hasattr(task, "futures") else ()
    held = (*vars(task).values(), *(future.state for future in futures))
    for it in held:
        if isinstance(it, State | Rules):
            yield it if isinstance(it, State) else it.start()
