"""Reading many real rolls, typed or pasted however people write them."""

import re
import unicodedata

from boardkit.engine.errors import BoardkitError

MOST_CHARACTERS = 10_000

_WORDS = {word: n for n, word in enumerate(["one", "two", "three", "four", "five", "six"], 1)}
_PICTURES = {0x2680 + n: f" {n + 1} " for n in range(6)}
# Labels that are not rolls: "Roll 3:", "My rolls:", and the "3." or "3)" of a numbered list.
_LABELS = re.compile(r"\b(?:roll|throw|try) ?#?\d+ ?[:=)]|[^\W\d][^\d\n:,;]{0,40}:")
_NUMBERING = re.compile(r"(?<!\S)(\d{1,4})[.)] +(?=\w+\s*(?:$|\d+[.)]))")
_FILLER = {"and", "then", "a", "roll", "rolls", "die", "dice"}


def rolls_in_text(text: str, faces: int = 6) -> tuple[list[int], list[str]]:
    """The rolls in a text, and the entries that are not rolls."""
    if len(text) > MOST_CHARACTERS:
        raise BoardkitError(f"That is over {MOST_CHARACTERS:,} characters. Paste less at a time.")
    plain = unicodedata.normalize("NFKC", text.translate(_PICTURES)).lower().replace("\r", "\n")
    numbers = _NUMBERING.findall(plain)
    if len(numbers) > 1 and numbers == [str(n + 1) for n in range(len(numbers))]:
        plain = _NUMBERING.sub(" ", plain)
    entries = re.split(r"[\s,;/|&+()\[\]\"'\ufeff]+|(?<=\w)-(?=\w)", _LABELS.sub(" ", plain))
    entries = [entry.rstrip(".") for entry in entries if entry.strip(".-") and entry not in _FILLER]
    # Among single digits, "12" is more likely a slip than a 1 and a 2.
    may_run_together = all(len(entry) > 1 for entry in entries)
    rolls: list[int] = []
    bad: list[str] = []
    for entry in entries:
        if entry.isdecimal() and (len(entry) != 2 or may_run_together):
            digits = [int(digit) for digit in entry]
            rolls += [digit for digit in digits if 1 <= digit <= faces]
            bad += [str(digit) for digit in digits if not 1 <= digit <= faces]
        elif _WORDS.get(entry, faces + 1) <= faces:
            rolls.append(_WORDS[entry])
        else:
            bad.append(entry)
    return rolls, bad
