"""Putting a problem together: its experiment, the engine's answer, and its slips."""

from collections.abc import Callable, Sequence
from fractions import Fraction

from boardkit.engine.dice import Die
from boardkit.games.draws import Draws
from boardkit.lessons.activities.problem import Illustration, Problem, Trial
from boardkit.lessons.answers.marking import slip_replies
from boardkit.lessons.practice.choosing import require
from boardkit.lessons.practice.figures import decimal, typeset
from boardkit.odds.chance import Chance
from boardkit.odds.future import Future

Slips = Sequence[tuple[Fraction, str]]  # not a dict, as two mistakes may give one number
OfResults = Callable[..., object]  # It takes one argument for each device.

RAREST = Fraction(1, 100)  # A thousand trials would say little about anything rarer.
OPPOSITE = "That is the probability that it does not happen."
HOW_OFTEN_NOT = "That is how often you would expect it not to happen."
ODDS = "Did you divide by the outcomes where it does not happen? Divide by all the outcomes."
EVEN = "That is an even chance. Count all the outcomes. Do exactly half of them make it happen?"


def using(
    devices: Sequence[Die], title: str, quantity: OfResults, given: OfResults | None = None
) -> Trial:
    """The experiment of using each device once, in order."""
    future = Future(Draws(*devices).start(), rolls=len(devices))
    condition = None if given is None else lambda state: given(*state.results)
    return Trial(title, future, lambda state: quantity(*state.results), condition)


def chance_of(trial: Trial) -> Chance:
    chance = trial.future.chance(trial.quantity, given=trial.given)
    require(RAREST <= chance <= 1 - RAREST)
    return chance


def mean_of(trial: Trial) -> Fraction:
    return Fraction(trial.future.distribution(trial.quantity).mean)


def counting_slips(chance: Chance) -> list[tuple[Fraction, str]]:
    """What goes wrong wherever a chance is one count over another."""
    odds = Fraction(chance.count, chance.total - chance.count)
    # A half is more often a guess of "fifty-fifty" than a division.
    return [(odds, EVEN if odds == Fraction(1, 2) else ODDS), (1 - chance, OPPOSITE)]


def posed(
    prompt: str,
    answer: Fraction,
    trial: Trial,
    *,
    slips: Slips,
    hint: str,
    working: Sequence[str],
    pictures: Sequence[Illustration] = (),
    unit: str | None = None,
    is_estimate: bool = False,
    as_decimal: bool = False,
) -> Problem:
    """The first slip is the mistake that the problem is there to catch, so it must not pay off."""
    require(slips[0][0] != answer)
    return Problem(
        prompt,
        Fraction(answer) if as_decimal else answer,  # A chance given as 0.3 was not "30 of 100".
        why=f"As a decimal, that is {decimal(answer)}." if as_decimal else "",
        is_estimate=is_estimate,
        unit=unit,
        slips=slip_replies(((it, typeset(reply)) for it, reply in slips), hint),
        hint=hint,
        pictures=tuple(pictures),
        working=tuple(map(typeset, working)),
        trial=trial,
    )
