"""What a question and a prediction have in common."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Any

from boardkit.engine.errors import BoardkitError
from boardkit.engine.state import State
from boardkit.engine.words import listed, shown
from boardkit.lessons.activity import Activity
from boardkit.lessons.answers import Number
from boardkit.lessons.printing import paper
from boardkit.widgets.ui import UI


class Posed(Activity):
    """Something asked, whose `answer` is a chance, an amount in `unit`, or one of `choices`."""

    def __init__(
        self,
        prompt: str,
        answer: Number | str,
        *,
        unit: str | None = None,
        choices: Iterable[str] = (),
        position: State | None = None,
    ) -> None:
        self._choices = list(choices)
        self._answer = _checked(answer, self._choices, unit)
        super().__init__(prompt)
        self._unit, self._position = unit, position

    def _example(self) -> str:
        if self._unit is None:
            return "a fraction, decimal or %"
        return f"how many {self._unit}" if self._unit else "a number"

    def _figure(self, ui: UI) -> Any:
        classes = "bk-position" if self._position else "bk-hidden"
        return ui.html(classes, paper.picture(self._position, printed=False))

    def _on_paper(self) -> str:
        space = paper.tick_boxes(self._choices) if self._choices else paper.ANSWER_LINE
        return paper.picture(self._position) + space


def _checked(answer: object, choices: Sequence[str], unit: str | None) -> Number | str:
    if choices:
        if answer not in choices:
            raise BoardkitError(f"The answer {shown(answer)} must be {listed(choices, 'or')}.")
        return str(answer)
    if isinstance(answer, bool) or not isinstance(answer, int | float | Fraction):
        raise BoardkitError(f"The answer must be a number or a choice, not {shown(answer)}.")
    if unit is None and not 0 <= answer <= 1:
        raise BoardkitError(f"{answer} is not a chance. Say what it counts, as in unit='rolls'.")
    return answer
