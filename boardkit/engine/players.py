"""The people at a game: what they are called, and which of them starts."""

import re
from collections.abc import Iterator, Mapping, Sequence
from random import Random

from boardkit.engine.checks import a_dict, one_of
from boardkit.engine.errors import BoardkitError
from boardkit.engine.frozen import FrozenDict
from boardkit.engine.words import shown, titled

LONGEST_NAME = 20


def checked_names(seats: Sequence[str], names: object) -> Mapping[str, str]:
    """Each named seat's name. No two players may answer to the same one, or to the same color."""
    given = a_dict({} if names is None else names, "names", '{"red": "Ada"}')
    tidy = {
        one_of(seat, "Each seat in names", seats): _tidied(seat, name)
        for seat, name in given.items()
    }
    owners = {seat.casefold(): seat for seat in seats}
    for seat, name in tidy.items():
        if name and (owner := owners.setdefault(name.casefold(), seat)) != seat:
            raise BoardkitError(
                f"{shown(name)} already means {titled(owner)}. Give {titled(seat)} another name."
            )
    return FrozenDict({seat: name for seat, name in tidy.items() if name})


def _tidied(seat: str, name: object) -> str:
    # A lone surrogate, which JSON can spell, could not be sent to a page.
    if not isinstance(name, str) or re.search(r"[\ud800-\udfff]", name):
        raise BoardkitError(f"{titled(seat)}'s name must be text, not {shown(name)}.")
    if len(tidy := " ".join(name.split())) > LONGEST_NAME:
        raise BoardkitError(
            f"{titled(seat)}'s name has {len(tidy):,} characters, and {LONGEST_NAME} is the most."
        )
    return tidy


def named(text: str, names: Mapping[str, str]) -> str:
    """A game's sentence with names for its players. "Red" is a player, and "red" only a color."""
    if not names:
        return text
    players = {titled(seat): name for seat, name in names.items()}
    pattern = rf"\b({'|'.join(map(re.escape, players))})\b"
    return re.sub(pattern, lambda found: players[found[0]], text)


def roll_off(seats: Sequence[str], rng: Random) -> Iterator[dict[str, int]]:
    """Each round's rolls of a fair die. Those who tie for highest roll again, until one is left."""
    while len(seats) > 1:
        rolls = {seat: rng.randint(1, 6) for seat in seats}
        yield rolls
        seats = [seat for seat in seats if rolls[seat] == max(rolls.values())]
