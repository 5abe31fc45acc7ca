"""Typed answers: reading them, and writing the right one."""

from boardkit.lessons.answers.arithmetic import Unclear
from boardkit.lessons.answers.reading import MAX_LENGTH, read_number, read_steps
from boardkit.lessons.answers.rounding import Number
from boardkit.lessons.answers.writing import short, written

__all__ = ["MAX_LENGTH", "Number", "Unclear", "read_number", "read_steps", "short", "written"]
