"""Typed answers: reading them, marking them, and writing the right one.

Text goes through `symbols`, `wording` (with `units` and `number_words`) and `arithmetic`, which
`reading` joins up. `marking` then sets it against the answer, by the rules in `rounding`.
"""

from boardkit.lessons.answers.arithmetic import Unclear
from boardkit.lessons.answers.reading import MAX_LENGTH
from boardkit.lessons.answers.rounding import Number
from boardkit.lessons.answers.writing import short, written

__all__ = ["MAX_LENGTH", "Number", "Unclear", "short", "written"]
