"""A set as JSON, as a file and as a link. docs/your-own-questions.md describes the format."""

import json
from urllib.parse import urljoin

from boardkit.engine import saving
from boardkit.engine.game import Game
from boardkit.engine.links import packed
from boardkit.lessons.sets.parts import Clause, Drill, Item, Passage, QuestionSet
from boardkit.storage.codec import Json

FORMAT, VERSION = "boardkit-set", 1


def set_record(made: QuestionSet) -> Json:
    about = {name: getattr(made, name) for name in ("id", "title", "purpose", "own_numbers")}
    return {"format": FORMAT, "version": VERSION, **about, "items": [*map(item_record, made.items)]}


def item_record(item: Item) -> Json:
    if isinstance(item, Passage | Drill):
        return {"type": "text" if isinstance(item, Passage) else "practice", **vars(item)}
    it = item.situation
    start = json.loads(saving.dumps(Game(it.start.rules, start=it.start, seed=0)))
    return {
        "type": item.use,
        "text": item.text,
        "start": start,
        "rolls": it.rolls,
        "event": [*map(_clause_record, it.clauses)],
        "join": it.join,
        "given": it.given and _clause_record(it.given),
    }


def _clause_record(clause: Clause) -> Json:
    return {name: value for name, value in vars(clause).items() if value} | (
        {"faces": list(clause.faces)} if clause.faces else {}
    )


def set_file(made: QuestionSet) -> str:
    """With one item on each line, so that a person can read it."""
    record = set_record(made)
    items = ",\n".join(f"  {json.dumps(it, ensure_ascii=False)}" for it in record.pop("items"))
    return f'{json.dumps(record, ensure_ascii=False)[:-1]}, "items": [\n{items}\n]}}\n'


def _packed(made: QuestionSet) -> str:
    return packed(json.dumps(set_record(made), separators=(",", ":")))


def served_link(made: QuestionSet, address: str = "") -> str:
    """The set is after the #, which a browser sends to no server."""
    return f"{urljoin(address, made.notebook)}#set={_packed(made)}"


def site_link(made: QuestionSet, address: str) -> str:
    page = made.notebook.removesuffix(".ipynb")
    return f"{address.partition('#')[0]}#/{page}?set={_packed(made)}"
