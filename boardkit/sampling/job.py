"""A series of games to simulate, and how the readable engine plays any stretch of it."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from boardkit.engine.bots import BotChoice, ask_bot
from boardkit.engine.errors import BoardkitError
from boardkit.engine.game import MAX_STEPS_IN_A_TURN, Game
from boardkit.engine.rules import Rules
from boardkit.engine.state import State
from boardkit.engine.step import Step, move_step, roll_step
from boardkit.engine.streams import DICE_STREAM, Stream, bot_stream, game_seed

# All that is kept of a game is one row of a table.
GameRows = NDArray[np.int32]
COLUMNS = WINNER, ROLLS, TURNS, CAPTURES = range(4)
UNFINISHED, DRAWN = -1, -2  # otherwise the winner is a seat's number


def blank_table(games: int) -> GameRows:
    return np.zeros((games, len(COLUMNS)), np.int32)


@dataclass(frozen=True, kw_only=True, repr=False)
class Job:
    """Everything that decides the games, so that any process can play any of them."""

    rules: Rules
    start: State
    entrants: tuple[BotChoice, ...]  # the bots, as they sit in game 0
    seed: int
    rotate: bool
    max_turns: int
    simulator: str | None = None  # the module that workers use, wherever Numba is installed

    def bots(self, number: int) -> dict[str, BotChoice]:
        """Who sits where in one game."""
        seats, shift = self.rules.seats, number if self.rotate else 0
        return {seat: self.entrants[(n - shift) % len(seats)] for n, seat in enumerate(seats)}

    def replay(self, number: int) -> Game:
        seed = game_seed(self.seed, number)
        game = Game(self.rules, bots=self.bots(number), seed=seed, start=self.start)
        game.finish(max_turns=self.max_turns)
        return game

    def steps(self, number: int) -> Iterator[Step]:
        """The steps of `replay(number)`, without the cost of keeping them."""
        rules, state, bots = self.rules, self.start, self.bots(number)
        seed = game_seed(self.seed, number)
        dice = Stream(seed, DICE_STREAM)
        steps, turns, give_up_at = 0, 0, MAX_STEPS_IN_A_TURN
        while not state.is_over and turns < self.max_turns and steps < give_up_at:
            if state.needs_roll:
                faces = tuple(state.next_device().roll(dice) for _ in range(rules.dice_per_roll))
                step = roll_step(state, faces)
            else:
                rng = bot_stream(seed, rules.seats.index(state.turn), steps)
                step = move_step(state, ask_bot(bots[state.turn], state, rng))
            yield step
            state, steps = step.after, steps + 1
            if step.ends_turn:
                turns, give_up_at = turns + 1, steps + MAX_STEPS_IN_A_TURN

    def play(self, numbers: range) -> GameRows:
        """Play these games on the readable engine."""
        table = blank_table(len(numbers))
        for row, number in enumerate(numbers):
            try:
                table[row] = self._row(number)
            except BoardkitError as error:
                raise BoardkitError(f"In game {number}: {error}") from error
        return table

    def _row(self, number: int) -> tuple[int, int, int, int]:
        state, rolls, turns, captures = self.start, 0, 0, 0
        for step in self.steps(number):
            state = step.after
            rolls += bool(step.dice)
            turns += step.ends_turn
            captures += bool(step.move and step.move.captures)
        if state.winner is not None:
            return self.rules.seats.index(state.winner), rolls, turns, captures
        return DRAWN if state.is_over else UNFINISHED, rolls, turns, captures
