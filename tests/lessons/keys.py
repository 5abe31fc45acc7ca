"""The bundled lessons, run here so that tests can look at their activities."""

from fractions import Fraction

from boardkit.lessons.loading import load
from boardkit.notebook_folder.lessons import current_name, lessons_in
from boardkit.server.notebooks import bundled_notebooks

IN_TEACHING_ORDER = lessons_in(bundled_notebooks() / "lessons")
# The tests, like the stored files beside them, know the lessons by the numbers that they first had.
NUMBERS_NOW = (2, 6, 7, 9, 10, 11, 12, 13, 15, 16, 1, 3, 4, 5, 8, 14)
LESSONS = [IN_TEACHING_ORDER[it - 1] for it in NUMBERS_NOW]

# Every answer of these lessons, in order. A diagram's blanks are one text, and a grid's are a set.
WORKED_OUT = {
    11: [
        "Unlikely",
        2,  # the middle marble is 3 holes on, so a 1 or a 2
        Fraction(2, 6),
        Fraction(4, 6),
        "6/6 0/6 3/6 5/6 1/6",
        Fraction(4, 6),  # one hole of track, and three of the home row
        Fraction(3, 4 + 3 + 1),
        "3 red and 1 blue",
        "7/6",
    ],
    12: [
        Fraction(1 + 2, 12),  # of 12 parts, the 1 has one and the 6 has two
        Fraction(5, 12),
        Fraction(1 + 2, 12),
        60 // 4,
        Fraction(100 - 10 - 15 - 20 - 15 - 5, 100),
        2 * 35,
        20 * 30 // 100,
        "Spin 3 times, and see if any is a win",
        Fraction(34, 50),
    ],
    13: [
        Fraction(5, 36),
        6 * 6,
        {"1 4", "2 3", "3 2", "4 1"},
        "A diagonal line",
        5,  # 2 and 6, 3 and 5, 4 and 4, 5 and 3, 6 and 2
        Fraction(5, 36),
        7,
        {"1 1", "2 2", "3 3", "4 4", "5 5", "6 6"},
        90 // 6,
        Fraction(4 + 3 + 2 + 1, 36),
        Fraction(2 * (1 + 2 + 3), 36),
        Fraction(2, 4),
    ],
    14: [
        Fraction(4, 6),  # 1, 2, 3 or 6
        "1 2 1 2",  # 1; 2 and 3; 6; 4 and 5
        Fraction(1, 6),
        Fraction(3 + 2 - 1, 6),
        Fraction(2, 6),
        "A is less than 3, B is more than 4",
        "2 4 8 22",  # of 6 doubles and 10 high totals, two 5s and two 6s are both
        Fraction(6 + 10 - 2, 36),
        Fraction(60 + 45 - 85, 100),
    ],
    15: [
        Fraction(3 * 2, 5 * 4),
        Fraction(3, 4),
        "3/5 2/5 2/4 2/4 3/4 1/4 6/20 6/20 6/20 2/20",
        Fraction(3 * 2 + 2 * 1, 5 * 4),
        Fraction(3 * 3, 5 * 5),
        "44 88 12 32 32 56",  # 4 high and 8 low, in 12 * 11 games
        1 - Fraction(8 * 7, 12 * 11),
        Fraction(4, 12),
        Fraction(32, 12 + 32),
    ],
    16: [Fraction(36 - 3 * 3, 36), 3 * 3, Fraction(2 * 3 * 3, 36), 60 // 4, 60 * 3 // 15],
}


def answers(lesson):
    return [it.answer for it in activities(lesson) if hasattr(it, "answer")]


def name(lesson):
    return lesson.path.stem


def renamed(notebook):
    """A lesson that a stored file names, as it is called now."""
    return current_name(notebook, [*map(address, LESSONS)])


def address(lesson):
    return f"lessons/{lesson.path.name}"


def activities(file, seed=0):
    return load(file, seed).steps
