"""Every decision about a sheet is a question. Reading stops at the first that has no answer."""

from collections.abc import Mapping
from typing import NamedTuple, TypeVar

from boardkit.engine.errors import BoardkitError

T = TypeVar("T")


class SheetQuestion(NamedTuple):
    text: str
    options: tuple[str, ...]
    plain: str | None  # the answer, if the sheet leaves no doubt


class Unanswered(BoardkitError):
    """Its words are for someone who has no form to answer in."""


class Interview:
    """One pass over a sheet, with the answers that have been given so far."""

    def __init__(self, answers: Mapping[SheetQuestion, str] | None = None) -> None:
        self._answers = answers or {}
        self.asked: dict[SheetQuestion, str | None] = {}

    def ask(
        self, doubt: str, text: str, options: Mapping[str, T], fix: str, plain: str | None = None
    ) -> T:
        """`doubt` says why we ask, and `fix` how to change the file so that we need not."""
        question = SheetQuestion(
            text if plain else f"{doubt} {text}".strip(), tuple(options), plain
        )
        answer = self.asked[question] = self._answers.get(question, plain)
        if answer is None:
            raise Unanswered(f"{doubt} {fix}")
        return options[answer]
