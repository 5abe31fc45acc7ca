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
