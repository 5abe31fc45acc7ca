"""What a studio's record amounts to: its games, their plays and their trials."""

from collections import Counter
from functools import lru_cache

from boardkit.engine.errors import BoardkitError
from boardkit.games.race.rules import Race
from boardkit.lessons.assessment import Impossible, require
from boardkit.lessons.designs.design import Design, read_game, troubles_of
from boardkit.lessons.designs.figures import run
from boardkit.lessons.designs.results import Result
from boardkit.lessons.designs.stall import Stall, chances
from boardkit.lessons.limits import MOST_PLAYS
from boardkit.lessons.records import StudioRecord, Version

STAGES = MAKE, PLAY, PREDICT, RUN, EXACT, CHANGE = (
    "Make",
    "Play",
    "Predict",
    "Run",
    "Exact",
    "Change",
)


def game_of(version: Version) -> Race | Stall:
    return read_game(version.game)


def design_of(record: StudioRecord, place: int = -1) -> Design:
    """One of its versions, or if it has none yet, the game that is being made."""
    game = record.versions[place].game if record.versions else record.draft
    return Design(record.name, read_game(game), record.explanation)


def plays_of(version: Version) -> Counter[Result]:
    return Counter({Result(winner, number): times for winner, number, times in version.plays})


def add_play(version: Version, result: Result) -> None:
    plays = plays_of(version)
    if plays.total() >= MOST_PLAYS:
        raise BoardkitError(f"Your tally is full. It holds {MOST_PLAYS} plays.")
    plays[result] += 1
    version.plays = [(*it, times) for it, times in plays.items()]


def trials_of(version: Version) -> Counter[Result]:
    return _trials(game_of(version), version.trials, version.seed) if version.trials else Counter()


@lru_cache(maxsize=16)
def _trials(game: Race | Stall, count: int, seed: int) -> Counter[Result]:
    return run(game, count, seed)


def check(record: StudioRecord) -> None:
    """Raise `Impossible` unless its card could have saved it."""
    require(record.stage in STAGES, "a stage that the studio does not have")
    require(record.versions or record.stage == MAKE, "a stage with no game")
    try:
        games = [game_of(it) for it in record.versions]
        if record.draft or games:
            read_game(record.draft)
    except BoardkitError:
        raise Impossible("a game that the studio could not have made") from None
    for game, version in zip(games, record.versions, strict=True):
        require(not troubles_of(game), "a game that cannot end or be won")
        winners = {winner for winner, *_ in version.plays}
        require(winners <= {*game.seats, ""}, "a winner who is not in the game")
        require(_can_give(game, plays_of(version)), "a result that its game cannot give")


def _can_give(game: Race | Stall, plays: Counter[Result]) -> bool:
    if isinstance(game, Race):
        return all(it.number > 0 for it in plays)
    return plays.keys() <= chances(game).keys()
