"""Best play by policy iteration, one stage of the game at a time, from the end backward.

Fix a choice in every position, work out exactly what each position is then worth, and let a player
switch wherever another move is better. When nobody wants to switch, the play is best.
"""

from collections.abc import Iterator

import numpy as np

from boardkit.engine.errors import BoardkitError
from boardkit.solving.decisions import Decisions
from boardkit.solving.effort import Progress, require_room
from boardkit.solving.equations import solver
from boardkit.solving.goal import TOLERANCE, TURNS
from boardkit.solving.graph import STAGE, loops, spans, stages, ways_out
from boardkit.solving.linear import Array, uses_scipy

MAX_ROUNDS = 500
ROUNDS_TOGETHER = 15  # in which all players switch at once, which is quick but may never settle
MAX_GUESSES, SWEEPS_A_GUESS = 30, 6
BYTES_AN_EDGE = 80


def best_play(game: Decisions, progress: Progress) -> tuple[Array, Array]:
    """Each state's worth, and which of its options is best."""
    choices, stuck, groups = _plan(game)
    if game.goal.for_points and stuck.any():
        raise BoardkitError(
            f"{game.goal.rules!r} can reach a position from which it never ends, and so has no "
            "final score. End the game there, with stopped=True."
        )
    worths = np.zeros((game.size, game.goal.width))
    worths[game.settled] = game.given
    worths[stuck, TURNS] = np.inf if len(game.goal.seats) == 1 else 0
    tolerance = TOLERANCE * (abs(game.given[:, game.goal.scores]).max(initial=0) or 1)
    place, done = np.full(game.size, -1, dtype=np.int32), 0
    for group in groups:
        states = group[~(game.settled[group] | stuck[group])]
        if len(states):
            stage = _Stage(game, states, worths, place, tolerance)
            for _ in stage.rounds(choices[states]):
                progress.show("Solving", done, game.size)
            worths[states], choices[states] = stage.worths, stage.policy - stage.first_option
        done += len(group)
    return worths, choices


def _plan(game: Decisions) -> tuple[Array, Array, list[Array]]:
    """First choices that do not stall, the states from which no play can end, and the stages."""
    everything = np.arange(game.size, dtype=np.int32)
    source = everything.repeat(np.diff(game.first_edge[game.first_option]))
    following = ways_out(game.settled, source, game.target)
    on_the_way = np.flatnonzero(following[source] == game.target)
    options = np.searchsorted(game.first_edge, on_the_way, side="right") - 1
    choices = np.zeros(game.size, dtype=np.int32)
    choices[source[on_the_way]] = options - game.first_option[source[on_the_way]]
    groups = (
        stages(loops(game.size, source, game.target)) if _is_large(game) else [everything[::-1]]
    )
    return choices, following < 0, groups


def _is_large(game: Decisions) -> bool:
    return game.size > STAGE and uses_scipy(game.size)


class _Stage:
    """Some states, numbered afresh, from which play can only leave for states of known worth."""

    def __init__(
        self, game: Decisions, states: Array, known: Array, place: Array, tolerance: float
    ) -> None:
        self._goal, self._tolerance, self._is_large = game.goal, tolerance, _is_large(game)
        options, self.owner = spans(game.first_option, states)
        edges, option = spans(game.first_edge, options)
        require_room(BYTES_AN_EDGE * len(edges))
        self.first_option = np.searchsorted(self.owner, np.arange(len(states)))
        self.mover = game.mover[states]
        self._aims = game.goal.aims()[self.mover[self.owner], :TURNS]
        target, chance = game.target[edges], game.chance[edges]
        place[states] = np.arange(len(states))
        inside = place[target] >= 0
        self.option, self.chance = option[inside], chance[inside]
        self.source, self.target = self.owner[self.option], place[target[inside]]
        place[states] = -1
        # What each option earns at once: a turn, and the worth of the states that it leaves for.
        self._earned = self._totals(option[~inside], chance[~inside], known, target[~inside])
        if len(game.ends_turn):
            self._earned[:, TURNS] += np.bincount(option, chance * game.ends_turn[edges])
        self._leaves = np.bincount(option[~inside], minlength=len(options)) > 0
        self.worths = np.zeros((len(states), game.goal.width))

    def rounds(self, choices: Array) -> Iterator[None]:
        """Improve on these choices until `policy` is best, with a pause after each round."""
        self.policy: Array = self.first_option + choices
        if self._is_large and len(self._goal.seats) > 1:
            yield from self._guess()
        for count in range(MAX_ROUNDS):
            self._evaluate()
            yield
            better = self._improved(together=count < ROUNDS_TOGETHER)
            if better is None:
                return
            self.policy = better
        raise BoardkitError(
            f"Best play in {self._goal.rules!r} does not settle: each player's best moves keep "
            "changing with the others'. Compare some bots with markov() or simulate()."
        )

    def _guess(self) -> Iterator[None]:
        """Get near to best play by value iteration, whose sweeps cost far less than a round."""
        from scipy.sparse import csr_array

        shape = len(self.owner), len(self.policy)
        steps = csr_array((self.chance, (self.option, self.target)), shape=shape)
        earned = np.ascontiguousarray(self._earned[:, :TURNS])
        policy, worths = self.policy, earned[self.policy]
        for count in range(MAX_GUESSES):
            for _ in range(SWEEPS_A_GUESS):
                options = earned + steps @ worths
                worths = options.take(policy, axis=0)
            best, gains = self._gains(self._lead(options), policy)
            if count and not gains.any():
                break
            policy = np.where(gains, best, policy)
            yield
        self.policy = np.where(self._can_leave(policy), policy, self.policy)

    def _evaluate(self) -> None:
        taken = self.policy[self.source] == self.option
        source, target, b = self.source[taken], self.target[taken], self._earned[self.policy]
        endless = np.isinf(b[:, TURNS])
        b[endless, TURNS] = 0
        self.worths[np.isinf(self.worths[:, TURNS]), TURNS] = 0
        self.worths = solver(len(b), source, target, self.chance[taken])(b, self.worths)
        self.worths[:, self._goal.wins] = self.worths[:, self._goal.wins].clip(0, 1)
        if endless.any():  # the least risk of never ending makes the expected length infinite
            self.worths[ways_out(endless, source, target) >= 0, TURNS] = np.inf

    def _totals(self, option: Array, chance: Array, worths: Array, target: Array) -> Array:
        """For each option, the worth that these edges lead to, weighted by their chances."""
        sums = [np.bincount(option, chance * it[target], len(self.owner)) for it in worths.T]
        return np.column_stack(sums).astype(float, copy=False)

    def _improved(self, together: bool) -> Array | None:
        """The policy after switching to better moves. None if nobody can."""
        options = self._earned + self._totals(self.option, self.chance, self.worths, self.target)
        policy, lead, alone = (
            self.policy,
            self._lead(options[:, :TURNS]),
            len(self._goal.seats) == 1,
        )
        best, gains = self._gains(lead, policy)
        if gains.any():
            if together and not alone:
                safe = gains & self._can_leave(np.where(gains, best, policy))
                if safe.any():
                    return np.where(safe, best, policy)
            # One player at a time: two who switch at once can chase each other forever.
            return np.where(gains & (self.mover == self.mover[gains].max()), best, policy)
        if not alone:
            return None
        # A lone player then hurries, but never at the cost of a chance to win, or of points.
        as_good = lead >= lead[best][self.owner] - self._tolerance
        turns = np.where(as_good, options[:, TURNS], np.inf)
        best = self._highest(-turns)
        gains = turns[best] < turns[policy] * (1 - TOLERANCE)
        return np.where(gains, best, policy) if gains.any() else None

    def _lead(self, options: Array) -> Array:
        """What each option is worth to the player who may choose it."""
        lead: Array = np.einsum("ij,ij->i", options, self._aims)
        return lead

    def _gains(self, lead: Array, policy: Array) -> tuple[Array, Array]:
        best = self._highest(lead)
        return best, lead[best] > lead[policy] + self._tolerance

    def _can_leave(self, policy: Array) -> Array:
        taken = policy[self.source] == self.option
        return ways_out(self._leaves[policy], self.source[taken], self.target[taken]) >= 0

    def _highest(self, scores: Array) -> Array:
        """Each state's first option with the highest score."""
        highest = scores[self.first_option]
        np.maximum.at(highest, self.owner, scores)
        tops = np.flatnonzero(scores == highest[self.owner])
        return tops[np.diff(self.owner[tops], prepend=-1) > 0]
