"""The few headings that leave no doubt, and which row holds them."""

import re

from boardkit.lessons.sheets.cells import Row
from boardkit.lessons.sheets.interview import Interview
from boardkit.lessons.sheets.real_rolls import NUMBER_WORDS
from boardkit.lessons.sheets.sheet import NO_HEADINGS, Sheet
from boardkit.lessons.sheets.targets import YES_OR_NO, Target, plain

TOP_ROWS = 10
FEWEST_IN_A_RUN = 6  # Nobody rolls 1, 2, 3, 4, 5, 6, but a spinner may well give 1, 2, 3.

NAME = (
    r"(nick|sur|first |full |last |your )?names?|initials"
    r"|(pupil|student|group|team|table|pair|player)( names?| number| no| id)?"
)
COUNT = r"counts?|freq(uency)?|tally|observed|times|how many( times)?|number of times"
FACE = r"faces?|colou?r|side|result|outcome"
ASIDE = r"#|id|trial|notes?( .*)?|comments?|class|email( address)?|date|time(stamp)?|expected"


def says(pattern: str, cell: str) -> bool:
    """Whether a cell is these words, whatever its case and punctuation."""
    return bool(re.fullmatch(pattern, " ".join(re.findall(r"[^\W_]+|^#$|%", plain(cell[:100])))))


def one_go(target: Target) -> str:
    """The words for one result. A worksheet's is no "roll", and a die's is no "race"."""
    if target.activity:
        return "result|trial|go|box|race|game|match|turn"
    others = {"roll": "|throw|die|dice", "toss": "|flip|coin"}.get(target.unit, "")
    return f"result|trial|go|box|{target.unit}{others}"


def is_numbered_go(head: str, target: Target) -> bool:
    go = one_go(target)
    return says(rf"({go}) ?\d+|(first|second|third|\d+(st|nd|rd|th)) ({go})", head)


def value_named(head: str, target: Target) -> str | None:
    """The value that a heading could be the count of: "6" for 6, "Sixes" or "How many 6s?"."""
    text = re.sub(r"^(how many|number of|count of) (.*?)\??$", r"\2", plain(head))
    if target.is_wordy and len(values := target.found_in(text)) == 1:
        return values[0]
    if text in (YES_OR_NO if target.is_yes_or_no else {*target.results, *target.never}):
        return text
    for number, word in enumerate(NUMBER_WORDS):
        text = re.sub(rf"^{word}(e?s)?$", str(number), text)
    match = re.fullmatch(r"(-?\d{1,4})(['\u2019]?s)?", text)
    return match[1] if match else None


def find_headings(sheet: Sheet, interview: Interview) -> Row:
    top, target = sheet.rows[:TOP_ROWS], sheet.target
    options = {f"Row {row.number}: {', '.join(row.cells)[:40]}": row for row in top}
    pairs = zip(top, [*sheet.rows[1 : TOP_ROWS + 1], NO_HEADINGS], strict=False)
    possible = [row for row, below in pairs if _cannot_be_results(row, below, target)]
    best = max(possible, key=lambda row: _known_words(row, target), default=None)
    if best and not all(_is_title(it, best, target) for it in top if it.number < best.number):
        best = None
    return interview.ask(
        "No row is plainly a row of headings.",
        "Which row has the headings?",
        {"There are no headings": NO_HEADINGS} | options,
        target.advice,
        plain=next((label for label, row in options.items() if row is best), None),
    )


def _cannot_be_results(row: Row, below: Row, target: Target) -> bool:
    data = [plain(cell) for cell in row.cells if target.is_data(cell)]
    if not data or any(says(f"{NAME}|faces?", cell) for cell in row.cells):
        return len(set(data)) == len(data)
    if target.is_wordy or target.is_yes_or_no:  # "Heads, Tails" is headings over counts alone.
        counts = [plain(below.cell(n)) for n, cell in enumerate(row.cells) if target.is_data(cell)]
        if "".join(counts).isdecimal() and not any(it.isdecimal() for it in data):
            return True
    values = [value_named(cell, target) for cell in data]
    runs = (list(target.results), [str(n + 1) for n in range(len(data))])
    return len(data) >= FEWEST_IN_A_RUN and values in runs


def _known_words(row: Row, target: Target) -> tuple[int, int]:
    words = f"{NAME}|{COUNT}|{FACE}|{one_go(target)}|{target.units}"
    known = (says(words, it) or is_numbered_go(it, target) for it in row.cells)
    return sum(known) + sum(bool(value_named(it, target)) for it in row.cells), len(row.cells)


def _is_title(row: Row, heads: Row, target: Target) -> bool:
    """It may hold one number, as "Class, 7" does, if it is too short to be a row of the table."""
    return sum(map(target.is_data, row.cells)) <= (len(row.cells) < len(heads.cells))
