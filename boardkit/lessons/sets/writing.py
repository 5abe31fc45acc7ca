"""A set as JSON, as a file and as a link."""

import json
from dataclasses import fields
from urllib.parse import urljoin

from boardkit.engine.links import packed
from boardkit.engine.rules import Rules
from boardkit.engine.saving import device_record
from boardkit.games.draws import Draws
from boardkit.lessons.sets.ask_json import ask_record, kind_of
from boardkit.lessons.sets.asks import Ask
from boardkit.lessons.sets.parts import (
    Clause,
    Drill,
    Item,
    LessonStep,
    LessonText,
    OwnQuestion,
    Passage,
    QuestionSet,
    Situation,
    Task,
)
from boardkit.lessons.sets.story_json import story_record
from boardkit.lessons.sets.typed import Typed, typed_record
from boardkit.storage.codec import Json

FORMAT, VERSION = "boardkit-set", 3
TYPES = {Drill: "practice", LessonStep: "lesson step", LessonText: "lesson text"}
# What a task leaves out, since a shorter link makes a QR code that is easier to scan.
USUAL: Json = {"text": "", "rules": {}, "start": None, "rolls": 1, "join": "and", "given": None}
USUAL |= {"story": {}}


def set_record(made: QuestionSet) -> Json:
    about = {name: getattr(made, name) for name in ("id", "title", "purpose", "own_numbers")}
    about |= {"corrected": [*made.corrected]} if made.corrected else {}
    return {"format": FORMAT, "version": VERSION, **about, "items": [*map(item_record, made.items)]}


def item_record(item: Item) -> Json:
    if isinstance(item, Passage):
        return {"type": "text", "text": item.text}
    if not isinstance(item, OwnQuestion):
        said = {it.name: v for it in fields(item) if (v := getattr(item, it.name)) != it.default}
        return {"type": TYPES[type(item)], **json.loads(json.dumps(said))}
    if item == OwnQuestion(item.parts[:1]):
        return task_record(item.parts[0])
    shared = {name: value for name, value in vars(item).items() if value}
    shared |= {"table": [*map(list, item.table)]} if item.table else {}
    return {"type": "parts", **shared, "parts": [*map(task_record, item.parts)]}


def task_record(item: Task) -> Json:
    if isinstance(item, Typed):
        return typed_record(item)
    it = item.situation
    record = {
        "type": kind_of(item) if isinstance(item, Ask) else item.use,
        "id": item.id,
        "text": item.text,
        "game": type(it.start.rules).__name__,
        "rules": _house_rules(it.start.rules),
        "start": None if it.start == it.start.rules.start() else it.start.position_keywords(),
        "rolls": it.rolls,
        **(ask_record(item) if isinstance(item, Ask) else _event_record(it)),
        "story": story_record(it.story),
    }
    plain = json.loads(json.dumps(record, default=device_record))
    return {name: value for name, value in plain.items() if (name, value) not in USUAL.items()}


def _event_record(it: Situation) -> Json:
    given = it.given and _clause_record(it.given)
    return {"event": [*map(_clause_record, it.clauses)], "join": it.join, "given": given}


def _house_rules(rules: Rules) -> Json:
    """Those that are not the usual ones, if they are enough: a default can rest on another rule."""
    every = rules.keywords()
    if isinstance(rules, Draws):
        return every
    usual = type(rules)().keywords()
    changed = {name: value for name, value in every.items() if value != usual[name]}
    return changed if type(rules)(**changed) == rules else every


def _clause_record(clause: Clause) -> Json:
    return {name: value for name, value in vars(clause).items() if value}


def set_file(made: QuestionSet) -> str:
    """With one item on each line, so that a person can read it."""
    record = set_record(made)
    items = ",\n".join(f"  {json.dumps(it, ensure_ascii=False)}" for it in record.pop("items"))
    return f'{json.dumps(record, ensure_ascii=False)[:-1]}, "items": [\n{items}\n]}}\n'


def _packed(made: QuestionSet) -> str:
    return packed(json.dumps(set_record(made), separators=(",", ":"), ensure_ascii=False))


def served_link(made: QuestionSet, address: str = "") -> str:
    """The set is after the #, which a browser sends to no server."""
    return f"{urljoin(address, made.notebook)}#set={_packed(made)}"


def site_link(made: QuestionSet, address: str) -> str:
    page = made.notebook.removesuffix(".ipynb")
    return f"{address.partition('#')[0]}#/{page}?set={_packed(made)}"
