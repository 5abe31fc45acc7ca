"""How well the experts play, how long they think, and whether their games end.

Run from the top of the checkout: python -m benchmarks.strength [PART]
The parts are wahoo, large-wahoo, solved, forward-advance, advice, remainders and speed.
The games are seeded, so every run agrees, apart from the times.
"""

import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"

import random
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import cycle
from statistics import median

import numpy as np

import boardkit as bk
from benchmarks.yardstick.coach import blocker
from benchmarks.yardstick.expert import planner
from boardkit.games.wahoo.bots import greedy
from boardkit.games.wahoo.expert import best_moves
from boardkit.sampling.estimate import Estimate

WORKERS = os.cpu_count()
WAHOO_GAMES, MOST_TURNS = 20_000, 1_000
LARGE_GAMES, AT_ONCE = 1_500, 500
REVIEWED = range(100, 110)  # seeds


def never_moves(state, rng):
    return "end"


def advised(state, rng):
    """Someone who always plays the coach's first choice."""
    return bk.coach(state)[0].move


def match(rules, opponent, games, seed=1, bot="expert", **options):
    bots = dict.fromkeys(rules.seats, opponent) | {"red": bot}
    return bk.simulate(
        rules,
        bots=bots,
        games=games,
        seed=seed,
        rotate=True,
        workers=WORKERS,
        progress=False,
        **options,
    )


def wahoo_wins(rules, seed):
    """Games side by side, so that the expert can weigh all of their positions at once."""
    rng, teams = random.Random(seed), cycle(map(rules.team_of, rules.seats))
    games, wins = [(rules.start(), next(teams)) for _ in range(AT_ONCE)], 0
    while games:
        games = [(until_a_choice(state, team, rng), team) for state, team in games]
        wins += sum(state.winner in team for state, team in games)
        games = [(state, team) for state, team in games if not state.is_over]
        moves = best_moves([state for state, _ in games]) if games else []
        games = [(state.play(move), team) for (state, team), move in zip(games, moves, strict=True)]
    return wins


def until_a_choice(state, experts, rng):
    while not state.is_over:
        if state.needs_roll:
            state = state.roll(state.rules.die.roll(rng))
        moves = state.moves()
        if len(moves) > 1 and state.turn in experts:
            break
        state = state.play(greedy(state, rng) if len(moves) > 1 else moves[0])
    return state


def wahoo():
    with ProcessPoolExecutor() as pool:
        for players in (2, 4):
            wins = sum(
                pool.map(
                    partial(wahoo_wins, bk.Wahoo(players=players)), range(WAHOO_GAMES // AT_ONCE)
                )
            )
            print(f"Wahoo, against {players - 1} greedy: {Estimate(wins, WAHOO_GAMES)}", flush=True)


def large_wahoo():
    """An expert, with an expert partner if there is one, against `greedy` in every other seat."""
    with ProcessPoolExecutor() as pool:
        for players, partners in ((4, True), (6, True), (6, False)):
            rules = bk.Wahoo(players=players, partners=partners)
            wins = sum(pool.map(partial(wahoo_wins, rules), range(LARGE_GAMES // AT_ONCE)))
            print(f"{rules}: {Estimate(wins, LARGE_GAMES)}", flush=True)


def solved():
    """What the expert gives up against best play."""
    rules = bk.Wahoo(players=2, marbles=1)
    solution = bk.solve(rules)
    best = solution.win_chance(rules.start())["red"]
    for bot in ("expert", "greedy"):
        chance = bk.markov(rules, bots={"red": bot, "yellow": solution.bot}).win_chance["red"]
        print(f"One marble each, {bot} as red: {float(chance):.6f}; best play {best:.6f}")
    rules = bk.Wahoo(players=1)
    solution = bk.solve(rules)
    for bot in ("expert", "greedy"):
        losses = [turns_given_up(solution, bk.Game(rules, bots=bot, seed=n)) for n in range(500)]
        margin = 1.96 * np.std(losses) / len(losses) ** 0.5
        print(f"Alone with four marbles, {bot}: {np.mean(losses):.2f} ± {margin:.2f} extra turns")


def turns_given_up(solution, game):
    """Adding up each move's exact cost leaves out the luck, so few games are needed."""
    game.finish()
    choices = (step for step in game.history if step.move and len(step.before.moves()) > 1)
    best = ((step, step.before.play(solution.best_move(step.before))) for step in choices)
    return sum(solution.expected_turns(it.after) - solution.expected_turns(b) for it, b in best)


def forward_advance():
    for opponent, games in ((blocker, 200), (planner, 30), ("greedy", 20), (never_moves, 10)):
        results = match(bk.ForwardAdvance(), opponent, games, seed=4, max_turns=MOST_TURNS)
        name = getattr(opponent, "__name__", opponent)
        print(f"Forward Advance, against {name}: {results.entrant_win_rates['expert']}")
        print(
            f"  {results.unfinished} unfinished; median {median(results.turns):g} turns", flush=True
        )


def advice():
    results = match(bk.ForwardAdvance(), blocker, 200, seed=7, bot=advised, max_turns=MOST_TURNS)
    print(f"The coach against blocker: {results.entrant_wins}, {results.unfinished} unfinished")


def left_over(rules, opponent, seed):
    game = bk.Game(rules, bots=dict.fromkeys(rules.seats, opponent) | {"red": "greedy"}, seed=seed)
    game.finish(max_turns=MOST_TURNS)
    return 100 * abs(bk.review(game, progress=False).accounts["red"].remainder)


def remainders():
    """What a review cannot put down to luck or to moves. `greedy` stands in for a person."""
    for rules in (bk.ForwardAdvance(), bk.Wahoo(players=2), bk.Wahoo()):
        for opponent in ("random", "greedy", "expert"):
            left = [left_over(rules, opponent, seed) for seed in REVIEWED]
            print(
                f"{rules}, against {opponent}: median {median(left):.0f} points, "
                f"most {max(left):.0f}; {sum(it < 25 for it in left)} of {len(left)} under 25",
                flush=True,
            )


def speed():
    for rules, unit in ((bk.Wahoo(), "move"), (bk.ForwardAdvance(), "turn")):
        thinking, reviews = [], []
        for seed in range(5):
            game, spent = bk.Game(rules, bots="expert", seed=seed), 0
            while not game.state.is_over:
                began = time.process_time()
                step = game.step()
                spent += time.process_time() - began
                if step.ends_turn or (unit == "move" and step.move):
                    thinking, spent = [*thinking, spent * 1000], 0
            began = time.process_time()
            bk.review(game, progress=False)
            reviews.append((time.process_time() - began, sum(it.ends_turn for it in game.history)))
        print(
            f"{rules.title}: median {median(thinking):.1f} ms a {unit}, "
            f"slowest {max(thinking):.0f}; "
            f"reviews: {', '.join(f'{turns} turns in {s:.1f} s' for s, turns in sorted(reviews))}"
        )


if __name__ == "__main__":
    for part in (wahoo, large_wahoo, solved, forward_advance, advice, remainders, speed):
        if part.__name__.replace("_", "-") in sys.argv[1:] or not sys.argv[1:]:
            part()
