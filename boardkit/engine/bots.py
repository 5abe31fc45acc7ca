"""Bots in general: finding one by name, and holding it to the rules."""

import random
from collections.abc import Mapping

from boardkit.engine.checks import by_seat
from boardkit.engine.errors import BoardkitError, IllegalMove
from boardkit.engine.frozen import FrozenDict
from boardkit.engine.rules import Bot, Rules
from boardkit.engine.state import Move, State
from boardkit.engine.words import listed, shown

BotChoice = str | Bot
BotChoices = BotChoice | Mapping[str, BotChoice | None] | None

LEVELS = {"random": "easy", "greedy": "medium", "expert": "hard"}  # as the app calls them


def random_bot(state: State, rng: random.Random) -> Move:
    """Pick any legal move, each as likely as the others."""
    return rng.choice(state.moves())


def named_bots(rules: Rules) -> dict[str, Bot]:
    return {"random": random_bot, **rules.bots()}


def opponent_for(rules: Rules, level: str = "greedy") -> str:
    """The bot of this name, or in a game without it the next best."""
    return next(it for it in (level, "greedy", "random") if it in named_bots(rules))


def find_bot(rules: Rules, bot: object) -> Bot:
    if callable(bot):
        return bot
    known = named_bots(rules)
    if isinstance(bot, str) and bot in known:
        return known[bot]
    meant = [name for name in known if LEVELS.get(name) == str(bot).lower()]
    hint = f" The app's {bot} bot is {meant[0]!r}." if meant else ""
    raise BoardkitError(
        f"{rules.title} has no bot {shown(bot)}. "
        f"Use {listed(map(repr, known), 'or')}, or a function bot(state, rng).{hint}"
    )


def seated_bots(rules: Rules, bots: BotChoices) -> FrozenDict[str, BotChoice]:
    """Check one bot for every seat, or bots by seat. People's seats are left out."""
    if isinstance(bots, str) or callable(bots):
        bots = dict.fromkeys(rules.seats, bots)
    given = by_seat({} if bots is None else bots, "bots", rules.seats, "{'red': 'random'}")
    seated = {seat: given[seat] for seat in rules.seats if given.get(seat) is not None}
    for bot in seated.values():
        find_bot(rules, bot)
    return FrozenDict(seated)


def bot_name(bot: BotChoice) -> str:
    return bot if isinstance(bot, str) else getattr(bot, "__name__", type(bot).__name__)


def ask_bot(bot: BotChoice, state: State, rng: random.Random) -> Move:
    """Get a legal move from a bot, or an error that names the bot and the position."""
    choose = find_bot(state.rules, bot)
    try:
        choice = choose(state, rng)
    except Exception as error:
        raise _blame(bot, state, f"raised {type(error).__name__}: {error}") from error
    try:
        return state.find_move(choice)
    except IllegalMove as error:
        raise _blame(bot, state, f"returned an illegal move. {error}") from None


def _blame(bot: BotChoice, state: State, fault: str) -> BoardkitError:
    return BoardkitError(
        f"The bot {bot_name(bot)!r}, playing {state.turn}, {fault}\nThe position: {state!r}"
    )
