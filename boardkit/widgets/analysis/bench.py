"""What the odds lab keeps for one game: a set-up, the step on show, and the trials run so far."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Any

from boardkit.engine.game import Game
from boardkit.engine.rules import Rules
from boardkit.engine.state import State
from boardkit.engine.streams import checked_seed
from boardkit.sampling.trials import Trials
from boardkit.storage.codec import Json
from boardkit.storage.games import game_record, restored_game
from boardkit.widgets.analysis.set_ups import EarlierSetUps

SET_UP, ODDS, EXPERIMENT = "Set up", "See the odds", "Experiment"
MOST_RUNS = 8


@dataclass
class LabRun:
    """The trials of one question about one position."""

    position: State
    question: str
    seed: int
    played: int = 0
    trials: Trials = field(default_factory=Trials)
    shows_exact: bool = False

    @property
    def is_used(self) -> bool:
        return bool(self.played) or self.shows_exact

    def record(self) -> Json:
        position = game_record(Game(self.position.rules, start=self.position, seed=0))
        return vars(self) | {"position": position, "trials": self.trials.record()}

    @classmethod
    def restored(cls, record: Mapping[str, Any], kinds: Collection[type[Rules]]) -> "LabRun":
        position, trials = restored_game(record["position"], kinds).start, record["trials"]
        return cls(**{**record, "position": position, "trials": Trials.restored(trials)})


@dataclass
class Bench:
    game: Game  # It starts at the set-up, and has any steps that were tried with the odds on show.
    step: str = SET_UP
    question: str = ""
    is_own: bool = False  # set up by hand or by a link, and not just copied from the game in play
    earlier: EarlierSetUps = field(default_factory=EarlierSetUps)
    runs: list[LabRun] = field(default_factory=list)  # the latest is last
    preferences: Json = field(default_factory=lambda: {"shows_odds": True})  # of its board

    @property
    def has_work(self) -> bool:
        has_trials = any(run.is_used and run.position == self.game.start for run in self.runs)
        return self.is_own or bool(self.game.history) or has_trials

    def edit(self, state: State) -> None:
        if state != self.game.start:
            self.game = Game(state.rules, start=state)
        self.is_own = True

    def replace(self, game: Game, *, is_own: bool) -> None:
        if self.has_work:
            self.earlier.keep(self.game, game.start)
        self.game, self.is_own = game, is_own

    def take_back(self) -> None:
        if self.earlier.games:
            self.game, self.is_own = self.earlier.swap(self.game), True

    def run_of(self, question: str) -> LabRun:
        """An edit that is taken back finds its trials again."""
        self.question, wanted = question, (self.game.start, question)
        same = (run for run in self.runs if (run.position, run.question) == wanted)
        run = next(same, None) or LabRun(*wanted, checked_seed(None))
        run.position = self.game.start  # The same die, so that to reveal one reveals both.
        self.runs = [*(it for it in self.runs if it.is_used and it is not run), run][-MOST_RUNS:]
        return run

    def record(self) -> Json:
        return vars(self) | {
            "game": game_record(self.game),
            "earlier": [game_record(game) for game in self.earlier.games],
            "runs": [run.record() for run in self.runs if run.is_used],
        }

    @classmethod
    def restored(cls, record: Mapping[str, Any], kinds: Collection[type[Rules]]) -> "Bench":
        game = restored_game(record["game"], kinds)
        earlier = EarlierSetUps([restored_game(it, kinds) for it in record["earlier"]])
        runs = [LabRun.restored(it, kinds) for it in record["runs"]]
        return cls(**{**record, "game": game, "earlier": earlier, "runs": runs})
