"""Wahoo's opponents."""

import random

from boardkit.engine.judge import as_seen
from boardkit.engine.state import Move
from boardkit.games.wahoo.state import WahooState
from boardkit.games.wahoo.track import CENTER, CORNERS, NUMBERS, is_corner_jump


def expert(state: WahooState, rng: random.Random) -> Move:
    """Take the move that a small neural network gives the best chance."""
    from boardkit.games.wahoo.expert import best_move  # here, because it loads NumPy

    moves = state.moves()
    return best_move(as_seen(state)) if len(moves) > 1 else moves[0]


def greedy(state: WahooState, rng: random.Random) -> Move:
    """Prefer a capture, then a corner jump, then entering, then whatever ends furthest along."""
    return max(state.moves(), key=_appeal)


def _appeal(move: Move) -> tuple[bool, bool, bool, float]:
    target = NUMBERS[move.target]
    # The center is one step from the last corner, so it counts as just short of it.
    progress = CORNERS[-1] - 0.5 if target == CENTER else target
    return move.captures, is_corner_jump(move), move.source is None, progress
