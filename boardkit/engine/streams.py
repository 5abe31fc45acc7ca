"""Seeded random numbers: one stream for the dice and one for each seat's bot.

The generator is SplitMix64, whose n-th number is a function of the key and n alone. So a stream
costs nothing to seed, and can jump to any point, which is why undo never re-rolls the dice.
Seeded dice are part of the public interface: nothing here may change its results.
"""

import random
import secrets
from typing import Any

from boardkit.engine.checks import whole_number

MASK = 2**64 - 1
GAMMA = 0x9E3779B97F4A7C15
DICE_STREAM = 0
DRAWS_PER_STEP = 2**32  # each decision gets its own stretch of its bot's stream


def scramble(number: int) -> int:
    """Mix the bits of a 64-bit number, so that neighboring inputs give unrelated outputs."""
    number &= MASK
    number = (number ^ number >> 30) * 0xBF58476D1CE4E5B9 & MASK
    number = (number ^ number >> 27) * 0x94D049BB133111EB & MASK
    return number ^ number >> 31


def checked_seed(seed: object) -> int:
    """Return the given seed, or draw one, small enough for any JSON reader to keep exact."""
    return secrets.randbits(53) if seed is None else whole_number(seed, "seed", 0, MASK)


def series_seed(seed: object) -> int:
    """Drawn from `random`, which a lesson's page seeds, so a simulated answer survives a reload."""
    return checked_seed(random.getrandbits(53) if seed is None else seed)


def game_seed(seed: int, number: int) -> int:
    """The seed of one game in a series. Game 0 has the series' own."""
    return (seed + scramble(number)) & MASK


class Stream(random.Random):
    """A `random.Random` that reads numbers from `position` onward in one stream of a seed."""

    def __init__(self, seed: int = 0, number: int = DICE_STREAM) -> None:
        self.key = scramble(scramble(seed + GAMMA) + (number + 1) * GAMMA)
        self.seek(0)

    def seek(self, position: int) -> "Stream":
        self.position = position
        self.gauss_next = None
        return self

    def _next(self) -> int:
        self.position += 1
        return scramble(self.key + self.position * GAMMA)

    def random(self) -> float:
        return (self._next() >> 11) / 2**53

    def getrandbits(self, k: int, /) -> int:
        bits = 0
        for _ in range((k + 63) // 64):
            bits = bits << 64 | self._next()
        return bits >> (-k % 64)

    def choice(self, seq: Any) -> Any:
        # Python is free to change how its own choice draws. This one always takes one number.
        return seq[int(self.random() * len(seq))]

    def seed(self, a: Any = None, version: int = 2) -> None:
        self.key = random.Random(a).getrandbits(64)
        self.seek(0)

    def getstate(self) -> tuple[Any, ...]:
        return self.key, self.position, self.gauss_next

    def setstate(self, state: tuple[Any, ...]) -> None:
        self.key, self.position, self.gauss_next = state


def bot_stream(seed: int, seat: int, step: int) -> Stream:
    """A new one for each step, so that nothing a bot does to it, such as seeding it, lasts."""
    return Stream(seed, seat + 1).seek(step * DRAWS_PER_STEP)
