"""The challenges. They are checked on a game's own figures, and never on a lucky run."""

import math
from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from fractions import Fraction
from html import escape
from typing import NamedTuple

from boardkit.engine.dice import Dice
from boardkit.engine.words import counted, titled
from boardkit.games.race.rules import Race
from boardkit.lessons.designs import stall as stalls
from boardkit.lessons.designs.charts import sheet
from boardkit.lessons.designs.figures import Figures, figures_of
from boardkit.lessons.designs.results import Result
from boardkit.lessons.designs.saying import amount, mean_of, more_exactly, rounded
from boardkit.lessons.designs.stall import Stall
from boardkit.lessons.sets.events import sorting
from boardkit.lessons.sets.scoring import has_a_total
from boardkit.sampling.estimate import Z_95

MET, NOT_MET, CANNOT_TELL = "met", "not met", "cannot tell"

# A lead is how many more games in 100 the best seat wins than the worst.
FAIR_LEAD, UNFAIR_LEAD, UNFAIR_LEAD_IN_A_RACE = 3, 10, 15
LONGEST_FAIR_RACE = 200  # turns, since any race is nearly fair if it goes on for long enough
UNFAIR_WORTH = Fraction(1, 10)  # points
SHORTEST, LONGEST = 18, 22
ROUNDING = 1e-9
FORGETS_ORDER = (
    "A player may forget that some results can come in more than one order. "
    "Then they count only {} results, and think that these are equally likely."
)
TO_BE_SURE = "To get an exact answer, use a shorter track or let players share a square."


class Verdict(NamedTuple):
    outcome: str
    why: str

    @property
    def is_met(self) -> bool:
        return self.outcome == MET


class Challenge(NamedTuple):
    title: str
    aim: str  # what counts as meeting it, for this kind of game
    verdict: Verdict


def challenges_of(game: Race | Stall) -> list[Challenge]:
    """Those that fit this kind of game, each with its verdict. A sandbox has none."""
    fair, looks = "Make it fair", "Make it look fair when it is not"
    checks: list[tuple[str, str, Callable[[], Verdict]]]
    if isinstance(game, Race):
        checks = [
            (
                fair,
                f"In 100 games, the gap between the players' wins is {FAIR_LEAD} or less.",
                lambda: _fair_race(game),
            ),
            (
                looks,
                "Use as many ladders as chutes, and at least 2 of each. "
                "In 100 games, the gap between the players' wins is still "
                f"{UNFAIR_LEAD_IN_A_RACE} or more.",
                lambda: _tricky_race(game),
            ),
            (
                "Make it last about 20 turns",
                f"The mean length is from {SHORTEST} to {LONGEST} turns. Count everybody's turns.",
                lambda: _twenty_turns(game),
            ),
        ]
    elif game.is_a_sandbox:
        return []
    else:
        even = (
            "Both players have the same chance."
            if game.players
            else "On average, one game gains 0 points."
        )
        uneven = (
            f"one player wins at least {UNFAIR_LEAD} more games in 100"
            if game.players
            else f"one game gains or loses at least {amount(UNFAIR_WORTH, 'point')} on average"
        )
        tricky = f"Its results look equally likely, so the game looks fair. But really, {uneven}."
        checks = [(fair, even, lambda: _fair_stall(game)), (looks, tricky, lambda: _tricky(game))]
    refusal = _refusal(game)
    return [Challenge(title, aim, refusal or check()) for title, aim, check in checks]


def challenges_html(game: Race | Stall) -> str:
    signs = {MET: "\u2713 Done", NOT_MET: "Not yet", CANNOT_TELL: "Cannot tell"}
    items = "".join(
        f'<li class="bk-{verdict.outcome.replace(" ", "-")}"><b>{title}</b>'
        f"<mark>{signs[verdict.outcome]}</mark><p>Goal: {escape(aim)}</p>"
        f'<p class="bk-verdict-why">Your game: {escape(verdict.why)}</p></li>'
        for title, aim, verdict in challenges_of(game)
    )
    return items and sheet(f'<ul class="bk-challenges">{items}</ul>')


def _refusal(game: Race | Stall) -> Verdict | None:
    """Why this game can meet no challenge at all."""
    figures = figures_of(game)
    if figures.trouble:
        return Verdict(CANNOT_TELL, figures.trouble)
    if figures.may_never_end:
        return Verdict(NOT_MET, "First make sure that the game always ends.")
    if isinstance(game, Race) and game.players == 1:
        return Verdict(NOT_MET, "A challenge needs at least 2 players.")
    if figures.is_exact and not all(figures.wins.values()):
        return Verdict(NOT_MET, "First make sure that every player can win.")
    return None


# Races


def _lead(figures: Figures) -> tuple[float, float, str]:
    """The least and the most that the lead may be, and a sentence about it."""
    worst, *_, best = sorted(figures.wins, key=lambda seat: figures.wins[seat])
    most, least = float(figures.wins[best]), float(figures.wins[worst])
    lead, margin = round(100 * (most - least), 2), 0.0  # judged as it is shown
    said = (
        f"In 100 games, {titled(best)} wins about {100 * most:.0f} "
        f"and {titled(worst)} wins about {100 * least:.0f}."
    )
    if figures.games:
        margin = 100 * Z_95 * math.sqrt((most + least - (most - least) ** 2) / figures.games)
        ends = f"{rounded(max(0, lead - margin), 1)} and {rounded(lead + margin, 1)}"
        said += f" This is an estimate. The real gap is very likely between {ends} games."
    else:
        said += f" On average, the gap is {amount(lead, 'game')}."
    return lead - margin, lead + margin, said


def _within(low: float, high: float, least: float, most: float) -> str:
    """Whether a figure that is known to be from `low` to `high` is from `least` to `most`."""
    least, most = least - ROUNDING, most + ROUNDING
    if least <= low and high <= most:
        return MET
    return NOT_MET if high < least or low > most else CANNOT_TELL


def _advised(outcome: str, said: str, advice: str) -> Verdict:
    more = {MET: "", NOT_MET: advice, CANNOT_TELL: TO_BE_SURE}[outcome]
    return Verdict(outcome, f"{said} {more}".strip())


def _fair_race(race: Race) -> Verdict:
    figures = figures_of(race)
    low, high, said = _lead(figures)
    if (figures.mean or 0) > LONGEST_FAIR_RACE:
        return Verdict(
            NOT_MET,
            f"Its mean length is {mean_of(race)}. That is too long to play. "
            f"Get it down to {LONGEST_FAIR_RACE}.",
        )
    advice = "Long chutes near the finish give the others time to catch up."
    return _advised(_within(low, high, -math.inf, FAIR_LEAD), said, advice)


def _tricky_race(race: Race) -> Verdict:
    ladders = sum(end > start for start, end in race.jumps.items())
    chutes = len(race.jumps) - ladders
    has = f"It has {counted(ladders, 'ladder')} and {counted(chutes, 'chute')}."
    if ladders != chutes or ladders < 2:
        return Verdict(NOT_MET, has)
    low, high, said = _lead(figures_of(race))
    advice = "Going first helps most when the games are short and all about the same length."
    return _advised(_within(low, high, UNFAIR_LEAD_IN_A_RACE, math.inf), f"{has} {said}", advice)


def _twenty_turns(race: Race) -> Verdict:
    figures = figures_of(race)
    mean = float(figures.mean or 0)
    outcome = _within(mean - figures.margin, mean + figures.margin, SHORTEST, LONGEST)
    advice = (
        f"That is {amount(mean - 20, 'turn', 1)} over 20. Try more ladders or a shorter track."
        if mean > LONGEST
        else f"That is {amount(20 - mean, 'turn', 1)} under 20. Try more chutes or a longer track."
    )
    is_on_the_line = round(mean, 1) in (SHORTEST, LONGEST)
    said = f"Its mean length is {mean_of(race)}.{more_exactly(race) * is_on_the_line}"
    return _advised(outcome, said, advice)


# Stalls


def _edge(stall: Stall, result: Result) -> int:
    """What a result is worth to the first player. In a fair game, the mean of this is 0."""
    if not stall.players:
        return result.number
    return (result.winner == stall.seats[0]) - (result.winner == stall.seats[1])


def _true_edge(stall: Stall) -> tuple[Fraction, str]:
    edge = Fraction(sum(_edge(stall, it) * p for it, p in stalls.chances(stall).items()))
    if not edge:
        even = "The chances are exactly equal." if stall.players else "One game is worth exactly 0."
        return edge, even
    if stall.players:
        best, worst = map(titled, stall.seats if edge > 0 else stall.seats[::-1])
        more = rounded(100 * abs(edge))
        return edge, f"In 100 games, {best} wins {more} more games than {worst}, on average."
    return (
        edge,
        f"On average, one game {'gains' if edge > 0 else 'loses'} {amount(abs(edge), 'point')}.",
    )


def _fair_stall(stall: Stall) -> Verdict:
    edge, said = _true_edge(stall)
    if not edge:
        return Verdict(MET, said)
    if stall.players:
        return Verdict(NOT_MET, f"{said} Change which results each player wins with.")
    advice = "Raise the cost or lower a prize." if edge > 0 else "Lower the cost or raise a prize."
    return Verdict(NOT_MET, f"{said} {advice}")


def _tricky(stall: Stall) -> Verdict:
    edge, said = _true_edge(stall)
    if not edge:
        return Verdict(NOT_MET, f"It is really fair. {said} For this challenge, make it unfair.")
    fooling = next((it for it in _hasty_lists(stall) if not _sum(it[1])), None)
    if not fooling:
        hint = "Try giving a win for a result that comes up less often than people think."
        return Verdict(NOT_MET, f"It is unfair, but it does not look fair yet. {said} {hint}")
    mistake, edges = fooling
    looks = f"{mistake} {_as_counted(stall, edges)} So it looks fair, but it is not."
    if abs(edge) < (Fraction(UNFAIR_LEAD, 100) if stall.players else UNFAIR_WORTH):
        return Verdict(NOT_MET, f"{looks} {said} Now make it more unfair.")
    return Verdict(MET, f"{looks} {said}")


def _as_counted(stall: Stall, edges: Counter[int]) -> str:
    """What a list that looks fair shows."""
    if stall.players:
        return f"Each player wins with {edges[1]:,} of them."
    good = Counter({edge: times for edge, times in edges.items() if edge > 0})
    bad, points = sum(n for edge, n in edges.items() if edge < 0), counted(_sum(good), "point")
    return (
        f"You gain {points} in all on {good.total():,} of them, "
        f"and lose {points} in all on {bad:,} of them."
    )


def _sum(edges: Counter[int]) -> int:
    return sum(edge * times for edge, times in edges.items())


def _hasty_lists(stall: Stall) -> Iterator[tuple[str, Counter[int]]]:
    """Mistakes that a player might make in listing the results, and how many have each edge."""
    table = sorting(stall.situation, stall.events).table
    possible = (dice for dice, row in table.outcomes.items() if row.ways)
    edges = {dice: _edge(stall, stalls.result_of(stall, dice)) for dice in possible}
    in_order = Counter[int]()
    for dice, edge in edges.items():
        in_order[edge] += _orders(dice, table.runs)
    yield f"A player may think that all {in_order.total():,} results are equally likely.", in_order
    views: dict[str, Callable[[Dice], Hashable]] = {}
    if has_a_total(stall.situation):
        views["A player may think that all {} totals are equally likely."] = sum
    views[FORGETS_ORDER] = lambda dice: tuple(sorted(map(str, dice)))
    for mistake, view in views.items():
        seen = {(view(dice), edge) for dice, edge in edges.items()}
        if len(seen) == len(dict(seen)):  # Otherwise the rules ask more than this list tells.
            yield mistake.format(f"{len(seen):,}"), Counter(edge for _, edge in seen)


def _orders(dice: Dice, runs: tuple[int, ...]) -> int:
    """How many results a row of the table stands for, since it leaves the order in a run open."""
    sizes, repeats = Counter(runs).values(), Counter(zip(runs, dice, strict=True)).values()
    return math.prod(map(math.factorial, sizes)) // math.prod(map(math.factorial, repeats))
