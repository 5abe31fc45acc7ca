"""A situation as an experiment."""

from collections.abc import Callable, Sequence

from boardkit.engine.dice import Dice
from boardkit.engine.step import Step
from boardkit.engine.words import titled
from boardkit.lessons.activities.problem import Trial
from boardkit.lessons.sets.counting import count, draws_of, event_in_words, results_of
from boardkit.lessons.sets.parts import Situation
from boardkit.lessons.sets.picturing import trial_start
from boardkit.odds.future import Future


def trial_of(it: Situation, title: str, quantity: Callable[[Dice], object]) -> Trial:
    future = Future(trial_start(it), rolls=len(draws_of(it).devices))
    if results_of(it).player and it.rolls == 1:  # which can be shown on the board itself
        future = Future(it.start, steps=1)
    return Trial(title, future, lambda steps: quantity(_rolled(steps)))


def chance_trial(it: Situation) -> Trial:
    outcome, title = count(it).outcome, f"{titled(event_in_words(it))}: how often?"
    trial = trial_of(it, title, lambda results: outcome(results).happens)
    if it.given:
        return trial._replace(given=lambda steps: outcome(_rolled(steps)).is_kept)
    return trial


def _rolled(steps: Sequence[Step]) -> Dice:
    return tuple(face for step in steps for face in step.dice)
