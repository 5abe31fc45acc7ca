"""The games that the app holds: one in play on each tab, and a few that were put away."""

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
    def __init__(self, tabs: Mapping[str, Rules], record: Mapping[str, Any]) -> None:
        """`tabs` are the games on offer, each by the name on its tab."""
        if record.get("version", 1) > VERSION:
            raise BoardkitError("These games were saved by a newer boardkit. Upgrade to open them.")
        self._tabs, self.kinds = tabs, tuple(dict.fromkeys(map(type, tabs.values())))
        self.in_play: dict[str, Sitting] = {}  # by tab. The latest is last.
        # The latest is first. They stay as records, so that neither a load nor a save replays them.
        self._recent: list[Json] = list(record.get("recent", ()))
        # Their game is not on offer, or its code has changed. Either may be put right.
        self._unopened: list[Json] = []
        for saved in record.get("games", ()):
            self._take_up(saved)
        if replaced := record.get("replaced"):
            with suppress(BoardkitError):
                self._put_away(Sitting.restored(replaced, self.kinds))

    def _take_up(self, saved: Json) -> None:
        try:
            sitting = Sitting.restored(saved, self.kinds)
        except Exception:  # A game's own code may raise anything.
            self._unopened.append(saved)
            return
        tab = saved.get("tab", "")
        if tab not in self._tabs_of(sitting.game.rules):
            tab = self.tab_for(sitting.game.rules)
        if saved.get("is_as_offered") and sitting.game.rules != self._tabs[tab]:
            return  # Nobody chose those rules, and the tab now offers others.
        if sitting.is_begun or tab not in self.in_play or not self.in_play[tab].is_begun:
            self.begin(sitting, tab)

    def _record_of(self, tab: str, sitting: Sitting) -> Json:
        rules = sitting.game.rules
        extras = {
            "tab": tab != rules.title and tab,
            "is_as_offered": rules == self._tabs[tab] and not sitting.is_begun,
        }
        return sitting.record() | {name: it for name, it in extras.items() if it}

    def record(self) -> Json:
        games = [self._record_of(tab, sitting) for tab, sitting in self.in_play.items()]
        return {"version": VERSION, "games": self._unopened + games, "recent": self._recent}

    @property
    def recent(self) -> list[Json]:
        names = [kind.__name__ for kind in self.kinds]
        return [it for it in self._recent if it["saved"]["game"] in names]

    @property
    def outdated(self) -> list[str]:
        """The tabs whose game was under way, but no longer fits their rules."""
        names = {it["saved"]["game"] for it in self._unopened if it["saved"]["steps"]}
        tabs = (tab for tab, rules in self._tabs.items() if type(rules).__name__ in names)
        return [tab for tab in tabs if tab not in self.in_play]

    @property
    def tab(self) -> str:
        return [*self.in_play][-1]

    @property
    def latest(self) -> Sitting:
        return self.in_play[self.tab]

    def tab_for(self, rules: Rules) -> str:
        """Among the tabs of this game, the one with these house rules, or else the last in use."""
        tabs = self._tabs_of(rules)
        used = [tab for tab in reversed(self.in_play) if tab in tabs]
        return next((tab for tab in tabs if self._tabs[tab] == rules), (used or tabs)[0])

    def _tabs_of(self, rules: Rules) -> list[str]:
        return [tab for tab, usual in self._tabs.items() if type(usual) is type(rules)]

    def turn_to(self, sitting: Sitting, tab: str) -> None:
        self.in_play.pop(tab, None)
        self.in_play[tab] = sitting

    def begin(self, sitting: Sitting, tab: str = "") -> None:
        """It takes the place of the game on its tab, which is put away."""
        tab = tab or self.tab_for(sitting.game.rules)
        replaced = self.in_play.get(tab)
        if replaced and replaced.is_begun:
            with suppress(BoardkitError):  # A game too long to save must not block a new one.
                self._put_away(replaced)
        self.turn_to(sitting, tab)

    def bring_back(self, record: Json) -> None:
        sitting = Sitting.restored(record, self.kinds)
        self._recent = [it for it in self._recent if it != record]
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
        self._recent = [record, *(it for it in self._recent if it != record)][:MOST_RECENT]


def _players(game: Game) -> str:
    players = counted(len(game.rules.seats), "player")
    return f"{players} ({', '.join(game.names.values())})" if game.names else players
