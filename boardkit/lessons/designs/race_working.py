"""How a race's figures come about, in steps that a pupil can follow."""

from collections import Counter
from collections.abc import Iterator

from boardkit.engine.words import counted, titled
from boardkit.games.race.rules import Race
from boardkit.games.race.scene import board_scene
from boardkit.lessons.designs import saying
from boardkit.lessons.designs.charts import captioned, numbers_chart, said, sheet, table
from boardkit.lessons.designs.figures import Figures, figures_of
from boardkit.lessons.designs.saying import amount, rounded

MOST_LISTED = 5
MILESTONES = (0.1, 0.25, 0.5, 0.75, 0.9)


def working_html(race: Race, *, with_chart: bool = False) -> str:
    """`with_chart` adds the chart of lengths, for a page that does not show it over the trials."""
    figures = figures_of(race)
    if figures.trouble:
        return sheet(said(figures.trouble))
    if figures.may_never_end:
        chance = saying.share(figures.nobody)
        return sheet(
            said(f"This race has no mean length. The chance that it never ends is {chance}.")
        )
    chart = numbers_chart(race, Counter(), figures) if with_chart else ""
    steps = {"How long does it last?": [*_length(race, figures), chart]}
    if race.players > 1:
        steps["Does going first help?"] = [*_going_first(race, figures)]
    steps["Which squares are landed on most?"] = [*_landings(race, figures)]
    return sheet(
        *(
            f"<section><h3>{number}. {heading}</h3>{''.join(parts)}</section>"
            for number, (heading, parts) in enumerate(steps.items(), 1)
        )
    )


def _length(race: Race, figures: Figures) -> Iterator[str]:
    if figures.is_exact:
        shortest = min(turns for turns, chance in figures.numbers.items() if chance)
        yield said(
            "The computer works out the chance of being on each square after 1 turn, then after "
            "2 turns, and so on. That gives the chance that the game ends on each turn. "
            f"The shortest possible game takes {counted(shortest, 'turn')}."
        )
    else:
        yield said(f"The computer played {figures.games:,} games, so these are estimates.")
    turns = sorted({*map(figures.quantile, MILESTONES)})
    rows = [(counted(it, "turn"), f"about {100 * figures.at_most(it):.0f}") for it in turns]
    yield table([("After", "Games in 100 that are over"), *rows])
    how = (
        "Multiply each length by its chance, and add them all up."
        if figures.is_exact
        else "Add up the lengths, and divide by the number of games."
    )
    whose = " That counts everybody's turns." * (race.players > 1)
    yield said(
        f"{how} The mean length is {saying.mean_of(race)}.{whose}{saying.more_exactly(race)}"
    )


def _going_first(race: Race, figures: Figures) -> Iterator[str]:
    first, last = titled(race.seats[0]), titled(race.seats[-1])
    yield said(
        f"{first} goes first. If {first} and {last} need the same number of turns to finish, "
        f"{first} gets there before {last}."
    )
    if race.send_back:
        yield said("But a player who goes first can also be the first to be sent back.")
    elif figures.is_exact:
        lead = rounded(100 * (figures.wins[race.seats[0]] - figures.wins[race.seats[-1]]))
        yield said(
            f"On average, that happens in {lead} games out of 100. In the other games, they have "
            f"the same chance. So in 100 games, {first} wins {lead} more games than {last}."
            if race.players == 2
            else f"So in 100 games, {first} wins {lead} more games than {last}, on average."
        )


def _landings(race: Race, figures: Figures) -> Iterator[str]:
    landings = {it: times for it, times in figures.landings.items() if times}
    most = sorted(landings, key=lambda it: -round(landings[it], 9))[:MOST_LISTED]
    rows = [(it, amount(landings[it], "time"), _about(race, it)) for it in most]
    title = f"Landings in a game ({saying.kind(figures).lower()})"
    yield said(
        "The table shows how many times players land on a square in one game, on average. "
        "On a ladder or a chute, you land on both ends."
    )
    board = captioned(board_scene(race, landings).svg(), "Darker squares get more landings.")
    listing = table([("Square", title, "What is there"), *rows])
    yield f'<div class="bk-charts">{board}{listing}</div>'


def _about(race: Race, square: int) -> str:
    sources = [start for start, end in race.jumps.items() if end == square]
    if square == race.squares:
        return "the finish"
    if square in race.jumps:
        return "bottom of a ladder" if race.jumps[square] > square else "top of a chute"
    if sources:
        return "top of a ladder" if sources[0] < square else "bottom of a chute"
    if square in race.again:
        return f"{race.die.words.use} again"
    return "miss a turn" if square in race.miss else "a plain square"
