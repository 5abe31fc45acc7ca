"""A quiz: problems whose replies wait, and the card that hands them in."""

from dataclasses import fields
from typing import Any

from boardkit.lessons.activities.activity import Activity
from boardkit.lessons.activities.checked import Checked
from boardkit.lessons.activities.problem import Problem
from boardkit.lessons.activities.question import Question
from boardkit.lessons.answers import Unclear
from boardkit.lessons.answers.reading import ONE_OUT_OF
from boardkit.lessons.assessment import Assessment, Mark, Miss
from boardkit.lessons.records import QuestionRecord, QuizEndRecord, QuizRecord


class QuizProblem(Problem):
    record_type = QuizRecord
    holds_up = False

    def assess(self, record: QuestionRecord) -> Assessment:
        """There is no second try, so an answer that was not clear is wrong."""
        if not any(record.tries):
            return Assessment(False, f"The answer: {self.key()}", "wrong")
        if (judged := self.judge(given := record.tries[-1])).verdict == "right":
            return Assessment(True, judged.reply, "right", Mark.FIRST)
        miss = Miss(given, self.slip_in(judged))
        reply = f"{miss.slip} The answer: {self.key()}".strip()
        return Assessment(True, reply, "wrong", Mark.WRONG, (miss,))

    def query(self, text: str) -> str:
        """What to ask about an answer that cannot be marked as it stands."""
        try:
            if not self.choices:
                self.read(text, single=self.single)
        except Unclear as question:
            return str(question)
        return ""

    def reminder(self, text: str) -> str:
        """For a readable answer that may still be unclear, such as 0.16 for 1/6.

        To say so only when it is close would give the answer away, so its form alone decides.
        """
        if self.choices or self.query(text):
            return ""
        steps = self.read(text)
        last = steps[-1]
        if self.unit and last.value < 1 and "/" in last.text:
            return f"Check that this is how many {self.unit}, and not a probability."
        if self.unit is None and last.text == "1":
            return ONE_OUT_OF
        if any(it.is_working and it.step for it in steps):
            return "If any of those numbers is rounded, use its fraction instead."
        if any(it.is_exact for it in steps) or last.value == 0:
            return ""
        return "A rounded answer counts if it is rounded correctly, with enough digits."


def for_a_quiz(step: Activity[Any]) -> Activity[Any]:
    """If it has a mark, its replies wait until the quiz is handed in."""
    if isinstance(step, Checked):
        step.settle(is_in_a_quiz=True, holds_up=False)
    if not (isinstance(step, Question) and step.is_marked):
        return step
    given = {it.name: getattr(step, it.name) for it in fields(step) if it.init}
    (task := QuizProblem(**given)).settle(topic=step.topic, wording=step.wording)
    return task


class QuizEnd(Activity[QuizEndRecord]):
    heading = "Finish"
    record_type = QuizEndRecord
