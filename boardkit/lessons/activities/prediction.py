"""A prediction that is locked in first, and the look back at it afterward."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from html import escape

from boardkit.lessons.activities.activity import Activity
from boardkit.lessons.activities.question import Posed
from boardkit.lessons.activities.try_it import TryIt
from boardkit.lessons.assessment import Assessment, require
from boardkit.lessons.printing import paper
from boardkit.lessons.printing.slide import Slide
from boardkit.lessons.records import LookBackRecord, PredictionRecord


class Prediction(Posed[PredictionRecord]):
    """Takes a guess and says nothing about it. `answer` is kept for the `LookBack`.

    `unit`, `choices`, `position`, `prompt`, `id`, `paper` and `labels` are as for `Question`.

    >>> from boardkit.lessons import Prediction
    >>> guess = Prediction("What is the chance of a double?", 1 / 6)
    """

    heading = "Predict"
    record_type = PredictionRecord
    has_look_back = True  # A copy of a lesson may have lost it.

    def assess(self, record: PredictionRecord) -> Assessment:
        if not record.confirmed or record.guess is None:
            return Assessment()
        promise = " We will come back to it." * self.has_look_back
        return Assessment(True, f"Locked in: {record.guess}.{promise}")

    def accepts(self, record: PredictionRecord) -> bool:
        """A guess goes when its choice is taken off the list."""
        is_reworded = record.wording not in ("", self.wording)
        return not (is_reworded and self.choices and record.guess not in (None, *self.choices))

    def check(self, record: PredictionRecord) -> None:
        if (guess := record.guess) is not None:
            is_guess = guess in self.choices if self.choices else self.read_stored(guess)
            require(is_guess, "a guess that the card would not take")

    def pool(self, records: Iterable[PredictionRecord]) -> Iterator[str | float]:
        """The choices or numbers that were locked in before the answer was revealed."""
        for guess in (it.guess or "" for it in records if it.confirmed and not it.late):
            if self.choices:
                yield guess
            elif typed := self.read_stored(guess):  # or it was for another form of the question
                yield float(typed.value)

    def on_slide(self) -> Slide:
        return replace(super().on_slide(), waits=True)


@dataclass(frozen=True, eq=False, repr=False)
class LookBack(Activity[LookBackRecord]):
    """Sets the answer beside the prediction, lays it over the trials, and asks for a sentence.

    `why` is a model sentence, which pupils see once they have written their own. `prediction` is a
    `Prediction`, and `trials` is a `TryIt`. `prompt`, `id`, `paper` and `labels` are as for
    `Question`.

    >>> from boardkit.lessons import LookBack, Prediction
    >>> guess = Prediction("What is the chance of a double?", 1 / 6)
    >>> step = LookBack("Were you surprised?", guess)
    """

    prediction: Prediction
    trials: TryIt | None = None
    why: str = field(default="", kw_only=True)

    heading = "Look back"
    record_type = LookBackRecord

    def assess(self, record: LookBackRecord) -> Assessment:
        if not record.sentence.strip():
            return Assessment()
        model = f"\nCompare it with this answer: {self.why}" if self.why else ""
        return Assessment(True, f"You wrote: {record.sentence}{model}")

    def basis(self) -> object:
        return self.prediction.answer

    def shown_with(self) -> object:
        return self.prediction.wording

    def key(self) -> str | None:
        return f"For example: {self.why}" if self.why else None

    def on_paper(self) -> str:
        return paper.ANSWER_LINE * 2

    def on_slide(self) -> Slide:
        asked = f'<p class="asked"><b>The prediction:</b> {escape(self.prediction.prompt)}</p>'
        trials = self.trials.on_slide() if self.trials else Slide()
        estimates = [*trials.stages.values()][-1] if trials.stages else ""
        return Slide(
            start=asked + estimates,
            revealed=asked + (trials.revealed or estimates),
            answer=f"{self.prediction.key()}. {self.why}".strip(),
        )
