"""Whether a side that is given a 70% chance wins 70% of the time, in games between experts.

Run from the top of the checkout: python -m benchmarks.calibration [wahoo|forward-advance]
No game here was used in training, and every run agrees.
"""

import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"

import sys
from concurrent.futures import ProcessPoolExecutor

import numpy as np

import boardkit as bk
from boardkit.engine.streams import game_seed
from boardkit.games.forward_advance import network
from boardkit.games.forward_advance.planning import DELAY, HASTE
from boardkit.games.wahoo.expert import CHECKED
from boardkit.games.wahoo.features import is_large
from boardkit.games.wahoo.network import learned_weights
from training.forward_advance_games import Style, Table, packed
from training.wahoo_games import Games

WAHOO_GAMES, FORWARD_ADVANCE_GAMES = 5_000, 2_000
AT_ONCE = 500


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


def forward_advance_batch(first_seed):
    """Played by the training code, which plans a whole turn at once and is far quicker."""
    table, net = Table(bk.ForwardAdvance()), packed(network.learned_weights())
    expert, games = Style(network=1, haste=HASTE, delay=DELAY, breadth=8), []
    for seed in range(first_seed, first_seed + AT_ONCE):
        game = table.play(net, (expert, expert), None, game_seed(0, seed) % 2**31, 1_000)
        if game.winner is not None:
            red = game.taught[:-1].astype(float)
            red[1::2] = 1 - red[1::2]
            games.append(tallied(np.column_stack([red, 1 - red]), game.winner))
    return games


def forward_advance(pool):
    seeds = range(0, FORWARD_ADVANCE_GAMES, AT_ONCE)
    games = [it for batch in pool.map(forward_advance_batch, seeds) for it in batch]
    report("Forward Advance", games)
    # Each turn but the last gives two forecasts. The unfinished games are the longest.
    unfinished = FORWARD_ADVANCE_GAMES - len(games)
    turns = [forecasts.sum() / 2 + 1 for forecasts, _, _ in games] + [1_000] * unfinished
    median, longest = np.percentile(turns, [50, 90])
    print(f"  {unfinished} unfinished; median {median:g} turns, nine in ten within {longest:g}")


if __name__ == "__main__":
    with ProcessPoolExecutor() as pool:
        for part in (wahoo, forward_advance):
            if part.__name__.replace("_", "-") in sys.argv[1:] or not sys.argv[1:]:
                part(pool)
