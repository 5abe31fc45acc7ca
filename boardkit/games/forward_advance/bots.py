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
        return min(moves, key=lambda move: state.rules.grid.advance(opponent, str(move.target)))
    outcomes = {move: state.after_move(move) for move in moves}
    for move, after in outcomes.items():
        if not after.needed(player):
            return move

    def appeal(move: Move) -> int:
        after = outcomes[move]
        noise = rng.choice(range(END_NOISE if move.target is None else MOVE_NOISE))
        return 3 * race_cost(after, opponent) - 10 * race_cost(after, player) + noise

    return max(moves, key=appeal)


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
