"""`tournament`: every bot against every other, with a failing bot losing only its own games."""

import random
import signal
import threading
import time
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from itertools import combinations, cycle, product

from tqdm.auto import tqdm

from boardkit.engine.bots import BotChoice, bot_name, find_bot
from boardkit.engine.checks import a_list, whole_number
from boardkit.engine.errors import BoardkitError, IllegalMove
from boardkit.engine.game import DEFAULT_MAX_TURNS, HIGHEST_MAX_TURNS, Game, checked_rules
from boardkit.engine.rules import Bot, Rules, teams_of
from boardkit.engine.state import Move, State
from boardkit.engine.streams import game_seed, series_seed
from boardkit.engine.words import shown
from boardkit.sampling.league import Forfeit, League, Outcome

MOST_BOTS = 64
MOST_GAMES = 100_000
SECONDS_FOR_A_MOVE = 2.0
MOST_TIMEOUTS = 3  # After these, a bot forfeits at once, or it would hold everyone up.
TOO_SLOW = "took too long over a move"


def tournament(
    rules: Rules,
    bots: Mapping[str, BotChoice] | Iterable[BotChoice],
    *,
    games: int = 100,
    seed: int | None = None,
    max_turns: int = DEFAULT_MAX_TURNS,
    progress: bool = True,
) -> League:
    """Let each pair of bots play `games` games, swapping seats after each.

    With more than two seats, the pair take them alternately. Partners get the same bot.
    """
    teams = teams_of(checked_rules(rules))
    if len(teams) < 2:
        raise BoardkitError("A tournament needs rules for two or more players.")
    entrants = {name: Entrant(name, find_bot(rules, bot)) for name, bot in _named(bots).items()}
    games, seed = whole_number(games, "games", 1, MOST_GAMES), series_seed(seed)
    max_turns = whole_number(max_turns, "max_turns", 1, HIGHEST_MAX_TURNS)
    fixtures = product(combinations(entrants.values(), 2), range(games))
    total, outcomes = len(entrants) * (len(entrants) - 1) // 2 * games, []
    bar = tqdm(fixtures, total=total, unit=" games", delay=1, leave=False, disable=not progress)
    for number, (pair, leg) in enumerate(bar):
        sides = zip(teams, cycle(pair[:: -1 if leg % 2 else 1]))
        seated = {seat: entrant for team, entrant in sides for seat in team}
        outcomes.append(
            _play(Game(rules, bots=seated, seed=game_seed(seed, number)), seated, max_turns)
        )
    return League(list(entrants), outcomes, seed)


def _named(bots: Mapping[str, BotChoice] | Iterable[BotChoice]) -> dict[str, BotChoice]:
    if isinstance(bots, Mapping):
        named = {str(name): bot for name, bot in bots.items()}
    else:
        named, seen = {}, Counter[str]()
        for bot in a_list(bots, "bots", "[my_bot, 'greedy']"):
            seen[name := bot_name(bot)] += 1
            named[name if seen[name] == 1 else f"{name} ({seen[name]})"] = bot
    whole_number(len(named), "The number of bots", 2, MOST_BOTS)
    return named


class _Failed(BaseException):
    """Not an Exception, so that it passes through a bot's own handlers, and the game's."""


class Entrant:
    """A bot, held to the rules and to the clock."""

    def __init__(self, name: str, bot: Bot) -> None:
        self.name, self._bot, self._timeouts = name, bot, 0

    def __call__(self, state: State, rng: random.Random) -> Move:
        if self._timeouts >= MOST_TIMEOUTS:
            raise _Failed(f"was withdrawn, since it {TOO_SLOW} {MOST_TIMEOUTS} times")
        try:
            with _time_limit(SECONDS_FOR_A_MOVE):
                choice = self._bot(state, rng)
        except _Failed:
            self._timeouts += 1
            raise
        except (Exception, SystemExit) as error:
            raise _Failed(f"raised {type(error).__name__}: {str(error)[:200]}") from None
        try:
            return state.find_move(choice)
        except IllegalMove:
            raise _Failed(f"returned {shown(choice)}, which is not a legal move") from None


@contextmanager
def _time_limit(seconds: float) -> Iterator[None]:
    """Only a signal can stop an endless loop. Without one, a slow move is caught when it ends."""

    def ring(*_: object) -> None:
        raise _Failed(TOO_SLOW)

    began = time.monotonic()
    if hasattr(signal, "setitimer") and threading.current_thread() is threading.main_thread():
        earlier = signal.signal(signal.SIGALRM, ring)
        others_timer = signal.setitimer(signal.ITIMER_REAL, seconds, 0.1)
        try:
            yield
        finally:
            signal.setitimer(signal.ITIMER_REAL, *others_timer)
            signal.signal(signal.SIGALRM, earlier)
    else:
        yield
    if time.monotonic() - began > seconds:
        ring()


def _play(game: Game, seated: Mapping[str, Entrant], max_turns: int) -> Outcome:
    first, second = dict.fromkeys(seated.values())
    names = first.name, second.name
    try:
        winner = game.finish(max_turns=max_turns).winner
    except _Failed as failure:
        loser = seated[game.state.turn]
        rival = second if loser is first else first
        forfeit = Forfeit(loser.name, str(failure), game.state)
        if second_forfeit := _tried(rival, game):
            return Outcome(names, None, (forfeit, second_forfeit))
        return Outcome(names, rival.name, (forfeit,))
    return Outcome(names, seated[winner].name if winner else None, ())


def _tried(rival: Entrant, game: Game) -> Forfeit | None:
    """A forfeit goes only to a bot that can move where the other could not."""
    try:
        rival(game.state, random.Random(game.seed))
    except _Failed as failure:
        return Forfeit(rival.name, str(failure), game.state)
    return None
