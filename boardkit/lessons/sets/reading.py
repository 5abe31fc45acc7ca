"""Reading a set. Anyone can write one, so nothing is assumed."""

import json
import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from boardkit.engine.checks import a_dict, a_list, one_of, true_or_false, whole_number
from boardkit.engine.checks import some_text as _text
from boardkit.engine.errors import BoardkitError
from boardkit.engine.links import unpacked
from boardkit.engine.replaying import read_set_up
from boardkit.engine.state import State
from boardkit.engine.weights import MAX_WEIGHT
from boardkit.engine.words import shown
from boardkit.games.draws import Draws
from boardkit.games.registry import GAMES, LEAFLETS
from boardkit.lessons.fingerprint import fingerprint_of
from boardkit.lessons.practice.topic import LEVELS
from boardkit.lessons.practice.topics import TOPICS
from boardkit.lessons.sets import ask_json, parts, pictures, typed
from boardkit.lessons.sets.clauses import FEATS, TAKES_FACES, tests_for
from boardkit.lessons.sets.counting import results_of
from boardkit.lessons.sets.parts import (
    Clause,
    Drill,
    Item,
    OwnQuestion,
    OwnTask,
    Passage,
    QuestionSet,
    Situation,
    Task,
)
from boardkit.lessons.sets.story_json import read_story
from boardkit.lessons.sets.writing import FORMAT, USUAL
from boardkit.storage.codec import Json
from boardkit.storage.formats import upgraded

MOST_BYTES = 1_000_000
LARGEST_SEED = 2**53
TASKS = (*typed.KINDS, *parts.USES, *ask_json.KINDS)
BORROWED = ("lesson step", "lesson text")
NOT_A_SET = "It is not a set from Make a lesson."


def set_in_file(data: bytes, name: str) -> QuestionSet:
    try:
        return read_set(_parsed(data))
    except BoardkitError as error:
        raise BoardkitError(f"Cannot open {name}. {error.for_players}") from None


def linked_set(address: str) -> QuestionSet | None:
    data = unpacked(address, "set", MOST_BYTES)
    return None if data is None else set_in_file(data, "this link")


def _parsed(data: bytes) -> object:
    if len(data) > MOST_BYTES:
        raise BoardkitError(f"It is over {MOST_BYTES // 10**6} MB, the limit for a set.")
    try:
        return json.loads(data)  # Given bytes, this also reads Notepad's BOM and UTF-16.
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        damaged = f"It is cut short or damaged: the JSON breaks at {where}."
        raise BoardkitError(damaged if FORMAT in error.doc else NOT_A_SET) from None
    except (ValueError, RecursionError):
        raise BoardkitError(NOT_A_SET) from None


def read_set(record: object) -> QuestionSet:
    return _read_set(json.dumps(record))


@lru_cache(maxsize=8)  # A whole class's codes carry the same one.
def _read_set(text: str) -> QuestionSet:
    record = json.loads(text)
    if not isinstance(record, dict) or record.get("format") != FORMAT:
        raise BoardkitError(NOT_A_SET)
    made = _as_given(upgraded({"version": None} | record, "It is", [_from_version_1, dict]))
    ids = [it.id for it in parts.tasks_in(made.items)]
    ids += [it.id for it in made.items if isinstance(it, parts.LessonStep)]
    if not re.fullmatch("[0-9a-f]{12}", made.id):
        raise BoardkitError(f"Its id must be 12 digits or letters a to f, not {shown(made.id)}.")
    if len(set(ids)) < len(ids):
        raise BoardkitError("Two of its items have the same id. Delete one of those ids.")
    return made


def _as_given(record: Json) -> QuestionSet:
    items = a_list(record.get("items"), "Its items", "[]")
    whole_number(len(items), "Its number of items", 0, parts.MOST_ITEMS)
    corrected = a_list(record.get("corrected", ()), "corrected", "[]")
    made = QuestionSet(
        _text(record.get("id"), "Its id", 32),
        _text(record.get("title"), "Its title", parts.LONGEST_TITLE),
        one_of(record.get("purpose"), "Its purpose", parts.PURPOSES),
        true_or_false(record.get("own_numbers"), "own_numbers"),
        parts.with_ids(_numbered_item(*pair) for pair in enumerate(items, 1)),
        tuple(_text(it, "An id", 32) for it in corrected),
    )
    whole_number(made.size, "Its number of questions", 0, parts.MOST_TASKS)
    pictures.check_total([it.picture for it in made.items if isinstance(it, OwnQuestion)])
    return made


def _from_version_1(record: Json) -> Json:
    """Its page was named for all that it asked. That name becomes its id, so its links last."""
    made = _as_given(record)
    asked = sorted(map(parts.essence, parts.tasks_in(made.items)))
    return record | {"id": fingerprint_of([made.id, made.is_quiz, made.differs_by_pupil, asked])}


def _numbered_item(number: int, record: object) -> Item:
    try:
        return read_item(record)
    except BoardkitError as error:
        raise BoardkitError(f"In item {number}: {error.for_players}") from None


def read_item(record: object) -> Item:
    given = a_dict(record, "An item", '{"type": "text", "text": "Hello"}')
    match one_of(given.get("type"), "Its type", ("text", "practice", "parts", *BORROWED, *TASKS)):
        case "text":
            return Passage(_text(given.get("text", ""), "The text", parts.LONGEST_TEXT))
        case "practice":
            return _drill(given)
        case "lesson step" | "lesson text":
            return _borrowed(given)
        case "parts":
            return _question(given)
    return OwnQuestion((read_task(given),))


def _drill(given: Mapping[str, Any]) -> Drill:
    return Drill(
        one_of(given.get("topic"), "The topic", list(TOPICS)),
        whole_number(given.get("level"), "The level", 1, len(LEVELS)),
        whole_number(given.get("count"), "The count", 1, parts.MOST_TASKS),
        whole_number(given.get("seed"), "The seed", 0, LARGEST_SEED),
        _text(given.get("id", ""), "Its id", 32),
        true_or_false(given.get("keeps_kinds", False), "keeps_kinds"),
        tuple(_swap(it, given["count"]) for it in a_list(given.get("swaps", ()), "swaps", "[]")),
    )


def _swap(record: object, count: int) -> tuple[int, int]:
    pair = a_list(record, "Each swap", "[2, 12345]")
    whole_number(len(pair), "The length of a swap", 2, 2)
    number = whole_number(pair[0], "A swapped question's number", 1, count)
    return number, whole_number(pair[1], "A swap's seed", 0, LARGEST_SEED)


def _borrowed(given: Mapping[str, Any]) -> parts.Borrowed:
    is_step = given["type"] == "lesson step"
    names = ["text", "paper" if is_step else "heading"]
    _require_known(given, ["type", "lesson", "id", *names, *["work_first"] * is_step])
    words: Json = {
        it: _text(given[it], f"The {it}", parts.LONGEST_TEXT) for it in names if it in given
    }
    if "work_first" in given:
        words["work_first"] = true_or_false(given["work_first"], "work_first")
    lesson, name = (
        _text(given.get("lesson"), "The lesson", 200),
        _text(given.get("id"), "Its id", 64),
    )
    return (parts.LessonStep if is_step else parts.LessonText)(lesson, name, **words)


def _question(given: Mapping[str, Any]) -> OwnQuestion:
    _require_known(given, ["type", "intro", "table", "picture", "description", "parts"])
    tasks = a_list(given.get("parts"), "Its parts", "[]")
    whole_number(len(tasks), "Its number of parts", 1, parts.MOST_PARTS)
    intro = _text(given.get("intro", ""), "The introduction", parts.LONGEST_TEXT)
    return OwnQuestion(
        tuple(map(read_task, tasks)),
        intro,
        _table(given.get("table", ())),
        pictures.checked_picture(given.get("picture", "")),
        _text(given.get("description", ""), "The description", pictures.LONGEST_DESCRIPTION),
    )


def _table(record: object) -> tuple[tuple[str, ...], ...]:
    """A short row ends in blanks, and a number need not be in quotes."""
    rows = [a_list(it, "A row", '["Red", "4"]') for it in a_list(record, "The table", "[]")]
    whole_number(len(rows), "The table's number of rows", 0, parts.MOST_ROWS)
    width = max(map(len, rows), default=0)
    whole_number(width, "The table's number of columns", 0, parts.MOST_COLUMNS)
    full = ([*row, *[""] * (width - len(row))] for row in rows if row)
    return tuple(
        tuple(typed.as_text(it, "A cell", parts.LONGEST_CELL) for it in row) for row in full
    )


def read_task(record: object) -> Task:
    given = a_dict(record, "A part", '{"type": "question"}')
    kind = one_of(given.get("type"), "Its type", TASKS)
    if kind in typed.KINDS:
        return typed.read_typed(given)
    step = _text(given.get("id", ""), "Its id", 32)
    text = _text(given.get("text", ""), "The text", parts.LONGEST_TEXT)
    if kind in ask_json.KINDS:
        own = ask_json.own_fields(ask_json.KINDS[kind])
        _require_known(given, ["type", "id", "game", *own, *sorted({*USUAL} - {"join", "given"})])
        return ask_json.AskReader(_bare({**USUAL, **given}), read_clause).ask(given, text, step)
    return OwnTask(_situation({**USUAL, **given}), kind, text, step)


def _require_known(given: Mapping[str, Any], names: list[str]) -> None:
    """Most fields may be left out, so a misspelled one would quietly change the answer."""
    for name in given:
        one_of(name, "Each field", names)


def _bare(given: Mapping[str, Any]) -> Situation:
    """With no event yet."""
    start = _start(given)
    most_rolls = 1 if isinstance(start.rules, Draws) else parts.MOST_ROLLS
    rolls = whole_number(given.get("rolls"), "rolls", 1, most_rolls)
    return Situation(start, (), rolls=rolls, story=read_story(given["story"], start))


def _situation(given: Mapping[str, Any]) -> Situation:
    _require_known(given, ["type", "id", "game", "event", *USUAL])
    bare = _bare(given)
    event = a_list(given.get("event"), "The event", '[{"test": "same"}]')
    whole_number(len(event), "The event's number of parts", 1, 2)
    return Situation(
        bare.start,
        tuple(read_clause(it, bare) for it in event),
        one_of(given.get("join"), "join", parts.JOINS),
        read_clause(given["given"], bare) if given["given"] is not None else None,
        bare.rolls,
        bare.story,
    )


def _start(given: Mapping[str, Any]) -> State:
    start = read_set_up(given, [*GAMES, Draws])
    if isinstance(start.rules, Draws):
        whole_number(len(start.rules.devices), "Its number of devices", 1, parts.MOST_DEVICES)
    return start


def read_clause(record: object, within: Situation) -> Clause:
    given, of = a_dict(record, "Each part of an event", '{"test": "same"}'), results_of(within)
    _require_known(given, ["test", "faces", "number", "feat"])
    test, feat = one_of(given.get("test"), "The test", tests_for(of)), ""
    if test in FEATS:
        feat = one_of(given.get("feat"), "The feat", LEAFLETS[type(within.start.rules)].feats)
    faces = a_list(given.get("faces", ()), "faces", "[6]")
    are_real = all(type(it) in (int, str) and it in of.faces for it in faces)
    if not are_real or bool(faces) != (test in TAKES_FACES):
        raise BoardkitError(f"The faces {shown(faces)} do not fit this event and set-up.")
    largest = parts.MOST_DEVICES * MAX_WEIGHT
    number = whole_number(given.get("number", 0), "The number", -largest, largest)
    return Clause(test, tuple(faces), number, feat)
