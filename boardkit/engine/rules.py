"""What the rules of any game offer to the rest of the toolkit."""

from __future__ import annotations

import random
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, Protocol, Self

from boardkit.engine.dice import Dice, Die, roll_chances
from boardkit.engine.errors import BoardkitError, IllegalMove
from boardkit.engine.tidy import Tidy
from boardkit.engine.words import as_keywords, listed, shown

if TYPE_CHECKING:
    from boardkit.engine.judge import Judge
    from boardkit.engine.state import Move, State
    from boardkit.engine.step import Step

Bot = Callable[[Any, random.Random], "Move | str"]


class Picture(Protocol):
    """The little that the engine needs to know about a scene, so that it can display itself."""

    def showing(self, state: State, history: Sequence[Step] = ()) -> Picture: ...

    def svg(self) -> str: ...


@dataclass(frozen=True, kw_only=True, repr=False)
class Rules(Tidy, ABC):
    """A game and its house rules. A subclass is a frozen dataclass whose fields are those rules.

    It must supply `seats` and `start`. Everything else is optional. `die` is what is rolled.

    >>> import boardkit as bk
    >>> class SoloState(bk.State):
    ...     pass
    >>> class Solo(bk.Rules):
    ...     seats = ("you",)
    ...     def start(self):
    ...         return SoloState(rules=self, turn="you")
    >>> Solo().start().chances()[(6,)]
    Fraction(1, 6)
    """

    _workings: ClassVar[tuple[str, ...]] = (
        "keywords",
        "piece_numbers",
        "rearranged",
        "rearrangements",
        "roll_chances",
        "simulator",
    )

    die: Die = field(default_factory=Die)

    dice_per_roll: ClassVar[int] = 1
    piece_numbers: ClassVar[tuple[int, ...]] = ()  # what pieces may bear, if they differ at all
    # Switches that are saved only when on, so that other games still open in earlier releases.
    _later_rules: ClassVar[tuple[str, ...]] = ()

    def __new__(cls, /, *args: Any, **keywords: Any) -> Self:
        # Python's own TypeError would not say which house rules there are.
        known = [rule.name for rule in fields(cls)]
        unknown = [name for name in keywords if name not in known]
        if args or unknown:
            fault = (
                f"has no house rule {shown(unknown[0])}"
                if unknown
                else f"cannot tell which house rule {shown(args[0])} is for"
            )
            raise BoardkitError(
                f"{cls.__name__} {fault}. Its house rules are keywords: {listed(known)}."
            )
        return super().__new__(cls)

    def __post_init__(self) -> None:
        if not isinstance(self.die, Die):
            raise BoardkitError(
                f"die must be a Die such as Die([1, 1, 1, 1, 1, 3]), not {shown(self.die)}."
            )
        if self.die.runs_out:
            raise BoardkitError(
                "A game's die is used again and again, so its counters must be put back.",
                in_code="The bag needs replace=True. To keep counters out, use Draws(bag, bag), "
                "or give the state a next_device().",
            )

    @property
    @abstractmethod
    def seats(self) -> tuple[str, ...]:
        """The players' names, in the order of play."""

    @abstractmethod
    def start(self) -> State:
        """The state in which a game begins."""

    def team_of(self, seat: str) -> tuple[str, ...]:
        """The seats that win when this one does, itself included, in the order of play."""
        return (seat,)

    def bots(self) -> Mapping[str, Bot]:
        """This game's own bots by name. Every game also gets "random"."""
        return {}

    def scene(self, state: Any) -> Picture | None:
        """The board in this state, or None for a game that has no picture."""
        return None

    def position_bound(self, start: Any) -> int | None:
        """At most how many positions can follow `start`, so that a huge game is refused at once.

        If that is over the limit, the game is refused after only 400 states, unless one of its own
        bots plays alone and never at random.
        """
        return None

    def solved(self) -> Any:
        """Best play, if it is quickly had: from `load_solution`, or an `odds.best_play.Table`."""
        return None

    def threats(self, state: Any, attacker: str, *, fresh_turn: bool) -> Mapping[Any, Any] | None:
        """Each opposing piece's chance of capture, or None for a game without captures.

        The attacker goes on with the turn in progress, or with `fresh_turn` is about to roll.
        """
        return None

    def judge(self) -> Judge | None:
        """Estimates for the coach and the review, in a game that is too large to solve."""
        return None

    def simulator(self) -> str | None:
        """The module of a compiled twin of these rules and their random and greedy bots, if any.

        Its `play(job, numbers)` gives what `job.play(numbers)` does, only faster. It goes by name,
        because importing it loads a compiler that only a large simulation needs.
        """
        return None

    def rearrangements(self, state: Any, seat: str) -> Sequence[Move]:
        """The ways in which a player may shift one piece before the game begins."""
        return ()

    def rearranged(self, state: Any, move: Move) -> State:
        """The starting state after one of `rearrangements`."""
        raise IllegalMove(f"The pieces of {self.title} cannot be rearranged.")

    @property
    def title(self) -> str:
        """The game's name in words, taken from its class."""
        return re.sub(r"(?<=[a-z])(?=[A-Z])", " ", type(self).__name__)

    @cached_property
    def roll_chances(self) -> Mapping[Dice, Fraction]:
        return roll_chances(self.die, self.dice_per_roll)

    def keywords(self) -> dict[str, Any]:
        """Every house rule, as the constructor takes it."""
        return {rule.name: getattr(self, rule.name) for rule in fields(self)}

    @classmethod
    def _from_keywords(cls, keywords: Mapping[str, Any]) -> Self:
        """The rules whose `keywords()` these are."""
        return cls(**keywords)

    def _uses(self) -> str:
        """What a summary calls the game's rolls: they may be tosses, spins or draws."""
        return self.start().next_device().words.uses

    @property
    def _keeps_scored(self) -> bool:
        """Whether `position` takes `scored`: each seat's piece numbers that count for good."""
        return False

    def _with_dice(self, change: Callable[[Die], Die]) -> Self:
        return replace(self, die=change(self.die))

    def _settle(self, **keywords: object) -> None:
        """Store house rules in their checked form, while the object is being built."""
        for name, value in keywords.items():
            object.__setattr__(self, name, value)

    def __getstate__(self) -> dict[str, Any]:
        return self.keywords()  # without the cached tables, which are large

    def __repr__(self) -> str:
        """The shortest call that builds these rules."""
        needed = self.keywords()
        for name in list(needed):
            others = {other: value for other, value in needed.items() if other != name}
            if self._is_built_by(others):
                needed = others
        return f"{type(self).__name__}({as_keywords(needed)})"

    def _is_built_by(self, keywords: dict[str, Any]) -> bool:
        try:
            return type(self)(**keywords) == self
        except (BoardkitError, TypeError):
            return False


def teams_of(rules: Rules) -> list[tuple[str, ...]]:
    """Each team once. A player with no partner is a team of one."""
    return list(dict.fromkeys(map(rules.team_of, rules.seats)))
