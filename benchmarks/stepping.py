"""Random four-player Wahoo, against OpenSpiel's `maedn` stepped from Python.

Run `python benchmarks/stepping.py`. Both sides run the same loop and pick moves the same way. They
take turns in short bursts, so that a busy machine slows both alike: trust only the ratios.
"""

import random
import statistics
import time

import pyspiel

import boardkit as bk

ROUNDS = 25
GAMES_PER_BURST = 20

WAHOO = bk.Wahoo(players=4)
MAEDN = pyspiel.load_game("maedn", {"players": 4})


def play_wahoo(rng, roll):
    state, rolls = WAHOO.start(), 0
    while not state.is_over:
        if state.needs_roll:
            state = state.roll(roll(state, rng))
            rolls += 1
        else:
            state = state.play(rng.choice(state.moves()))
    return rolls


def play_maedn(rng, roll):
    state, rolls = MAEDN.new_initial_state(), 0
    while not state.is_terminal():
        if state.is_chance_node():
            state.apply_action(roll(state, rng))
            rolls += 1
        else:
            state.apply_action(rng.choice(state.legal_actions()))
    return rolls


def by_outcomes(state, rng):
    actions, chances = zip(*state.chance_outcomes(), strict=True)
    return rng.choices(actions, chances)[0]


def by_die(state, rng):
    return state.rules.die.roll(rng)


def by_fractions(state, rng):
    rolls, chances = zip(*state.chances().items(), strict=True)
    return rng.choices(rolls, map(float, chances))[0][0]


def fair_face(state, rng):
    return int(rng.random() * 6) + 1


def fair_action(state, rng):
    return int(rng.random() * 6)


# How Wahoo and maedn each get their roll.
CONTESTS = {
    "each rolls its usual way, die.roll() and chance_outcomes()": (by_die, by_outcomes),
    "both are handed a fair die": (fair_face, fair_action),
    "both sample listed chances, which in Wahoo are Fractions": (by_fractions, by_outcomes),
}


def rolls_per_second(play, roll, rng):
    began = time.process_time()
    rolls = sum(play(rng, roll) for _ in range(GAMES_PER_BURST))
    return rolls / (time.process_time() - began)


def report(name, our_roll, their_roll):
    rng = random.Random(1)
    rounds = [
        (rolls_per_second(play_wahoo, our_roll, rng), rolls_per_second(play_maedn, their_roll, rng))
        for _ in range(ROUNDS)
    ]
    ours, theirs = map(statistics.median, zip(*rounds, strict=True))
    low, ratio, high = statistics.quantiles(wahoo / maedn for wahoo, maedn in rounds)
    print(
        f"{name}: ratio {ratio:.2f} (quartiles {low:.2f} to {high:.2f}); "
        f"Wahoo {ours:,.0f} and maedn {theirs:,.0f} rolls per CPU-second"
    )


if __name__ == "__main__":
    for name, rolls in CONTESTS.items():
        report(name, *rolls)
