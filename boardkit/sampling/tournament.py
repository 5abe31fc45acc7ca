"""`tournament`: every bot against every other, with a failing bot losing only its own games."""

import random
import sys
from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import combinations, cycle, product
from os import PathLike

from tqdm.auto import tqdm

from boardkit.engine.bots import BotChoice, bot_name, find_bot
from boardkit.engine.checks import a_list, whole_number
from boardkit.engine.errors import BoardkitError, IllegalMove
from boardkit.engine.game import DEFAULT_MAX_TURNS, HIGHEST_MAX_TURNS, Game, checked_rules
from boardkit.engine.rules import Bot, Rules, teams_of
from boardkit.engine.state import Move, State
from boardkit.engine.streams import game_seed, series_seed
from boardkit.engine.words import shown
from boardkit.sampling.bot_files import bot_files, load_bots
from boardkit.sampling.league import Forfeit, League, Outcome
from boardkit.sampling.time_limit import TooSlow, time_limit

MOST_BOTS = 64
MOST_GAMES = 100_000
SECONDS_FOR_A_MOVE = 2.0
MOST_TIMEOUTS = 3  # After these, a bot forfeits at once, or it would hold everyone up.
TOO_SLOW = "took too long over a move"


def tournament(
    rules: Rules,
    bots: Mapping[str, BotChoice] | Iterable[BotChoice] | str | PathLike[str],
    *,
    games: int = 100,
    seed: int | None = None,
    max_turns: int = DEFAULT_MAX_TURNS,
    progress: bool = True,
) -> League:
    """Let each pair of bots play `games` games of `rules`, swapping seats after each.

    `bots` is a list, a dict by name, or a folder of .py files that each have a `bot(state, rng)`.
    Those files are run, and can do whatever you can. With more than two seats, a pair take them
    alternately, and partners get the same bot. A game stops with no winner after `max_turns`.
    The same `seed` gives the same games, and `progress` shows a bar.

    A file's name is its bot's. It may instead have just one function of those two arguments, and
    may import files beside it. Files one folder down count too. One that fails, has no bot or takes
    over 10 seconds to load is named under the table, and the rest play on.

    A bot forfeits if it raises an error, returns an illegal move or takes over 2 seconds. After
    three slow moves it forfeits the rest. Its rival wins only if it can move in that same position.
    On Windows, only interrupting the kernel stops an endless loop.

    >>> import boardkit as bk
    >>> league = bk.tournament(bk.Wahoo(players=2), ["random", "greedy"], games=4, seed=1)
    >>> list(league.win_rates)
    ['greedy', 'random']
    """
    teams = teams_of(checked_rules(rules))
    if len(teams) < 2:
        raise BoardkitError("A tournament needs rules for two or more players.")
    games, seed = whole_number(games, "games", 1, MOST_GAMES), series_seed(seed)
    max_turns = whole_number(max_turns, "max_turns", 1, HIGHEST_MAX_TURNS)
    named, left_out = _from_folder(bots) if isinstance(bots, str | PathLike) else (_named(bots), {})
    entrants = {name: Entrant(name, find_bot(rules, bot)) for name, bot in named.items()}
    fixtures = product(combinations(entrants.values(), 2), range(games))
    total, outcomes = len(entrants) * (len(entrants) - 1) // 2 * games, []
    bar = tqdm(fixtures, total=total, unit=" games", delay=1, leave=False, disable=not progress)
    for number, (pair, leg) in enumerate(bar):
        sides = zip(teams, cycle(pair[:: -1 if leg % 2 else 1]))
        seated = {seat: entrant for team, entrant in sides for seat in team}
        outcomes.append(
            _play(Game(rules, bots=seated, seed=game_seed(seed, number)), seated, max_turns)
        )
    return League(rules, list(entrants), outcomes, seed, left_out)


def _from_folder(folder: object) -> tuple[Mapping[str, BotChoice], dict[str, str]]:
    files = bot_files(folder)
    whole_number(len(files), f"The number of .py files in {folder}", 2, MOST_BOTS)
    bots, left_out = load_bots(files)
    if len(bots) < 2:
        faults = "".join(f"\n{name} {fault}." for name, fault in left_out.items())
        raise BoardkitError(f"A tournament needs two bots, and {folder} has {len(bots)}.{faults}")
    return bots, left_out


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
    """Not an Exception, so that it passes through the game's handlers."""


class Entrant:
    """A bot, held to the rules and to the clock."""

    def __init__(self, name: str, bot: Bot) -> None:
        self.name, self._bot, self._timeouts = name, bot, 0

    def __call__(self, state: State, rng: random.Random) -> Move:
        if self._timeouts >= MOST_TIMEOUTS:
            raise _Failed(f"was withdrawn, since it {TOO_SLOW} {MOST_TIMEOUTS} times")
        try:
            with time_limit(SECONDS_FOR_A_MOVE):
                choice = self._bot(state, rng)
        except TooSlow:
            self._timeouts += 1
            raise _Failed(TOO_SLOW) from None
        except (Exception, SystemExit) as error:
            raise _Failed(f"raised {type(error).__name__}: {str(error)[:200]}") from None
        try:
            return state.find_move(choice)
        except IllegalMove:
            raise _Failed(f"returned {shown(choice)}, which is not a legal move") from None


def _play(game: Game, seated: Mapping[str, Entrant], max_turns: int) -> Outcome:
    first, second = dict.fromkeys(seated.values())
    forfeits: tuple[Forfeit, ...] = ()
    try:
        seat = game.finish(max_turns=max_turns).winner
        winner = seated[seat].name if seat else None
    except _Failed as failure:
        loser = seated[game.state.turn]
        rival = second if loser is first else first
        forfeits, winner = (Forfeit(loser.name, str(failure), game.state),), rival.name
        if second_forfeit := _tried(rival, game):
            forfeits, winner = (*forfeits, second_forfeit), None
    moves = tuple(sys.intern(str(it.move)) if it.move else None for it in game.history)
    return Outcome((first.name, second.name), winner, forfeits, moves)


def _tried(rival: Entrant, game: Game) -> Forfeit | None:
    """A forfeit goes only to a bot that can move where the other could not."""
    try:
        rival(game.state, random.Random(game.seed))
    except _Failed as failure:
        return Forfeit(rival.name, str(failure), game.state)
    return None
