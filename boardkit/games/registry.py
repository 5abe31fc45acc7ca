"""The one list of the built-in games, and opening a saved game, which must know them all."""

from os import PathLike

from boardkit.engine.errors import BoardkitError
from boardkit.engine.files import as_path, read_start
from boardkit.engine.game import Game
from boardkit.engine.replaying import loads
from boardkit.engine.rules import Rules
from boardkit.engine.saving import MAX_BYTES
from boardkit.engine.words import shown
from boardkit.games.draws import Draws
from boardkit.games.forward_advance.leaflet import LEAFLET as FORWARD_ADVANCE
from boardkit.games.leaflet import Leaflet
from boardkit.games.own_leaflet import own_leaflet
from boardkit.games.race.leaflet import LEAFLET as RACE
from boardkit.games.wahoo.leaflet import LEAFLET as WAHOO

LEAFLETS = {leaflet.game: leaflet for leaflet in (WAHOO, FORWARD_ADVANCE)}
GAMES = tuple(LEAFLETS)
# A race is nothing until someone designs it, so no page offers one unasked.
ALL_LEAFLETS = {**LEAFLETS, RACE.game: RACE}


def leaflet_for(rules: Rules) -> Leaflet:
    menus = (it.house_rules for it in ALL_LEAFLETS.values() if isinstance(rules, it.game))
    inherited = {menu.keyword: menu for menu in next(menus, ())}
    return ALL_LEAFLETS.get(type(rules)) or own_leaflet(rules, inherited)


def load(path: str | PathLike[str], game: type[Rules] | None = None) -> Game:
    """Replay and check a game that `Game.save` wrote. `game` is the class of one of your own.

    The file only names its game. Nothing in it is imported, or run as code. `path` is the file.

    >>> import boardkit as bk
    >>> bk.Game(bk.Wahoo(), seed=7).save("game.json")
    >>> bk.load("game.json").seed
    7
    """
    if game is not None and not (isinstance(game, type) and issubclass(game, Rules)):
        raise BoardkitError(
            f"game must be a class of rules, with no parentheses, not {shown(game)}."
        )
    known: list[type[Rules]] = [*ALL_LEAFLETS, Draws, *([game] if game else [])]
    return loads(read_start(path, MAX_BYTES + 1), known, as_path(path).name)
