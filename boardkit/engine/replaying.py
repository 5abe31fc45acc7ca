"""Reading a saved game by playing it again, so that only a legal game can come out."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from boardkit.engine.checks import a_dict, one_of, whole_number
from boardkit.engine.devices import Bag, Coin, Spinner
from boardkit.engine.dice import Die
from boardkit.engine.errors import BoardkitError
from boardkit.engine.frozen import FrozenDict
from boardkit.engine.game import Game
from boardkit.engine.players import checked_names
from boardkit.engine.rules import Rules
from boardkit.engine.saving import FORMAT, MAX_BYTES, MAX_MEGABYTES, VERSION, end_record
from boardkit.engine.state import State
from boardkit.engine.streams import MASK
from boardkit.engine.words import a_roll, shown

SECTIONS = ("game", "rules", "seed", "bots", "start", "steps", "end")


def loads(data: bytes, games: Iterable[type[Rules]], name: str) -> Game:
    """Replay a saved game of one of `games`. Errors call the file `name`."""
    with _reporting(f"Cannot open {name}.", " Use a file just as boardkit saved it."):
        record = _read_record(data)
    with _reporting(f"Cannot open {name}."):
        _check_layout(record)
        with _reporting('In "game" and "rules":'):
            rules = _read_rules(record, {game.__name__: game for game in games})
        with _reporting('In "start":'):
            start = _read_start(rules, record["start"])
        with _reporting('In "names":'):
            names = checked_names(rules.seats, record.get("names"))
        with _reporting('In "seed" and "bots":'):
            seed = whole_number(record["seed"], "seed", 0, MASK)
            game = Game(rules, bots=record["bots"], seed=seed, start=start, names=names)
        _replay(game, record["steps"])
        _check_end(game, record["end"])
    return game


def read_set_up(record: Mapping[str, Any], games: Iterable[type[Rules]]) -> State:
    """The state that a "game", its "rules" and its "start" describe. Only the first is needed."""
    given = {"game": None, "rules": {}, "start": None, **record}
    with _reporting("In its set-up:"):
        named = {game.__name__: game for game in games}
        one_of(given["game"], "The game", list(named))
        rules = _read_rules(given, named)
        return _read_start(rules, given["start"]) or rules.start()


@contextmanager
def _reporting(where: str, advice: str = "") -> Iterator[None]:
    try:
        yield
    except BoardkitError as error:
        raise BoardkitError(f"{where} {error.for_players}{advice}", in_code=error.in_code) from None
    except RecursionError:
        raise BoardkitError(f"{where} It is nested too deeply to be a saved game.") from None


def _read_record(data: bytes) -> Mapping[str, Any]:
    if len(data) > MAX_BYTES:
        raise BoardkitError(f"It is over {MAX_MEGABYTES} MB, the limit for a saved game.")
    record = _parse(data)
    if not isinstance(record, dict) or record.get("format") != FORMAT:
        raise BoardkitError(f'It is not a saved game: it lacks "format": "{FORMAT}".')
    return record


def _check_layout(record: Mapping[str, Any]) -> None:
    version = whole_number(record.get("version"), 'Its "version"', 1, 1_000_000)
    if version > VERSION:
        raise BoardkitError(
            f"It has format version {version}, from a newer boardkit. "
            f"This one reads up to version {VERSION}: upgrade to open it."
        )
    for section in SECTIONS:
        if section not in record:
            raise BoardkitError(f'Its "{section}" is missing. Was it edited?')


def _parse(data: bytes) -> Any:
    if not data.strip():
        raise BoardkitError("It is empty.")
    try:
        # Given bytes, this also reads Notepad's BOM and UTF-16.
        return json.loads(data, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        ours = FORMAT in error.doc
        verdict = "It is cut short or damaged" if ours else "It is not a saved game"
        where = f"line {error.lineno}, column {error.colno}"
        rest = error.doc[error.pos :].strip().splitlines()
        found = f"has {shown(rest[0][:20])}" if rest else "ends"
        raise BoardkitError(f"{verdict}: the JSON breaks at {where}, where it {found}.") from None
    except UnicodeDecodeError as error:
        raise BoardkitError(f"It is not a saved game: byte {error.start} is not text.") from None
    except ValueError:
        raise BoardkitError("It is not a saved game: it holds an enormous number.") from None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """JSON readers keep the last of two equal keys, which would hide an edit."""
    for key, times in Counter(key for key, _ in pairs).items():
        if times > 1:
            raise BoardkitError(f"It gives {shown(key)} twice in one place.")
    return dict(pairs)


def _read_rules(record: Mapping[str, Any], games: Mapping[str, type[Rules]]) -> Rules:
    try:
        game = games[one_of(record["game"], "The game", list(games))]
    except BoardkitError as error:
        own = "If it is your own, use bk.load(path, YourRules)."
        raise BoardkitError(str(error), in_code=own) from None
    given = a_dict(record["rules"], "rules", '{"players": 2}')
    keywords = {name: _frozen(value) for name, value in given.items()}
    if "die" in keywords and not isinstance(keywords["die"], Die):
        keywords["die"] = Die(
            weights=a_dict(given["die"], "die", '{"weights": [1, 1]}').get("weights", ())
        )
    try:
        return game._from_keywords(keywords)
    except BoardkitError:
        raise
    except (TypeError, ValueError) as error:
        raise BoardkitError(f"The house rules do not fit: {error}.") from None


def _frozen(value: Any) -> Any:
    """JSON turns tuples into lists, and rules must be hashable, so turn them back."""
    if isinstance(value, list):
        return tuple(map(_frozen, value))
    if isinstance(value, dict):
        return _device(value) or FrozenDict({key: _frozen(item) for key, item in value.items()})
    return value


def _device(record: dict[str, Any]) -> Die | None:
    """What `saving.device_record` wrote, or None for a dict of any other shape."""
    match sorted(record.items()):
        case [("weights", list(weights))]:
            return Die(weights=weights)
        case [("faces", list(faces))]:
            return Die(faces=faces)
        case [("coin", [["heads", heads], ["tails", tails]])]:
            return Coin(heads=heads, tails=tails)
        case [("spinner", list(pairs))]:
            return Spinner(_contents(pairs))
        case [("bag", list(pairs)), ("replace", replace)]:
            return Bag(_contents(pairs), replace=replace)
    return None


def _contents(pairs: list[Any]) -> dict[Any, Any]:
    are_pairs = all(isinstance(it, list) and len(it) == 2 for it in pairs)
    if not are_pairs or not all(isinstance(label, str | int) for label, _ in pairs):
        raise BoardkitError(f'{shown(pairs)} is not a list such as [["red", 3], ["blue", 2]].')
    return _without_repeats(pairs)


def _read_start(rules: Any, position: object) -> State | None:
    if position is None:
        return None
    try:
        start: State = rules.position(**a_dict(position, "start", '{"pieces": {}}'))
    except (TypeError, AttributeError):
        raise BoardkitError(f"{shown(position)} is not a position of {rules.title}.") from None
    return start


def _replay(game: Game, steps: object) -> None:
    if not isinstance(steps, list):
        raise BoardkitError(f'Its "steps" must be a list, not {shown(steps)}.')
    for number, step in enumerate(steps, 1):
        with _reporting(f"At step {number}:"):
            replay_step(game, step)


def replay_step(game: Game, step: Any) -> None:
    match list(step.items()) if isinstance(step, dict) else None:
        case [("move", str(notation))]:
            game.play(notation)
        case [("typed", [_, *_] as faces)]:
            game.roll(*faces)
        case [("roll", [_, *_] as faces)]:
            rolled = game.roll().dice
            if list(rolled) != faces:
                raise BoardkitError(
                    f"The file has the roll {shown(faces)}, but the game's dice gave "
                    f"{a_roll(rolled)}. Was it edited?"
                )
        case [("resign", str(seat))]:
            game.resign(seat)
        case [("draw", True)]:
            game.agree_draw()
        case _:
            raise BoardkitError(f'{shown(step)} is not a step such as {{"roll": [6]}}.')


def _check_end(game: Game, end: object) -> None:
    given = a_dict(end, 'Its "end"', '{"steps": 0}')
    for name, reached in end_record(game).items():
        if given.get(name) != reached:
            raise BoardkitError(
                f'Its "end" gives {name} as {shown(given.get(name))}, '
                f"but its steps lead to {shown(reached)}. Was it edited?"
            )
