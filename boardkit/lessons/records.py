"""What a pupil typed, chose, painted or rolled in each kind of activity.

These are stored, and hold no verdict or reply: an activity's `assess` works those out.
"""

import json
import secrets
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, ClassVar

from boardkit.lessons import limits
from boardkit.lessons.fingerprint import fingerprint_of
from boardkit.sampling.trials import Trials, result_name
from boardkit.storage.codec import Json, Tagged, as_json

Note = tuple[str, object]

EVERYTHING = "Everything"  # a two-way table with no filter
LABEL = ("kind", "id", "step", "part", "task", "wording", "fingerprint")


class Record(Tagged):
    # The label, by which `matching.py` finds its step
    id: str = field(default_factory=lambda: secrets.token_hex(6))  # kept for good
    step: str = ""  # the activity's id, if it has one
    part: str = ""  # its heading and prompt
    task: str = ""
    wording: str = ""  # a digest of all that it shows
    fingerprint: str = ""  # and one of what its answer rests on
    # The inputs
    confirmed: bool = False  # by pressing Continue, Lock it in or Finish
    passed: bool | None = None  # over, when the class was moved on, and False if it came back
    drafts: dict[str, str] = field(default_factory=dict)  # the text in each box, sent or not

    is_an_answer: ClassVar[bool] = False  # which can be marked again, as rolls cannot be rolled
    grows: ClassVar[str] = ""  # the list that gains an item with each try
    not_handed_in: ClassVar[tuple[str, ...]] = ("drafts",)

    def notes(self) -> Iterable[Note]:
        """What was done, for a spreadsheet."""
        return ()

    def as_read(self) -> list[object]:
        """All that a teacher who marks it has to go on. If that changes, she marks it again."""
        return [*self.notes()]

    def digest_in(self, step: str) -> str:
        """What her marks are kept under."""
        return fingerprint_of([step, self.as_read()])

    def is_within_limits(self) -> bool:
        """Whether its card could have saved it, whatever the lesson."""
        return True

    @property
    def is_begun(self) -> bool:
        return self.confirmed or any(value for _, value in self.notes())

    @property
    def is_only_shown(self) -> bool:
        """The teacher showed its answer before the pupil had tried it."""
        return False

    def stored(self) -> Json:
        """As JSON, without what is still blank."""
        blank = vars(type(self)(id=""))
        given = {name: value for name, value in vars(self).items() if value != blank[name]}
        return {"kind": self.kind, **json.loads(as_json(given))}


def records_in(work: Json) -> list[Record]:
    return [Record.read(record) for record in work.get("lesson", ())]


def grows(stored: Json) -> str:
    return Record.read({"kind": stored["kind"], "id": ""}).grows


def inputs_of(stored: Json) -> Json:
    return {name: value for name, value in stored.items() if name not in LABEL}


class QuestionRecord(Record):
    tries: list[str] = field(default_factory=list)
    helped: bool = False  # by "Show me", or by the projector
    offered: list[list[str]] = field(default_factory=list)  # each wording of a teacher's choices

    is_an_answer, grows = True, "tries"

    def notes(self) -> Iterable[Note]:
        yield from ((f"try {number}", it) for number, it in enumerate(self.tries, 1))
        yield from [("was shown the answer", "yes")] * self.helped

    @property
    def is_only_shown(self) -> bool:
        return self.helped and not self.tries

    def is_within_limits(self) -> bool:
        return len(self.tries) <= limits.MOST_TRIES_KEPT + 1


class ProblemRecord(QuestionRecord):
    pass


class QuizRecord(ProblemRecord):
    """Its one try is the latest answer, which is blank if that was rubbed out."""

    grows = ""

    @property
    def is_begun(self) -> bool:
        return bool(self.tries)


class StreakRecord(ProblemRecord):
    """Practice at one level of a topic. Its tries are at the problem that is open."""

    topic: str = ""
    level: int = 1
    asked: int = 0  # or skipped, before that one
    like: str = ""  # the kind of problem that was just missed
    latest: list[bool] = field(default_factory=list)  # whether each was right first time

    grows = ""

    def notes(self) -> Iterable[Note]:
        score = f"{sum(self.latest)} of the latest {len(self.latest)}"
        return [(f"{self.topic}, level {self.level}", score)] if self.latest else ()

    def is_within_limits(self) -> bool:
        return super().is_within_limits() and len(self.latest) <= limits.STREAK_LENGTH


class WrittenRecord(Record):
    text: str = ""

    is_an_answer = True

    def notes(self) -> Iterable[Note]:
        return [("answer", self.text)] if self.text else ()


class QuizEndRecord(Record):
    asked: list[str] = field(default_factory=list)  # the wording of each question, as it was sat

    def notes(self) -> Iterable[Note]:
        return [("handed in", "yes")] if self.confirmed else ()


class PredictionRecord(Record):
    guess: str | None = None
    late: bool = False  # made after the teacher revealed the answer

    is_an_answer = True

    def notes(self) -> Iterable[Note]:
        what = "prediction after the reveal" if self.late else "prediction"
        return [(what, self.guess)] if self.confirmed else ()


class LookBackRecord(Record):
    sentence: str = ""

    is_an_answer = True

    def notes(self) -> Iterable[Note]:
        return [("in my words", self.sentence)] if self.sentence else ()


@dataclass
class Run:
    seed: int
    played: int
    counts: list[tuple[Any, int]]
    readings: list[Any]  # rows, whose numbers would be slow to check one by one

    def trials(self) -> Trials:
        return Trials.restored(vars(self))

    def is_within_limits(self) -> bool:
        results = [result for result, _ in self.counts]
        return (
            not self.readings  # They are only for its chart, so no code carries them.
            and self.seed >= 0
            and self.played <= limits.MOST_TRIALS
            and _add_up((times for _, times in self.counts), self.played)
            and all(isinstance(it, str | int | float) for it in results)
            and len(set(results)) == len(results) <= limits.MOST_RESULTS
        )


class TryItRecord(Record):
    choice: str = ""
    runs: dict[str, Run] = field(default_factory=dict)  # by choice

    def notes(self) -> Iterable[Note]:
        for name, run in self.runs.items():
            for result, times in Counter(dict(run.counts)).most_common():
                yield f"{name} trials that gave {result_name(result)}".strip(), times

    def is_within_limits(self) -> bool:
        runs = self.runs.values()
        return len(runs) <= limits.MOST_CHOICES and all(it.is_within_limits() for it in runs)


class DiceTallyRecord(Record):
    mine: list[int] = field(default_factory=list)
    others: Counter[int] = field(default_factory=Counter)
    computer: Counter[int] = field(default_factory=Counter)
    labels: list[str] = field(default_factory=list)  # of faces 1, 2, 3..., unless it is a die
    begun_with: list[int] = field(default_factory=list)  # in a sitting: `mine`, as others left it

    not_handed_in = ("drafts", "begun_with")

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

    def is_within_limits(self) -> bool:
        most = 2 * limits.MOST_COMPUTER_ROLLS  # The last batch may pass the limit.
        return len(self.mine) <= limits.MOST_OWN_ROLLS and all(
            _add_up(it.values(), most) and len(it) <= limits.MOST_FACES
            for it in (self.others, self.computer)
        )


class DieTestRecord(Record):
    rolls: Counter[int] = field(default_factory=Counter)
    verdict: str = ""  # the pupil's, on the die

    def notes(self) -> Iterable[Note]:
        yield from ((f"{face}s", self.rolls[face]) for face in sorted(self.rolls))
        yield "verdict", self.verdict

    def is_within_limits(self) -> bool:
        return _add_up(self.rolls.values(), limits.MOST_TEST_ROLLS)


class MatchRecord(Record):
    scores: list[tuple[int, int]] = field(default_factory=list)  # A's wins, and the games decided

    def notes(self) -> Iterable[Note]:
        return [(f"A's wins in match {n}", wins) for n, (wins, _) in enumerate(self.scores, 1)]

    def is_within_limits(self) -> bool:
        are_fair = all(0 <= wins <= games <= limits.GAMES_IN_A_MATCH for wins, games in self.scores)
        return are_fair and len(self.scores) <= limits.MOST_MATCHES


class PlayRecord(Record):
    rolls: list[str] = field(default_factory=list)  # the pupil's, in all of their games
    seed: int | None = None  # of the game that is on the board
    steps: list[Json] = field(default_factory=list)

    not_handed_in = ("drafts", "seed", "steps")

    def notes(self) -> Iterable[Note]:
        return [("rolls", " ".join(self.rolls))]


class MoveAndWatchRecord(Record):
    position: Json | None = None

    not_handed_in = ("drafts", "position")

    def notes(self) -> Iterable[Note]:
        return [("moved pieces", "yes")] if self.confirmed else ()


class CheckedRecord(Record):
    checks: list[Any] = field(default_factory=list)  # what was there at each press of Check
    helped: bool = False  # by "Finish it for me", or by the projector

    is_an_answer, grows = True, "checks"

    def notes(self) -> Iterable[Note]:
        yield from [("checks", len(self.checks))] * bool(self.checks)
        yield from [("finished for the pupil", "yes")] * self.helped

    @property
    def is_only_shown(self) -> bool:
        return self.helped and not self.checks

    def is_within_limits(self) -> bool:
        return len(self.checks) <= limits.MOST_CHECKS_KEPT + 1


class FillInRecord(CheckedRecord):
    checks: list[dict[str, str]] = field(default_factory=list)
    answers: dict[str, str] = field(default_factory=dict)  # by blank

    def notes(self) -> Iterable[Note]:
        return [*self.answers.items(), *super().notes()]

    def is_within_limits(self) -> bool:
        return super().is_within_limits() and len(self.answers) <= limits.MOST_BLANKS


class OutcomeGridRecord(CheckedRecord):
    checks: list[list[str]] = field(default_factory=list)
    painted: list[str] = field(default_factory=list)

    def notes(self) -> Iterable[Note]:
        return [("squares painted", len(self.painted)), *super().notes()]


class PeekRecord(Record):
    peeks: int = 0
    dice: list[int] = field(default_factory=list)  # each face's place on its device, from 1
    seen: dict[int, int] = field(default_factory=dict)  # those that are uncovered

    not_handed_in = ("drafts", "dice", "seen")

    def notes(self) -> Iterable[Note]:
        return [("uncovered", self.peeks)]

    def is_within_limits(self) -> bool:
        return self.peeks >= 0


class TwoWayTableRecord(Record):
    tried: list[str] = field(default_factory=list)
    kept: str = ""

    def notes(self) -> Iterable[Note]:
        return [("kept only", ", ".join(it for it in self.tried if it != EVERYTHING))]


@dataclass
class Version:
    """One game of a pupil's, and all that they did with it. `designs/work.py` reads it."""

    game: Json
    plays: list[tuple[str, int, int]] = field(default_factory=list)  # winner, number, how often
    guesses: dict[str, str] = field(default_factory=dict)  # the prediction, once it is locked in
    trials: int = 0  # how many were run. The seed gives the same ones again.
    seed: int = 0
    tries: list[list[str]] = field(default_factory=list)  # at each question, if it is worked out
    helped: list[int] = field(default_factory=list)  # the questions that "Show me" answered
    is_seen: bool = False  # its exact answer

    def is_within_limits(self) -> bool:
        return (
            _add_up((times for *_, times in self.plays), limits.MOST_PLAYS)
            and self.trials in (0, *limits.BATCHES)
            and self.seed >= 0
            and len(self.tries) <= limits.MOST_CHOICES
            and all(len(it) <= limits.MOST_TRIES_KEPT + 1 for it in self.tries)
        )


class StudioRecord(Record):
    name: str = ""
    explanation: str = ""
    draft: Json = field(default_factory=dict)  # the game in the editor, once its kind is chosen
    versions: list[Version] = field(default_factory=list)
    stage: str = "Make"
    opened: int = 0  # the place of the version that is being played, run or counted
    playing: Json = field(default_factory=dict)  # a race on the board, or a match at a stall

    not_handed_in = ("drafts", "playing")

    @property
    def is_begun(self) -> bool:
        return bool(self.draft or self.versions)

    def notes(self) -> Iterable[Note]:
        yield from [("game", self.name)] * bool(self.name)
        for number, it in enumerate(self.versions, 1):
            yield f"version {number}: plays by hand", sum(times for *_, times in it.plays)
            for about, guess in it.guesses.items():
                yield f"version {number}: prediction ({about})", guess
            yield f"version {number}: trials", it.trials
        yield from [("explanation", self.explanation)] * bool(self.explanation)

    def as_read(self) -> list[object]:
        """More plays or trials of the same games take no mark away."""
        games = json.dumps([it.game for it in self.versions], sort_keys=True)
        return [self.name, self.explanation, games]

    def is_within_limits(self) -> bool:
        return (
            len(self.name) <= limits.LONGEST_GAME_NAME
            and len(self.explanation) <= limits.LONGEST_WRITTEN
            and len(self.versions) <= limits.MOST_VERSIONS
            and 0 <= self.opened < max(len(self.versions), 1)
            and all(it.is_within_limits() for it in self.versions)
        )


def _add_up(counts: Iterable[object], most: int) -> bool:
    """Whether they are all whole numbers above 0, which come to no more than `most`."""
    return sum(it if type(it) is int and it > 0 else most + 1 for it in counts) <= most
