"""A game as an autosave holds it. Unlike a download, this keeps a mystery die's weights."""

import json
from collections.abc import Iterable, Mapping
from typing import Any

from boardkit.engine import saving
from boardkit.engine.game import Game
from boardkit.engine.replaying import loads
from boardkit.engine.rules import Rules
from boardkit.games.registry import GAMES


def game_record(game: Game) -> dict[str, Any]:
    saved = json.loads(saving.dumps(game, tells_secrets=True))
    return {"saved": saved, "mystery": game.rules.die.mystery}


def restored_game(record: Mapping[str, Any], kinds: Iterable[type[Rules]] = GAMES) -> Game:
    game = loads(json.dumps(record["saved"]).encode(), kinds, "the autosave")
    if record["mystery"]:
        game.rules.die._conceal()
    return game


def table_record(game: Game) -> dict[str, Any]:
    """With all that a server must know of a game whose rules it does not have."""
    state = game.state
    standing = {"seats": list(game.rules.seats), "turn": state.turn, "is_over": state.is_over}
    return game_record(game) | {"standing": standing, "is_relayed": type(game.rules) not in GAMES}
