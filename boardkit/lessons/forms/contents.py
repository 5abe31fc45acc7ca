"""Reading rows of a label and a number. Whatever could mean two things is refused."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from fractions import Fraction

from boardkit.drawing.colors import HUES
from boardkit.engine.devices import LONGEST_LABEL
from boardkit.engine.dice import MAX_FACES, Face
from boardkit.engine.errors import BoardkitError
from boardkit.engine.weights import MAX_WEIGHT
from boardkit.lessons.answers import Unclear
from boardkit.lessons.answers.reading import read_steps
from boardkit.lessons.answers.units import Asked
from boardkit.lessons.sets.parts import Situation
from boardkit.lessons.sets.story import in_notation, notation_of

Pair = tuple[str, str]  # a label and its number, as typed
Heard = Callable[[Situation | BoardkitError, dict[Face, Face]], None]  # with any new labels

WHOLE = r"[-+\u2212]?[0-9]{1,6}"
_NUMBER = r"(?:[0-9]+(?:[.,/][0-9]+)?|\.[0-9]+)(?: ?%)?"
_RANGE = r"(-?[0-9]{1,6}) ?(?:[-\u2013\u2014\u2026]|\.\.\.?|to) ?([0-9]{1,6})"
_JOINING = r"[;|&]| and | or | \+ |(?<=[^\W\d]) ?[/+] ?(?=[^\W\d])"
_SEPARATOR = rf"{_JOINING}|,(?![0-9])|(?<![0-9]),"
_ALONE = rf"(?:\w|[0-9]\S+|(?i:{'|'.join(HUES)}|heads|tails))"  # words that make no phrase
_TIMES = r" ?[x\u00d7*] ?(?=-?[0-9])| [x\u00d7*] | "
_WORDS = r"[^\W\d][^\d]*?"


def tidy(label: str) -> str:
    return " ".join(label.split())


def is_a_list(label: str, number: str) -> bool:
    """Whether a label seems to hold several things, or a number that belongs in the next box."""
    text = tidy(label).lower()
    has_its_number = re.fullmatch(rf"{_WORDS}[ :=]+{_NUMBER}", text)  # or it is "Year 7"
    signs = (
        re.search(rf"[,\t]|{_JOINING}", label.strip()),
        re.match(rf"{_NUMBER}(?:{_TIMES})\S|{_NUMBER}[^\W\d]{{3}}", text),
        re.search(r"[0-9][^0-9./]+[0-9]|[0-9]\.\.+ ?[0-9]", text),
        re.fullmatch(rf"{_ALONE}(?: {_ALONE})+|[a-z] ?(?:[-\u2013]| to ) ?[a-z]", text),
        re.match("(?:one|two|three|four|five|six|seven|eight|nine|ten) ", text),
        has_its_number and (not number.strip() or re.search(r"[:=%]|[./][0-9]", text)),
    )
    return any(signs)


def rows_in(text: str) -> list[Pair]:
    """The rows that a list stands for, or none if it has no single reading."""
    if ends := re.fullmatch(_RANGE, tidy(text)):
        numbers = range(int(ends[1]), int(ends[2]) + 1)
        return [(str(it), "1") for it in numbers] if len(numbers) <= MAX_FACES else []
    if re.fullmatch(r"[0-9]+(?:,[0-9]+){2,}", text.strip()):  # no decimal has two commas
        text = text.replace(",", ";")
    parts = [tidy(it) for it in re.split(_SEPARATOR, text.strip().rstrip(".")) if it.strip()]
    found = _numbers_first(parts) or _numbers_last(parts)
    if not found and re.fullmatch(rf"{_ALONE}(?: {_ALONE})+", tidy(text)):
        parts = " ".join(parts).split()  # as in "A B C" or "1p 2p 5p"
    is_mixed = len({bool(re.fullmatch(WHOLE, it)) for it in parts}) > 1  # as in "red, 3, blue, 2"
    if not found and len(parts) > 1 and not is_mixed:
        found = [(label, str(times)) for label, times in Counter(parts).items()]
    is_plain = not any(is_a_list(label, "") for label, _ in found)
    return found if is_plain and len(found) <= MAX_FACES else []


def _numbers_first(parts: list[str]) -> list[Pair]:
    """As in "4 red 3 blue", or "2 x 1, 3 x 5"."""
    one = rf"({_NUMBER})(?: ?[x\u00d7*] ?(-?[0-9]+)|(?: [x\u00d7*])? ({_WORDS}))(?: (?=[.0-9])|$)"
    if any(re.sub(one, "", it) for it in parts):
        return []
    return [(face or word, n) for it in parts for n, face, word in re.findall(one, it)]


def _numbers_last(parts: list[str]) -> list[Pair]:
    """As in "red 4 blue 3", or "rain: 0.3, dry: 0.7"."""
    one = rf"({_WORDS})(?: ?[:=] ?| [x\u00d7*] ?| )({_NUMBER})(?: |$)"
    if any(re.sub(one, "", it) for it in parts):
        return []
    return [pair for it in parts for pair in re.findall(one, it)]


def faces_of(labels: Sequence[str]) -> list[Face]:
    """Whole numbers if they all are, so that they can be added up. Otherwise words."""
    faces: list[Face] = [tidy(it) for it in labels]
    if all(re.fullmatch(WHOLE, it) for it in faces):
        faces = [int(it.replace("\u2212", "-")) for it in faces]
    keys = [str(it).casefold() for it in faces]
    for face, key in zip(faces, keys, strict=True):
        if len(key) > LONGEST_LABEL:
            raise BoardkitError(f"“{face}” is too long. Use up to {LONGEST_LABEL} characters.")
        if keys.count(key) > 1:
            raise BoardkitError(f"“{face}” is there twice. Give each label only once.")
    return faces


def number_for(label: str, text: str) -> Fraction:
    try:
        steps = read_steps(text, Asked(None))
    except Unclear:
        steps = []
    if len(steps) != 1 or steps[0].is_working:
        raise BoardkitError(f"Type one number for “{label}”, such as 3, 0.3, 30% or 3/10.")
    if steps[0].value < 0:
        raise BoardkitError(f"The number for “{label}” cannot be below 0.")
    return steps[0].value


def count_for(label: str, text: str) -> int:
    number = number_for(label, text)
    if _is_a_chance(label, text) or number > MAX_WEIGHT:
        raise BoardkitError(
            f"“{label}” needs a whole number up to {MAX_WEIGHT:,}, and not {tidy(text)}."
        )
    return int(number)


def _is_a_chance(label: str, text: str) -> bool:
    return number_for(label, text).denominator > 1 or "%" in text


def is_unknown(number: str) -> bool:
    """Whether it is blank, or stands for a missing number as a textbook's does."""
    return bool(re.fullmatch(r"[a-zA-Z]?|\?+", number.strip()))


def are_chances(rows: Sequence[Pair]) -> bool:
    return any(_is_a_chance(*it) for it in rows if not is_unknown(it[1]))


def counts_in(rows: Sequence[Pair]) -> list[int]:
    """A label with no number is there once."""
    return [count_for(label, text.strip() or "1") for label, text in rows]


def chances_in(rows: Sequence[Pair]) -> list[Fraction]:
    """They must add up to 1. One that is blank gets what is left."""
    given = {label: number_for(label, text) for label, text in rows if not is_unknown(text)}
    blanks, total = [it for it, _ in rows if it not in given], sum(given.values(), Fraction(0))
    for label, chance in given.items():
        if chance > 1:
            raise BoardkitError(
                f"The chance for “{label}” is more than 1. "
                "Write every row as a chance, such as 0.3, 30% or 3/10."
            )
    if blanks[1:]:
        raise BoardkitError(f"Type a chance for “{blanks[0]}”.")
    if total > 1 or (total < 1 and not blanks):
        notation = notation_of([text for _, text in rows])
        added, gap, one = (in_notation(it, notation) for it in (total, abs(1 - total), Fraction(1)))
        raise BoardkitError(
            f"The chances add up to {added}, which is {gap} too {'much' if total > 1 else 'little'}"
            f". They must add up to {one}."
        )
    return [given.get(label, 1 - total) for label, _ in rows]
