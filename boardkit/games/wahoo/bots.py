"""Wahoo's opponents."""

import random

from boardkit.engine.judge import as_seen
from boardkit.engine.state import Move
from boardkit.games.wahoo.state import WahooState


def expert(state: WahooState, rng: random.Random) -> Move:
    """Take the move that a small neural network gives the best chance."""
    from boardkit.games.wahoo.expert import best_move  # here, because it loads NumPy

    moves = state.moves()
    return best_move(as_seen(state)) if len(moves) > 1 else moves[0]


def greedy(state: WahooState, rng: random.Random) -> Move:
    """Prefer a capture, then a corner jump, then entering, then whatever ends furthest along.

    It sends a partner back only when it must.
    """
    track = state.rules.track

    def appeal(move: Move) -> tuple[int, bool, bool, float]:
        target = track.numbers[move.target]
        # The center is one step from the last corner, so it counts as just short of it.
        progress = track.corners[-1] - 0.5 if target == track.center else target
        capture = -1 if state.hits_partner(move) else move.captures
        return capture, track.is_corner_jump(move), move.source is None, progress

    moves = state.moves()
    return max(moves, key=appeal) if len(moves) > 1 else moves[0]
