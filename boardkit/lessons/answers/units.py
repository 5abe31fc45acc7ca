"""Which names of things an answer may carry, without meaning something else.

"7 throws" is 7 rolls, but "7 turns" is not, and "50p" is not 50 pounds. So a name is dropped only
if it is known to be harmless for the question at hand.
"""

import re
from dataclasses import dataclass
from functools import cached_property

from boardkit.lessons.answers.number_words import in_digits

_GOES = "go goes try tries attempt time trial"
_USES = f"{_GOES} roll throw spin toss tosses flip draw turn game"
_WAYS = "outcome way combination possibility possibilities result"
_COLORS = "red blue green yellow white black orange purple pink"
_THINGS = f"""{_USES} {_WAYS} {_COLORS} card coin counter die dice face head tail hole marble marker
people side part sector square sixes"""

# Each line is one measure, by all of its names.
_MEASURES = """£ pound quid
p pence penny pennies
$ dollar buck
€ euro
¢ cent
% percent
second sec
minute min
hour hr h
day
week
month
year
mm millimeter millimetre
cm centimeter centimetre
m meter metre
km kilometer kilometre
g gram
kg kilogram kilo"""
_NOT_THINGS = "less unless plus minus halves tens dozen hundred thousand million billion pair"

# What else a pupil may call the things that a question counts.
_OTHER_NAMES = {
    "roll throw": f"{_GOES} roll throw",
    "spin toss flip draw turn": _GOES,
    "time six double triple head tail win": _USES,
    "outcome way list": f"{_WAYS} roll face number square",
    "hole space square": "hole space square place step",
    "part sector": "part sector section piece",
    "point": "pt",
}
_WORD = r"[a-z']+|[£$€¢%]"
# Such as "per turn", "in 8 turns" and "out of 60 spins", none of which names the unit.
_OVER_WHAT = r"\b(?:per|each|every|a|in [\d,]+|(?P<total>of (?:the )?[\d,]+)) (?P<name>[a-z]+)\b"


def singular(unit: str) -> str:
    """ "rolls" gives "roll", and "sixes" gives "six"."""
    return re.sub(r"(?<=x)es$|(?<=ss|ch|sh)es$|(?<!s)s$", "", re.sub("(?<=tr)ies$", "y", unit))


def _forms(words: str) -> set[str]:
    return {it + end for it in words.split() for end in ("", "s") if it[1:] or not end}


_ANY_MEASURE = _forms(_MEASURES) - {"%"}
_CHANGES_THE_SIZE = _ANY_MEASURE | _forms(_NOT_THINGS)


@dataclass(frozen=True)
class Asked:
    """What a question asks for: a chance if `unit` is None, or else an amount of it."""

    unit: str | None
    prompt: str = ""
    takes_any_name: bool = False  # for stored work, which an earlier release may have taken
    may_be_negative: bool = False

    def without_unit(self, text: str) -> str:
        """This goes before numbers in words are read, since "sixes" or "quarters" may be it."""
        unit = (self.unit or "").lower()
        if not unit:
            return text
        text = re.sub(rf"(?<![a-z]){re.escape(unit)}(?![a-z])", " ", text)
        text = re.sub(rf"^(1|one) {re.escape(singular(unit))}\b", r"\1", text)
        face = in_digits(singular(unit))
        return re.sub(rf"(?<=\w) {face}'?s\b", " ", text) if face.isdigit() else text  # "70 6s"

    def without_names(self, text: str) -> str:
        if self.unit is not None:
            text = re.sub(_OVER_WHAT, self._without_what_it_is_over, text)
        return re.sub(_WORD, lambda it: " " if self._is_harmless(it[0]) else it[0], text)

    def has_other_measure(self, text: str) -> bool:
        """Such as the "£" of "£50", where the question is in pence."""
        after_a_number = re.findall(r"[£$€¢]|(?<=\d)[a-z]+|(?<=\w )[a-z]+", text.lower())
        return bool(_ANY_MEASURE.intersection(after_a_number) - self._names)

    def _without_what_it_is_over(self, match: re.Match[str]) -> str:
        is_known = match["name"] in self._mentioned | _forms(_GOES)
        return (match["total"] or "") if is_known else match[0]

    def _is_harmless(self, word: str) -> bool:
        if word in self._names or not self.takes_any_name:
            return word in self._names
        return word in _forms(_THINGS) | _ANY_MEASURE or _is_plural(word)

    @cached_property
    def _mentioned(self) -> set[str]:
        """The things that the question speaks of."""
        words = re.findall(r"[a-z]+", self.prompt.lower())
        things = (it for it in words if it in _forms(_THINGS) or _is_plural(it))
        return {form for it in things for form in (it, f"{it}s")} - _CHANGES_THE_SIZE

    @cached_property
    def _names(self) -> set[str]:
        if self.unit is None:  # In "2 out of 5 marbles", any thing cancels out.
            return _forms(_THINGS) | self._mentioned
        asked_for = re.findall(r"how many (?:more )?([a-z]+s)\b", self.prompt.lower())
        own = re.findall(_WORD, self.unit.lower()) or asked_for[-1:]
        stems = {*own, *map(singular, own)}
        groups = {it: it for it in _MEASURES.splitlines()} | _OTHER_NAMES
        others = " ".join(names for units, names in groups.items() if stems & {*units.split()})
        is_any_thing = (
            "time" in stems or not stems
        )  # "36 heads", for how many times a coin shows heads
        mentioned = self._mentioned if is_any_thing else self._mentioned & _forms(_COLORS)
        return stems | _forms(others) | mentioned


def _is_plural(word: str) -> bool:
    return bool(re.fullmatch("[a-z]{2,}s", word)) and word not in _forms(_NOT_THINGS)
