"""The set-ups that were replaced as a whole, so that each can be had back."""

from dataclasses import dataclass, field
from typing import Any

from boardkit.engine.game import Game
from boardkit.engine.state import State

MOST_EARLIER = 8


@dataclass
class EarlierSetUps:
    games: list[Game] = field(default_factory=list)  # Each starts at a set-up. The latest is first.

    def keep(self, old: Game, new: State) -> None:
        """`new` is taking the place of `old`."""
        others = [it for it in self.games if it.start not in (old.start, new)]
        is_lost = old.start != new and _is_work(old)
        self.games = [*[old] * is_lost, *others][:MOST_EARLIER]

    def swap(self, shown: Game) -> Game:
        """The one on show goes to the back, so that each comes round in turn."""
        latest, *others = self.games
        others = [it for it in others if it.start != shown.start]
        self.games = [*others, *[shown] * (shown.start != latest.start and _is_work(shown))]
        return latest


def emptied(state: State) -> State:
    rules: Any = state.rules
    now = state.position_keywords() or {}
    empty: State = rules.position({}, **{it: now[it] for it in ("turn", "dice") if it in now})
    return empty


def _is_work(game: Game) -> bool:
    """An empty board and the usual start each have a button of their own."""
    pieces = (game.start.position_keywords() or {})["pieces"]
    is_plain = game.start == game.rules.start() or not any(pieces.values())
    return bool(game.history) or not is_plain
