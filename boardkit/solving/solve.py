"""`solve`: best play in a game that is small enough to work through."""

import os
import random

from boardkit.engine.dice import require_known
from boardkit.engine.errors import BoardkitError
from boardkit.engine.game import checked_rules, with_a_move_due
from boardkit.engine.rules import Rules
from boardkit.engine.state import Move, State
from boardkit.engine.words import counted, listed, shown
from boardkit.odds.best_play import Table
from boardkit.solving.effort import Effort
from boardkit.solving.explored import Explored, Searched
from boardkit.solving.goal import TOLERANCE, TURNS, Goal, Scoring
from boardkit.solving.stored import Stored, save


def solve(
    rules: Rules,
    *,
    score: Scoring | None = None,
    max_states: int | None = None,
    progress: bool = True,
) -> "Solution":
    """Work out best play: the best chance to win, and for a lone player the fewest turns.

    With `score`, a function of the final state, it is the highest expected score instead. Its
    players see the whole state, even what `rules` would hide from a person. A game of more than
    `max_states` states is refused, and `progress` shows a bar.

    Rivals each play for their own chance less the mean of the others', so a draw beats a loss.
    Nobody stalls forever. Where each would rather wait, or with three or more players, the result
    is one of the ways of playing that no player can improve on alone. A game that settles on none
    is refused. Without a `score`, it does not look past a move that wins at once, which keeps Pig
    finite.

    For one player, `score` returns a number, and ties go to the fewest turns. Negate it where low
    is good. For several it returns {seat: number} with every seat, and each raises their own score,
    whoever wins. To play for the lead, score each seat's points less the other's, and give partners
    the same score. `win_chance` and `expected_turns` then describe this play, and a game with a
    position from which it cannot end is refused.

    An interrupt ends the work and frees its memory.

    >>> import boardkit as bk
    >>> rules = bk.Wahoo(players=1, marbles=1)
    >>> round(bk.solve(rules).expected_turns(rules.start()), 2)
    13.09
    """
    require_known(checked_rules(rules).die)
    goal, effort = Goal(rules, score), Effort.checked(max_states, progress)
    ready: Solution | Table | None = None if goal.for_points else rules.solved()
    if isinstance(ready, Solution):
        ready._checked(rules.start())
        return ready
    if ready is None:
        ready = Explored(Searched(rules.start(), goal, effort), goal, effort)
    return Solution(goal, ready)


def load_solution(
    rules: Rules, path: str | os.PathLike[str], *, score: Scoring | None = None
) -> "Solution":
    """Open what `solution.save` wrote. Give the rules, and any score, that it was solved with.

    `path` is the file.

    It runs no code from the file, and refuses one that is damaged or has other rules. It tries
    10,000 sample steps to see if the game's code or score has changed, which can miss rare
    positions. A file of over 100,000 states is read as it is needed, so leave it in place.

    >>> import boardkit as bk
    >>> rules = bk.Wahoo(players=2, marbles=1)
    >>> bk.solve(rules).save("duel.solution")
    >>> bk.load_solution(rules, "duel.solution").best_move(rules.start().roll(6))
    <Move enter>
    """
    require_known(checked_rules(rules).die)
    goal = Goal(rules, score)
    return Solution(goal, Explored(Stored(path, goal), goal, Effort()))


class Solution:
    """Best play from any state of one game, with or without the dice rolled.

    The state may be one that play never reaches. The numbers are floats, from a policy iteration
    that stops when no move gains more than 1e-10, or that share of the turns or the largest score.
    `expected_turns` is infinite if the game may never end.

    >>> import boardkit as bk
    >>> rules = bk.Wahoo(players=1, marbles=1)
    >>> bk.solve(rules).best_move(rules.position({"red": [5]}, dice=[6]))
    <Move 5-19>
    """

    def __init__(self, goal: Goal, table: Table) -> None:
        self._goal, self._rules, self._table = goal, goal.rules, table

    def win_chance(self, state: State) -> dict[str, float]:
        """Each player's chance to win, if all play their best."""
        chances = self._table.worth(self._checked(state))[self._goal.wins]
        return dict(zip(self._rules.seats, chances.tolist(), strict=True))

    def expected_score(self, state: State) -> float | dict[str, float]:
        """The mean final score: a number for a lone player, and otherwise one for each seat."""
        if not self._goal.for_points:
            raise BoardkitError(
                "This is the play that wins most often, and it knows no score. "
                "Use solve(rules, score=...), with a function of the final state."
            )
        scores = self._table.worth(self._checked(state))[self._goal.scores].tolist()
        by_seat: dict[str, float] = dict(zip(self._rules.seats, scores, strict=True))
        return by_seat if len(scores) > 1 else float(scores[0])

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

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write a file for `load_solution`.

        States and rules may hold numbers, text, None, enums, devices, and tuples, frozensets and
        frozen dataclasses of those. One-player Wahoo has a solver of its own, which is not saved.
        """
        if not isinstance(self._table, Explored):
            raise BoardkitError(
                f"{self._rules!r} has a quick solver of its own, whose answers cannot be saved. "
                "Call solve(rules) wherever they are needed."
            )
        save(self._table, path)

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
        if self._goal.for_points:
            scores = zip(
                self._rules.seats, self._table.worth(start)[self._goal.scores], strict=True
            )
            facts = [f"{seat} scores {score:.6f} on average" for seat, score in scores]
        elif len(chances) == 1:
            facts.append(f"needs {self.expected_turns(start):.6f} turns on average")
        scale = " of the largest score" if self._goal.for_points else ""
        return (
            f"Best play in {self._rules!r}, over {counted(len(self._table), 'state')}\n"
            f"From the start, {listed(facts)}.\n"
            f"Computed, not sampled: no other move gains more than {TOLERANCE:g}{scale}.\n"
            "Its players see the whole state, even what the game would hide from a person."
        )
