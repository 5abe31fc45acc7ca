"""Putting a class's entries together. Whatever is set aside is left out of everything here."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, cached_property
from typing import Any

from boardkit.lessons import DiceTally, Prediction, Question, TryIt
from boardkit.lessons.activity import Activity, Record
from boardkit.lessons.answers import Unclear, read_number
from boardkit.sampling.trials import Trials

Entries = Mapping[str, list[dict[str, Any]]]  # as storage/entries.py gives them

REAL_ROLLS = "Real dice"


def records_of(entries: Entries, activity: Activity) -> list[Record]:
    found = (pupil["activities"].get(activity._saved_as) for pupil in entries["pupils"])
    return [record for record in found if record and not record["aside"]]


def guesses(entries: Entries, prediction: Prediction) -> list[Any]:
    """The choices or numbers that were locked in before the answer was revealed."""
    records = records_of(entries, prediction)
    given = [record["guess"] for record in records if record["done"] and not record["late"]]
    return given if prediction._choices else list(_numbers(given, prediction._unit))


def _numbers(texts: list[str], unit: str | None) -> Iterator[float]:
    for text in texts:
        try:
            yield float(read_number(text, unit).value)
        except Unclear:  # It was typed for an older version of the question.
            continue


@dataclass(frozen=True)
class Pool:
    """The results of one experiment: a tally for each pupil or row from paper."""

    tallies: tuple[Mapping[Any, int], ...]

    @cached_property
    def trials(self) -> Trials:
        trials = Trials()
        for tally in self.tallies:
            trials.add_all(tally)
        return trials

    def each_result(self) -> list[float]:
        """Each one's own share or mean."""
        if self.trials.is_numeric:
            totals = [sum(value * times for value, times in it.items()) for it in self.tallies]
        else:
            totals = [tally.get(self.trials.followed, 0) for tally in self.tallies]
        return [total / sum(it.values()) for total, it in zip(totals, self.tallies, strict=True)]


@dataclass(frozen=True)
class TrialsSource:
    activity: TryIt
    choice: str

    @property
    def about(self) -> str:
        """What a trial measures: the prompt, up to its instructions."""
        return re.split(r"(?<=[.?]) (?=Watch|Run|Pick)", self.activity.prompt)[0]

    def pool(self, entries: Entries) -> Pool:
        runs = (it["runs"].get(self.choice) for it in records_of(entries, self.activity))
        return Pool(tuple(dict(run["counts"]) for run in runs if run and run["counts"]))

    def exact(self) -> Mapping[Any, Any]:
        return _exact(self.activity, self.choice)


@dataclass(frozen=True)
class ShareSource:
    """The same trials, each counted only by whether an event happened in it."""

    trials: TrialsSource
    about: str
    happens: Callable[[Any], Any]

    def pool(self, entries: Entries) -> Pool:
        return Pool(tuple(map(self._yes_and_no, self.trials.pool(entries).tallies)))

    def exact(self) -> Mapping[Any, Any]:
        return self._yes_and_no(self.trials.exact())

    def _yes_and_no(self, amounts: Mapping[Any, Any]) -> dict[bool, Any]:
        yes = sum(amount for result, amount in amounts.items() if self.happens(result))
        return {True: yes, False: sum(amounts.values()) - yes}


@cache
def _exact(activity: TryIt, choice: str) -> Mapping[Any, Any]:
    return activity._exact_for(choice)


@dataclass(frozen=True)
class RollsSource:
    """Real rolls from devices and from paper. What is followed is the share of sixes."""

    activities: tuple[DiceTally, ...]
    about = "Real rolls, typed in or imported from paper."

    def tallies(self, entries: Entries) -> list[list[int]]:
        typed = (record for it in self.activities for record in records_of(entries, it))
        rows = (*typed, *(row for row in entries["paper"] if not row["aside"]))
        return [row["tally"] for row in rows if any(row["tally"])]

    def pool(self, entries: Entries) -> Pool:
        sixes = ((sum(tally[5:6]), sum(tally)) for tally in self.tallies(entries))
        return Pool(tuple({True: hits, False: rolls - hits} for hits, rolls in sixes))

    def exact(self) -> Mapping[Any, Any]:
        weights = self.activities[0]._die.weights if self.activities else (1,) * 6
        six = Fraction(sum(weights[5:6]), sum(weights))
        return {True: six, False: 1 - six}


Source = TrialsSource | ShareSource | RollsSource


def sources_in(activities: list[Activity]) -> dict[str, Source]:
    """Everything in a lesson that can be pooled, by the name that the teacher sees."""
    experiments = [it for it in activities if isinstance(it, TryIt)]
    sources: dict[str, Source] = {}
    for number, activity in enumerate(experiments, 1):
        for choice in activity._futures:
            name = f"Trials {number}" if len(experiments) > 1 else "Trials"
            trials, which = TrialsSource(activity, choice), f": {choice}" * bool(choice)
            for event, happens in activity._shares.items():
                sources[event + which] = ShareSource(trials, f"{trials.about} {event}", happens)
            sources[name + which] = trials
    rolls = RollsSource(tuple(it for it in activities if isinstance(it, DiceTally)))
    return sources | {REAL_ROLLS: rolls}


@dataclass(frozen=True)
class Difficulty:
    """How a class has fared with one question."""

    tried: int
    wrong_at_first: int
    shown: int
    wrong_answers: list[tuple[str, int]]


def difficulty(entries: Entries, question: Question) -> Difficulty:
    tries = [record["notes"] for record in records_of(entries, question) if record["notes"]]
    wrong = Counter(
        given for own in tries for given in dict.fromkeys(g for what, g in own if what == "wrong")
    )
    return Difficulty(
        tried=len(tries),
        wrong_at_first=sum(own[0][0] == "wrong" for own in tries),
        shown=sum(own[-1][0] == "was shown" for own in tries),
        wrong_answers=wrong.most_common(3),
    )
