"""The games that the app holds: one of each kind in play, and a few that were put away."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from copy import copy
from dataclasses import dataclass, replace
from typing import Any

from boardkit.engine.errors import BoardkitError
from boardkit.engine.game import Game
from boardkit.engine.players import named
from boardkit.engine.rules import Rules
from boardkit.engine.words import counted
from boardkit.storage.codec import Json
from boardkit.storage.games import game_record, restored_game

VERSION = 2  # Version 1 had no number, and one "replaced" game where this has "recent".
MOST_RECENT = 8


@dataclass
class Sitting:
    """A game, with what its board must know that a saved game does not say."""

    game: Game
    to_arrange: list[str] | None = None  # None until a board has worked that out
    is_retry: bool = False  # of a position in the last game of its kind to be put away

    @property
    def is_begun(self) -> bool:
        game = self.game
        usual = replace(game.rules.start(), turn=game.start.turn)
        is_set_up = game.start != usual and not self.is_retry
        return bool(game.history or game.undone or is_set_up)

    def record(self) -> Json:
        whole = copy(self.game)
        while whole.undone:
            whole.redo()
        extras = {"to_arrange": copy(self.to_arrange), "is_retry": self.is_retry}
        return game_record(whole) | {"undone": len(self.game.undone)} | extras

    @classmethod
    def restored(cls, record: Mapping[str, Any], kinds: Iterable[type[Rules]]) -> "Sitting":
        game = restored_game(record, kinds)
        for _ in range(record.get("undone", 0)):
            game.undo()
        return cls(game, copy(record.get("to_arrange")), record.get("is_retry", False))


class Shelf:
    def __init__(self, kinds: Iterable[type[Rules]], record: Mapping[str, Any]) -> None:
        if record.get("version", 1) > VERSION:
            raise BoardkitError("These games were saved by a newer boardkit. Upgrade to open them.")
        self._kinds = tuple(kinds)
        self.in_play: dict[type[Rules], Sitting] = {}  # the latest is last
        # The latest is first. They stay as records, so that neither a load nor a save replays them.
        self.recent: list[Json] = list(record.get("recent", ()))
        for saved in record.get("games", ()):
            self.turn_to(Sitting.restored(saved, self._kinds))
        if replaced := record.get("replaced"):
            self._put_away(Sitting.restored(replaced, self._kinds))

    def record(self) -> Json:
        games = [sitting.record() for sitting in self.in_play.values()]
        return {"version": VERSION, "games": games, "recent": self.recent}

    @property
    def latest(self) -> Sitting:
        return [*self.in_play.values()][-1]

    def turn_to(self, sitting: Sitting) -> None:
        kind = type(sitting.game.rules)
        self.in_play.pop(kind, None)
        self.in_play[kind] = sitting

    def begin(self, sitting: Sitting) -> None:
        """It takes the place of the game of its kind, which is put away."""
        replaced = self.in_play.get(type(sitting.game.rules))
        if replaced and replaced.is_begun:
            with suppress(BoardkitError):  # A game too long to save must not block a new one.
                self._put_away(replaced)
        self.turn_to(sitting)

    def bring_back(self, record: Json) -> None:
        sitting = Sitting.restored(record, self._kinds)
        self.recent = [it for it in self.recent if it != record]
        self.begin(sitting)

    def retried(self) -> Json | None:
        """The game that the latest one is a retry of."""
        name = type(self.latest.game.rules).__name__
        same_kind = (it for it in self.recent if it["saved"]["game"] == name)
        return next(same_kind, None) if self.latest.is_retry else None

    def _put_away(self, sitting: Sitting) -> None:
        game = sitting.game
        title = f"{game.rules.title}, {'a retry' if sitting.is_retry else _players(game)}"
        about = f"{counted(len(game.history), 'step')}. {named(game.state.status(), game.names)}"
        record = sitting.record() | {"is_retry": False, "title": title, "about": about}
        self.recent = [record, *(it for it in self.recent if it != record)][:MOST_RECENT]


def _players(game: Game) -> str:
    players = counted(len(game.rules.seats), "player")
    return f"{players} ({', '.join(game.names.values())})" if game.names else players
