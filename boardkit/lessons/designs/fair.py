"""The rules of a class's fair: which games can come in, and which results count."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from boardkit.engine.words import counted
from boardkit.games.race.rules import Race
from boardkit.games.race.trip import START, trip
from boardkit.lessons.designs.design import (
    Design,
    design_record,
    is_a_sandbox,
    read_design,
    read_game,
    troubles_of,
)
from boardkit.lessons.designs.results import Result
from boardkit.lessons.designs.stall import Stall, chances
from boardkit.lessons.records import Version
from boardkit.session.messages import Booth, FairGame
from boardkit.storage.codec import Json

MOST_PLAYS = 50  # by one pupil of one game, so that nobody swamps its results
MOST_TURNS = 100_000
ENOUGH = f"You have played this game {MOST_PLAYS} times. Try another one."


def why_not(design: Design) -> str:
    """Why it cannot come in, if it cannot."""
    if is_a_sandbox(design.game):
        return "It has no rules yet, so nobody can win."
    return " ".join(troubles_of(design.game))


def entry_for(design: Design) -> Json:
    """What classmates are sent. The explanation would give the answer away."""
    return design_record(Design(design.name, design.game))


def could_give(game: Race | Stall, result: Result) -> bool:
    if isinstance(game, Stall):
        return result in chances(game)
    if result.winner not in game.seats:
        return False
    soonest = (_fewest_turns(game) - 1) * game.players + game.seats.index(result.winner) + 1
    return soonest <= result.number <= MOST_TURNS


@lru_cache(maxsize=64)
def _fewest_turns(race: Race) -> int:
    """Of the luckiest player's own. Another roll is part of the same turn."""
    reached = {START}
    for turns in range(1, race.squares + 1):
        rolled, to_roll = set[int](), set(reached)
        while to_roll:
            rolled.add(square := to_roll.pop())
            trips = [trip(race, square, roll) for roll in race.die.faces]
            reached |= {it.end for it in trips}
            if race.squares in reached:
                return turns
            to_roll |= {it.end for it in trips if it.again} - rolled
    return MOST_TURNS


def results_of(entry: FairGame | Booth) -> Counter[Result]:
    return Counter({Result(winner, number): times for winner, number, times in entry.results})


def pooled_for(version: Version, entries: Iterable[FairGame]) -> Counter[Result]:
    """The plays of these very rules, once their designer has no prediction left to make."""
    own = (it for it in entries if read_design(it.design).game == read_game(version.game))
    return sum(map(results_of, own), Counter()) if version.guesses or version.is_seen else Counter()


def turnout(entry: FairGame) -> str:
    if not entry.plays:
        return "no plays yet"
    return f"{counted(entry.plays, 'play')} by {counted(entry.players, 'classmate')}"
