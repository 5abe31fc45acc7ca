"""What a pupil has done in each kind of activity. These are stored, so only ever add to them."""

import secrets
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, TypeVar

from boardkit.sampling.trials import Trials, result_name
from boardkit.storage.codec import Json, Tagged

Note = tuple[str, object]

EVERYTHING = "Everything"  # a two-way table with no filter


class Record(Tagged):
    id: str = field(default_factory=lambda: secrets.token_hex(6))  # kept for good
    part: str = ""  # the activity's heading and prompt, at the last save
    task: str = ""
    fingerprint: str = ""  # of its answer. Work from before there were any has none.
    old: bool = False  # at the last save, the lesson no longer had this task
    done: bool = False
    said: tuple[str, str] = ("", "")  # the card's last reply, and its mood
    drafts: dict[str, str] = field(default_factory=dict)  # the text in each box, sent or not

    def notes(self) -> Iterable[Note]:
        """What was done, for a spreadsheet."""
        return ()


R = TypeVar("R", bound=Record)


def records_in(work: Json) -> list[Record]:
    return [Record.read(record) for record in work.get("lesson", ())]


def records_of_kind(kind: type[R], work: Json) -> list[R]:
    return [kind.read(record) for record in work.get("lesson", ()) if record["kind"] == kind.kind]


class QuestionRecord(Record):
    tries: list[tuple[str, str]] = field(default_factory=list)  # "right", "wrong" or "was shown"

    def notes(self) -> Iterable[Note]:
        return self.tries


class ProblemRecord(QuestionRecord):
    pass


class QuizRecord(ProblemRecord):
    pass  # Its one try is the latest answer.


class QuizEndRecord(Record):
    def notes(self) -> Iterable[Note]:
        return [("handed in", "yes")] if self.done else ()


class PredictionRecord(Record):
    guess: str | None = None
    late: bool = False  # made after the teacher revealed the answer

    def notes(self) -> Iterable[Note]:
        what = "prediction after the reveal" if self.late else "prediction"
        return [(what, self.guess)] if self.done else ()


class LookBackRecord(Record):
    sentence: str = ""

    def notes(self) -> Iterable[Note]:
        return [("in my words", self.sentence)] if self.sentence else ()


@dataclass
class Run:
    seed: int
    played: int
    counts: list[tuple[Any, int]]
    readings: list[list[Any]]

    def trials(self) -> Trials:
        return Trials.restored(vars(self))


class TryItRecord(Record):
    choice: str = ""
    runs: dict[str, Run] = field(default_factory=dict)  # by choice

    def notes(self) -> Iterable[Note]:
        for name, run in self.runs.items():
            for result, times in Counter(dict(run.counts)).most_common():
                yield f"{name} trials that gave {result_name(result)}".strip(), times


class DiceTallyRecord(Record):
    mine: list[int] = field(default_factory=list)
    others: Counter[int] = field(default_factory=Counter)
    computer: Counter[int] = field(default_factory=Counter)
    labels: list[str] = field(default_factory=list)  # of faces 1, 2, 3..., unless it is a die

    def tallies(self) -> dict[str, Counter[int]]:
        mine = Counter(self.mine)
        pooled = mine + self.others if self.others else Counter()
        tallies = {"You": mine, "With classmates": pooled, "The computer": self.computer}
        return {name: tally for name, tally in tallies.items() if tally}

    def notes(self) -> Iterable[Note]:
        labels = dict(enumerate(self.labels, 1))
        if labels:
            yield "my results", ", ".join(labels.get(face, "?") for face in self.mine)
        else:
            yield "my rolls", " ".join(map(str, self.mine))
        for name, tally in self.tallies().items():
            for face in sorted(tally):
                yield f"{name}: {labels.get(face, f'{face}s')}", tally[face]


class DieTestRecord(Record):
    rolls: Counter[int] = field(default_factory=Counter)
    verdict: str = ""

    def notes(self) -> Iterable[Note]:
        yield from ((f"{face}s", self.rolls[face]) for face in sorted(self.rolls))
        yield "verdict", self.verdict


class MatchRecord(Record):
    scores: list[tuple[int, int]] = field(default_factory=list)  # A's wins, and the games decided

    def notes(self) -> Iterable[Note]:
        return [(f"A's wins in match {n}", wins) for n, (wins, _) in enumerate(self.scores, 1)]


class PlayRecord(Record):
    earlier: list[str] = field(default_factory=list)  # the pupil's rolls before this game
    rolls: list[str] = field(default_factory=list)  # and with it
    seed: int | None = None
    steps: list[Json] = field(default_factory=list)

    def notes(self) -> Iterable[Note]:
        return [("rolls", " ".join(self.rolls))]


class MoveAndWatchRecord(Record):
    position: Json | None = None

    def notes(self) -> Iterable[Note]:
        return [("moved pieces", "yes")] if self.done else ()


class CheckedRecord(Record):
    checks: int = 0  # that did not pass
    helped: bool = False  # by "Finish it for me"

    def notes(self) -> Iterable[Note]:
        if self.checks:
            yield "checks that did not pass", self.checks
        if self.helped:
            yield "finished for the pupil", "yes"


class FillInRecord(CheckedRecord):
    answers: dict[str, str] = field(default_factory=dict)  # the pupil's own, by blank

    def notes(self) -> Iterable[Note]:
        return [*self.answers.items(), *super().notes()]


class TreeGrowerRecord(FillInRecord):
    # Work from a release whose trees filled themselves in has these, and no answers.
    grown: Json = field(default_factory=dict)
    sums: list[tuple[str, str]] = field(default_factory=list)

    def notes(self) -> Iterable[Note]:
        return [*self.sums, *super().notes()]


class OutcomeGridRecord(CheckedRecord):
    painted: list[str] = field(default_factory=list)

    def notes(self) -> Iterable[Note]:
        return [("squares painted", len(self.painted)), *super().notes()]


class PeekRecord(Record):
    peeks: int = 0
    dice: list[int] = field(default_factory=list)  # each face's place on its device, from 1
    seen: dict[int, int] = field(default_factory=dict)  # those that are uncovered

    def notes(self) -> Iterable[Note]:
        return [("uncovered", self.peeks)]


class TwoWayTableRecord(Record):
    tried: list[str] = field(default_factory=list)
    kept: str = ""

    def notes(self) -> Iterable[Note]:
        return [("kept only", ", ".join(it for it in self.tried if it != EVERYTHING))]
