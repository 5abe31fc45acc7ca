"""The steps that take themselves: the bots' turns, and a person's forced moves."""

from collections.abc import Callable

from boardkit.engine.game import Game
from boardkit.session.clock import Clock

# Seconds to wait before each such step. At 0 nothing is animated either.
PACES = {"Slow": 1.0, "Normal": 0.4, "Fast": 0.08, "Instant": 0.0}

# A kernel that plays on for a closed tab is never idle, and so would never be shut down.
MOST_UNATTENDED_STEPS = 2_000


def has_called_for_dice(game: Game) -> bool:
    """In a game such as Pig, rolling is a move. Whoever chose it need not press Roll as well."""
    steps = game.history[-1:]
    is_choice = any(it.move and not it.before.dice and not it.ends_turn for it in steps)
    return is_choice and game.state.needs_roll


class Autoplay:
    def __init__(
        self, game: Game, clock: Clock, changed: Callable[[], None], only_seat: str | None
    ) -> None:
        self._game, self._clock, self._changed = game, clock, changed
        self.only_seat = only_seat
        self.pause_seconds = PACES["Normal"]
        self.plays_forced_moves, self.uses_real_dice = True, False
        # False after a cell's step, so that the next cell finds the move still there to play.
        self.is_at_the_board = False
        self.is_stopped = False  # by Pause, by an error, or for want of anyone watching
        self._unattended = 0
        self._is_looping = False

    @property
    def is_bots_turn(self) -> bool:
        state = self._game.state
        return not state.is_over and state.turn in self._game.bots

    @property
    def is_own_turn(self) -> bool:
        """Whether a person at this board is to play."""
        state = self._game.state
        return not state.is_over and not self.is_bots_turn and self.only_seat in (None, state.turn)

    @property
    def is_paused(self) -> bool:
        """After an undo the bots wait too, or they would take the step again at once."""
        return self.is_stopped or bool(self._game.undone)

    @property
    def is_due(self) -> bool:
        if self.is_bots_turn:
            return not self.is_paused
        game = self._game
        is_forced = len(game.state.moves()) == 1 and self.plays_forced_moves
        is_called_for = has_called_for_dice(game) and not self.uses_real_dice
        is_present = self.is_own_turn and self.is_at_the_board and not game.undone
        return is_present and (is_forced or is_called_for)

    def attended(self) -> None:
        """A person has just taken a step, so the bots may answer it."""
        self.is_stopped, self._unattended = False, 0

    def pause(self) -> None:
        self.is_stopped = True
        self._changed()

    def resume(self) -> None:
        if self.is_bots_turn and self.is_paused:
            self.attended()
            self._step()

    def hold(self) -> None:
        self._clock.cancel("autoplay")

    def go_on(self, take: Callable[[Callable[[], object]], None]) -> None:
        """Arrange for the next step, if one is due. `take` runs it as the board's own."""
        if not self.is_due:
            self.hold()
        elif self._clock.is_live:
            self._clock.later("autoplay", self.pause_seconds, lambda: take(self._step_if_due))
        elif not self._is_looping:
            self._loop(take)

    def _loop(self, take: Callable[[Callable[[], object]], None]) -> None:
        """With no kernel to keep time, the bots answer at once."""
        self._is_looping = True
        try:
            while self.is_due:
                take(self._step)
        finally:
            self._is_looping = False

    def _step_if_due(self) -> None:
        if self.is_due:
            self._step()

    def _step(self) -> None:
        self._unattended += 1
        self.is_stopped = self._unattended >= MOST_UNATTENDED_STEPS
        try:
            self._game.step()
        except Exception:
            self.pause()  # a failing bot would only fail again
            raise
