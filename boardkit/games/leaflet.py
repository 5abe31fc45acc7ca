"""What comes in the box with a game: its illustrated rules and its menu of house rules."""

import random
from collections.abc import Mapping
from dataclasses import dataclass
from types import ModuleType
from typing import Any

from boardkit.drawing.scene import Scene, scene_of
from boardkit.engine.dice import Die
from boardkit.engine.rules import Rules
from boardkit.engine.state import State


@dataclass(frozen=True)
class HouseRule:
    """One keyword of the rules, with the values that the app offers for it."""

    keyword: str
    label: str
    choices: Mapping[str, Any]


@dataclass(frozen=True)
class Rule:
    """A paragraph of the rules. Its picture is a position, with some of its legal moves drawn."""

    heading: str
    text: str
    state: State | None = None
    moves: tuple[str, ...] = ()
    view: tuple[float, float, float, float] = (0, 0, 1, 1)  # left, top, width, height, as shares

    def scene(self) -> Scene | None:
        if self.state is None:
            return None
        moves = [self.state.find_move(move) for move in self.moves]
        return scene_of(self.state).showing(self.state).with_arrows(moves)


@dataclass(frozen=True)
class Leaflet:
    game: type[Rules]
    aim: str
    versions: Mapping[str, Mapping[str, Any]]  # a name, and the keywords that it sets
    house_rules: tuple[HouseRule, ...]
    rules: tuple[Rule, ...]
    encoding: ModuleType | None = None  # its `notations` and `observed` serve `boardkit.envs`

    @property
    def slug(self) -> str:
        """The game's name in commands and in the names of files: "forward-advance"."""
        return self.game().title.lower().replace(" ", "-")


YES_NO = {"Yes": True, "No": False}


def mystery_die() -> Die:
    """A die that is fair one time in three, and otherwise favors one face."""
    weights, rng = [2] * 6, random.Random()
    weights[rng.randrange(6)] = rng.choice([2, 4, 6])
    return Die(weights, mystery=True)


# A choice that is a function is called afresh for each game.
DICE = HouseRule(
    "die",
    "Dice",
    {"Fair": Die(), "Loaded for sixes": Die([1, 1, 1, 1, 1, 3]), "A mystery": mystery_die},
)
