"""Which pupil a typed name means. It never guesses between two."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from difflib import get_close_matches
from functools import lru_cache

from boardkit.book.rows import Pupil

IDENTIFIER = re.compile(r"(?i)\bid\b|^sourcedid$|e-?mail|^user ?name")  # of a column
APOSTROPHES = "['`\u00b4\u2018\u2019\u02bb\u02bc]"
# Unicode counts these as letters of their own, and not as letters with accents.
LETTERS = str.maketrans({"đ": "d", "ø": "o", "ł": "l", "\u0131": "i", "æ": "ae", "œ": "oe"})


def exactly(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).split())


@lru_cache(maxsize=1024)  # Each name that is typed is compared with a whole list.
def as_spoken(name: str) -> str:
    """Case, hyphens and apostrophes make no difference. "Silva, Ana" is "Ana Silva"."""
    family, _, given = unicodedata.normalize("NFKC", name).casefold().partition(",")
    words = re.sub(APOSTROPHES, "", f"{given} {family}")
    words = "".join(" " if unicodedata.category(it)[0] in "PC" else it for it in words)
    return " ".join(re.sub(r"(?<!\d)0+(?=\d)", "", words).split())


def unaccented(name: str) -> str:
    letters = unicodedata.normalize("NFKD", as_spoken(name)).translate(LETTERS)
    return re.sub("[\u0300-\u036f]", "", letters)


def accents_clash(one: str, other: str) -> bool:
    """Hà and Hạ are two names, where Hà and Ha may be one."""
    spoken = {as_spoken(it).replace(" ", "") for it in (one, other)}
    return len(spoken) > 1 and all(unaccented(it) != it for it in spoken)


def loosely(name: str) -> str:
    return re.sub(r"(?<!\d) | (?!\d)", "", unaccented(name))


WAYS: tuple[Callable[[str], str], ...] = (exactly, as_spoken, loosely)


def fitting(name: str, pupils: Sequence[Pupil]) -> list[Pupil]:
    """Those whose names are the same, in the strictest way that any is."""
    for way in WAYS:
        wanted = way(name)
        if found := [it for it in pupils if way(it.called) == wanted]:
            return found
    return []


def could_be(name: str, pupils: Sequence[Pupil]) -> list[Pupil]:
    """Those who have each of its words, as every Sam has "Sam"."""
    words = set(unaccented(name).split())
    return [it for it in pupils if words <= {*unaccented(f"{it.name} {it.nickname}").split()}]


def apart(name: str) -> tuple[str, str]:
    """A shared tablet has the second Sam Jones add his class: "Sam Jones (9C)"."""
    found = re.fullmatch(r"(.+?) ?\((.+)\)", name)
    return (found[1], found[2]) if found else (name, "")


def could_be_one(name: str, other: str) -> bool:
    """Whether one pupil might have typed both, as with "Sam" and "Sam Jones"."""
    fewer, more = sorted(({*unaccented(it).split()} for it in (name, other)), key=len)
    return fewer <= more or loosely(name) == loosely(other)


def likeliest_first(name: str, pupils: Sequence[Pupil]) -> list[Pupil]:
    """For a menu: any that are much like this name, and then the rest in order."""
    alike = get_close_matches(loosely(name), [loosely(it.called) for it in pupils], cutoff=0.7)
    likely = {*could_be(name, pupils), *(it for it in pupils if loosely(it.called) in alike)}
    return sorted(pupils, key=lambda it: (it not in likely, in_order(it.called)))


def short_name(name: str, given: str = "") -> str:
    """A first name and an initial, which is all that a device is told."""
    if "," in name:
        name = " ".join(reversed(name.split(",", 1)))
    first, *others = name.split()
    if others and others[-1].isdecimal():  # A seat's number is no surname.
        return f"{first} {others[-1]}"
    given = given or first
    initials = [it[0] for it in name.replace(given, "", 1).split() if it[0].isalpha()]
    return f"{given} {initials[-1 if name.startswith(given) else 0]}." if initials else given


def in_order(name: str) -> list[str]:
    """A key by which seat 2 comes before seat 10."""
    return [it.zfill(20) if it.isdecimal() else it for it in re.split(r"(\d+)", unaccented(name))]
