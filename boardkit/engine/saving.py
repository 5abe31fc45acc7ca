"""Writing a game as JSON. `replaying` reads it back."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING, Any

from boardkit.engine.devices import Bag, Coin, Spinner
from boardkit.engine.dice import Die
from boardkit.engine.errors import BoardkitError
from boardkit.engine.rules import Rules
from boardkit.engine.state import State
from boardkit.engine.step import Step
from boardkit.engine.streams import checked_seed
from boardkit.engine.words import shown

if TYPE_CHECKING:
    from boardkit.engine.game import Game

FORMAT = "boardkit-game"
VERSION = 1
MAX_MEGABYTES = 2
MAX_BYTES = MAX_MEGABYTES * 1_000_000


def dumps(game: Game, *, tells_secrets: bool = False) -> str:
    """The game as JSON with one step on each line, so that a person can read it."""
    # A mystery die is saved as a fair one with its rolls typed in. The seed goes too, since with
    # the rolls it would give the weights away.
    hidden = game.rules.die.mystery and not tells_secrets
    rules = (
        game.rules._with_dice(_revealed) if game.rules.die.mystery and not hidden else game.rules
    )
    steps = ",\n".join(f"    {_json(step_record(step, hidden))}" for step in game.history)
    sections = {
        "format": _json(FORMAT),
        "version": _json(VERSION),
        "game": _json(type(game.rules).__name__),
        "rules": _json(_rules_record(rules)),
        "seed": _json(checked_seed(None) if hidden else game.seed),
        # A function cannot be saved without saving code, so its seat is left for a person.
        "bots": _json({seat: bot for seat, bot in game.bots.items() if isinstance(bot, str)}),
        **({"names": _json(dict(game.names))} if game.names else {}),
        "start": _json(_start_record(game.start)),
        "steps": f"[\n{steps}\n  ]" if steps else "[]",
        "end": _json(end_record(game)),
    }
    text = "{\n" + ",\n".join(f'  "{name}": {body}' for name, body in sections.items()) + "\n}\n"
    # Leave room for an editor to turn each line ending into two characters.
    if len(text) + text.count("\n") >= MAX_BYTES:
        raise BoardkitError(
            f"This game of {len(game.history):,} steps is too long to save: "
            f"the limit is {MAX_MEGABYTES} MB."
        )
    return text


def _rules_record(rules: Rules) -> dict[str, Any]:
    return {
        name: it for name, it in rules.keywords().items() if it or name not in rules._later_rules
    }


def end_record(game: Game) -> Any:
    """Where the steps lead, against which a replay is checked."""
    state = game.state
    position = state.position_keywords() or {"turn": state.turn}
    end = {"steps": len(game.history), "winner": state.winner, "position": position}
    return json.loads(_json(end))


def _start_record(start: State) -> dict[str, Any] | None:
    if start.stopped:
        raise BoardkitError("A game that starts after a resignation or a draw cannot be saved.")
    position = start.position_keywords()
    if position is None and start != start.rules.start():
        raise BoardkitError(
            f"In {start.rules.title}, only a game from its start can be saved.",
            in_code="It has no position().",
        )
    return position


def step_record(step: Step, all_typed: bool = False) -> dict[str, Any]:
    if step.move:
        return {"move": str(step.move)}
    if step.dice:
        return {"typed" if step.typed or all_typed else "roll": list(step.dice)}
    return {"resign": step.resigned} if step.resigned else {"draw": True}


def _json(value: object) -> str:
    return json.dumps(value, default=device_record)


def _revealed(die: Die) -> Die:
    return Die(weights=die.weights) if die.mystery else die


def device_record(value: object) -> dict[str, Any]:
    if isinstance(value, Coin | Spinner | Bag):
        # In pairs, since JSON would turn a number that is a key into text.
        replace = {"replace": not value.runs_out} if isinstance(value, Bag) else {}
        return {value.words.device: list(value.weight_of.items()), **replace}
    if isinstance(value, Die) and value.own_faces:
        return {"faces": value.own_faces}
    if isinstance(value, Die):
        return {"weights": [1] * len(value.weights) if value.mystery else value.weights}
    raise BoardkitError(f"Cannot save {shown(value)}: only numbers, text, lists and dicts fit.")
