"""The expert's small neural networks. training/wahoo.py teaches them by self-play."""

from functools import cache
from importlib.resources import files

import numpy as np

from boardkit.solving.linear import Array

Weights = list[Array]  # each layer's matrix, and then its biases

FILES = {False: "expert.npz", True: "expert_large.npz"}  # by `features.is_large`
TURNS_PER_POINT = 10  # A lone player's score is the turns left, in tens and negative.


@cache
def learned_weights(*, large: bool) -> Weights:
    with (files(__package__) / FILES[large]).open("rb") as file, np.load(file) as arrays:
        return [array.astype(np.float32) for array in arrays.values()]


def layers(weights: Weights, rows: Array) -> list[Array]:
    """What goes into each layer, and last of all a score for each row."""
    values = [rows]
    for number in range(0, len(weights), 2):
        sums = values[-1] @ weights[number] + weights[number + 1]
        values.append(np.maximum(sums, 0) if number + 2 < len(weights) else sums)
    return values


def worths(weights: Weights, features: Array, teams: int) -> Array:
    """By position and seat: the chance to win, or a lone player's score."""
    count, players, width = features.shape
    scores = layers(weights, features.reshape(-1, width))[-1]
    return as_chances(scores.reshape(count, players), teams)


def as_chances(scores: Array, teams: int) -> Array:
    """Partners add up their scores, and both get the team's chance."""
    count, players = scores.shape
    if players == 1:
        return scores
    scores = scores.reshape(count, -1, teams).sum(axis=1)
    odds = np.exp(scores - scores.max(axis=1, keepdims=True))
    return np.tile(odds / odds.sum(axis=1, keepdims=True), players // teams)
