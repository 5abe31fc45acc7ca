"""`markov`: how long a game lasts and who wins it, when bots play every seat."""

import math
from collections.abc import Mapping
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np

from boardkit.engine.bots import BotChoice, BotChoices, bot_name, opponent_for, seated_bots
from boardkit.engine.dice import require_known
from boardkit.engine.errors import BoardkitError
from boardkit.engine.game import checked_rules, checked_start
from boardkit.engine.rules import Rules
from boardkit.engine.state import State
from boardkit.engine.words import counted, listed
from boardkit.solving.chain import Steps
from boardkit.solving.effort import Effort
from boardkit.solving.lengths import FractionOrFloat, Lengths, written
from boardkit.solving.linear import Array
from boardkit.solving.walk import walking

LARGEST_DENSE = 1_000  # states. The matrix then takes 8 MB.
LARGEST_TABLE = 100


def markov(
    rules: Rules,
    *,
    bots: BotChoices = None,
    start: State | None = None,
    max_states: int | None = None,
    progress: bool = True,
) -> "Chain":
    """The Markov chain of a game. A seat given no bot gets "greedy", or failing that "random".

    `bots` is one bot for all or a dict by seat, and `start` is a state of `rules` to begin from. A
    game of more than `max_states` states is refused, and `progress` shows a bar.

    A bot of your own must choose from the state alone, and may draw with `rng.choice`,
    `rng.randint` or `rng.shuffle`. One step of the chain is a roll with the move that follows it,
    or a move alone.

    >>> import boardkit as bk
    >>> rules = bk.Wahoo(players=1, marbles=1)
    >>> bk.markov(rules, start=rules.position({"red": [54]})).expected_rolls
    Fraction(3, 2)
    """
    require_known(checked_rules(rules).die)
    seated = {**seated_bots(rules, opponent_for(rules)), **seated_bots(rules, bots)}
    effort = Effort.checked(max_states, progress)
    with walking(checked_start(rules, start), "for a Markov chain", effort) as walk:
        steps = Steps(walk, seated)
        walk.progress.show("Solving", 0, len(steps.states))
        return Chain(steps, seated, effort)


class Chain:
    """A game's Markov chain. Its numbers are fractions if it is `exact`, and otherwise floats.

    `win_chance` goes by seat, and draws and endless games make its sum less than 1. Above 1,000
    states the `matrix` is SciPy's and not NumPy's, and `table` takes up to 100.

    `turns` and `rolls` have `mean`, `variance`, `sd`, `median`, `quantile(share)`, `cdf(length)`
    and `plot()`. They stop once the chance still in play is under 1e-9, or at a length of 10,000.
    Their `tail` is the chance of a length above their `longest`, endless games included. A list
    longer than 300 is always in floats. None of this affects `mean` and `variance`.

    >>> import boardkit as bk
    >>> rules = bk.Wahoo(players=1, marbles=1)
    >>> chain = bk.markov(rules, start=rules.position({"red": [54]}))
    >>> chain.win_chance, chain.rolls.variance
    ({'red': Fraction(1, 1)}, Fraction(3, 4))
    """

    def __init__(self, steps: Steps, bots: Mapping[str, BotChoice], effort: Effort) -> None:
        self._steps, self._bots, self._effort = steps, bots, effort
        # A finished state is visited once at most, so its expected visits are its chance.
        self._visits = steps.visits()(steps.at_start())

    @property
    def exact(self) -> bool:
        return self._steps.exact

    @cached_property
    def states(self) -> tuple[State, ...]:
        """Every state that play can reach between steps. The start comes first."""
        return tuple(self._steps.states)

    @property
    def size(self) -> int:
        return len(self.states)

    @property
    def win_chance(self) -> dict[str, FractionOrFloat]:
        winners, seats = [state.winners for state in self.states], self.states[0].rules.seats
        return {seat: self._chance(np.array([seat in it for it in winners])) for seat in seats}

    @property
    def endless_chance(self) -> FractionOrFloat:
        """The chance that the game never ends."""
        return self._chance(~self._steps.can_end)

    @property
    def expected_turns(self) -> FractionOrFloat:
        """All players' turns together, with the last. Infinite if the game may never end."""
        return self._expected("turns")

    @property
    def expected_rolls(self) -> FractionOrFloat:
        return self._expected("rolls")

    @cached_property
    def turns(self) -> Lengths:
        """The chance of each length of the game, in turns."""
        return Lengths(self._steps, "turns", "turns", self._effort.progress)

    @cached_property
    def rolls(self) -> Lengths:
        """The chance of each length of the game, in rolls."""
        return Lengths(self._steps, "rolls", self.states[0].rules._uses(), self._effort.progress)

    @property
    def matrix(self) -> Any:
        """Row i holds the chances of a step from `states[i]`. A large matrix is a sparse array."""
        steps, ends = self._steps, np.flatnonzero(self._steps.over)
        cells = np.append(steps.source, ends), np.append(steps.target, ends)
        chances = np.append(steps.chance, (steps.zeros() + 1)[ends])  # a finished game stays so
        if self.size > LARGEST_DENSE:
            from scipy.sparse import csr_array

            return csr_array((chances, cells), shape=(self.size, self.size))
        matrix = steps.zeros(self.size, self.size)
        np.add.at(matrix, cells, chances)
        return matrix

    def table(self) -> str:
        """The matrix and its states, laid out to be printed."""
        if self.size > LARGEST_TABLE:
            raise BoardkitError(
                f"A table of {self.size:,} states would be unreadable. Look at parts of "
                "chain.matrix and chain.states, or give markov a start that is nearer the end."
            )
        entry = str if self.exact else "{:.3g}".format
        rows = [["", *map(str, range(self.size))]]
        rows += [[str(i), *(entry(p) if p else "." for p in r)] for i, r in enumerate(self.matrix)]
        width = max(len(cell) for row in rows for cell in row)
        grid = [" ".join(cell.rjust(width) for cell in row) for row in rows]
        return "\n".join([*grid, "", *(f"{i}: {state!r}" for i, state in enumerate(self.states))])

    def _number(self, value: Any) -> FractionOrFloat:
        return Fraction(value) if self.exact else float(value)

    def _chance(self, of_states: Array) -> FractionOrFloat:
        return self._number(min(max(self._visits[of_states].sum(), 0), 1))  # despite rounding

    def _expected(self, unit: str) -> FractionOrFloat:
        if not self._steps.can_end.all():
            return math.inf
        return self._number(self._steps.pushed(self._visits, self._steps.counts[unit]).sum())

    def __repr__(self) -> str:
        names = listed(dict.fromkeys(map(bot_name, self._bots.values())))
        kind = "exact, in fractions" if self.exact else "computed in floats, not sampled"
        facts = {f"{seat} wins": chance for seat, chance in self.win_chance.items()}
        if drawn := self._chance(np.array([s.is_over and not s.winner for s in self.states])):
            facts["nobody wins"] = drawn
        if not self._steps.can_end.all():
            facts["the game never ends"] = self.endless_chance
        facts["expected turns"] = self.expected_turns
        facts[f"expected {self.states[0].rules._uses()}"] = self.expected_rolls
        return "\n".join(
            [
                f"Markov chain of {self.states[0].rules!r}, played by {names}",
                f"{counted(self.size, 'state')}; {kind}",
                *(f"{name}: {written(value)}" for name, value in facts.items()),
            ]
        )
