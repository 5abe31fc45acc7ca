"""Questions with the teacher's own answers: a number, a choice, or sentences that she marks."""

import re
from dataclasses import dataclass, replace
from difflib import get_close_matches

from boardkit.lessons.activities.activity import Activity
from boardkit.lessons.activities.problem import Problem
from boardkit.lessons.activities.quiz import QuizProblem
from boardkit.lessons.answers import Unclear, reading
from boardkit.lessons.answers.given import GivenNumber
from boardkit.lessons.answers.marking import Judgement
from boardkit.lessons.answers.two_ways import check_one_way
from boardkit.lessons.assessment import Assessment, Mark
from boardkit.lessons.printing import paper
from boardkit.lessons.records import QuestionRecord, WrittenRecord

LEAST_LIKENESS = 0.5  # of a choice and its new wording
LINES_TO_WRITE_ON = 3


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class OwnProblem(Problem):
    """Nothing has checked her answer, so it is shown as she typed it and never called exact."""

    given: GivenNumber | None = None  # unless it has choices

    def shown_with(self) -> object:
        return None  # Her choices can be corrected, and it is still the same question.

    def key(self) -> str:
        answer = str(self.given or self.answer)
        return f"{answer}{'.' * (answer[-1] not in '.!?')} {self.why}".strip()

    def read(self, text: str, *, single: bool = False) -> list[reading.Typed]:
        assert self.given
        steps = self.given.steps(text)
        check_one_way(text, self.given.asked)
        return steps

    def read_stored(self, text: str) -> reading.Typed | None:
        try:
            return self.given.steps(text)[-1] if self.given else None
        except Unclear:
            return None

    def judge(self, text: str) -> Judgement:
        if not self.given:
            return super().judge(text)
        judged = self.given.judge(text)
        replies = {"right": f"Right: {self.key()}", "wrong": self._miss}
        return Judgement(judged.verdict, replies.get(judged.verdict, judged.reply))

    def _judge_taken(self, text: str, is_last: bool) -> Judgement:
        judged = self.judge(text)
        return Judgement("wrong", self._miss) if judged.verdict == "unclear" else judged

    def assess(self, record: QuestionRecord) -> Assessment:
        return super().assess(replace(record, tries=self.tries_in(record)))

    def note_choices(self, record: QuestionRecord) -> None:
        if self.choices and [*self.choices] not in record.offered:
            record.offered = [*record.offered, [*self.choices]]

    def tries_in(self, record: QuestionRecord) -> list[str]:
        return [self._as_now_worded(it, record.offered) for it in record.tries]

    def _as_now_worded(self, choice: str, offered: list[list[str]]) -> str:
        """A choice that has gone stands for a new one that is like it, with the same numbers."""
        earlier = next((it for it in offered if choice in it), None)
        if choice in self.choices or not earlier:
            return choice
        new = (it for it in self.choices if it not in earlier)
        alike = [it for it in new if re.findall(r"-?\d+", it) == re.findall(r"-?\d+", choice)]
        return next(iter(get_close_matches(choice, alike, 1, LEAST_LIKENESS)), choice)


class OwnQuizProblem(OwnProblem, QuizProblem):
    def reminder(self, text: str) -> str:
        return ""


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Written(Activity[WrittenRecord]):
    """The teacher reads it, and the class book keeps her mark."""

    model_answer: str = ""
    why: str = ""

    heading = "Question"
    record_type = WrittenRecord
    is_marked = True

    def assess(self, record: WrittenRecord) -> Assessment:
        if not record.text:
            return Assessment()
        return Assessment(True, "Saved. Your teacher marks this one.", "", Mark.TO_MARK)

    def key(self) -> str:
        return f"{self.model_answer}\n{self.why}".strip()

    def on_paper(self) -> str:
        return paper.ANSWER_LINE * LINES_TO_WRITE_ON


class QuizWritten(Written):
    holds_up = False
