"""Forward Advance's best opponent. Importing this loads NumPy."""

from __future__ import annotations

from boardkit.engine.state import Move
from boardkit.games.forward_advance.grid import OPPONENT
from boardkit.games.forward_advance.outlook import distances, geometry_of, threats
from boardkit.games.forward_advance.planning import Hop, Planner
from boardkit.games.forward_advance.state import END, ForwardAdvanceState

MENACE = 1.5  # how much it minds putting a marker back within reach of its own


def best_move(state: ForwardAdvanceState) -> Move:
    """The first move of the best plan for the whole turn."""
    if state.captured is not None:
        harm = placements(state)
        return max(harm, key=harm.__getitem__)
    planner = Planner(state)
    hops = planner.best(state.dice).hops
    return as_move(state, planner, hops[0]) if hops else END


def as_move(state: ForwardAdvanceState, planner: Planner, hop: Hop) -> Move:
    squares = planner.squares[hop.source], planner.squares[hop.target]
    return next(move for move in state.moves() if (move.source, move.target) == squares)


def placements(state: ForwardAdvanceState) -> dict[Move, float]:
    """How bad each square is for the captured marker: far from home, and no threat or block."""
    rules, owner, row = state.rules, OPPONENT[state.turn], (state.captured or 1) - 1
    distance = distances(rules, owner, state.pieces)[row].tolist()
    threat = threats(rules, owner, state.pieces)[row].tolist()
    index = geometry_of(rules, owner).index
    grid, needed = rules.grid, state.needed(state.turn)
    coming = [at for at, number in state.pieces[state.turn].items() if number in needed]

    def harm(square: str) -> float:
        at = index[square]
        in_our_way = sum(0.5 ** grid.distance(square, ours) for ours in coming)
        return float(distance[at] - MENACE * threat[at] - 2 * in_our_way)

    return {move: harm(str(move.target)) for move in state.moves()}
