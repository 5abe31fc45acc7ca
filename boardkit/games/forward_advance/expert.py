"""Forward Advance's best opponent. Importing this loads NumPy."""

import numpy as np

from boardkit.engine.state import Move
from boardkit.games.forward_advance.grid import COLORS, NUMBERS, OPPONENT
from boardkit.games.forward_advance.lattice import NUMBER_OF, Positions, lattice_of, options
from boardkit.games.forward_advance.network import learned_weights, plain_weights
from boardkit.games.forward_advance.planning import FUSS, Planner
from boardkit.games.forward_advance.state import END, ForwardAdvanceState
from boardkit.solving.linear import Array

BREADTH = 2  # Every first move is followed up anyway, and it plans anew after each.


def best_move(state: ForwardAdvanceState) -> Move:
    appeal = choices(state, planner_for(state))
    return max(appeal, key=appeal.__getitem__)


def planner_for(state: ForwardAdvanceState) -> Planner:
    # The network has seen no game that a side cannot win, and makes odd choices in one.
    weights = plain_weights() if lacking(state) else learned_weights()
    return Planner(lattice_of(state.rules), COLORS.index(state.turn), weights, BREADTH)


def lacking(state: ForwardAdvanceState) -> list[str]:
    """The colors that can never win, since they play with only part of a set."""
    waiting = {OPPONENT[state.turn]: [state.captured]}
    return [
        color
        for color, own in state.pieces.items()
        if not {*own.values(), *state.scored[color], *waiting.get(color, ())} >= set(NUMBERS)
    ]


def choices(state: ForwardAdvanceState, planner: Planner) -> dict[Move, float]:
    """For every legal move, the appeal of the best plan for the whole turn that starts with it."""
    first_steps = _first_moves if state.captured is None else _placements
    moves, appeal = state.moves(), planner.best(*first_steps(state, planner)).appeal
    appeal[[move != END for move in moves]] -= FUSS
    return dict(zip(moves, appeal.tolist(), strict=True))


def _first_moves(state: ForwardAdvanceState, planner: Planner) -> tuple[Positions, Array]:
    """Where the legal moves may lead, and for each such position, which move it comes from."""
    now, index = Positions.of(state), state.rules.grid.index
    _, sources, targets, after = options(planner.lattice, planner.side, now)
    rows = {
        (index.get(str(move.source)), index.get(str(move.target))): row
        for row, move in enumerate(state.moves())
    }
    groups = [rows[ends] for ends in zip(sources.tolist(), targets.tolist(), strict=True)]
    ended = now._replace(dice=np.zeros_like(now.dice))
    both = Positions(*map(np.concatenate, zip(after, ended, strict=True)))
    return both, np.array([*groups, rows[None, None]])


def _placements(state: ForwardAdvanceState, planner: Planner) -> tuple[Positions, Array]:
    squares = [state.rules.grid.index[str(move.target)] for move in state.moves()]
    after, owner = Positions.of(state).take(np.zeros(len(squares), int)), 1 - planner.side
    is_waiting = (after.at[0, owner] == planner.lattice.off) & (state.captured == NUMBER_OF)
    after.at[:, owner, is_waiting.argmax()] = squares
    return after, np.arange(len(squares))
