"""Turning numbers in words into digits: "five eighths" into "5/8"."""

import re

_SMALL = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
fifteen sixteen seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_VALUES = {word: value for value, word in enumerate(_SMALL.split())}
_VALUES |= {word: 10 * tens for tens, word in enumerate(_TENS.split(), 2)}
_SCALES = {"hundred": 100, "thousand": 1_000, "million": 1_000_000}

# The word for each kind of part, with how many of them make a whole.
_PARTS = {re.sub("y$", "ie", it) + "th": it for it in (*_VALUES, *_SCALES)}
_PARTS |= {"half": "two", "halve": "two", "third": "three", "quarter": "four", "fifth": "five"}
_PARTS |= {"eighth": "eight", "ninth": "nine", "twelfth": "twelve"}


def _any_of(words: list[str]) -> str:
    return rf"(?:{'|'.join(words)})\b"


_DIGIT = _any_of(_SMALL.split()[:10])
_TO_99 = rf"(?:{_any_of(_TENS.split())}(?: {_DIGIT})?|{_any_of(_SMALL.split())})"
_TO_999 = rf"(?:(?:{_DIGIT} )?hundred\b(?: (?:and )?{_TO_99})?|{_TO_99})"
_WHOLE = rf"(?:(?:{_TO_999} )?(?:thousand|million)\b(?: (?:and )?{_TO_999})?|{_TO_999})"


def spelled(number: int) -> str:
    """A number below 100 in words, as it must be to begin a sentence."""
    words = {value: word for word, value in _VALUES.items()}
    return words.get(number) or f"{words[number // 10 * 10]}-{words[number % 10]}"


def in_digits(text: str) -> str:
    text = re.sub(r"\b(nought|naught|nil)\b", "zero", text)
    text = re.sub(r"(?<=\d) (thousand|million)\b", lambda it: str(_SCALES[it[1]])[1:], text)
    text = _fractions(text)
    text = re.sub(rf"\b{_WHOLE}", lambda it: str(_value(it[0])), text)
    return re.sub(r"(?:(?<=\d) )?\bpoint((?: \d+)+)", lambda it: "." + it[1].replace(" ", ""), text)


def _fractions(text: str) -> str:
    """A part is first spelled as its number and "th", so that "thirty sixths" ends a 36."""
    text = re.sub(r"^(half|quarter)\b|(?<=[-+*(] )half\b", r"a \g<0>", text)
    text = re.sub(rf"\b({'|'.join(_PARTS)})s?\b", lambda it: f"{_PARTS[it[1]]} th", text)
    text = re.sub(r"(?<=\d)(th|rd|nd|st)s?\b", " th", text)
    text = re.sub(r"(/ ?\d+) th\b", r"\1", text)
    fraction = rf"\b(an?|\d+|{_WHOLE}) (\d+|{_WHOLE}) th\b( ?\^)?"
    return re.sub(fraction, _fraction, text)


def _fraction(match: re.Match[str]) -> str:
    fraction = f"{_value(match[1])}/{_value(match[2])}"
    return f"({fraction})^" if match[3] else fraction


def _value(words: str) -> int:
    if words.isdecimal():
        return int(words)
    if words in ("a", "an"):
        return 1
    total = group = 0
    for word in words.split():
        if word == "hundred":
            group = (group or 1) * 100
        elif word in _SCALES:
            total, group = (group or 1) * _SCALES[word], 0
        elif word != "and":
            group += _VALUES[word]
    return total + group
