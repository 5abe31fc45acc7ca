"""A quiz: problems whose replies wait, and the card that hands them in."""

from fractions import Fraction

from boardkit.lessons.activities.activity import Activity
from boardkit.lessons.activities.problem import Problem
from boardkit.lessons.activities.question import Judgement
from boardkit.lessons.answers import Unclear, read_number, read_steps
from boardkit.lessons.records import QuizEndRecord, QuizRecord


class QuizProblem(Problem):
    record_type = QuizRecord
    holds_up = False

    def mark(self, text: str) -> Judgement:
        """There is no second try, so an answer that was not clear is wrong."""
        judged = self.judge(text)
        return judged if judged.verdict == "right" else Judgement("wrong", judged.reply)

    def doubt(self, text: str) -> str:
        """Anything to say about how an answer is written. It must not depend on what is right."""
        if self.choices:
            return ""
        try:
            typed = read_number(text, self.unit)
        except Unclear as question:
            return str(question)
        if self.single and all(it.is_working for it in read_steps(text, self.unit)):
            return "This one needs a single number, and not just the working."
        is_short = (typed.step and typed.value < 10 * typed.step) or typed.step >= Fraction(1, 10)
        return "If you have rounded, give more digits." if is_short and typed.value % 1 else ""


class QuizEnd(Activity[QuizEndRecord]):
    heading = "Finish"
    record_type = QuizEndRecord
