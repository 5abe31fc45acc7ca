"""Teach Wahoo's networks by self-play, and write the weights into the package.

Run from the top of the checkout: python -m training.wahoo [large] [ROUNDS]
The large network, for partners and six arms, starts from the other one, and so needs fewer rounds.
"""

import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # Quicker for small matrices, and the same on every run.

import sys
from functools import cache
from itertools import cycle, pairwise
from pathlib import Path

import numpy as np
from tqdm import trange

import boardkit as bk
from boardkit.games.wahoo import network
from boardkit.games.wahoo.features import features
from training.wahoo_games import Games

SEED = 1
ROUNDS, LARGE_ROUNDS = 1_200, 300
HIDDEN = (64, 32)
GAMES_AT_ONCE, STEPS = 64, 48
LAMBDA = 0.95  # how far a position's target looks past the next roll
BLUNDERS = 0.1  # the share of moves made at random, so that it learns about poor positions too
FASTEST_RATE, SLOWEST_RATE = 2e-3, 2e-5
BATCH, MEMORY = 192, 24  # A round's positions are learned from over this many rounds.

HOUSE_RULES = [
    {"center": True},
    {"corner_jump": False},
    {"enter_on": [6], "again_on": [6]},
    {"enter_on": [1, 2, 3, 4, 5, 6], "again_on": []},
    {"die": bk.Die([1, 1, 1, 1, 1, 3]), "again_when_blocked": True},
    {"enter_on": [1], "center": True, "jump_overtakes": False},
]


def schedule(rng):
    """The games to play in each round, without end: mostly the usual ones."""
    known = {}
    while True:
        other = {"players": int(rng.integers(1, 5)), "marbles": int(rng.integers(1, 5))}
        short = {"players": int(rng.choice([1, 2, 2])), "marbles": int(rng.choice([1, 2, 4]))}
        house = {"players": int(rng.choice([1, 2, 2, 3, 4])), **HOUSE_RULES[rng.integers(6)]}
        usual = [{"players": players} for players in (2, 4, 2, 3, 4)]
        for keywords in (*usual, other, short, house):
            rules = bk.Wahoo(**keywords)
            if rules not in known:
                known[rules] = Games(rules, GAMES_AT_ONCE, rng)
                stagger(known[rules], rng)
            yield known[rules]


def large_schedule(rng):
    @cache
    def games_of(rules):
        games = Games(rules, GAMES_AT_ONCE, rng)
        games.go_to([part_played(rules, rng) for _ in range(GAMES_AT_ONCE)])
        return games

    pairs, six_pairs = {"partners": True}, {"players": 6, "partners": True}
    kinds = [pairs, six_pairs, {"players": 6}, {"players": 5}]
    others = [{"marbles": 2}, {"center": True}, {"marbles": 1}, {"marbles": 3}]
    for number in cycle(range(len(kinds) * len(others))):
        other = kinds[number % 4] | others[(number + number // 4) % 4]
        for keywords in (pairs, six_pairs, kinds[2 + number % 2], pairs, other):
            yield games_of(bk.Wahoo(**keywords))


def part_played(rules, rng):
    """A position from anywhere in a game, since these games are too long to wait for their ends."""
    game = bk.Game(rules, bots="greedy", seed=int(rng.integers(2**32)))
    game.finish()
    rolls = [step for step in game.history if step.dice]
    return rolls[rng.integers(len(rolls))].before


def stagger(games, rng):
    """Scatter one seat's marbles, so that the games are not all at the same stage."""
    count, players, marbles = games.places.shape
    spread = np.argsort(rng.random((count, 59)), axis=1)[:, :marbles]
    games.places[np.arange(count), rng.integers(players, size=count)] = np.sort(spread, axis=1)


def look_ahead(games, weights):
    """Take a step in every game. Return it, and the average worth of all six possible rolls."""
    count = len(games.turn)
    everyone = np.arange(count)
    best, any_move = games.choices(weights, np.repeat(everyone, 6), np.tile(np.arange(6), count))
    turn_costs = (games.rules.players == 1) / network.TURNS_PER_POINT
    worth = best.worth - turn_costs * best.ends_turn[:, None]
    rolled = 6 * everyone + games.roll()
    chosen, blunders = best.rows(rolled), games.rng.random(count) < BLUNDERS
    for part, other in zip(chosen, any_move.rows(rolled[blunders]), strict=True):
        part[blunders] = other
    games.go_on(chosen)
    return chosen, games.track.chances @ worth.reshape(count, 6, -1)


def experience(games, weights):
    """Play on, and give each position a target, as in TD(λ).

    A position should be worth the average of its rolls, so any gap is an error. The target adds up
    the errors along the game. Leaving out the luck of the actual rolls saves most of the noise.
    """
    steps = [look_ahead(games, weights) for _ in range(STEPS)]
    error, seen, targets = 0, [], []
    for (now, _), (_, average) in reversed(list(pairwise(steps))):
        error = (average - now.worth + LAMBDA * error) * ~now.has_won[:, None]
        seen.append(now.features[~now.has_won])
        targets.append((now.worth + error)[~now.has_won])
    return np.concatenate(seen), np.concatenate(targets), games.track.teams


def gradients(weights, seen, targets, teams):
    """Of cross-entropy, or for a lone player of the squared error. Both come to the same form."""
    count, players, width = seen.shape
    *inputs, scores = network.layers(weights, seen.reshape(-1, width))
    error = (network.as_chances(scores.reshape(count, players), teams) - targets) / count
    error, found = error.reshape(-1, 1).astype(np.float32) * (0.3 if players == 1 else 1), []
    for number in reversed(range(len(inputs))):
        found = [inputs[number].T @ error, error.sum(axis=0), *found]
        if number:
            error = error @ weights[2 * number].T * (inputs[number] > 0)
    return found


class Adam:
    def __init__(self, weights):
        self.weights = weights
        self.drift = [np.zeros_like(it) for it in weights]
        self.size = [np.full_like(it, 1e-4) for it in weights]

    def step(self, gradients, rate):
        for weight, drift, size, it in zip(
            self.weights, self.drift, self.size, gradients, strict=True
        ):
            drift += 0.1 * (it - drift)
            size += 0.005 * (it * it - size)
            weight -= rate * drift / (np.sqrt(size) + 1e-5)


def first_weights(rng):
    games = Games(bk.Wahoo(), 1, rng)
    sizes = (features(games.track, games.places, games.turn).shape[2], *HIDDEN, 1)
    return [
        part.astype(np.float32)
        for before, after in pairwise(sizes)
        for part in (rng.normal(0, 0.7 / before**0.5, (before, after)), np.zeros(after))
    ]


def widened_weights(rng):
    """The usual network, as yet blind to the features that only large games have."""
    games = Games(bk.Wahoo(partners=True), 1, rng)
    width = features(games.track, games.places, games.turn).shape[2]
    first, *rest = (array.copy() for array in network.learned_weights(large=False))
    return [np.pad(first, ((0, width - len(first)), (0, 0))), *rest]


def train(rounds, *, large):
    rng = np.random.default_rng(SEED)
    weights, recent = widened_weights(rng) if large else first_weights(rng), []
    adam, coming = Adam(weights), large_schedule(rng) if large else schedule(rng)
    fastest_rate = FASTEST_RATE / 2 if large else FASTEST_RATE
    for number in trange(rounds, mininterval=20):
        recent = [*recent[1 - MEMORY :], experience(next(coming), weights)]
        left = 1 - number / rounds
        for _ in range(3):
            for seen, targets, teams in recent:
                chosen = rng.integers(len(seen), size=BATCH)
                found = gradients(weights, seen[chosen], targets[chosen], teams)
                adam.step(found, SLOWEST_RATE + fastest_rate * left**2)
    return weights


if __name__ == "__main__":
    large, numbers = "large" in sys.argv, [int(it) for it in sys.argv[1:] if it != "large"]
    learned = train(numbers[0] if numbers else LARGE_ROUNDS if large else ROUNDS, large=large)
    file = Path(network.__file__).with_name(network.FILES[large])
    np.savez_compressed(file, *(array.astype(np.float16) for array in learned))
