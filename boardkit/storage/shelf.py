"""The games that the app holds: one in play on each tab, and a few that were put away."""

from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import suppress
from copy import copy
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any

from boardkit.engine.bots import BotChoice
from boardkit.engine.errors import BoardkitError
from boardkit.engine.game import Game
from boardkit.engine.players import named
from boardkit.engine.rules import Rules
from boardkit.engine.words import counted
from boardkit.storage.app_record import VERSION
from boardkit.storage.codec import Json
from boardkit.storage.games import game_record, restored_game

MOST_RECENT = 8  # of each kind


class Kind(StrEnum):
    """Each has its own room among the recent games, so that none can push out another."""

    PLAYED = "played"
    UNPLAYED = "unplayed"  # new, or from a file or a link, and no person here has taken a step
    RETRY = "retry"


@dataclass
class Sitting:
    """A game, with what its board must know that a saved game does not say."""

    game: Game
    to_arrange: list[str] | None = None  # None until a board has worked that out
    kind: Kind = Kind.UNPLAYED
    is_retry: bool = False  # of the last game with these rules' class to be put away
    resigned: dict[str, int] = field(default_factory=dict)  # the step since which a bot stands in
    is_paused: bool = False
    # Who was chosen to play, whatever a resignation or a retry has changed since.
    chosen_bots: Mapping[str, BotChoice] | None = None

    def __post_init__(self) -> None:
        if self.chosen_bots is None:
            self.chosen_bots = self.game.bots

    @property
    def as_chosen(self) -> Game:
        """What the form for the next game starts from."""
        return Game(self.game.rules, bots=self.chosen_bots, names=self.game.names)

    @property
    def is_begun(self) -> bool:
        game = self.game
        usual = replace(game.rules.start(), turn=game.start.turn)
        is_set_up = game.start != usual and self.kind is not Kind.RETRY
        return bool(game.history or game.undone or is_set_up)

    def record(self) -> Json:
        whole = copy(self.game)
        while whole.undone:
            whole.redo()
        return game_record(whole) | {
            "undone": len(self.game.undone),
            "to_arrange": copy(self.to_arrange),
            "kind": self.kind.value,
            "is_retry": self.is_retry,
            "resigned": [[*it] for it in self.resigned.items()],
            "is_paused": self.is_paused,
            "chosen_bots": dict(self.chosen_bots or {}),
        }

    @classmethod
    def restored(cls, record: Mapping[str, Any], kinds: Iterable[type[Rules]]) -> "Sitting":
        game = restored_game(record, kinds)
        for _ in range(record.get("undone", 0)):
            game.undo()
        return cls(
            game,
            copy(record.get("to_arrange")),
            Kind(record["kind"]),
            record.get("is_retry", False),
            dict(record.get("resigned", ())),
            record.get("is_paused", False),
            record.get("chosen_bots"),
        )


class Shelf:
    def __init__(self, tabs: Mapping[str, Rules], record: Mapping[str, Any]) -> None:
        """`tabs` are the games on offer, each by the name on its tab. `record` is up to date."""
        self._tabs, self.kinds = tabs, tuple(dict.fromkeys(map(type, tabs.values())))
        self.in_play: dict[str, Sitting] = {}  # by tab. The latest is last.
        # The latest is first. They stay as records, so that neither a load nor a save replays them.
        self._recent: list[Json] = list(record.get("recent", ()))
        # Their game is not on offer, or its code has changed. Either may be put right.
        self._unopened: list[Json] = []
        for saved in record.get("games", ()):
            self._take_up(saved)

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
        return {"version": VERSION, "games": self._unopened + games, "recent": self._kept()}

    @property
    def recent(self) -> list[Json]:
        names = [kind.__name__ for kind in self.kinds]
        return [it for it in self._kept() if it["saved"]["game"] in names]

    def _kept(self) -> list[Json]:
        """Games in play count too, so that one which only makes way for a while costs no other."""
        room, kept = MOST_RECENT + len(self._tabs), []
        taken = Counter[str](sitting.kind for sitting in self.in_play.values())
        for record in self._recent:
            taken[record["kind"]] += 1
            if taken[record["kind"]] <= room:
                kept.append(record)
        return kept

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
        self._recent = [it for it in self._kept() if it != record]
        self.begin(sitting)

    def retried(self) -> Json | None:
        """The game that the latest one is a retry of."""
        name = type(self.latest.game.rules).__name__
        same_kind = (it for it in self.recent if it["saved"]["game"] == name)
        return next(same_kind, None) if self.latest.is_retry else None

    def _put_away(self, sitting: Sitting) -> None:
        game = sitting.game
        title = f"{game.rules.title}, {'a retry' if sitting.kind is Kind.RETRY else _players(game)}"
        about = f"{counted(len(game.history), 'step')}. {named(game.state.status(), game.names)}"
        record = sitting.record() | {"is_retry": False, "title": title, "about": about}
        self._recent = [record, *(it for it in self._kept() if it != record)]


def _players(game: Game) -> str:
    players = counted(len(game.rules.seats), "player")
    return f"{players} ({', '.join(game.names.values())})" if game.names else players
