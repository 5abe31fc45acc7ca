"""From a code to work that a page can trust. Anyone can write a code, so nothing is assumed."""

import json
import re

from cattrs import BaseValidationError

from boardkit.engine.errors import BoardkitError
from boardkit.lessons.hand_in.envelope import DAMAGED, unsealed
from boardkit.lessons.hand_in.writing import HANDED_IN, HandIn, tidy_name
from boardkit.lessons.records import Record
from boardkit.lessons.sets.reading import read_set
from boardkit.lessons.sets.writing import set_record
from boardkit.lessons.upgrades import current_work, from_old_code
from boardkit.notebook_folder.own_pages import is_set
from boardkit.storage.codec import Json, as_json

MOST_RECORDS = 200
LATEST_TIME = 10**13  # in the year 2286
LONGEST_TEXT, DEEPEST, LARGEST = 1_000, 14, 2**64


def read_code(code: str) -> HandIn:
    """Its types and sizes are checked. Only its lesson can `check` that the work is possible."""
    version, value = unsealed(code)
    try:
        return _hand_in(value if version >= 3 else from_old_code(value))
    except (BaseValidationError, ValueError, TypeError, LookupError, AttributeError):
        raise BoardkitError(DAMAGED) from None


def _hand_in(value: object) -> HandIn:
    match value:
        case [str(author), str(name), str(notebook), int(time), dict(given)] if (
            _is_modest([name, notebook, seed := given["seed"], briefs := given.get("lesson", [])])
            and re.fullmatch(r"[\w-]{1,64}", author, re.ASCII)
            and type(seed) is int
            and 0 <= time < LATEST_TIME
            and len(briefs) <= MOST_RECORDS
        ):
            version = current_work({"version": given["version"]})
            records = {record.id: record.stored() for record in map(_record, briefs)}
            work = version | {"seed": seed, "lesson": [*records.values()], HANDED_IN: time}
            return HandIn(author, tidy_name(name), notebook, time, work | _set(notebook, given))
    raise BoardkitError(DAMAGED)


def _set(notebook: str, work: Json) -> Json:
    if not is_set(notebook):
        return {}
    if (made := read_set(work["set"])).notebook != notebook:
        raise BoardkitError(DAMAGED)
    return {"set": set_record(made)}


def _record(brief: Json) -> Record:
    record = Record.read(brief)
    is_as_given = brief.items() <= json.loads(as_json(record)).items()  # cattrs makes "7" into 7
    if not is_as_given or not brief.get("id") or brief.keys() & record.not_handed_in:
        raise BoardkitError(DAMAGED)
    if not record.is_within_limits():
        raise BoardkitError("The code is damaged: it has a count that no page could give.")
    return record


def _is_modest(value: object, depth: int = 0) -> bool:
    """Whether JSON has no NaN, huge number, deep nest, long text or text that cannot be sent."""
    match value:
        case str():
            return len(value) <= LONGEST_TEXT and not re.search("[\ud800-\udfff]", value)
        case int() | float():
            return abs(value) <= LARGEST
        case list() | dict():
            parts = [*value, *value.values()] if isinstance(value, dict) else value
            return depth < DEEPEST and all(_is_modest(it, depth + 1) for it in parts)
    return False
