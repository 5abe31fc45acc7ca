"""`review`: how each player's chance of winning moved, and how much of that was luck.

A roll's luck is what it gave against the average roll, so it averages zero whatever the judge's
faults. A move's cost is what it gave up against the best move. A perfect judge's figures would add
up exactly. What an estimating one leaves over is shown as the remainder.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from copy import copy
from dataclasses import dataclass
from html import escape
from typing import TYPE_CHECKING, Any

from boardkit.coaching.accounts import Account, in_words, sum_table
from boardkit.coaching.coach import trust_in
from boardkit.coaching.judging import Solved, Yardstick, yardstick_for
from boardkit.coaching.measures import Measure
from boardkit.drawing.tables import html_table, text_table
from boardkit.engine.errors import BoardkitError
from boardkit.engine.game import Game
from boardkit.engine.judge import Worth, as_seen, final_worth
from boardkit.engine.rules import teams_of
from boardkit.engine.state import Move, State
from boardkit.engine.step import Step
from boardkit.engine.tidy import Tidy
from boardkit.engine.words import shown
from boardkit.sampling.fairness import Fairness

if TYPE_CHECKING:
    from matplotlib.axes import Axes

MOST_STEPS = 20_000
TOO_SMALL = 0.0005  # to be worth listing


@dataclass(frozen=True, repr=False)
class Moment(Tidy):
    """One step, and what it did to each seat's chance: as luck if a roll, or else as a choice.

    >>> import boardkit as bk
    >>> game = bk.Game(bk.Wahoo(players=1, marbles=1), bots="random", seed=1)
    >>> _ = game.finish()
    >>> bk.review(game).moments[0].step == game.history[0]
    True
    """

    _workings = ("own_change", "story")

    number: int  # its place in the game's history
    step: Step
    change: Mapping[str, float]
    best: Move | None = None  # a better move than the one played
    _measure: Measure = Measure.CHANCE
    _draws_share: float = 0.0  # what a move did to the player's share of a draw

    @property
    def own_change(self) -> float:
        return self.change[self.step.resigned or self.step.before.turn] + self._draws_share

    @property
    def story(self) -> str:
        """What happened, and what would have been better."""
        better = f" It was better to {self.step.before.spell_out(self.best)}." if self.best else ""
        return self.step.text + better

    def __repr__(self) -> str:
        return f"{self._measure.change(self.own_change)}: {self.story}"


class GameReview:
    """What `review` found: by seat its `chances` and `accounts`, and by step its `moments`.

    `chances` are at the start and after each step. In an account, `luck` counts everyone's rolls
    and averages zero, `stopping` is a resignation or a draw, and the `remainder` arises because
    each estimate differs a little from the one before. In a game judged by turns, both hold minus
    the turns that the whole game should take.

    A moment has its `number`, `step`, `change` by seat, and any `best` move that was missed.
    `fairness` has the `counts` of each face, and a chi-squared `p_value` from 20,000 trials. For
    speed, a review of Forward Advance plans each number of a roll separately, and counts most
    triples as doubles.

    >>> import boardkit as bk
    >>> game = bk.Game(bk.Wahoo(players=1, marbles=1), bots="random", seed=1)
    >>> _ = game.finish()
    >>> len(bk.review(game).chances["red"]) == len(game.history) + 1
    True
    """

    def __init__(
        self, game: Game, worths: Sequence[Worth], moments: Sequence[Moment], yardstick: Yardstick
    ) -> None:
        rules = self._rules = game.rules
        self._measure, self._names = yardstick.measure, game.names
        self._is_won, self._bots = game.state.winner is not None, set(game.bots)
        self.trust = trust_in(
            yardstick, game.start, may_draw=any(it._draws_share for it in moments)
        )
        self.chances = {seat: [it[n] for it in worths] for n, seat in enumerate(rules.seats)}
        self.moments = tuple(moments)
        self.accounts = {seat: self._account(seat) for seat in rules.seats}
        own = (step for step in game.history if step.before.next_device() == rules.die)
        rolled = (face for step in own for face in step.dice)
        self.fairness = Fairness.of(rolled, len(rules.die.weights))

    def _account(self, seat: str) -> Account:
        parts = dict.fromkeys(("luck", "own_moves", "others_moves", "stopping"), 0.0)
        for moment in self.moments:
            step = moment.step
            mover = "own_moves" if step.before.turn == seat else "others_moves"
            part = "luck" if step.dice else mover if step.move else "stopping"
            parts[part] += moment.change[seat]
        start, end = self.chances[seat][0], self.chances[seat][-1]
        return Account(start=start, end=end, remainder=end - start - sum(parts.values()), **parts)

    def luckiest(self, count: int = 3) -> list[Moment]:
        """The rolls that did most for whoever rolled them."""
        rolls = (it for it in self.moments if it.step.dice and it.own_change > TOO_SMALL)
        return sorted(rolls, key=lambda it: -it.own_change)[:count]

    def costliest(self, count: int = 3) -> list[Moment]:
        """The moves that gave up most. People's come before any bot's."""
        moves = [it for it in self.moments if it.best and it.own_change < -TOO_SMALL]
        moves.sort(key=lambda it: (it.step.before.turn in self._bots, it.own_change))
        return moves[:count]

    def plot(self, ax: Axes | None = None, **options: Any) -> Axes:
        """Draw each player's chance at each step, and return the axes.

        It takes pandas' options, such as `title`, `label` and `figsize`, and Matplotlib's.
        """
        from boardkit.drawing.plots import chances_chart

        lines = {seat: self._measure.plotted(it) for seat, it in self.chances.items()}
        is_chance = self._measure is Measure.CHANCE
        return chances_chart(lines, self._rules, self._measure.axis, is_chance, ax, **options)

    def _words(self) -> str:
        return in_words(self.accounts, self._measure, is_won=self._is_won)

    def __repr__(self) -> str:
        table = text_table(sum_table(self.accounts, self._measure, self._names))
        return f"{self._words()}\n{table}\n{self.trust}"

    def _repr_html_(self) -> str:
        table = html_table(sum_table(self.accounts, self._measure, self._names))
        return f"<p>{escape(self._words())}</p>{table}<p>{escape(self.trust)}</p>"


def review(game: Game, *, progress: bool = True) -> GameReview:
    """Tell luck from choices in a `game`, finished or not. `progress` shows a bar.

    >>> import boardkit as bk
    >>> game = bk.Game(bk.Wahoo(players=1, marbles=1), bots="random", seed=1)
    >>> _ = game.finish()
    >>> len(bk.review(game).moments) == len(game.history)
    True
    """
    from tqdm.auto import tqdm

    reviewer = Reviewer(game)
    bar = tqdm(reviewer, total=len(game.history), delay=1, leave=False, disable=not progress)
    for _ in bar:
        pass
    return reviewer.result()


class Reviewer:
    """Iterate over it to do the work one step at a time."""

    def __init__(self, game: Game) -> None:
        if not isinstance(game, Game):
            raise BoardkitError(f"A review needs a Game, as bk.load gives, not {shown(game)}.")
        if len(game.history) > MOST_STEPS:
            raise BoardkitError(f"A game of over {MOST_STEPS:,} steps is too long to review.")
        self._game, self._seats = copy(game), game.rules.seats
        self._worths: list[Worth] = []
        self._moments: list[Moment] = []
        self._turns_taken = 0

    def __iter__(self) -> Iterator[Moment]:
        played = (step.after for step in self._game.history if step.dice or step.move)
        self._yardstick = yardstick_for(self._game.start, played)  # which may solve the game
        self._judge, self._measure = self._yardstick
        for number, step in enumerate(self._game.history):
            before, change, best = self._weigh(step, as_seen(step.before))
            by_seat = dict(zip(self._seats, change, strict=True))
            share = self._draws_share(before, change) if best else 0.0
            self._worths.append(self._so_far(before))
            self._moments.append(Moment(number, step, by_seat, best, self._measure, share))
            self._turns_taken += step.ends_turn and not step.after.stopped
            yield self._moments[-1]

    def result(self) -> GameReview:
        last = self._so_far(self._worth(as_seen(self._game.state)))
        return GameReview(self._game, [*self._worths, last], self._moments, self._yardstick)

    def _weigh(self, step: Step, state: State) -> tuple[Worth, Worth, Move | None]:
        """The worth before a step, the change that is put down to it, and any better move."""
        if step.move:
            options = self._judge.after_moves(state)
            best = self._best(options, state, unless_tied_with=step.move)
            change = _minus(options[step.move], options[best])
            return options[best], change, None if best == step.move else best
        before = self._worth(state)
        if not step.dice:
            return before, _minus(self._worth(step.after), before), None
        rolls, chances = self._judge.after_rolls(state), state.chances()
        seats = range(len(self._seats))
        average = [sum(float(p) * rolls[dice][n] for dice, p in chances.items()) for n in seats]
        return before, _minus(rolls[step.dice], average), None

    def _draws_share(self, best: Worth, change: Worth) -> float:
        rules, played = self._game.rules, [one + two for one, two in zip(best, change, strict=True)]
        more = self._yardstick.drawn(played, rules) - self._yardstick.drawn(best, rules)
        return more / len(teams_of(rules))

    def _worth(self, state: State) -> Worth:
        if state.stopped and self._measure is Measure.TURNS and self._game.history:
            return self._worth(as_seen(self._game.history[-1].before))  # Giving up saves no turns.
        if state.is_over and not isinstance(self._judge, Solved):
            return final_worth(state)
        if state.is_over or state.needs_roll:
            return self._judge.worth(state)
        options = self._judge.after_moves(state)
        return options[self._best(options, state)]

    def _so_far(self, worth: Worth) -> Worth:
        """In turns, the whole game counts: those taken, and those left."""
        return [worth[0] - self._turns_taken] if self._measure is Measure.TURNS else worth

    def _best(
        self, options: Mapping[Move, Worth], state: State, unless_tied_with: Move | None = None
    ) -> Move:
        merit = self._yardstick.merit
        return max(options, key=lambda it: (merit(options[it], state), it == unless_tied_with))


def _minus(worth: Worth, other: Worth) -> Worth:
    return [one - two for one, two in zip(worth, other, strict=True)]
