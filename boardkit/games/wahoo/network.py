"""The expert's small neural network. training/wahoo.py teaches it, by letting it play itself."""

from functools import cache
from importlib.resources import files

import numpy as np

from boardkit.solving.linear import Array

Weights = list[Array]  # each layer's matrix, and then its biases

TURNS_PER_POINT = 10  # A lone player's score is the turns left, in tens and negative.


@cache
def learned_weights() -> Weights:
    with (files(__package__) / "expert.npz").open("rb") as file, np.load(file) as arrays:
        return [array.astype(np.float32) for array in arrays.values()]


def layers(weights: Weights, rows: Array) -> list[Array]:
    """What goes into each layer, and last of all a score for each row."""
    values = [rows]
    for number in range(0, len(weights), 2):
        sums = values[-1] @ weights[number] + weights[number + 1]
        values.append(np.maximum(sums, 0) if number + 2 < len(weights) else sums)
    return values


def worths(weights: Weights, features: Array) -> Array:
    """By position and seat: the chance to win, or a lone player's score."""
    count, players, width = features.shape
    return as_chances(layers(weights, features.reshape(-1, width))[-1].reshape(count, players))


def as_chances(scores: Array) -> Array:
    if scores.shape[1] == 1:
        return scores
    odds = np.exp(scores - scores.max(axis=1, keepdims=True))
    return odds / odds.sum(axis=1, keepdims=True)  # type: ignore[no-any-return]
