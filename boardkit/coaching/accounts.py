"""What changed a player's prospects, as a sum that adds up on the page and in plain sentences."""

from collections.abc import Mapping
from dataclasses import dataclass

from boardkit.coaching.measures import Measure
from boardkit.engine.words import titled


@dataclass(frozen=True)
class Account:
    """One player's chance at the start, what changed it, and their chance at the end.

    >>> import boardkit as bk
    >>> game = bk.Game(bk.Wahoo(players=1, marbles=1), bots="random", seed=1)
    >>> _ = game.finish()
    >>> bk.review(game).accounts["red"].stopping
    0.0
    """

    start: float
    luck: float
    own_moves: float
    others_moves: float
    stopping: float  # by a resignation or an agreed draw
    remainder: float
    end: float


HEADINGS = {
    "start": "At the start",
    "luck": "Luck of the dice",
    "own_moves": "Own moves",
    "others_moves": "Others' moves",
    "stopping": "Stopping early",
    "remainder": "Estimation and rounding",
    "end": "At the end",
}
TURN_HEADINGS = HEADINGS | {"start": "Expected at the start", "end": "In all"}


def _rounded(account: Account, measure: Measure) -> dict[str, float]:
    """Each part to one decimal place. The remainder takes up the rounding, so the sum is right."""
    parts = {name: round(measure.in_units(getattr(account, name)), 1) for name in HEADINGS}
    others = sum(size for name, size in parts.items() if name not in ("remainder", "end"))
    return parts | {"remainder": round(parts["end"] - others, 1)}


def sum_table(
    accounts: Mapping[str, Account], measure: Measure, names: Mapping[str, str]
) -> list[list[str]]:
    """A column for each seat, which adds up from top to bottom."""
    columns = [_rounded(account, measure) for account in accounts.values()]
    in_turns = measure is Measure.TURNS
    corner = "Chance to win, in %" if measure is Measure.CHANCE else measure.axis
    players = (names.get(seat, titled(seat)) for seat in accounts)
    rows = [["", "Turns"] if in_turns else [corner, *players]]
    for name, heading in (TURN_HEADINGS if in_turns else HEADINGS).items():
        sizes = [column[name] + 0 for column in columns]  # adding 0 makes -0.0 into 0.0
        form = ".1f" if name in ("start", "end") else "+.1f"
        if any(sizes) or name not in ("stopping", "others_moves", "remainder"):
            rows.append([heading, *(format(it, form).replace("-", "\u2212") for it in sizes)])
    return rows


def in_words(accounts: Mapping[str, Account], measure: Measure, *, is_won: bool) -> str:
    """How to read the table. One in turns is told in full."""
    if measure is not Measure.TURNS:
        which, whose = ("Each", "that player's") if len(accounts) > 1 else ("The", "your")
        what = "chance" if measure is Measure.CHANCE else measure.value
        return f"{which} column adds up. A plus raised {whose} {what}, and a minus lowered it."
    parts = _rounded(next(iter(accounts.values())), measure)
    luck, moves, end = parts["luck"], parts["own_moves"], parts["end"]
    dice = f"{'Bad luck added' if luck > 0 else 'Good luck saved'} {abs(luck):.1f} turns"
    play = f"moves that were not the best added {moves:.1f}" if moves else "your moves added none"
    rest = parts["remainder"]
    error = f"The estimates came out {abs(rest):.1f} too {'low' if rest > 0 else 'high'}. "
    outcome = f"It took {end:g}" if is_won else f"Played to its end, it should take {end:.1f}"
    return (
        f"With the best moves and average luck, this game takes {parts['start']:.1f} turns. "
        f"{dice if luck else 'Luck made no difference'}, and {play}. {error * bool(rest)}"
        f"{outcome} in all. Below, a plus is more turns, and a minus is fewer."
    )
