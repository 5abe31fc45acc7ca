"""The games that an app offers, each under the name on its tab."""

from collections import Counter
from collections.abc import Sequence

from boardkit.engine import saving
from boardkit.engine.errors import BoardkitError
from boardkit.engine.game import Game
from boardkit.engine.replaying import loads
from boardkit.engine.rules import Rules
from boardkit.engine.words import shown
from boardkit.games.registry import GAMES

LONGEST_RULES = 30  # in characters, on a tab


def games_by_tab(games: Sequence[Rules] | None) -> dict[str, Rules]:
    if games is None:
        return {rules.title: rules for rules in (game() for game in GAMES)}
    _check(games)
    games = list(dict.fromkeys(games))
    tabs = {_tab(rules, [it for it in games if it.title == rules.title]): rules for rules in games}
    if len(tabs) < len(games):
        raise BoardkitError("Two of these games have the same title and house rules. Rename one.")
    return tabs


def _tab(rules: Rules, namesakes: list[Rules]) -> str:
    """The title, told from its namesakes by short house rules or a number: "Pig (goal 50)"."""
    if any(len(_telling(it, namesakes)) > LONGEST_RULES for it in namesakes):
        return f"{rules.title} {namesakes.index(rules) + 1}"
    telling = _telling(rules, namesakes)
    return f"{rules.title} ({telling})" if telling else rules.title


def _telling(rules: Rules, namesakes: list[Rules]) -> str:
    return ", ".join(
        f"{name.replace('_', ' ')} {('no', 'yes')[value] if isinstance(value, bool) else value}"
        for name, value in rules.keywords().items()
        if any(getattr(other, name, None) != value for other in namesakes)
    )


def _check(games: Sequence[Rules]) -> None:
    if not isinstance(games, list | tuple) or not games:
        raise BoardkitError(f"games must be a list such as [bk.Wahoo()], not {shown(games)}.")
    for rules in games:
        if isinstance(rules, type) and issubclass(rules, Rules):
            raise BoardkitError(f"In games, write {rules.__name__}(), with its parentheses.")
        if not isinstance(rules, Rules):
            raise BoardkitError(f"games must hold rules such as bk.Wahoo(), not {shown(rules)}.")
        _check_saving(rules)
    for name, classes in Counter(it.__name__ for it in set(map(type, games))).items():
        if classes > 1:
            raise BoardkitError(f"Two classes are called {name}. Saved games go by that name.")


def _check_saving(rules: Rules) -> None:
    """Its author should hear of this now, and not a player after an hour."""
    try:
        loads(saving.dumps(Game(rules)).encode(), [type(rules)], "a saved game")
    except BoardkitError as error:
        raise BoardkitError(f"The app could not keep a game of {rules.title}. {error}") from None
