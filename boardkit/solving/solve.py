"""`solve`: best play in a game that is small enough to work through."""

import random

from boardkit.engine.dice import require_known
from boardkit.engine.errors import BoardkitError
from boardkit.engine.game import checked_rules, with_a_move_due
from boardkit.engine.rules import Rules
from boardkit.engine.state import Move, State
from boardkit.engine.words import counted, listed, shown
from boardkit.odds.best_play import Table
from boardkit.solving.policy_iteration import TOLERANCE, TURNS, Explored


def solve(rules: Rules) -> "Solution":
    """Work out best play: the best chance to win, and for a lone player the fewest turns."""
    require_known(checked_rules(rules).die)
    table: Table | None = rules.solved()
    return Solution(rules, Explored(rules.start()) if table is None else table)


class Solution:
    """Best play from any state of one game, with or without the dice rolled."""

    def __init__(self, rules: Rules, table: Table) -> None:
        self._rules, self._table = rules, table

    def win_chance(self, state: State) -> dict[str, float]:
        """Each player's chance to win, if all play their best."""
        chances = self._table.worth(self._checked(state))[:TURNS]
        return dict(zip(self._rules.seats, chances.tolist(), strict=True))

    def expected_turns(self, state: State) -> float:
        """The turns that a lone player needs on average, counting this one and the winning one."""
        if len(self._rules.seats) > 1:
            raise BoardkitError(
                "expected_turns is for a game of one player. For the length of this one, "
                "use markov(rules, bots=solution.bot, start=state).expected_turns."
            )
        return float(self._table.worth(self._checked(state))[TURNS])

    def best_move(self, state: State) -> Move:
        """The best of `state.moves()`. Where several are as good, always the same one."""
        return self._table.best_move(with_a_move_due(self._checked(state)))

    def bot(self, state: State, rng: random.Random) -> Move:
        """Best play as a bot: `Game(rules, bots=solution.bot)`."""
        return self.best_move(state)

    def _checked(self, state: object) -> State:
        if not isinstance(state, State):
            raise BoardkitError(f"Give a state, such as rules.start(), not {shown(state)}.")
        if state.rules != self._rules:
            raise BoardkitError(
                f"This is the solution of {self._rules!r}, and the state is one of "
                f"{state.rules!r}. Use solve(state.rules)."
            )
        return state

    def __repr__(self) -> str:
        start = self._rules.start()
        chances = self.win_chance(start).items()
        facts = [f"{seat} wins with chance {chance:.6f}" for seat, chance in chances]
        if len(chances) == 1:
            facts.append(f"needs {self.expected_turns(start):.6f} turns on average")
        return (
            f"Best play in {self._rules!r}, over {counted(len(self._table), 'state')}\n"
            f"From the start, {listed(facts)}.\n"
            f"Computed, not sampled: no other move gains more than {TOLERANCE:g}."
        )
