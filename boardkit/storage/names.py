"""Names, nicknames, and codes that can be read off a projector."""

import re
import secrets
import unicodedata
from collections.abc import Collection
from itertools import chain

from boardkit.engine.errors import BoardkitError
from boardkit.engine.words import shown

MOST_PUPILS = 200
LONGEST_CLASS_NAME, LONGEST_PUPIL_NAME = 40, 60

# No vowels, so no words; and nothing that looks like another, as 5 and S or 2 and Z do.
LETTERS = "CDFGHJKMNPQRTVWX34679"
CLASS_CODE, TABLE_CODE = 6, 4  # their lengths

ADJECTIVES = (
    "Brave Bright Calm Clever Cosmic Daring Eager Gentle Happy Jolly "
    "Keen Kind Lively Lucky Merry Mighty Nimble Noble Sunny Swift"
)
ANIMALS = (
    "Badger Bison Crane Dolphin Eagle Falcon Finch Fox Gecko Heron Ibis Jaguar Koala Lemur Lynx "
    "Marten Newt Orca Otter Owl Panda Puffin Raven Robin Salmon Seal Swan Tiger Toucan Wren"
)


def new_code(length: int, taken: Collection[str]) -> str:
    while (code := "".join(secrets.choice(LETTERS) for _ in range(length))) in taken:
        pass
    return code


def spaced(code: str) -> str:
    """A long code in two halves, which are easier to copy."""
    half = len(code) // 2
    return f"{code[:half]} {code[half:]}"


def tidied(typed: str) -> str:
    """A code as it was meant, whatever the case, spaces and dashes."""
    return re.sub(r"[^A-Z0-9]", "", unicodedata.normalize("NFKC", typed[:100]).upper())


def new_nickname(taken: Collection[str]) -> str:
    """A free nickname, with an animal of its own while there are enough to go round."""
    used = {nickname.split()[-1] for nickname in taken}
    animals = [animal for animal in ANIMALS.split() if animal not in used] or ANIMALS.split()
    names = (f"{adjective} {animal}" for adjective in ADJECTIVES.split() for animal in animals)
    return secrets.choice([name for name in names if name not in taken])


def distinct(name: str, taken: Collection[str]) -> str:
    """The second pupil to type "Table A" is "Table A (2)"."""
    others = (f"{name} ({number})" for number in range(2, len(taken) + 2))
    return next(it for it in chain([name], others) if it not in taken)


def checked_class_name(name: str) -> str:
    if len(name := " ".join(name.split())) > LONGEST_CLASS_NAME:
        raise BoardkitError(f"A class's name can have up to {LONGEST_CLASS_NAME} characters.")
    return name


def checked_pupil_name(name: str) -> str:
    if len(name := " ".join(name.split())) > LONGEST_PUPIL_NAME:
        limit = f"A name can have up to {LONGEST_PUPIL_NAME} characters"
        raise BoardkitError(f"{limit}, so {shown(name)} was not saved.")
    return name
