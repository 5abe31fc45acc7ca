"""Whether a side that is given a 70% chance wins 70% of the time, in games between experts.

Run from the top of the checkout: python -m benchmarks.calibration [wahoo|forward-advance]
No game here was used in training, and every run agrees.
"""

import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"

import sys
from concurrent.futures import ProcessPoolExecutor

import numpy as np
from scipy.special import expit

import boardkit as bk
from boardkit.games.forward_advance import network
from boardkit.games.forward_advance.judge import BOLDNESS
from boardkit.games.wahoo.expert import CHECKED
from boardkit.games.wahoo.features import is_large
from boardkit.games.wahoo.network import learned_weights
from training.forward_advance import Tables
from training.wahoo_games import Games

WAHOO_GAMES, FORWARD_ADVANCE_GAMES = 5_000, 400
AT_ONCE, TABLES = 500, 200


def tallied(chances, winner):
    """For one game, by tenth of the scale: the forecasts, their sum, and how many came true."""
    tenths = np.minimum(chances * 10, 9).astype(int).ravel()
    won = np.broadcast_to(np.arange(chances.shape[1]) == winner, chances.shape)
    return [np.bincount(tenths, it, 10) for it in (None, chances.ravel(), won.ravel())]


def report(title, games):
    forecasts, expected, won = np.array(games).transpose(1, 0, 2)
    counts = np.maximum(forecasts.sum(axis=0), 1)
    gaps = (won - expected).sum(axis=0) / counts
    # A game's forecasts share one result, so the error is worked out game by game.
    errors = np.sqrt(((won - expected - gaps * forecasts) ** 2).sum(axis=0)) / counts
    worst = abs(gaps).argmax()
    print(f"{title}, {len(games):,} games. Won less forecast, in points, for each tenth:")
    print(
        "  "
        + " ".join(
            f"{100 * g:+.1f}" if n > 1 else "none" for g, n in zip(gaps, counts, strict=True)
        )
    )
    print(f"  largest {abs(100 * gaps[worst]):.1f} ± {196 * errors[worst]:.1f}", flush=True)


def wahoo_batch(rules, seed):
    """Played many at once, as in training, since one at a time would take an hour."""
    games = Games(rules, AT_ONCE, np.random.default_rng(seed))
    steps, ends = [], np.full(AT_ONCE, -1)
    while (ends < 0).any():
        step = games.step(learned_weights(large=is_large(rules)))
        ends[step.has_won & (ends < 0)] = len(steps)
        steps.append(step.worth[:, : games.track.teams])  # Partners share one forecast.
    lines = np.stack(steps, axis=1)
    return [tallied(it[:end], it[end].argmax()) for it, end in zip(lines, ends, strict=True)]


def wahoo(pool):
    for players, marbles, partners in sorted(CHECKED):
        rules = bk.Wahoo(players=players, marbles=marbles, partners=partners)
        seeds = range(1_000, 1_000 + WAHOO_GAMES // AT_ONCE)
        batches = [pool.submit(wahoo_batch, rules, seed) for seed in seeds]
        report(rules, [game for batch in batches for game in batch.result()])


def forward_advance_batch(seed):
    """Played many at once with the narrower search of training, which is far quicker."""
    tables = Tables(bk.ForwardAdvance(), TABLES, np.random.default_rng(seed), longest=1_000)
    weights, lines, games = network.learned_weights(), [[] for _ in range(TABLES)], []
    while lines:
        side, (seen, won, stops) = tables.side, tables.turn(weights)
        chances = expit(BOLDNESS * weights.log_odds(seen.T))
        for line, chance, has_won, has_stopped in zip(lines, chances, won, stops, strict=True):
            if not has_stopped:
                line.append([1 - chance, chance] if side else [chance, 1 - chance])
            elif has_won:
                games.append(tallied(np.array(line), side))
        lines = [line for line, has_stopped in zip(lines, stops, strict=True) if not has_stopped]
        tables.keep(~stops)
    return games


def forward_advance(pool):
    seeds = range(2_000, 2_000 + FORWARD_ADVANCE_GAMES // TABLES)
    games = [it for batch in pool.map(forward_advance_batch, seeds) for it in batch]
    report("Forward Advance", games)
    # Each turn but the last gives two forecasts. The unfinished games are the longest.
    turns = [forecasts.sum() / 2 + 1 for forecasts, _, _ in games]
    unfinished = FORWARD_ADVANCE_GAMES - len(games)
    print(f"  {unfinished} unfinished; median {np.median(turns + [np.inf] * unfinished):g} turns")


if __name__ == "__main__":
    with ProcessPoolExecutor() as pool:
        for part in (wahoo, forward_advance):
            if part.__name__.replace("_", "-") in sys.argv[1:] or not sys.argv[1:]:
                part(pool)
