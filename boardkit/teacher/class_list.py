"""Everyone who should have a row: those who are here, and the rest of the teacher's class list."""

import re
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

from boardkit.storage.rows import Pupil


class Member(NamedTuple):
    name: str  # or seat number
    pupil: Pupil | None  # None for someone who is only on the list

    @property
    def nickname(self) -> str:
        return self.pupil.nickname if self.pupil else ""


def members(pupils: Iterable[Pupil], class_list: str) -> list[Member]:
    """In order of name. Each line of the list goes to one pupil at most."""
    unclaimed, found = [(_words(line), line) for line in class_list.splitlines()], []
    for pupil in sorted(pupils, key=lambda it: not it.name):  # The teacher's word comes first.
        words = _words(pupil.name or pupil.nickname)
        place = next((n for n, (other, _) in enumerate(unclaimed) if other == words), None)
        listed = "" if place is None else unclaimed.pop(place)[1]
        found.append(Member(pupil.name or listed, pupil))
    found += [Member(line, None) for _, line in unclaimed]
    return sorted(found, key=lambda it: (in_order(it.name or it.nickname), it.nickname))


def in_order(name: str) -> list[str]:
    """A key by which seat 2 comes before seat 10."""
    return [it.zfill(20) if it.isdecimal() else it for it in re.split(r"(\d+)", _plain(name))]


def _words(name: str) -> list[str]:
    """Case, accents, commas and the order of words make no difference. That of numbers does."""
    plain = _plain(name)
    words = sorted(re.findall(r"[^\d\s,.]+", plain))
    return words + [it.lstrip("0") for it in re.findall(r"\d+", plain)]


def _plain(name: str) -> str:
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", name)).casefold()
