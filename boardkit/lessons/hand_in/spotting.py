"""Finding codes among other words, however a form, a mail or a spreadsheet has wrapped them."""

import html
import re
from itertools import islice

from boardkit.engine.errors import BoardkitError
from boardkit.lessons.hand_in.envelope import HEAD

MOST_CODES = 2_000
LONGER_THAN_A_WORD = 56  # and shorter than a line of a wrapped code
NO_CODE = "There is no boardkit code in it."
HEADLESS = "Its start is cut off, or it is not a code. A code begins with “boardkit”."
TOO_MANY = f"It has over {MOST_CODES:,} codes, the limit for one file."

# A web page's tag, a workbook's _x000D_, or a program's \\n. Each has letters that are no code's.
_MARKUP = re.compile(r"(?i)<(?!boardkit)[/!a-z][^<>]*>|(_x[0-9a-f]{4})+_|\\[nrt]|&#\d{9,}")
_LETTERS = re.compile(r"[A-Za-z0-9+/]+")
_ADDRESS = re.compile(r"https?://\S+")


def codes_in(text: str) -> list[str]:
    """Each code, whole or not. Spaces, line ends and quotes are no part of one, so they go."""
    letters = "".join(_runs(text))
    return [letters[start:end] for start, end in _spans(letters)]


def has_headless_code(text: str) -> bool:
    """Whether, outside all the codes and links, there is a long run of a code's letters."""
    runs, place = _runs(_ADDRESS.sub(" ", text)), 0
    is_loose = bytearray([True]) * sum(map(len, runs))
    for start, end in _spans("".join(runs)):
        is_loose[start:end] = bytes(end - start)
    for run in runs:
        if is_loose.count(True, place, place := place + len(run)) > LONGER_THAN_A_WORD:
            return True
    return False


def why_no_code(text: str) -> str:
    return HEADLESS if has_headless_code(text) else NO_CODE


def _runs(text: str) -> list[str]:
    plain = html.unescape(_MARKUP.sub(" ", text))
    return _LETTERS.findall(_MARKUP.sub(" ", plain))  # A page may show <br> as text.


def _spans(letters: str) -> list[tuple[int, int]]:
    heads = list(islice(HEAD.finditer(letters), MOST_CODES + 1))
    if len(heads) > MOST_CODES:
        raise BoardkitError(TOO_MANY)
    ends = [*(head.start() for head in heads), len(letters)][1:]
    pairs = zip(heads, ends, strict=True)
    return [(head.start(), min(end, head.end() + int(head[2]))) for head, end in pairs]
