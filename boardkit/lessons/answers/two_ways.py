"""Text that can fairly mean two things, such as "3·5"."""

import re
from collections.abc import Iterator
from fractions import Fraction

from boardkit.lessons.answers import rounding
from boardkit.lessons.answers.arithmetic import Unclear
from boardkit.lessons.answers.reading import OUT_OF, RECURRING, read_steps
from boardkit.lessons.answers.symbols import RAISED_DOT, visible
from boardkit.lessons.answers.units import Asked

NO_DOT = "Is that a decimal point? Can you type thousands with no dot?"
POINT_OR_TIMES = "That dot can mean two things. Can you type . for a point, or x to multiply?"
MIXED_OR_TIMES = "That can mean two things. Can you leave out the brackets, or type x to multiply?"

_IN_THOUSANDS = r"(?<![\d.,])[1-9]\d{0,2}(?:\.\d{3})+(?![\d%])"


def other_readings(text: str, answer: rounding.Number) -> Iterator[str]:
    """The same text made plain, for each other thing that it can mean."""
    text = visible(text)
    yield from (other for other, _ in _doubts(text))
    yield re.sub(r"(\d+)!\s*$", r"(\1!)", text)  # a factorial, and not excitement
    yield re.sub(RECURRING, r"\1(\2)\3", text)  # All of "0.27 recurring" may recur.
    if not rounding.is_whole(answer):
        yield re.sub(r"(?<=\d),(?=\d{3}\b)", ".", text)  # "7,167" with a decimal comma
        yield re.sub(rf"(?<=\d){OUT_OF}(?=\d)", "/", text)  # a mean of "1 in 2"


def check_one_way(text: str, asked: Asked) -> None:
    """Ask which was meant, where the answer may not settle it: in a prediction or a quiz."""
    for other, question in _doubts(visible(text)):
        if _value(other, asked) not in (None, _value(text, asked)):
            raise Unclear(question)


def _value(text: str, asked: Asked) -> Fraction | None:
    try:
        last = read_steps(text, asked)[-1]
    except Unclear:
        return None
    return last.value if asked.unit is not None or last.value <= 1 else None


def _doubts(text: str) -> Iterator[tuple[str, str]]:
    yield re.sub(rf"(?<=\d){RAISED_DOT}(?=\d+(?![\d/]))", ".", text), POINT_OR_TIMES
    yield re.sub(r"(?<![\d.,/])(\d+) ?\((\d+ ?/ ?\d+)\)", r"\1 \2", text), MIXED_OR_TIMES
    if re.search(f"(?:/ ?|{OUT_OF}){_IN_THOUSANDS}", text):  # "1/1.296"
        yield re.sub(_IN_THOUSANDS, lambda it: it[0].replace(".", ""), text), NO_DOT
