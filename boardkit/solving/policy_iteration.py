"""Best play in any small game, by policy iteration.

Fix a choice in every position, work out exactly what each position is then worth, and let a player
switch wherever another move is better. When nobody wants to switch, the play is best.
"""

from collections.abc import Iterator, Mapping

import numpy as np

from boardkit.engine.errors import BoardkitError
from boardkit.engine.state import Move, State
from boardkit.solving.graph import Edge, Walk, move_edge, roll_edges, ways_out
from boardkit.solving.linear import Array, solver

TOLERANCE = 1e-10  # a smaller gain than this is taken for rounding error
MAX_ROUNDS = 500
TURNS = -1  # A state's worth is an array: each seat's chance to win, and then the turns left.


def final_worth(state: State) -> Array:
    return np.array([*(seat in state.winners for seat in state.rules.seats), 0], dtype=float)


class Explored:
    """A table that grows whenever it is asked about a state that it has not met."""

    def __init__(self, start: State) -> None:
        self._worths: dict[State, Array] = {}
        self._choices: dict[State, int] = {}
        self.worth(start)

    def __len__(self) -> int:
        return len(self._worths)

    def worth(self, state: State) -> Array:
        if state not in self._worths:
            game = _Decisions(state, self._worths)
            worths, choices = game.solved()
            for found, worth, choice in zip(game.states, worths, choices.tolist(), strict=True):
                self._worths.setdefault(found, worth)
                self._choices.setdefault(found, choice)
        return self._worths[state]

    def best_move(self, state: State) -> Move:
        moves = state.moves()
        for move in moves:
            if len(moves) == 1 or state.turn in state.after_move(move).winners:
                return move
        # Not just any move of equal worth, which might put off a sure win forever.
        self.worth(state)
        return moves[self._choices[state]]


def _options(state: State) -> list[list[Edge]]:
    """What a player can do: each move, or else the one option of rolling."""
    if state.needs_roll:
        return [list(_rolls_with_forced_moves(state))]
    edges = [move_edge(state, move) for move in state.moves()]
    # Nothing beats a win now. Looking no further keeps a game finite where, as in Pig, a player
    # could roll on forever.
    wins = [edge for edge in edges if state.turn in edge.after.winners]
    return [[edge] for edge in wins[:1] or edges]


def _rolls_with_forced_moves(state: State) -> Iterator[Edge]:
    for edge in roll_edges(state):
        moves = edge.after.moves()
        forced = len(moves) == 1 and not edge.ends_turn
        yield move_edge(edge.after, moves[0], edge.chance) if forced else edge


class _Decisions:
    """A game as arrays: each state owns some options, and each option has some edges."""

    def __init__(self, start: State, known: Mapping[State, Array]) -> None:
        walk, seats = Walk(start, "to solve"), start.rules.seats
        settled: dict[int, Array] = {}
        owners: list[int] = []
        edges = []
        for number, state in walk:
            if state.is_over or state in known:
                settled[number] = final_worth(state) if state.is_over else known[state]
            # A settled state gets one empty option, so that every state has a choice.
            for option in [[]] if number in settled else _options(state):
                edges += [(len(owners), walk.number(s), float(p), end) for s, p, end in option]
                owners.append(number)
        self.states, self.players, self.ends = walk.states, len(seats), list(settled)
        self.mover = np.array([seats.index(state.turn) for state in self.states])
        self.are_rivals = np.array(
            [[it not in start.rules.team_of(s) for it in seats] for s in seats]
        )
        self.given = np.zeros((len(self.states), len(seats) + 1))
        for number, worth in settled.items():
            self.given[number] = worth
        self.owner = np.array(owners)
        self.first_option = np.searchsorted(self.owner, np.arange(len(self.states)))
        option, target, self.chance, self.ends_turn = np.array(edges).reshape(-1, 4).T
        self.option, self.target = option.astype(int), target.astype(int)
        self.source = self.owner[self.option]

    def solved(self) -> tuple[Array, Array]:
        """Each state's worth, and which of its moves is best."""
        policy, stuck = self._toward_an_end()
        for _ in range(MAX_ROUNDS):
            worths = self._worths(policy, stuck)
            better = self._improved(policy, self._option_worths(worths))
            if better is None:
                return worths, policy - self.first_option
            policy = better
        raise BoardkitError(
            f"Best play in {self.states[0].rules!r} does not settle: each player's best moves keep "
            "changing with the others'. Compare some bots with markov() or simulate()."
        )

    def _toward_an_end(self) -> tuple[Array, Array]:
        """A first policy that does not stall, and the states from which no play can end."""
        onward = ways_out(self.ends, zip(self.source.tolist(), self.target.tolist(), strict=True))
        following = np.array([onward.get(number, -1) for number in range(len(self.states))])
        on_the_way = following[self.source] == self.target
        policy = self.first_option.copy()
        policy[self.source[on_the_way]] = self.option[on_the_way]
        return policy, following < 0

    def _worths(self, policy: Array, stuck: Array) -> Array:
        taken = (policy[self.source] == self.option) & ~stuck[self.source]
        source, target, chance = self.source[taken], self.target[taken], self.chance[taken]
        endless = stuck | np.isinf(self.given[:, TURNS])
        b = np.nan_to_num(self.given, posinf=0)
        np.add.at(b[:, TURNS], source, chance * self.ends_turn[taken])
        worths = solver(len(b), source, target, chance)(b)
        worths[:, :TURNS] = worths[:, :TURNS].clip(0, 1)
        if endless.any():  # the least risk of never ending makes the expected length infinite
            links = zip(source.tolist(), target.tolist(), strict=True)
            worths[list(ways_out(np.flatnonzero(endless).tolist(), links)), TURNS] = np.inf
        return worths

    def _option_worths(self, worths: Array) -> Array:
        after = worths[self.target]
        after[:, TURNS] += self.ends_turn
        totals = np.zeros((len(self.owner), self.players + 1))
        np.add.at(totals, self.option, after * self.chance[:, None])
        return totals

    def _improved(self, policy: Array, options: Array) -> Array | None:
        """The policy after one player has switched to better moves. None if nobody can."""
        own = options[np.arange(len(options)), self.mover[self.owner]]
        are_rivals = self.are_rivals[self.mover[self.owner]]
        rivals = (options[:, :TURNS] * are_rivals).sum(axis=1)
        lead = own - rivals / are_rivals.sum(axis=1).clip(min=1)  # so a draw is better than a loss
        best = self._highest(lead)
        gains = lead[best] > lead[policy] + TOLERANCE
        if gains.any():
            # One player at a time: two who switch at once can chase each other forever.
            return np.where(gains & (self.mover == self.mover[gains].max()), best, policy)
        if self.players > 1:
            return None
        # A lone player then hurries, but never at the cost of a chance to win.
        turns = np.where(lead >= lead[best][self.owner] - TOLERANCE, options[:, TURNS], np.inf)
        best = self._highest(-turns)
        gains = turns[best] < turns[policy] * (1 - TOLERANCE)
        return np.where(gains, best, policy) if gains.any() else None

    def _highest(self, scores: Array) -> Array:
        """Each state's option with the highest score."""
        return np.lexsort((-scores, self.owner))[self.first_option]
