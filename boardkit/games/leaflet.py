"""What comes in the box with a game: its illustrated rules and its menu of house rules."""

import random
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from types import ModuleType
from typing import Any

from boardkit.drawing.scene import Scene, scene_of
from boardkit.engine.dice import Die
from boardkit.engine.rules import Rules
from boardkit.engine.state import State
from boardkit.engine.words import listed


@dataclass(frozen=True)
class HouseRule:
    """One keyword of the rules, with the values that the app offers. With none, it is typed."""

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
    is_off: bool = False  # It only tells of a house rule that this game does not use.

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
    rules: Callable[[Any], Iterable[Rule]]  # in words. Each house rule shows in a heading.
    first_rules: Rules | None = None  # of a short game, for someone who has never played
    tip: Callable[[Any], str] = lambda _: ""  # the rule that they need in a state of that game
    feats: tuple[str, ...] = ()  # all that its states' `feats` can give
    encoding: ModuleType | None = None  # its `notations` and `observed` serve `boardkit.envs`
    other_boards: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)  # to print as well

    @property
    def slug(self) -> str:
        """The game's name in commands and in the names of files: "forward-advance"."""
        return self.game().title.lower().replace(" ", "-")

    def in_force(self, rules: Rules) -> list[Rule]:
        """The paragraphs for a game with these house rules."""
        die = [] if rules.die == Die() else [_about(rules.die)]
        return [*self.rules(rules), *die]


def _about(die: Die) -> Rule:
    if die.words != Die.words:
        shares = f"{listed(die.labels)} take {listed(die.weights)} of its equal shares"
        return Rule(f"A {die.words.device} replaces the die", f"The numbers {shares}.")
    heading = "may be loaded" if die.mystery else f"has weights {listed(die.weights)}"
    return Rule(f"The die {heading}", die_note(die).strip())


def die_note(die: Die) -> str:
    """A sentence to add to a text, which says how a loaded die falls. An ordinary die has none.

    >>> import boardkit as bk
    >>> from boardkit.lessons import die_note
    >>> die_note(bk.Die())
    ''
    """
    if die.mystery:
        return " The die is a mystery: only its rolls can tell you if it is fair."
    if die == Die():
        return ""
    return (
        f" Think of this die as having {sum(die.weights)} equally likely sides: "
        f"{listed(die.labels)} are on {listed(die.weights)} of them."
    )


YES_NO = {"Yes": True, "No": False}


def mystery_die() -> Die:
    """A die that is fair one time in three, and otherwise favors one face."""
    weights, rng = [2] * 6, random.Random()
    weights[rng.randrange(6)] = rng.choice([2, 4, 6])
    return Die(weights=weights, mystery=True)


# A choice that is a function is called afresh for each game.
DICE = HouseRule(
    "die",
    "Dice",
    {"Fair": Die(), "Loaded for sixes": Die([1, 1, 1, 1, 1, 3]), "A mystery": mystery_die},
)
