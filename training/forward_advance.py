"""Teach Forward Advance's network by self-play, and write its weights into the package.

Run from the top of the checkout: python -m training.forward_advance
Each position learns from the estimates that followed it, and in the end from the result: TD(λ).
"""

import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"

from collections import deque
from pathlib import Path

import numpy as np
from scipy.special import expit
from tqdm import trange

import boardkit as bk
from boardkit.games.forward_advance import network
from boardkit.games.forward_advance.lattice import Positions, counted, has_won, lattice_of
from boardkit.games.forward_advance.network import GRAIN, ValueNetwork, features
from boardkit.games.forward_advance.planning import Planner

SEED, ROUNDS, TURNS = 0, 48, 64  # Each round plays so many turns at every table, and then learns.
TABLES = {
    bk.ForwardAdvance(): 192,
    bk.ForwardAdvance(scoring="once"): 24,
    bk.ForwardAdvance(scoring="once", size=(8, 6)): 24,
}
BREADTH, LONGEST = 2, 600
PRACTICE = {"haste": 1 / 32, "guard": 0}  # In practice the network decides almost alone.
HIDDEN, MEMORY, PASSES, BATCH = 32, 20, 2, 512
LAMBDA, RATE, DECAY = 0.8, 0.001, 0.05
FILE = Path(network.__file__).with_name("expert.npz")


class Tables:
    """Many games in step with each other. When one ends, another starts in its place."""

    def __init__(self, rules, count, rng, longest=LONGEST):
        self.lattice, self.rng, self.side, self.longest = lattice_of(rules), rng, 0, longest
        self.start = Positions.of(rules.start())
        self.now, self.turns = self.start.take(np.zeros(count, int)), np.zeros(count, int)
        self.rolls = counted(list(rules.roll_chances))
        self.chances = [float(it) for it in rules.roll_chances.values()]

    def turn(self, weights, **style):
        """What the network sees at the end of each turn, who has won, and which games stop."""
        count = len(self.turns)
        rolled = self.now._replace(dice=self.rng.choice(self.rolls, count, p=self.chances))
        planner = Planner(self.lattice, self.side, weights, BREADTH, **style)
        self.now = planner.best(rolled, np.arange(count)).ends
        seen, _ = features(self.lattice, self.side, self.now)
        won = has_won(self.lattice, self.side, self.now)
        self.turns, self.side = self.turns + 1, 1 - self.side
        stops = won | (self.turns >= self.longest)
        self.now.put(stops, self.start)
        self.turns[stops] = 0
        return seen.T, won, stops

    def keep(self, rows):
        self.now, self.turns = self.now.take(rows), self.turns[rows]


def play(tables, weights):
    """Features, wins and stops, each by turn and game."""
    turns = [[it.turn(weights, **PRACTICE) for it in tables] for _ in range(TURNS)]
    return [np.array([np.concatenate([it[n] for it in turn]) for turn in turns]) for n in range(3)]


def targets(weights, seen, won, stops):
    """For each position, a blend of the later estimates in its game."""
    estimates = np.where(won, 1, [expit(weights.log_odds(it.T)) for it in seen])
    blend, wanted = estimates[-1], estimates.copy()
    for turn in reversed(range(len(seen) - 1)):
        wanted[turn] = np.where(stops[turn], estimates[turn], 1 - blend)
        blend = LAMBDA * wanted[turn] + (1 - LAMBDA) * estimates[turn]
    return wanted


def gradients(weights, seen, wanted):
    """Of the cross-entropy, for positions by row."""
    hidden = np.maximum(seen @ weights.hidden.T + weights.bias, 0)
    error = (expit(hidden @ weights.output + seen @ weights.direct) - wanted) / len(seen)
    back = np.outer(error, weights.output) * (hidden > 0)
    return back.T @ seen, back.sum(axis=0), error @ hidden, error @ seen


class Learner:
    """Adam with weight decay. The games are played by a running average, which is steadier."""

    def __init__(self, width, rng):
        direct = np.zeros(width)
        direct[network.STEPS_LEFT] = (
            -0.5,
            0.5,
        )  # To begin with, it just compares these.
        parts = rng.normal(0, width**-0.5, (HIDDEN, width)), *np.zeros((2, HIDDEN)), direct
        self.weights = ValueNetwork(*(it.astype(np.float32) for it in parts))
        self.average = ValueNetwork(*(it.copy() for it in self.weights))
        self.speeds = [np.zeros_like(it) for it in self.weights]
        self.sizes = [np.full_like(it, 1e-4) for it in self.weights]
        self.rng = rng

    def learn(self, seen, won, stops, rate):
        wanted = targets(self.average, seen, won, stops).astype(np.float32).ravel()
        seen, rows = seen.reshape(len(wanted), -1), self.rng.permutation(np.flatnonzero(~stops))
        for batch in np.array_split(rows, len(rows) // BATCH):
            slopes = gradients(self.weights, seen[batch], wanted[batch])
            parts = self.weights, self.average, self.speeds, self.sizes, slopes
            for weight, average, speed, size, slope in zip(*parts, strict=True):
                speed += 0.1 * (slope - speed)
                size += 0.01 * (slope**2 - size)
                weight -= rate * (speed / (np.sqrt(size) + 1e-8) + DECAY * weight)
                average += 0.01 * (weight - average)


def train():
    rng = np.random.default_rng(SEED)
    tables = [Tables(rules, count, rng) for rules, count in TABLES.items()]
    learner = Learner(len(features(tables[0].lattice, 0, tables[0].start)[0]), rng)
    recent = deque(maxlen=MEMORY)
    for done in trange(ROUNDS, mininterval=20):
        recent.append(play(tables, learner.average))
        remembered = [np.concatenate(it) for it in zip(*recent, strict=True)]
        for _ in range(PASSES):
            learner.learn(*remembered, RATE * (1 - done / 75))
    return learner.average


def save(weights, file):
    whole = {name: np.rint(it * GRAIN).astype(np.int32) for name, it in weights._asdict().items()}
    np.savez_compressed(file, **whole)


if __name__ == "__main__":
    save(train(), FILE)
