"""The changes that a pupil makes to a race's track. One that is not allowed says why."""

from dataclasses import replace
from typing import NamedTuple

from boardkit.engine.errors import BoardkitError
from boardkit.engine.words import counted, listed
from boardkit.games.race.rules import Race


class Edit(NamedTuple):
    race: Race
    told: str = ""


def held_jumps(race: Race) -> dict[int, tuple[int, int]]:
    """The jump that is picked up at each square. Where several meet, one that starts there."""
    jumps = race.jumps.items()
    return {it[1]: it for it in jumps} | {it[0]: it for it in jumps}


def dragged(race: Race, first: int, second: int) -> Edit:
    """Move the end of a jump that is on the `first` square, or else make a new one from there."""
    jumps, (start, end) = dict(race.jumps), (first, second)
    if held := held_jumps(race).get(first):
        del jumps[held[0]]
        start, end = (second if it == first else it for it in held)
    if start == end:
        raise BoardkitError("The two ends must be on different squares.")
    if job := job_of(replace(race, jumps=jumps), start):
        one = f"{'another' if _kind(start, end) in job else 'a'} {_kind(start, end)}"
        raise BoardkitError(f"Square {start} {job}, so {one} cannot start there.")
    way = "up" if end > start else "down"
    told = f"A {_kind(start, end)} now goes {way} from {start} to {end}. Drag an end to move it."
    return Edit(replace(race, jumps=jumps | {start: end}), told)


def marked(race: Race, square: int, *, again: bool) -> Edit:
    """Mark a square as another roll or as miss a turn. The same mark again takes it off."""
    if square in (race.again if again else race.miss):
        return removed(race, square)
    race = _unmarked(race, square)
    if job := job_of(race, square):
        raise BoardkitError(f"Square {square} {job}. Choose another square.")
    if again:
        race = replace(race, again=(*race.again, square))
    else:
        race = replace(race, miss=(*race.miss, square))
    return Edit(race, f"Square {square} now {job_of(race, square)}.")


def removed(race: Race, square: int) -> Edit:
    if square in race.again or square in race.miss:
        return Edit(_unmarked(race, square), f"You removed the mark from square {square}.")
    if not (held := held_jumps(race).get(square)):
        raise BoardkitError(f"There is nothing to remove on square {square}.")
    jumps = {start: end for start, end in race.jumps.items() if start != held[0]}
    told = f"You removed the {_kind(*held)} from {held[0]} to {held[1]}."
    return Edit(replace(race, jumps=jumps), told)


def emptied(race: Race) -> Edit:
    told = "The track is empty now. Press Undo to get everything back."
    return Edit(replace(race, jumps={}, again=(), miss=()), told)


def resized(race: Race, squares: int) -> Edit:
    """Whatever no longer fits is taken off, and she is told."""
    jumps = {start: end for start, end in race.jumps.items() if start < squares >= end}
    again, miss = ([it for it in marks if it < squares] for marks in (race.again, race.miss))
    gone = [_kind(*it) for it in race.jumps.items() if it[0] not in jumps]
    gone += ["marked square"] * (len(race.again) + len(race.miss) - len(again) - len(miss))
    lost = listed(counted(gone.count(it), it) for it in sorted(set(gone))) if gone else ""
    told = lost and f"This track has no room for {lost}. Press Undo to go back."
    return Edit(replace(race, squares=squares, jumps=jumps, again=again, miss=miss), told)


def job_of(race: Race, square: int) -> str:
    """What a square does, to follow its name in a sentence. A plain one does nothing."""
    if square == race.squares:
        return "is the finish"
    if end := race.jumps.get(square):
        return f"has a {_kind(square, end)} to {end}"
    if square in race.again:
        return f"gives another {race.die.words.use}"
    return "makes a player miss a turn" if square in race.miss else ""


def _unmarked(race: Race, square: int) -> Race:
    return replace(race, again={*race.again} - {square}, miss={*race.miss} - {square})


def _kind(start: int, end: int) -> str:
    return "ladder" if end > start else "chute"
