"""What the odds lab keeps for one game: a set-up, the step on show, and the trials run so far."""

import hashlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from boardkit.engine import saving
from boardkit.engine.game import Game
from boardkit.engine.rules import Rules
from boardkit.engine.state import State
from boardkit.sampling.trials import Trials
from boardkit.storage.codec import Json
from boardkit.storage.games import game_record, restored_game

SET_UP, ODDS, EXPERIMENT = "Set up", "See the odds", "Experiment"
MOST_BATCHES = 8


@dataclass
class Batch:
    """The trials of one question about one position."""

    seed: int
    played: int
    trials: Trials


@dataclass
class Bench:
    game: Game  # It starts at the set-up, and has any steps that were tried with the odds on show.
    step: str = SET_UP
    question: str = ""
    is_own: bool = False  # set up by hand or by a link, and not just copied from the game in play
    earlier: Game | None = None  # the set-up that was last replaced as a whole
    batches: dict[str, Batch] = field(default_factory=dict)  # the latest is last

    @property
    def has_work(self) -> bool:
        has_trials = any(key.startswith(self._digest()) for key in self.batches)
        return self.is_own or bool(self.game.history) or has_trials

    def edit(self, state: State) -> None:
        self.game, self.is_own = Game(state.rules, start=state), True

    def replace(self, game: Game, *, is_own: bool) -> None:
        if self.has_work:
            self.earlier = self.game
        if self.earlier and self.earlier.start == game.start:
            self.earlier = None
        self.game, self.is_own = game, is_own

    def batch_key(self) -> str:
        """An edit that is taken back finds its trials again."""
        return f"{self._digest()} {self.question}"

    def keep(self, key: str, batch: Batch) -> None:
        self.batches.pop(key, None)
        if batch.played:
            self.batches = dict([*self.batches.items(), (key, batch)][-MOST_BATCHES:])

    def _digest(self) -> str:
        position = Game(self.game.rules, start=self.game.start, seed=0)
        return hashlib.sha256(saving.dumps(position, tells_secrets=True).encode()).hexdigest()[:16]

    def record(self) -> Json:
        return vars(self) | {
            "game": game_record(self.game),
            "earlier": self.earlier and game_record(self.earlier),
            "batches": {
                key: vars(it) | {"trials": it.trials.record()} for key, it in self.batches.items()
            },
        }

    @classmethod
    def restored(cls, record: Mapping[str, Any], kinds: Iterable[type[Rules]]) -> "Bench":
        batches = {
            key: Batch(it["seed"], it["played"], Trials.restored(it["trials"]))
            for key, it in record["batches"].items()
        }
        game = restored_game(record["game"], kinds)
        earlier = record["earlier"] and restored_game(record["earlier"], kinds)
        return cls(game, record["step"], record["question"], record["is_own"], earlier, batches)
