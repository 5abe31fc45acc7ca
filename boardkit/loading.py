"""Opening a saved game. This sits above the games because it must know them all."""

from os import PathLike

from boardkit.engine.files import as_path, read_start
from boardkit.engine.game import Game
from boardkit.engine.replaying import loads
from boardkit.engine.saving import MAX_BYTES
from boardkit.games.forward_advance.rules import ForwardAdvance
from boardkit.games.wahoo.rules import Wahoo

GAMES = (Wahoo, ForwardAdvance)


def load(path: str | PathLike[str]) -> Game:
    """Replay and check a game that `Game.save` wrote. Nothing in the file is run as code."""
    return loads(read_start(path, MAX_BYTES + 1), GAMES, as_path(path).name)
