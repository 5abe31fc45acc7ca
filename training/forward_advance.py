"""Teach Forward Advance's network by play, and write its weights into the package.

Run from the top of the checkout: python -m training.forward_advance
Each position learns from the estimates that followed it, and in the end from the result: TD(λ).
Some turns are played in other styles, so that it also knows the positions that people reach.
There it learns only from where its own play would have led, as Q-learning does.

It takes about 20 minutes on two cores, and needs g++ 12 or later.
"""

import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"

from collections import deque
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
from scipy.special import expit
from tqdm import trange

import boardkit as bk
from boardkit.games.forward_advance import network
from boardkit.games.forward_advance.network import GRAIN, ValueNetwork
from training.forward_advance_games import HIDDEN, WIDTH, Style, Table, packed

SEED, ROUNDS, GAMES = 0, 360, 128  # Each round plays so many games, and then learns.
TABLES = {
    bk.ForwardAdvance(): 0.8,
    bk.ForwardAdvance(scoring="once"): 0.12,
    bk.ForwardAdvance(scoring="once", size=(8, 6)): 0.08,
}
TEACHER = Style(network=1, haste=3 / 64)
BLOCKER = Style(blocking=35, racing=0.001)
RACER, BEGINNER = Style(racing=1, noise=1, breadth=1), Style(racing=0.1, noise=1, breadth=1)
PAIRINGS = {
    (TEACHER, TEACHER): 0.4,
    (TEACHER, BLOCKER): 0.15,
    (TEACHER, TEACHER._replace(noise=0.5)): 0.1,
    (TEACHER, RACER): 0.1,
    (RACER, RACER): 0.18,
    (RACER, BEGINNER): 0.07,
}
LONGEST, SHUFFLED = 400, 0.3
MEMORY, BATCH = 16, 512
LAMBDA, RATE, DECAY = 0.7, 0.001, 0.02
FILE = Path(network.__file__).with_name("expert.npz")


def pick(chances, rng):
    return list(chances)[rng.choice(len(chances), p=list(chances.values()))]


def play(tables, weights, rng, pool):
    """What the network saw at the end of each turn, and what it should have said."""
    net, playing = packed(weights), []
    for _ in range(GAMES):
        table, styles = tables[pick(TABLES, rng)], pick(PAIRINGS, rng)[:: rng.choice([1, -1])]
        start = rng.permuted(table.start, axis=1) if rng.random() < SHUFFLED else None
        seed = int(rng.integers(1, 2**31 - 1))
        playing.append(pool.submit(table.play, net, styles, TEACHER, seed, LONGEST, start))
    games = [it.result() for it in playing]
    return np.concatenate([it.seen[:-1] for it in games]), np.concatenate([*map(targets, games)])


def targets(game):
    """For each turn but the last, a blend of the later estimates in its game."""
    taught, is_as_taught = game.taught.tolist(), game.is_as_taught.tolist()
    wanted = [1 - taught[-1]]
    for turn in reversed(range(1, len(taught) - 1)):
        share = LAMBDA * is_as_taught[turn]
        wanted.append(1 - (share * wanted[-1] + (1 - share) * taught[turn]))
    return np.array(wanted[::-1], np.float32)


def gradients(weights, seen, wanted):
    """Of the cross-entropy, for positions by row."""
    hidden = np.maximum(seen @ weights.hidden.T + weights.bias, 0)
    error = (expit(hidden @ weights.output + seen @ weights.direct) - wanted) / len(seen)
    back = np.outer(error, weights.output) * (hidden > 0)
    return back.T @ seen, back.sum(axis=0), error @ hidden, error @ seen


class Learner:
    """Adam with weight decay. The games are played by a running average, which is steadier."""

    def __init__(self, rng):
        direct = np.zeros(WIDTH)
        direct[network.STEPS_LEFT] = -0.5, 0.5  # To begin with, it just compares these.
        parts = rng.normal(0, WIDTH**-0.5, (HIDDEN, WIDTH)), *np.zeros((2, HIDDEN)), direct
        self.weights = ValueNetwork(*(it.astype(np.float32) for it in parts))
        self.average = ValueNetwork(*(it.copy() for it in self.weights))
        self.speeds = [np.zeros_like(it) for it in self.weights]
        self.sizes = [np.full_like(it, 1e-4) for it in self.weights]
        self.rng = rng

    def learn(self, seen, wanted, rate):
        for batch in np.array_split(self.rng.permutation(len(seen)), len(seen) // BATCH):
            slopes = gradients(self.weights, seen[batch], wanted[batch])
            parts = self.weights, self.average, self.speeds, self.sizes, slopes
            for weight, average, speed, size, slope in zip(*parts, strict=True):
                speed += 0.1 * (slope - speed)
                size += 0.01 * (slope**2 - size)
                weight -= rate * (speed / (np.sqrt(size) + 1e-8) + DECAY * weight)
                average += 0.005 * (weight - average)


def rounds(pool):
    """The network after each round."""
    rng = np.random.default_rng(SEED)
    tables = {rules: Table(rules) for rules in TABLES}
    learner, recent = Learner(rng), deque(maxlen=MEMORY)
    for done in trange(ROUNDS, mininterval=20):
        recent.append(play(tables, learner.average, rng, pool))
        remembered = [np.concatenate(it) for it in zip(*recent, strict=True)]
        learner.learn(*remembered, RATE * (1.1 - done / ROUNDS))
        yield learner.average


def save(weights, file):
    whole = {name: np.rint(it * GRAIN).astype(np.int32) for name, it in weights._asdict().items()}
    np.savez_compressed(file, **whole)


if __name__ == "__main__":
    with ThreadPoolExecutor(os.cpu_count()) as threads:
        *_, weights = rounds(threads)
    save(weights, FILE)
