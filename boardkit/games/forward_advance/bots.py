"""Forward Advance's opponents: a racer that ignores danger, and the expert."""

import random
from fractions import Fraction

from boardkit.engine.judge import as_seen
from boardkit.engine.state import Move
from boardkit.games.forward_advance.grid import AREA_DEPTH, NUMBERS, OPPONENT
from boardkit.games.forward_advance.state import ForwardAdvanceState
from boardkit.odds.policy import Score, equally_likely, highest_with_noise

Outcomes = dict[Move, ForwardAdvanceState]

# A little chance in each choice lets the racer work its way round a block.
MOVE_NOISE, END_NOISE = 200, 100


def expert(state: ForwardAdvanceState, rng: random.Random) -> Move:
    """Plan the whole turn, for the position that a small neural network likes best."""
    from boardkit.games.forward_advance.expert import best_move  # here, because it loads NumPy

    moves = state.moves()
    return best_move(as_seen(state)) if len(moves) > 1 else moves[0]


def greedy(state: ForwardAdvanceState, rng: random.Random) -> Move:
    """Win if it can. Otherwise shorten its own race and lengthen the opponent's."""
    if state.captured is not None:
        return rng.choice(_furthest_back(state))
    outcomes = _outcomes(state)
    if win := _winning_move(state, outcomes):
        return win
    scores = _scores(state, outcomes)
    return max(scores, key=lambda move: scores[move][0] + rng.choice(range(scores[move][1])))


def _greedy_chances(state: ForwardAdvanceState) -> dict[Move, Fraction]:
    """How likely `greedy` is to pick each move. It draws too often to try every way."""
    if state.captured is not None:
        return equally_likely(_furthest_back(state))
    outcomes = _outcomes(state)
    if win := _winning_move(state, outcomes):
        return equally_likely([win])
    return highest_with_noise(_scores(state, outcomes))


greedy.move_chances = _greedy_chances  # type: ignore[attr-defined]


def _outcomes(state: ForwardAdvanceState) -> Outcomes:
    return {move: state.after_move(move) for move in state.moves()}


def _winning_move(state: ForwardAdvanceState, outcomes: Outcomes) -> Move | None:
    for move, after in outcomes.items():
        # A win by capture is declared only when the marker is back.
        if after.winner or (move.captures and not after.needed(state.turn)):
            return move
    return None


def _scores(state: ForwardAdvanceState, outcomes: Outcomes) -> dict[Move, Score]:
    """Each move's appeal, and how much noise it gets."""
    player, opponent = state.turn, OPPONENT[state.turn]
    their_cost_now = race_cost(state, opponent)

    def score(move: Move, after: ForwardAdvanceState) -> Score:
        their_cost = race_cost(after, opponent) if move.captures else their_cost_now
        noise = END_NOISE if move.target is None else MOVE_NOISE
        return 3 * their_cost - 10 * race_cost(after, player), noise

    return {move: score(move, after) for move, after in outcomes.items()}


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
