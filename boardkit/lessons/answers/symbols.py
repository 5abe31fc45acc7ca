"""One plain spelling for each character that a keyboard, a phone or a paste can give."""

import re
import unicodedata

RAISED_DOT = "[\u00b7\u22c5\u2219\u2022]"

_SLASH = "[/\u2044\u2215]"
_SUPERSCRIPTS = "[\u207b\u2070\u00b9\u00b2\u00b3\u2074-\u2079]+"
_SUBSCRIPTS = "[\u2080-\u2089]+"
_VULGAR = "[\u00bc-\u00be\u2150-\u215e]"

_LOOK_ALIKES = {
    "/": "\u2044\u2215",
    "-": "\u2212\u2010\u2011\u2012\u2013\u2014",
    "*": "\u00d7\u00b7\u22c5\u2219\u2022\u2217\u2715\u2062",
    "^": "\u02c6\u0302\u2038\u2227",
    "(": "[{",
    ")": "]}",
    "'": "\u2019",
    "=": "\u2248\u2243",
    ".": "\u066b",
    "%": "\u066a",
    " ": "\u2064",  # the invisible plus of a mixed number
    "\u0307": "\u0305\u02d9",  # over a digit that recurs
}
_SYMBOLS = str.maketrans({it: plain for plain, alike in _LOOK_ALIKES.items() for it in alike})


def visible(text: str) -> str:
    """Without the marks of direction, joining and style that come with pasted text."""
    kept = (it for it in text if unicodedata.category(it) != "Cf" or ord(it) in _SYMBOLS)
    return re.sub("[\ufe00-\ufe0f\u20e3]", "", "".join(kept))


def plain(text: str) -> str:
    # A raised dot cannot be multiplying in "0·17" or "16·7%".
    text = re.sub(rf"(?<=\b0){RAISED_DOT}(?=\d)|(?<=\d){RAISED_DOT}(?=\d+ ?%)", ".", visible(text))
    text = _with_powers(text.translate(_SYMBOLS))
    return " ".join(unicodedata.normalize("NFKC", text).lower().translate(_SYMBOLS).split())


def _with_powers(text: str) -> str:
    """This goes before NFKC, which would turn "6²" into 62 and "1½" into eleven halves."""
    text = re.sub(f"{_SUPERSCRIPTS}{_SLASH}{_SUBSCRIPTS}|{_VULGAR}", _as_fraction, text)
    return re.sub(rf"(?<=[0-9)]) ?\^?({_SUPERSCRIPTS})", r"^\1", text)


def _as_fraction(match: re.Match[str]) -> str:
    fraction = unicodedata.normalize("NFKC", match[0])
    is_raised = re.match(rf"{_SUPERSCRIPTS}|\^", match.string[match.end() :])
    return f"({fraction})" if is_raised else f" {fraction}"
