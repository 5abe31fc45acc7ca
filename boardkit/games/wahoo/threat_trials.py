"""Estimating threats by playing the turn, where it is too long to count.

Each victim gets its own trials. They capture it if they can, and otherwise make the move that
leaves the marbles best placed for it. Perfect play could do a little better.
"""

import numpy as np

from boardkit.games.wahoo.hunt import Batch, Hunt, Piece
from boardkit.sampling.estimate import Estimate

TRIALS = 1_000


def estimates(hunt: Hunt, rolled: tuple[int, ...]) -> dict[Piece, Estimate]:
    rng, prospects = np.random.default_rng(0), _prospects(hunt)  # A position has one estimate.
    victims = np.arange(len(hunt.victims)).repeat(TRIALS)
    own, captures = hunt.start.repeat(len(victims), axis=1), np.zeros(len(hunt.victims), int)
    while victims.size:
        free = hunt.free(own)
        faces = np.full(len(victims), rolled[0]) if rolled else _roll(hunt, free, rng)
        is_hit, goes_on = np.zeros((2, len(victims)), bool)
        for face, hits in hunt.hits(own, free).items():
            is_hit |= (faces == face) & (hits >> victims & 1 == 1)
            if face in hunt.rules.again_on and (has_it := faces == face).any():
                own[:, has_it], goes_on[has_it] = _best_move(
                    hunt, own[:, has_it], face, prospects, victims[has_it]
                )
        captures += np.bincount(victims[is_hit], minlength=len(captures))
        goes_on &= ~is_hit & (hunt.hopes[own[: hunt.rules.marbles]] >> victims & 1).any(axis=0)
        own, victims, rolled = own[:, goes_on], victims[goes_on], ()
    return {it: Estimate(int(n), TRIALS) for it, n in zip(hunt.victims, captures, strict=True)}


def _roll(hunt: Hunt, free: Batch, rng: np.random.Generator) -> Batch:
    """A face that would only be rolled again is left out, so that every turn ends."""
    rules, faces = hunt.rules, np.array([*hunt.ways.of])
    is_idle = [
        ~free[ways].any(axis=(0, 1)) & (rules.again_when_blocked and face in rules.again_on)
        for face, ways in hunt.ways.of.items()
    ]
    weights = np.array(rules.die.weights)[faces - 1, None]
    ends = np.where(is_idle, 0, weights).cumsum(axis=0)
    found: Batch = faces[(ends <= rng.integers(ends[-1])).sum(axis=0)]
    return found


def _best_move(
    hunt: Hunt, own: Batch, face: int, prospects: Batch, victims: Batch
) -> tuple[Batch, Batch]:
    """The arrangements after it, and whether the turn goes on."""
    after, is_legal = hunt.moves(own, hunt.free(own), face)
    worth = prospects[after[: hunt.rules.marbles], victims].sum(axis=0)
    best, can_move = np.where(is_legal, worth, -1).argmax(axis=0), is_legal.any(axis=0)
    moved = np.where(can_move, after[:, best, np.arange(len(best))], own)
    return moved, np.asarray(can_move | hunt.rules.again_when_blocked)


def _prospects(hunt: Hunt) -> Batch:
    """By spot and victim, the chance for a marble that is on its own."""
    weights, targets = hunt.rules.die.weights, hunt.ways.targets
    is_there = hunt.victim_at[:, None] >> np.arange(len(hunt.victims)) & 1
    chances = np.zeros(is_there.shape)
    for _ in range(hunt.ways.size):
        worth = {True: np.maximum(is_there, chances), False: is_there}
        chances = np.zeros(is_there.shape)
        for face, ways in hunt.ways.of.items():
            landed = worth[face in hunt.rules.again_on][targets[ways]] * (
                targets[ways, :, None] > 0
            )
            chances += landed.max(axis=0) * weights[face - 1] / sum(weights)
    return chances
