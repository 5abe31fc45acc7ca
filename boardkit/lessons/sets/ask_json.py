"""The fields that are particular to each kind of worked-out part, as JSON and back."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, fields
from typing import Any

from boardkit.engine.checks import a_dict, a_list, one_of, some_text, whole_number
from boardkit.engine.dice import Dice
from boardkit.engine.errors import BoardkitError
from boardkit.engine.words import shown
from boardkit.lessons.sets import asks
from boardkit.lessons.sets.asks import Ask, Event, Scoring
from boardkit.lessons.sets.counting import results_of
from boardkit.lessons.sets.parts import JOINS, Clause, Situation
from boardkit.storage.codec import Json

KINDS: dict[str, type[Ask]] = {
    "expected frequency": asks.FrequencyAsk,
    "expected value": asks.MeanAsk,
    "standard deviation": asks.DeviationAsk,
    "tree": asks.TreeAsk,
    "frequency tree": asks.FrequencyTreeAsk,
    "venn": asks.VennAsk,
    "grid": asks.GridAsk,
    "scale": asks.ScaleAsk,
}
SCORED_FROM = {asks.COUNT: ["faces"], asks.RESULTS: ["results"], asks.EVENTS: ["prizes"]}


def own_fields(kind: type[Ask]) -> list[str]:
    """One event is written as a chance's is, with "event" and "join" side by side."""
    names = [it.name for it in fields(kind)[len(fields(Ask)) :]]
    return names + ["join"] * ("event" in names)


def kind_of(part: Ask) -> str:
    return next(name for name, it in KINDS.items() if type(part) is it)


def ask_record(part: Ask) -> Json:
    record = Json()
    for name in own_fields(type(part)):
        match getattr(part, name, None):
            case Event() as event:
                record |= event_record(event)
            case Scoring() as scoring:
                record[name] = scoring_record(scoring)
            case tuple() as events if name == "events":
                record[name] = [*map(event_record, events)]
            case value if value:
                record[name] = value
    return record


def _filled(values: Mapping[str, Any]) -> Json:
    return {name: value for name, value in values.items() if value}


def event_record(event: Event) -> Json:
    join = event.join != JOINS[0] and event.join
    clauses = [_filled(vars(it)) for it in event.clauses]
    return _filled({"name": event.name, "event": clauses, "join": join})


def scoring_record(scoring: Scoring) -> Json:
    prizes = [event_record(event) | {"points": points} for event, points in scoring.prizes]
    return _filled(vars(scoring) | {"prizes": prizes})


@dataclass(frozen=True)
class AskReader:
    within: Situation
    read_clause: Callable[[object, Situation], Clause]

    def ask(self, given: Mapping[str, Any], text: str, step: str) -> Ask:
        kind = KINDS[given["type"]]
        readers: dict[str, Callable[[], object]] = {
            "event": lambda: self._event(given),
            "events": lambda: self.events(given.get("events")),
            "trials": lambda: whole_number(given.get("trials"), "trials", 1, asks.MOST_TRIALS),
            "faces": lambda: self._faces(given.get("faces", ())),
            "scoring": lambda: self.scoring(given.get("scoring")),
        }
        own = {name: read() for name, read in readers.items() if name in own_fields(kind)}
        return kind(self.within, **own, text=text, id=step)

    def _event(self, given: Mapping[str, Any]) -> Event:
        clauses = a_list(given.get("event"), "The event", '[{"test": "same"}]')
        whole_number(len(clauses), "The event's number of parts", 1, 2)
        return Event(
            tuple(self.read_clause(it, self.within) for it in clauses),
            one_of(given.get("join", JOINS[0]), "join", JOINS),
            some_text(given.get("name", ""), "An event's name", asks.LONGEST_NAME),
        )

    def events(self, records: object) -> tuple[Event, ...]:
        return tuple(map(self._event, _rows(records, "events", "name")))

    def _faces(self, record: object) -> Dice:
        faces, real = a_list(record, "faces", "[6]"), results_of(self.within).faces
        are_real = all(type(it) in (int, str) and it in real for it in faces)
        if not are_real or len(set(faces)) < len(faces):
            raise BoardkitError(f"The faces {shown(faces)} do not fit this set-up.")
        return tuple(faces)

    def scoring(self, record: object) -> Scoring:
        given = a_dict(record, "The scoring", '{"by": "total"}')
        by = one_of(given.get("by"), "by", asks.SCORINGS)
        for name in given:
            one_of(name, "Each field of this scoring", ["by", *SCORED_FROM.get(by, ()), "cost"])
        example = '[["red", 5]]'
        pairs = [
            a_list(it, "results", example)
            for it in a_list(given.get("results", ()), "results", example)
        ]
        if any(len(it) != 2 for it in pairs):
            raise BoardkitError(f"Give each result with its points, as in {example}.")
        faces, points = self._faces([it[0] for it in pairs]), (_points(it[1]) for it in pairs)
        prizes = _rows(given.get("prizes"), "prizes", "points") if by == asks.EVENTS else ()
        if by == asks.COUNT and not given.get("faces"):
            raise BoardkitError('Say which results are counted, as in "faces": [6].')
        return Scoring(
            by,
            self._faces(given.get("faces", ())),
            tuple(zip(faces, points, strict=True)),
            tuple((self._event(it), _points(it.get("points"))) for it in prizes),
            whole_number(given.get("cost", 0), "The cost", 0, asks.MOST_POINTS),
        )


def _rows(records: object, name: str, extra: str) -> list[Mapping[str, Any]]:
    """Events, each of which may have one more field."""
    example = '{"event": [{"test": "same"}]}'
    rows = [
        a_dict(it, f"Each of the {name}", example) for it in a_list(records, name, f"[{example}]")
    ]
    whole_number(len(rows), f"The number of {name}", 1, asks.MOST_EVENTS)
    for field in (field for row in rows for field in row):
        one_of(field, f"Each field of the {name}", ["event", "join", extra])
    return rows


def _points(value: object) -> int:
    return whole_number(value, "The points", -asks.MOST_POINTS, asks.MOST_POINTS)
