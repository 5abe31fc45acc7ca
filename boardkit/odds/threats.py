"""Each piece's chance of being captured this turn. A game supplies its own search."""

from collections.abc import Callable
from fractions import Fraction
from functools import cached_property, partial
from typing import Any, Self

from boardkit.engine.checks import one_of
from boardkit.engine.dice import Dice, require_known
from boardkit.engine.errors import BoardkitError
from boardkit.engine.game import checked_state
from boardkit.engine.rules import Rules
from boardkit.engine.state import Place, State
from boardkit.odds.chance import NOTHING, Chance

Ways = list[tuple[tuple[Dice, ...], Chance]]


class Threat(Chance):
    """The chance of one capture, which can list the rolls that make it up.

    >>> import boardkit as bk
    >>> state = bk.Wahoo(players=2).position({"red": [8], "yellow": [38]})
    >>> bk.threats(state)["yellow", 38] > 0
    True
    """

    _find_ways: Callable[[], Ways]

    def __new__(
        cls,
        count: int | Fraction,
        total: int = 1,
        unexplored: Fraction = NOTHING,
        find_ways: Callable[[], Ways] = list,
    ) -> Self:
        self = super().__new__(cls, count, total, unexplored)
        self._find_ways = find_ways
        return self

    @cached_property
    def ways(self) -> Ways:
        """(rolls, chance), likeliest first. A last entry with no rolls stands for all the rest."""
        return self._find_ways()

    def __reduce__(self) -> tuple[Any, ...]:
        return Threat, (self.count, self.total, self.unexplored, partial(list, self.ways))


Threats = dict[tuple[str, Place], Threat]


def has_captures(rules: Rules) -> bool:
    return type(rules).threats is not Rules.threats


def threats(state: State) -> Threats:
    """The chance that the player to roll can capture each opposing piece this turn.

    Each figure assumes that the whole turn is played for that one capture, from any dice already
    rolled in `state`. The answer is a dict by (color, place).

    A threat's `ways` lists (rolls, chance), likeliest first. After 40, a Wahoo list ends with an
    entry without rolls, for all the rest.

    >>> import boardkit as bk
    >>> state = bk.Wahoo(players=2).position({"red": [8], "yellow": [38]})
    >>> list(bk.threats(state))
    [('yellow', 38)]
    """
    state = checked_state(state, "threats()")
    return _asked(state, state.turn, fresh_turn=False)


def threats_from(state: State, attacker: str) -> Threats:
    """The same, as if it were this seat's turn to roll."""
    return _asked(state, one_of(attacker, "The attacker", state.rules.seats), fresh_turn=True)


def _asked(state: State, attacker: str, *, fresh_turn: bool) -> Threats:
    require_known(state.rules.die)
    found = state.rules.threats(state, attacker, fresh_turn=fresh_turn)
    if found is None:
        raise BoardkitError(
            f"{state.rules.title} has no threats, because its rules name no pieces to capture. "
            "Ask for any other chance with Future(state, turns=1).chance(event)."
        )
    return dict(found)
