"""How one play of a pupil's game came out. Plays and trials are a `Counter[Result]`."""

from typing import NamedTuple


class Result(NamedTuple):
    winner: str  # a seat, or "" for nobody
    number: int  # the turns that a race took, or the points that a go was worth after its cost
