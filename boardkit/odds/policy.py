"""The exact chance that a bot picks each move.

A bot is asked again and again, with a generator that walks through every way its draws could
fall. One that draws too often for that may carry the answer as `bot.move_chances(state)`.
"""

import math
import pickle
import random
import sys
from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache
from typing import Any, NoReturn

from boardkit.engine.bots import BotChoice, ask_bot, bot_name, find_bot, random_bot
from boardkit.engine.errors import BoardkitError
from boardkit.engine.state import Move, State
from boardkit.odds.chance import CERTAIN

MAX_REPLAYS = 10_000

Score = tuple[int, int]  # a base, and how many equally likely amounts (0, 1...) may be added


def move_chances(bot: BotChoice, state: State) -> dict[Move, Fraction]:
    """The moves that the bot may pick, with their chances. Empty unless a move is due."""
    choose, moves = find_bot(state.rules, bot), state.moves()
    if len(moves) < 2:
        return dict.fromkeys(moves, CERTAIN)
    if choose is random_bot:
        return equally_likely(moves)
    formula: Callable[[State], dict[Move, Fraction]] | None = getattr(choose, "move_chances", None)
    if formula:
        return formula(state)
    try:
        return _replayed(bot, state) if isinstance(bot, str) else _watched(bot, state)
    except _Uncountable as fault:
        raise BoardkitError(
            f"The bot {bot_name(bot)!r} makes choices that cannot be counted exactly.",
            in_code=f"It {fault}. Let it make a few draws with rng.choice, rng.randint or "
            "rng.shuffle, or estimate the answer with simulate().",
        ) from None


def equally_likely(moves: tuple[Move, ...] | list[Move]) -> dict[Move, Fraction]:
    return dict.fromkeys(moves, Fraction(1, len(moves)))


def highest_with_noise(scores: dict[Move, Score]) -> dict[Move, Fraction]:
    """The chance that each move scores highest once noise is added. A tie goes to the first."""
    best = max(base for base, _ in scores.values())
    rivals = {m: (base - best, noise) for m, (base, noise) in scores.items() if base + noise > best}
    chances = _chances_of_highest(tuple(rivals.values()))
    return {move: chance for move, chance in zip(rivals, chances, strict=True) if chance}


@lru_cache(maxsize=1024)
def _chances_of_highest(scores: tuple[Score, ...]) -> list[Fraction]:
    wins = [0] * len(scores)
    for top in range(max(base + noise for base, noise in scores)):
        below = [min(max(top - base, 0), noise) for base, noise in scores]
        up_to = [min(max(top + 1 - base, 0), noise) for base, noise in scores]
        for i, (base, noise) in enumerate(scores):
            if base <= top < base + noise:
                wins[i] += math.prod(below[:i]) * math.prod(up_to[i + 1 :])
    total = math.prod(noise for _, noise in scores)
    return [Fraction(count, total) for count in wins]


class _Uncountable(BaseException):
    """Not an Exception, so that it passes through a bot's own handlers."""


class _Forking(random.Random):
    """Draws like an odometer: `advance` turns it to the next way that the draws could fall."""

    def __init__(self) -> None:
        self.picks: list[int] = []
        self.sizes: list[int] = []
        self.gauss_next = None

    def _randbelow(self, size: int) -> int:
        # choice, randrange, randint, sample and shuffle all draw through this.
        if size > MAX_REPLAYS or len(self.sizes) > MAX_REPLAYS:
            raise _Uncountable("draws in too many ways")
        if len(self.sizes) == len(self.picks):
            self.picks.append(0)
        self.sizes.append(size)
        return self.picks[len(self.sizes) - 1]

    def getrandbits(self, k: int, /) -> int:
        return self._randbelow(1 << k)

    def random(self) -> NoReturn:
        raise _Uncountable("draws a decimal, as rng.random() and rng.choices() do")

    def seed(self, *args: Any, **keywords: Any) -> NoReturn:
        raise _Uncountable("seeds its generator")

    def advance(self) -> bool:
        del self.picks[len(self.sizes) :]
        while self.picks and self.picks[-1] + 1 >= self.sizes[len(self.picks) - 1]:
            self.picks.pop()
        if self.picks:
            self.picks[-1] += 1
        self.sizes.clear()
        return bool(self.picks)


def _replayed(bot: BotChoice, state: State) -> dict[Move, Fraction]:
    rng = _Forking()
    chances: dict[Move, Fraction] = {}
    for _ in range(MAX_REPLAYS):
        move = ask_bot(bot, state, rng)
        if not rng.sizes:
            return {move: CERTAIN}
        ways = math.prod(rng.sizes)
        if ways > MAX_REPLAYS:
            break
        chances[move] = chances.get(move, 0) + Fraction(1, ways)
        if not rng.advance():
            return chances
    raise _Uncountable("draws in too many ways")


def _watched(bot: BotChoice, state: State) -> dict[Move, Fraction]:
    """Catch a bot that calls random.choice, whose one pick would otherwise pass for certain."""
    before = _shared_generators()
    chances = _replayed(bot, state)
    if _shared_generators() != before:
        raise _Uncountable("draws on the random module or NumPy's, and not on its rng")
    if len(chances) == 1 and _replayed(bot, state) != chances:  # perhaps a generator of its own
        raise _Uncountable("changes its mind without drawing on its rng")
    return chances


def _shared_generators() -> object:
    numpy_random = sys.modules.get("numpy.random")
    return random.getstate(), numpy_random and pickle.dumps(numpy_random.get_state(legacy=False))
