"""A stall: some devices, and what their results win. It is all data.

With a `scoring`, one player has a go for points. With `players`, the first event is Player A's and
the second is Player B's, who otherwise wins whenever A does not. With neither, it is a sandbox.
"""

import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

from boardkit.engine.checks import a_dict, one_of, whole_number
from boardkit.engine.dice import Dice, Die
from boardkit.engine.errors import BoardkitError
from boardkit.engine.replaying import read_set_up
from boardkit.engine.saving import device_record
from boardkit.engine.words import counted, listed, titled
from boardkit.games.draws import Draws
from boardkit.lessons.designs.results import Result
from boardkit.lessons.sets.ask_json import AskReader, event_record, scoring_record
from boardkit.lessons.sets.asks import EVENTS, Event, Scoring
from boardkit.lessons.sets.clauses import holds
from boardkit.lessons.sets.counting import count, draws_of, results_of
from boardkit.lessons.sets.events import sorting, words_for
from boardkit.lessons.sets.parts import MOST_DEVICES, Clause, Situation
from boardkit.lessons.sets.reading import read_clause
from boardkit.lessons.sets.scoring import has_a_total
from boardkit.lessons.sets.telling import opening
from boardkit.odds.chance import Chance
from boardkit.storage.codec import Json

YOU, PLAYERS = "you", ("player A", "player B")  # not colors, which counters and spinners have
MOST_LISTED = 4  # results in a name
TOO_LARGE = "There are too many outcomes to count. Use fewer dice, coins, spinners or bags."


@dataclass(frozen=True)
class Stall:
    situation: Situation
    scoring: Scoring | None = None
    players: tuple[Event, ...] = ()

    def __post_init__(self) -> None:
        if self.scoring and self.players:
            raise BoardkitError("A stall has prizes or two players. It cannot have both.")
        if self.scoring and self.scoring.by != EVENTS:
            raise BoardkitError('The scoring of a stall goes by "events".')
        whole_number(len(self.players), "The number of players' events", 0, len(PLAYERS))

    @property
    def draws(self) -> Draws:
        return draws_of(self.situation)

    @property
    def events(self) -> tuple[Event, ...]:
        return tuple(it for it, _ in self.scoring.prizes) if self.scoring else self.players

    @property
    def seats(self) -> tuple[str, ...]:
        """Those who can be a result's winner. In a go for points, that is to gain some."""
        return PLAYERS if self.players else (YOU,) if self.scoring else ()

    @property
    def is_a_sandbox(self) -> bool:
        return not self.events

    @property
    def has_a_mean(self) -> bool:
        """Whether a result's number is an amount: points, or a sandbox's total."""
        return bool(self.scoring) or (self.is_a_sandbox and has_a_total(self.situation))


FIRST_STALL = Stall(
    Situation(Draws(Die(), Die()).start(), ()),
    Scoring(EVENTS, prizes=((Event((Clause("same"),)), 5),), cost=1),
)


# Playing and counting


def happening(stall: Stall, dice: Dice) -> tuple[int, ...]:
    """The place of each of its events that these results make true."""

    def happens(event: Event) -> bool:
        truths = (holds(it, dice, lambda feat, dice: False) for it in event.clauses)
        return any(truths) if event.join == "or" else all(truths)

    return tuple(place for place, event in enumerate(stall.events) if happens(event))


def result_of(stall: Stall, dice: Dice) -> Result:
    """In a sandbox, the number is the total, or else stands for results that `name_of` gives."""
    won = happening(stall, dice)
    if stall.scoring:
        points = sum(stall.scoring.prizes[it][1] for it in won) - stall.scoring.cost
        return Result(YOU if points > 0 else "", points)
    if len(stall.players) == 1:
        return Result(PLAYERS[0 if won else 1], 0)
    if stall.players:
        return Result(PLAYERS[won[0]] if len(won) == 1 else "", 0)
    if stall.has_a_mean:
        return Result("", sum(dice))
    return Result("", _numbered(stall.situation)[_in_words(dice, stall.situation)])


def name_of(stall: Stall, result: Result) -> str:
    """For a row of a tally, such as "Player A wins", "+4 points", "7" or "heads, tails"."""
    if stall.players:
        return f"{titled(result.winner)} wins" if result.winner else "Nobody wins"
    if stall.scoring:
        return f"{signed(result.number)} point{'s' * (abs(result.number) != 1)}"
    return str(result.number) if stall.has_a_mean else [*_numbered(stall.situation)][result.number]


def signed(points: int) -> str:
    return f"{points:+,}".replace("-", "\u2212") if points else "0"


@lru_cache(maxsize=8)
def _numbered(it: Situation) -> dict[str, int]:
    names = dict.fromkeys(_in_words(dice, it) for dice in count(it).outcomes)
    return {name: number for number, name in enumerate(names)}


def _in_words(dice: Dice, it: Situation) -> str:
    """Their order does not matter."""
    ordered = sorted(dice, key=results_of(it).faces.index)
    if len(dice) <= MOST_LISTED:
        return ", ".join(map(str, ordered))
    return ", ".join(f"{times} \u00d7 {face}" for face, times in Counter(ordered).items())


@lru_cache(maxsize=32)
def chances(stall: Stall) -> dict[Result, Chance]:
    """Of each result that can come, exactly, and all out of the same total."""
    try:
        ways = sorting(stall.situation, stall.events).ways_by(lambda dice: result_of(stall, dice))
    except BoardkitError:
        raise BoardkitError(TOO_LARGE) from None
    total, seats = ways.total(), (*stall.seats, "")
    results = sorted(+ways, key=lambda it: (it.number, seats.index(it.winner)))
    return {it: Chance(ways[it], total) for it in results}


def event_chances(stall: Stall) -> list[Chance]:
    ways = sorting(stall.situation, stall.events).ways_by(lambda dice: happening(stall, dice))
    return [
        Chance(sum(n for won, n in ways.items() if place in won), ways.total())
        for place in range(len(stall.events))
    ]


# In words


def troubles(stall: Stall) -> list[str]:
    """What is wrong with it as a game. They give away no chance."""
    try:
        winners = {it.winner for it in chances(stall)}
    except BoardkitError as error:
        return [error.for_players]
    if stall.players and winners == {""}:
        return ["Nobody can win, because it is always a tie. Change one of the events."]
    if stall.players:
        return [
            f"{titled(it)} can never win. Change an event." for it in PLAYERS if it not in winners
        ]
    words = [words_for(event, stall.situation) for event in stall.events]
    found = [
        f"Prize {place + 1} can never be won. It is impossible that {words[place]}."
        for place, chance in enumerate(event_chances(stall))
        if not chance
    ]
    if stall.scoring and YOU not in winners:
        why = "more points than it costs" if stall.scoring.cost else "any points"
        found.append(f"Nobody can win, because no result wins {why}.")
    return found


def rules_in_words(stall: Stall) -> list[str]:
    rules = [opening(stall.situation)]
    if stall.scoring:
        return [*rules, *_prize_rules(stall.scoring, stall.situation)]
    if stall.players:
        return [*rules, *_player_rules(stall)]
    is_a_total = stall.has_a_mean and results_of(stall.situation).size > 1
    return [*rules, f"Keep a tally of the {'totals' if is_a_total else 'results'}."]


def _prize_rules(scoring: Scoring, within: Situation) -> Iterator[str]:
    cost = counted(scoring.cost, "point")
    yield f"One game costs {cost}." if scoring.cost else "It is free to play."
    for event, points in scoring.prizes:
        amount = f"{'lose' if points < 0 else 'win'} {counted(abs(points), 'point')}"
        yield f"If {words_for(event, within)}, you {amount}."
    if scoring.prizes[1:]:
        yield "If more than one of these happens, they all count."
    yield "Anything else wins no points."


def _player_rules(stall: Stall) -> Iterator[str]:
    yield f"The players are {listed(map(titled, PLAYERS))}."
    for player, event in zip(PLAYERS, stall.players, strict=False):
        yield f"{titled(player)} wins if {words_for(event, stall.situation)}."
    if stall.players[1:]:
        yield "If both of these happen, or neither does, it is a tie and nobody wins."
    else:
        yield f"Otherwise, {titled(PLAYERS[1])} wins."


# As JSON


def stall_record(stall: Stall) -> Json:
    record: Json = {"rules": stall.draws.keywords()}
    if stall.scoring:
        record["scoring"] = scoring_record(stall.scoring)
    if stall.players:
        record["players"] = [*map(event_record, stall.players)]
    return dict(json.loads(json.dumps(record, default=device_record)))


def read_stall(record: object) -> Stall:
    """Anyone can write one, so nothing is assumed."""
    given = a_dict(record, "A stall", '{"rules": {...}, "scoring": {...}}')
    for name in given:
        one_of(name, "Each field of a stall", ["rules", "scoring", "players"])
    set_up = {"game": "Draws", "rules": given.get("rules"), "start": None}
    situation = Situation(read_set_up(set_up, [Draws]), ())
    draws, reader = draws_of(situation), AskReader(situation, read_clause)
    whole_number(len(draws.devices), "Its number of devices", 1, MOST_DEVICES)
    if draws.die.mystery:
        raise BoardkitError("A stall cannot have a mystery die.")
    scoring = reader.scoring(given["scoring"]) if "scoring" in given else None
    players = reader.events(given["players"]) if "players" in given else ()
    return Stall(situation, scoring, tuple(replace(it, name="") for it in players))
