"""A game as an autosave holds it. Unlike a download, this keeps a mystery die's weights."""

import json
from collections.abc import Mapping
from typing import Any

from boardkit.engine import saving
from boardkit.engine.game import Game
from boardkit.engine.replaying import loads
from boardkit.games.registry import GAMES


def game_record(game: Game) -> dict[str, Any]:
    saved = json.loads(saving.dumps(game, tells_secrets=True))
    return {"saved": saved, "mystery": game.rules.die.mystery}


def restored_game(record: Mapping[str, Any]) -> Game:
    game = loads(json.dumps(record["saved"]).encode(), GAMES, "the autosave")
    if record["mystery"]:
        game.rules.die._conceal()
    return game
