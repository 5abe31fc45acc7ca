"""From a worked-out part to its words and its activity."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from boardkit.engine.words import counted
from boardkit.lessons.activities.activity import Activity
from boardkit.lessons.activities.prediction import Prediction
from boardkit.lessons.activities.problem import Problem
from boardkit.lessons.activities.try_it import TryIt
from boardkit.lessons.sets import asks, diagrams, expecting, telling
from boardkit.lessons.sets.asks import Ask
from boardkit.lessons.sets.counting import draws_of
from boardkit.lessons.sets.events import words_for
from boardkit.lessons.sets.parts import OwnTask, Situation
from boardkit.lessons.sets.picturing import pictures_of, trial_start
from boardkit.odds.future import Future

# How each is built, and the topic that its marks count toward, if that is not its situation's.
BUILDERS: dict[type[Ask], tuple[Callable[[Any, str], Activity[Any]], str]] = {
    asks.FrequencyAsk: (expecting.frequency_problem, "expected frequency"),
    asks.MeanAsk: (expecting.mean_problem, "expected value"),
    asks.DeviationAsk: (expecting.deviation_problem, "expected value"),
    asks.TreeAsk: (diagrams.tree, ""),
    asks.FrequencyTreeAsk: (diagrams.frequency_tree, ""),
    asks.VennAsk: (diagrams.venn, "or and venn"),
    asks.GridAsk: (diagrams.grid, "sample spaces"),
    asks.ScaleAsk: (diagrams.probability_scale, "single events"),
}


def ask_activity(part: Ask) -> Activity[Any]:
    """It refuses what cannot be drawn or counted, and says what would work."""
    build, topic = BUILDERS[type(part)]
    (step := build(part, ask_prompt(part))).settle(topic=topic or _topic_of_a_tree(part))
    return step


def _topic_of_a_tree(part: Ask) -> str:
    draws = draws_of(part.situation)
    if any(it.runs_out for it in draws.devices):
        return "without replacement"
    return "conditional chance" if draws.branches else "independent trees"


def hides_the_table(part: object) -> bool:
    """Its answers are the counts of a two-way table."""
    is_of_counts = isinstance(part, asks.FrequencyTreeAsk | asks.VennAsk)
    return is_of_counts and isinstance(part, Ask) and bool(part.situation.story.noun)


def keep_the_table_back(parts: Sequence[object], steps: Sequence[Activity[Any]]) -> None:
    """On paper and in a quiz, one part's whole table would give away another's answers."""
    hidden = [it.situation.start for it in parts if isinstance(it, Ask) and hides_the_table(it)]
    for part, step in zip(parts, steps, strict=True):
        if isinstance(part, Ask | OwnTask) and part.situation.start in hidden:
            _hide_the_counts(part.situation, step)


def _hide_the_counts(it: Situation, step: Activity[Any]) -> None:
    whole, gaps = pictures_of(it), diagrams.table_with_gaps(it)
    if pictures := getattr(step, "pictures", ()):
        step.settle(pictures=[gaps if picture in whole else picture for picture in pictures])
    unseen = replace(it, story=replace(it.story, pictured=False))
    future = Future(trial_start(unseen), rolls=len(draws_of(it).devices))
    if isinstance(step, TryIt):
        step.settle(futures=future, choices={"": future})
    if isinstance(step, Problem) and step.trial:
        step.settle(trial=step.trial._replace(future=future))
    if isinstance(step, Prediction):
        step.settle(position=None)
    if not it.story.pictured:  # Its opening has every count.
        picking = f"{diagrams.known_counts(it)} One {it.story.noun} is picked at random."
        step.settle(prompt=step.prompt.replace(telling.opening(it), picking))


def ask_prompt(part: Ask) -> str:
    text = part.text.strip() or suggested_words(part)
    return f"{text} {also_told(part, text)}".rstrip()


def suggested_words(part: Ask) -> str:
    if hides_the_table(part):
        diagram = "Venn diagram" if isinstance(part, asks.VennAsk) else "frequency tree"
        if not part.situation.story.pictured:
            return f"{diagrams.known_counts(part.situation)} Fill in the {diagram}."
        return f"Some numbers in the table are hidden. Work them out to fill in the {diagram}."
    return " ".join([telling.opening(part.situation), *_rules(part, ""), _question(part)])


def _question(part: Ask) -> str:
    it = part.situation
    match part:
        case asks.FrequencyAsk(event=event):
            return f"How many times do you expect that {words_for(event, it)}?"
        case asks.MeanAsk():
            return f"What is the expected value of {expecting.quantity_in_words(part)}?"
        case asks.DeviationAsk():
            quantity = expecting.quantity_in_words(part)
            return f"What is the standard deviation of {quantity}? Round to 2 decimal places."
        case asks.FrequencyTreeAsk():
            return "Fill in the frequency tree with how many times you expect each result."
        case asks.VennAsk():
            return "Fill in the Venn diagram."
        case asks.GridAsk(event=event):
            return f"Paint every outcome in which {words_for(event, it)}."
        case asks.ScaleAsk():
            return "Mark the probability of each event on the scale."
    return "Fill in the tree diagram."


def also_told(part: Ask, text: str) -> str:
    """What the answer rests on, which neither a picture nor these words tell a pupil."""
    unsaid = "" if hides_the_table(part) else telling.left_unsaid(part.situation, text)
    key = diagrams.venn_key(part) if isinstance(part, asks.VennAsk) else ()
    rules = () if hides_the_table(part) else _rules(part, text)
    return " ".join(it for it in (unsaid, *rules, *key) if it and it not in text)


def _rules(part: Ask, said: str) -> Iterator[str]:
    if isinstance(part, asks.FrequencyAsk | asks.FrequencyTreeAsk):
        if not _mentions(said, part.trials):
            yield f"This is done {counted(part.trials, 'time')}."
    elif isinstance(part, asks.MeanAsk | asks.DeviationAsk):
        yield from expecting.rules_of_scoring(part)
        cost = part.scoring.cost
        if cost and not (_mentions(said, cost) and re.search("(?i)cost|pay", said)):
            yield f"A go costs {counted(cost, 'point')}."


def _mentions(text: str, number: int) -> bool:
    return bool(re.search(rf"(?<![\d.,/])({number}|{number:,})(?![\d/%]|[.,]\d)", text))
