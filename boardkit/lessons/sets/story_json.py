"""A situation's `Story` as JSON, and back."""

import re

from boardkit.engine.checks import a_dict, a_list, one_of, true_or_false
from boardkit.engine.devices import Spinner
from boardkit.engine.errors import BoardkitError
from boardkit.engine.state import State
from boardkit.engine.words import shown
from boardkit.games.draws import Draws
from boardkit.lessons.sets.stages import devices_in, forks_of, stages_of, table_in, table_of
from boardkit.lessons.sets.story import LONGEST_NAME, NOTATIONS, Hidden, Story
from boardkit.storage.codec import Json

_USUAL = vars(Story())
_HIDDEN = '[[0, "", "lose"]]'


def story_record(story: Story) -> Json:
    return {name: value for name, value in vars(story).items() if value != _USUAL[name]}


def read_story(record: object, start: State) -> Story:
    given = {**_USUAL, **a_dict(record, "The story", '{"names": ["Monday", "Tuesday"]}')}
    for field in given:
        one_of(field, "Each field of a story", list(_USUAL))
    names = tuple(map(_name, a_list(given["names"], "names", '["Monday", "Tuesday"]')))
    story = Story(
        names if any(names) else (),
        one_of(given["notation"], "The notation", NOTATIONS),
        _name(given["noun"]),
        true_or_false(given["pictured"], "pictured"),
        _hidden(given["hidden"], names, start),
    )
    rules = start.rules
    if story.names and not (isinstance(rules, Draws) and _are_spinners(rules, story.names)):
        raise BoardkitError('A story needs a name for each stage, and "" for all but spinners.')
    if story.noun and (story.names or not (isinstance(rules, Draws) and _is_a_table(rules))):
        raise BoardkitError(
            "A table needs a spinner of its rows' totals, and then a spinner of each row's counts."
        )
    return story


def _hidden(record: object, names: tuple[str, ...], start: State) -> tuple[Hidden, ...]:
    forks = forks_of(start.rules) if isinstance(start.rules, Draws) else ()
    plain = (it for it in forks if any(names[it.place : it.place + 1]) and it.device.labels[1:])
    known = [Hidden.at(it.place, it.after, face) for it in plain for face in it.device.labels]
    given = [tuple(it) if isinstance(it, list) else it for it in a_list(record, "hidden", _HIDDEN)]
    found = tuple(it for it in known if it in given)
    if len({it[:2] for it in found}) != len(given):
        raise BoardkitError(
            f"hidden can name one result in each list of plain chances, as in {_HIDDEN}."
        )
    return found


def _name(text: object) -> str:
    if not isinstance(text, str) or len(text) > LONGEST_NAME or not _can_be_drawn(text):
        raise BoardkitError(f"A name must be up to {LONGEST_NAME} characters, not {shown(text)}.")
    return text.strip()


def _can_be_drawn(text: str) -> bool:
    return not re.search("[\x00-\x1f\ud800-\udfff\ufffe\uffff]", text)


def _are_spinners(draws: Draws, names: tuple[str, ...]) -> bool:
    stages = stages_of(draws)
    named = (
        it for name, stage in zip(names, stages, strict=False) if name for it in devices_in(stage)
    )
    return len(names) == len(stages) and all(isinstance(it, Spinner) for it in named)


def _is_a_table(draws: Draws) -> bool:
    rows, columns, counts = table_in(draws)
    is_square = all(len(line) == len(columns) for line in counts) and bool(draws.branches)
    return is_square and draws == table_of([*map(str, rows)], [*map(str, columns)], counts)
