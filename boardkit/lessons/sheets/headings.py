"""The words that people head columns with, and which row holds them."""

import re
from functools import lru_cache
from statistics import median

from boardkit.lessons.sheets.cells import Row
from boardkit.lessons.sheets.sheet import NO_HEADINGS
from boardkit.lessons.sheets.targets import YES_OR_NO, Target, plain

MOST_TITLE_ROWS = 10

NAME = (
    r"(nick|sur|first |full |last |your )?names?|initials|who"
    r"|(pupil|student|group|team|table|pair|player)s?( names?| number| no| id)?"
)
ROLL = (
    r"(\w+ )?(roll|die|dice|throw|result|value|score|face|outcome|winner|distance)s? ?\d*"
    r"|(trial|box|turn|race|game|match|try|go|r|d) ?\d+|(number|face) (rolled|shown)"
)
COUNT = r"counts?|freq(uency)?|tally|times|how many( times)?|number of times"
MEAN = r"(\w+ )?(mean|average|avg)"
TOTAL = r"(\w+ |sub)?totals?( \w+)*|sums?|whole class|all|overall|altogether"
OTHER = (
    r"#|no|id|trial|(roll|throw|trial) (#|no|number)|notes?|comments?|class|email( address)?"
    r"|date|timestamp|(\w+ )?time"
)
NUMBER_WORDS = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]


@lru_cache(1_000)
def says(pattern: str, cell: str) -> bool:
    """Whether a cell is these words, whatever its case and punctuation."""
    words = re.findall(r"[^\W_]+|#(?!\s*\d)", plain(cell[:100]))
    return bool(re.fullmatch(pattern, " ".join(words)))


def value_named(head: str, target: Target) -> str | None:
    """The value that a heading could be the count of: "6" for 6, "Sixes" or "How many 6s?"."""
    text = re.sub(r"^(how many|(number|no\.?|count) of|face) |[?:]$", "", plain(head))
    for number, word in enumerate(NUMBER_WORDS):
        text = re.sub(rf"^{word}(e?s)?\b", str(number), text)
    if match := re.fullmatch(r"(\d{1,4})(['\u2019]?s| six(es)?)?", text):
        return match[1]
    return text if text in (YES_OR_NO if target.is_yes_or_no else target.results) else None


def counts_up(cells: list[str], start: int = 1) -> bool:
    return len(cells) > 2 and all(plain(cell) == str(n) for n, cell in enumerate(cells, start))


def is_like_data(cell: str, target: Target) -> bool:
    return bool(re.fullmatch(r"\d[\d\s.,;]*", cell)) or target.recognizes(cell)


def first_with_results(rows: list[Row], target: Target) -> Row:
    """A title such as "Class, 7" or "Rolls, 2026" has none."""
    for row in rows[:MOST_TITLE_ROWS]:
        numbers = sum(is_like_data(cell, target) for cell in row.cells)
        if numbers > 1 or any(map(target.recognizes, row.cells)):
            return row
    return rows[0]


def guess_heading(rows: list[Row], target: Target) -> int | None:
    """The number of the row of headings, or NO_HEADINGS, or None if it cannot be told."""
    top, first = rows[:MOST_TITLE_ROWS], first_with_results(rows, target)
    usual_width = median(map(_width, rows[-MOST_TITLE_ROWS:]))
    above = [row for row in top if row.number < first.number]
    known = [row for row in top if _is_known(row)]
    is_too_long_for_rolls = _is_a_run(first) and len(_numbers(first)) > target.faces
    # From the surest sign to the weakest.
    found = [row for row in known if _width(row) >= max(2, usual_width)]
    if first in known or is_too_long_for_rolls or _lists_the_results(first, target):
        found.append(first)
    found += [it for it in reversed(above) if it in known and (it is above[-1] or _width(it) > 1)]
    found += [row for row in above[-1:] if _width(row) >= max(2, len(_numbers(first)))]
    if found:
        return found[0].number
    return None if _is_a_run(first) or any(says(NAME, it) for it in first.cells) else NO_HEADINGS


def _numbers(row: Row) -> list[str]:
    return [cell for cell in map(plain, row.cells) if cell.isdecimal()]


def _is_a_run(row: Row) -> bool:
    numbers = _numbers(row)
    return any(counts_up(numbers, start) for start in (0, 1, 2))


def _width(row: Row) -> int:
    return sum(map(bool, row.cells))


def _is_known(row: Row) -> bool:
    """A team can be called "Blue dice", so any numbers in the row must look like headings too."""
    has_a_word = any(says(f"{NAME}|{ROLL}|{COUNT}", cell) for cell in row.cells)
    return has_a_word and (_numbers(row) in ([], ["0", "1"], ["1", "2"]) or _is_a_run(row))


def _lists_the_results(row: Row, target: Target) -> bool:
    named = filter(None, (value_named(cell, target) for cell in row.cells))
    return sorted(named) == sorted(target.results)
