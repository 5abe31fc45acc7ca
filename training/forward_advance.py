"""Fit Forward Advance's win chances to games between two experts, and write them into the package.

Run from the top of the checkout: python -m training.forward_advance
"""

import json
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, log_expit
from tqdm import tqdm

import boardkit as bk
from boardkit.games.forward_advance import judge

# The benchmarks use others.
SEEDS = (*range(2_000, 3_000), *range(10_000, 11_000), *range(1_000_000, 1_000_500))
EVERY = 3  # Neighboring positions are too alike to add much. It is odd, to get both colors.
FILE = Path(judge.__file__).with_name("judge.json")


def examples(seed):
    """Positions from one game, each with whether the player to roll went on to win."""
    game = bk.Game(bk.ForwardAdvance(), bots="expert", seed=seed)
    winner = game.finish(max_turns=1_000).winner
    rolls = [step.before for step in game.history if step.dice][seed % EVERY :: EVERY]
    return [(judge.features(state), state.turn == winner) for state in rolls if winner]


def fit(seen, won):
    """Logistic regression with no negative weight, so that progress can never look like a loss."""

    def loss(weights):
        odds = seen @ weights
        value = -np.where(won, log_expit(odds), log_expit(-odds)).mean()
        return value, seen.T @ (expit(odds) - won) / len(won)

    width = seen.shape[1]
    options = {"ftol": 1e-13, "gtol": 1e-9}
    return minimize(loss, np.zeros(width), jac=True, bounds=[(0, None)] * width, options=options).x


if __name__ == "__main__":
    with ProcessPoolExecutor() as pool:
        games = tqdm(pool.map(examples, SEEDS, chunksize=10), total=len(SEEDS), mininterval=20)
        seen, won = map(np.array, zip(*(pair for game in games for pair in game), strict=True))
    FILE.write_text(json.dumps([round(weight, 5) for weight in fit(seen, won)]) + "\n")
