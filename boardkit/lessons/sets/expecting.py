"""Expected frequencies, expected values and standard deviations, each with its working."""

import math
from collections.abc import Iterator
from fractions import Fraction
from statistics import pstdev
from typing import Any

from boardkit.engine.words import counted, listed, titled
from boardkit.lessons.activities.problem import Problem
from boardkit.lessons.answers.marking import slip_replies
from boardkit.lessons.practice.diagrams import table
from boardkit.lessons.practice.expected_value import LIKELIEST, UNWEIGHTED, WEIGH
from boardkit.lessons.practice.figures import added, typeset
from boardkit.lessons.practice.posing import HOW_OFTEN_NOT
from boardkit.lessons.sets import explaining, missing
from boardkit.lessons.sets.asks import (
    COUNT,
    EVENTS,
    RESULTS,
    TOTAL,
    DeviationAsk,
    FrequencyAsk,
    MeanAsk,
)
from boardkit.lessons.sets.clauses import faces_named
from boardkit.lessons.sets.counting import count, results_of
from boardkit.lessons.sets.events import chance_text, with_event, words_for
from boardkit.lessons.sets.picturing import pictures_of
from boardkit.lessons.sets.scoring import Chances, chances_of, mean_of, scorer, variance_of
from boardkit.lessons.sets.story import DECIMAL, in_notation
from boardkit.lessons.sets.trials import chance_trial, trial_of

ValueAsk = MeanAsk | DeviationAsk
Slips = Iterator[tuple[Fraction, str]]

MOST_TERMS = 13
SCALE_UP = "Find the probability for one trial. Then multiply it by the number of trials."
SPREAD = "The variance is the mean of the squares, minus the square of the mean. Take its root."


def frequency_problem(part: FrequencyAsk, prompt: str) -> Problem:
    it, trials = with_event(part.situation, part.event), part.trials
    chance = count(it).chance
    answer = Fraction(chance) * trials
    scaling = f"In {counted(trials, 'trial')}, expect {chance_text(chance, it)} \u00d7 {trials:,}"
    average = " It is an average, so it need not be a whole number." * (answer.denominator > 1)
    slips = {
        slip * trials: f"Check the probability that you used. {reply}"
        for slip, reply in explaining.slips(it).items()
        if not reply.startswith("Not yet")
    }
    slips[trials - answer] = HOW_OFTEN_NOT
    slips[Fraction(chance)] = f"That is the probability. How many times in {trials:,} is that?"
    return Problem(
        prompt,
        answer,
        unit="times",
        slips=slips,
        hint=SCALE_UP,
        pictures=pictures_of(it),
        working=[*explaining.working(it), f"{scaling} = {_figure(answer)}.{average}"],
        trial=chance_trial(it),
        says=it.story.amount,
    )


def quantity_in_words(part: ValueAsk) -> str:
    """Such as "the total" or "the number of 6s"."""
    scoring, of = part.scoring, results_of(part.situation)
    if scoring.by == TOTAL and not scoring.cost:
        return "the total" if of.size > 1 else f"the {of.one}"
    if scoring.by == COUNT and not scoring.cost:
        return f"the number of {_those_counted(part)}"
    return "the points that you gain in one go" + ", after the cost" * bool(scoring.cost)


def _those_counted(part: ValueAsk) -> str:
    of, faces = results_of(part.situation), part.scoring.faces
    if of.story.is_of_devices:
        return f"{of.several} that are {faces_named(faces, of.faces)[1]}"
    return f"results that are {listed((f'“{it}”' for it in faces), 'or')}"


def _points_table(part: ValueAsk) -> list[str]:
    """It is shown whatever her words are, since the answer rests on it."""
    scoring, it = part.scoring, part.situation
    if scoring.by in (TOTAL, COUNT):
        return []
    if scoring.by == EVENTS:
        rows = [(titled(words_for(event, it)), points) for event, points in scoring.prizes]
        return [table(["What happens", "Points"], *rows)]
    points = dict(scoring.results)
    rows = [(titled(str(face)), points.get(face, 0)) for face in results_of(it).faces]
    return [table(["Each result" if results_of(it).size > 1 else "Result", "Points"], *rows)]


def rules_of_scoring(part: ValueAsk) -> Iterator[str]:
    """What the table of points leaves unsaid."""
    scoring = part.scoring
    if scoring.cost and scoring.by == TOTAL:
        yield "You win the total in points."
    if scoring.cost and scoring.by == COUNT:
        yield f"Your points are the number of {_those_counted(part)}."
    if scoring.by == EVENTS:
        which = (
            "every row of the table that" if scoring.prizes[1:] else "the event in the table if it"
        )
        yield f"You win the points for {which} happens. Anything else wins no points."
    if scoring.by == RESULTS:
        yield "Each result wins the points that the table shows."


def _problem(part: ValueAsk, prompt: str, answer: Fraction | float, **details: Any) -> Problem:
    scoring = part.scoring
    in_points = bool(scoring.cost) or scoring.by not in (TOTAL, COUNT)
    pictures = [*pictures_of(part.situation), *_points_table(part)]
    unit, says = "points" * in_points, part.situation.story.amount
    return Problem(prompt, answer, unit=unit, pictures=pictures, says=says, **details)


def mean_problem(part: MeanAsk, prompt: str) -> Problem:
    it, chances = part.situation, chances_of(part.scoring, part.situation)
    title = f"{titled(quantity_in_words(part))}: what is the mean?"
    return _problem(
        part,
        prompt,
        mean_of(chances),
        slips=slip_replies(_slips_in_a_mean(chances, part.scoring.cost), WEIGH),
        hint=WEIGH,
        working=[*map(typeset, _to_the_mean(part, chances))],
        trial=trial_of(it, title, scorer(part.scoring, it)),
        may_be_negative=min(chances) < 0,
    )


def _slips_in_a_mean(chances: Chances, cost: int) -> Slips:
    mean, size = mean_of(chances), len(chances)
    if cost:
        yield mean + cost, "That is before the cost. Subtract the cost."
        yield -mean, "Check the sign. Take the cost from the points that you win."
    yield Fraction(sum(chances), size), UNWEIGHTED
    yield mean / size, "There is no need to divide. The probabilities have already done that."
    if len(set(chances.values())) > 1:
        yield Fraction(max(chances, key=chances.__getitem__)), LIKELIEST


def _to_the_mean(part: ValueAsk, chances: Chances) -> Iterator[str]:
    yield from missing.working(part.situation, part.situation.story.notation)
    if part.scoring.cost:
        yield f"Take the cost of {counted(part.scoring.cost, 'point')} off each amount you can win."
    if len(chances) <= MOST_TERMS:
        each = (f"P({_signed(n)}) = {chance_text(it, part.situation)}" for n, it in chances.items())
        yield f"Find the probability of each value: {listed(each)}."
    else:
        ends = f"from {_signed(min(chances))} to {_signed(max(chances))}"
        yield f"Find the probability of each of the {len(chances):,} values, {ends}."
    yield f"Multiply each value by its probability, and add: {_weighed(part, chances, '')}."
    yield f"So the expected value is {_figure(mean_of(chances))}."


def _weighed(part: ValueAsk, chances: Chances, power: str) -> str:
    terms = [
        f"{_bracketed(_signed(value))}{power} * {chance_text(it, part.situation)}"
        for value, it in chances.items()
    ]
    return added(terms if len(terms) <= MOST_TERMS else [*terms[:2], "…", terms[-1]])


def deviation_problem(part: DeviationAsk, prompt: str) -> Problem:
    chances = chances_of(part.scoring, part.situation)
    mean, squares, variance = mean_of(chances), mean_of(chances, 2), variance_of(chances)
    root = _root(variance)
    is_rounded = isinstance(root, float)
    figure = f"about {root:,.2f}" if isinstance(root, float) else _figure(root)
    squaring = f"{_figure(squares)} - {_bracketed(_figure(mean))}\u00b2 = {_figure(variance)}"
    working = [
        *_to_the_mean(part, chances),
        f"Do the same with the squares: {_weighed(part, chances, '²')} = {_figure(squares)}.",
        f"The variance is the mean of the squares, minus the square of the mean: {squaring}.",
        f"The standard deviation is the square root of the variance, which is {figure}.",
    ]
    return _problem(
        part,
        prompt,
        root,
        why=f"It is the square root of {_figure(variance)}, rounded." * is_rounded,
        slips=slip_replies(_slips_in_a_deviation(chances), SPREAD),
        hint=SPREAD,
        places=2,
        working=[*map(typeset, working)],
    )


def _slips_in_a_deviation(chances: Chances) -> Slips:
    yield variance_of(chances), "That is the variance. Take its square root."
    yield mean_of(chances), "That is the mean. How far from it are the values spread?"
    root = Fraction(_root(mean_of(chances, 2)))
    yield root, "Take off the square of the mean before you take the root."
    if len(set(chances.values())) > 1:
        yield Fraction(pstdev(chances)), UNWEIGHTED


def _root(number: Fraction) -> Fraction | float:
    """A fraction if it is exact, and otherwise a float, which is never called exact."""
    root = Fraction(math.isqrt(number.numerator), math.isqrt(number.denominator))
    return root if root**2 == number else math.sqrt(number)


def _figure(number: Fraction) -> str:
    """A short decimal if that is exact, and otherwise a fraction."""
    is_short = (number * 10**6).denominator == 1
    size = in_notation(abs(number), DECIMAL) if is_short else str(abs(number))
    return "\u2212" * (number < 0) + size


def _signed(value: int) -> str:
    return _figure(Fraction(value))


def _bracketed(figure: str) -> str:
    return f"({figure})" if "/" in figure or "\u2212" in figure else figure
