"""Forward Advance's simple opponent: a racer that ignores danger."""

import random

from boardkit.engine.state import Move
from boardkit.games.forward_advance.grid import AREA_DEPTH, NUMBERS, OPPONENT
from boardkit.games.forward_advance.state import ForwardAdvanceState

# A little chance in each choice lets the racer work its way round a block.
MOVE_NOISE, END_NOISE = 200, 100


def greedy(state: ForwardAdvanceState, rng: random.Random) -> Move:
    """Win if it can. Otherwise shorten its own race and lengthen the opponent's."""
    moves = state.moves()
    player, opponent = state.turn, OPPONENT[state.turn]
    if state.captured is not None:
        return rng.choice(_furthest_back(state))
    outcomes = {move: state.after_move(move) for move in moves}
    for move, after in outcomes.items():
        # A win by capture is declared only when the marker is back.
        if after.winner or (move.captures and not after.needed(player)):
            return move
    their_cost_now = race_cost(state, opponent)

    def appeal(move: Move) -> int:
        after = outcomes[move]
        noise = rng.choice(range(END_NOISE if move.target is None else MOVE_NOISE))
        their_cost = race_cost(after, opponent) if move.captures else their_cost_now
        return 3 * their_cost - 10 * race_cost(after, player) + noise

    return max(moves, key=appeal)


def _furthest_back(state: ForwardAdvanceState) -> list[Move]:
    """All the best placements. Always taking the first would jam both sides on the a-file."""
    grid, owner = state.rules.grid, OPPONENT[state.turn]
    ranks = {move: grid.advance(owner, str(move.target)) for move in state.moves()}
    back = min(ranks.values())
    return [move for move, rank in ranks.items() if rank == back]


def race_cost(state: ForwardAdvanceState, color: str) -> int:
    """How far a color is from winning, counting mostly the nearer marker of each number."""
    grid = state.rules.grid
    to_go: dict[int, list[int]] = {n: [] for n in NUMBERS}
    for square, number in state.pieces[color].items():
        to_go[number].append(grid.ranks_to_go(color, square))
    if state.captured is not None and color != state.turn:
        to_go[state.captured].append(grid.ranks - AREA_DEPTH)  # it is bound for the back rank
    unscored = (ranks for n, ranks in to_go.items() if ranks and n not in state.scored[color])
    return sum(_number_cost(*sorted(ranks)) for ranks in unscored)


def _number_cost(nearer: int, other: int = 0) -> int:
    return 100 * nearer + 6 * nearer**2 + 15 * other + (100 if nearer else 0)
