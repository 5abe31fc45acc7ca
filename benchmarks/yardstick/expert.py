"""The planner: it weighs its own way home, its captures and its threats, and never defends."""

from benchmarks.yardstick.outlook import distances, threats
from benchmarks.yardstick.planning import Planner
from boardkit.engine.state import Move
from boardkit.games.forward_advance.grid import OPPONENT
from boardkit.games.forward_advance.state import END, ForwardAdvanceState

MENACE = 1.5  # how much it minds putting a marker back within reach of its own


def planner(state, rng):
    moves = state.moves()
    return best_move(state) if len(moves) > 1 else moves[0]


def best_move(state: ForwardAdvanceState) -> Move:
    """The first move of the best plan for the whole turn."""
    if state.captured is not None:
        harm = placements(state)
        return max(harm, key=harm.__getitem__)
    search = Planner(state)
    hops = search.best(state.dice).hops
    return state.find_move(search.moves(hops)[0]) if hops else END


def placements(state: ForwardAdvanceState) -> dict[Move, float]:
    """How bad each square is for the captured marker: far from home, and no threat or block."""
    rules, owner, row = state.rules, OPPONENT[state.turn], (state.captured or 1) - 1
    distance = distances(rules, owner, state.pieces)[row].tolist()
    threat = threats(rules, owner, state.pieces)[row].tolist()
    grid, needed = rules.grid, state.needed(state.turn)
    coming = [at for at, number in state.pieces[state.turn].items() if number in needed]

    def harm(square: str) -> float:
        at = grid.index[square]
        in_our_way = sum(0.5 ** grid.distance(square, ours) for ours in coming)
        return float(distance[at] - MENACE * threat[at] - 2 * in_our_way)

    return {move: harm(str(move.target)) for move in state.moves()}
