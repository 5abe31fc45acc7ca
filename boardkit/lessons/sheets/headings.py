"""The words that people head columns with, and which row holds them."""

import re
from functools import lru_cache
from statistics import median

from boardkit.lessons.real_rolls import NUMBER_WORDS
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
    r"|(\w+ )?(toss|tosses|(flip|spin|draw)s?) ?\d*|(colou?r|counter|pick|coin) ?\d+"
    r"|(trial|box|turn|race|game|match|try|go|r|d) ?\d+|(number|face) (rolled|shown)"
)
COUNT = r"counts?|freq(uency)?|tally|times|how many( times)?|number of times"
MEAN = r"(\w+ )?(mean|average|avg)"
TOTAL = r"(\w+ |sub)?totals?( \w+)*|sums?|whole class|all|overall|altogether"
OTHER = (
    r"#|no|id|trial|(roll|throw|trial|toss|flip|spin|draw) (#|no|number)|notes?|comments?|class"
    r"|email( address)?|date|timestamp|(\w+ )?time"
    r"|expected( \w+)?|relative frequency|probability|sectors|angle|in (the )?bag"
)
LABEL = r"faces?|colou?rs?|sides?|labels?|sector|results?|outcomes?"


@lru_cache(1_000)
def says(pattern: str, cell: str) -> bool:
    """Whether a cell is these words, whatever its case and punctuation."""
    words = re.findall(r"[^\W_]+|#(?!\s*\d)", plain(cell[:100]))
    return bool(re.fullmatch(pattern, " ".join(words)))


def value_named(head: str, target: Target) -> str | None:
    """The value that a heading could be the count of: "6" for 6, "Sixes" or "How many 6s?"."""
    text = re.sub(r"^(how many|(number|no\.?|count) of|face) |[?:]$", "", plain(head))
    if target.is_wordy:
        for written in (plain(head), re.sub(r" (count|total|tally|frequency)$", "", text)):
            if target.recognizes(written) and len(values := target.values_in(written)) == 1:
                return values[0]
    text = text.replace("twenties", "twenty")
    for number, word in enumerate(NUMBER_WORDS):
        text = re.sub(rf"^{word}(e?s)?\b", str(number), text)
    if match := re.fullmatch(r"(\d{1,4})(['\u2019]?s| six(es)?)?", text):
        return match[1]
    known = YES_OR_NO if target.is_yes_or_no else {*target.results, *target.never}
    return text if text in known else None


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
    lists_results = _lists_the_results(first, target)
    if target.is_wordy:  # "Heads, Tails" is two tosses, unless there are counts under it.
        below = [row for row in rows if row.number > first.number][:1]
        fewest = 1 if lists_results else 2
        is_headed = not _numbers(first) and any(len(_numbers(row)) >= fewest for row in below)
        could_be_headings, lists_results = lists_results, is_headed
    else:
        could_be_headings = _is_a_run(first)
    # From the surest sign to the weakest.
    found = [row for row in known if _width(row) >= max(2, usual_width)]
    if first in known or is_too_long_for_rolls or lists_results:
        found.append(first)
    found += [it for it in reversed(above) if it in known and (it is above[-1] or _width(it) > 1)]
    found += [row for row in above[-1:] if _width(row) >= max(2, len(_numbers(first)))]
    if found:
        return found[0].number
    is_in_doubt = could_be_headings or any(says(NAME, it) for it in first.cells)
    return None if is_in_doubt else NO_HEADINGS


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
