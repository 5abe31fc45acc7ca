"""A game's trials and figures as HTML, for the screen and for paper."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from html import escape
from typing import NamedTuple

from boardkit.drawing.colors import HUES
from boardkit.drawing.materials import mixed
from boardkit.drawing.tables import Rows, html_table
from boardkit.engine.words import counted
from boardkit.games.race.rules import Race
from boardkit.lessons.designs import saying
from boardkit.lessons.designs import stall as stalls
from boardkit.lessons.designs.changes import changes
from boardkit.lessons.designs.figures import Figures, Number, figures_of
from boardkit.lessons.designs.plotting import histogram, named_bars
from boardkit.lessons.designs.race_trials import MOST_TURNS, STOPPED
from boardkit.lessons.designs.results import Result
from boardkit.lessons.designs.stall import Stall
from boardkit.lessons.sets.events import chance_text
from boardkit.widgets.browser import style_tags

MOST_NAMED, MOST_ROWS, MOST_CHANGES = 8, 20, 8
DIAMONDS = "The bars are your results. The diamonds (◆) show the expected results."


class Guess(NamedTuple):
    """A pupil's prediction: who wins most often, and the mean of the turns or points."""

    winner: str | None = None  # "" means that it is fair
    number: Number | None = None


class _Tallied(NamedTuple):
    name: str
    times: int
    chance: Number
    chance_text: str
    color: str = ""


def trials_html(
    game: Race | Stall, trials: Counter[Result], *, exact: bool = False, guess: Guess | None = None
) -> str:
    """Plays or trials, or none. With `exact`, the game's own figures are laid over them."""
    figures = figures_of(game) if exact else None
    known = figures if figures and not figures.trouble else None
    note = DIAMONDS if trials and known and known.is_exact else figures and saying.how_known(game)
    parts = [said(note, "bk-how-known")] if note else []
    if trials or known:
        rows, guess = _tally(game, trials, known), guess or Guess()
        charts = "".join(_charts(game, trials, known, rows, guess))
        parts = [
            *_summary(game, trials, known, guess),
            f'<div class="bk-charts">{charts}</div>',
            _table(rows, trials.total(), known),
            *parts,
        ]
    return sheet(*parts)


def figures_html(game: Race | Stall) -> str:
    """Who wins, and how long it lasts or what a go is worth, at a glance."""
    return sheet(_tiles(saying.figure_rows(game)), said(saying.how_known(game), "bk-how-known"))


def versions_html(games: Sequence[Race | Stall]) -> str:
    """Side by side, each with what changed since the one before."""
    cards = []
    for place, game in enumerate(games):
        figures = figures_of(game)
        rows = "".join(
            f'<tr><th scope="row">{escape(title)}</th><td>{escape(figure)}</td></tr>'
            for title, figure in saying.figure_rows(game).items()
        )
        known = "Exact figures." if figures.is_exact else "Estimates, with 95% intervals."
        known += saying.more_exactly(game)
        cards.append(
            f"<section><h3>Version {place + 1}</h3>{_shares(figures)}<table>{rows}</table>"
            f"{said(figures.trouble or known, 'bk-how-known')}"
            f"{_changes(games[place - 1], game) if place else ''}</section>"
        )
    return sheet(f'<div class="bk-versions">{"".join(cards)}</div>')


def sheet(*parts: str) -> str:
    style = style_tags("figures", package="boardkit.lessons")
    return f'<div class="bk-game-figures">{style}{"".join(parts)}</div>'


def said(text: str, kind: str = "") -> str:
    return f'<p class="{kind}">{escape(text)}</p>'


def captioned(chart: str, caption: str) -> str:
    return f"<figure>{chart}<figcaption>{escape(caption)}</figcaption></figure>"


def table(rows: Rows) -> str:
    return f'<div class="bk-scrolls">{html_table(rows, "bk-figure-table")}</div>'


def numbers_chart(
    game: Race | Stall, trials: Counter[Result], figures: Figures | None, guess: float | None = None
) -> str:
    """How long the races lasted, or how large the results were."""
    counts = Counter[int]()
    for result, times in _finished(game, trials).items():
        counts[result.number] += times
    if not counts and (trials or not figures or not any(figures.numbers.values())):
        return ""
    is_race, noun = isinstance(game, Race), saying.noun_of(game) or "result"
    # A bar of whole rounds treats the players alike.
    step = len(game.seats) if is_race else 1
    title = "Turns in a game" if is_race else f"{noun.title()}s"
    chart, width, last = histogram(counts, trials.total(), figures, title, step=step, guess=guess)
    notes = ["How long a game lasts." if is_race else "How often each result comes."]
    notes += [f"Each bar covers {width:,} {noun}s."] * (width > 1)
    if beyond := sum(times for it, times in counts.items() if it > last):
        many = counted(beyond, "game" if is_race else "result")
        notes.append(f"The chart stops at {saying.rounded(last)}, so it leaves out {many}.")
    return captioned(chart, " ".join(notes))


def _tiles(figures: Mapping[str, str]) -> str:
    pairs = (f"<div><dt>{escape(a)}</dt><dd>{escape(b)}</dd></div>" for a, b in figures.items())
    return f"<dl>{''.join(pairs)}</dl>" if figures else ""


def _finished(game: Race | Stall, trials: Counter[Result]) -> Counter[Result]:
    is_race = isinstance(game, Race)
    return Counter({it: times for it, times in trials.items() if it.winner or not is_race})


def _tally(game: Race | Stall, trials: Counter[Result], figures: Figures | None) -> list[_Tallied]:
    """A row for each winner, or for each result where there is no contest."""
    if isinstance(game, Stall) and not game.players:
        chances = stalls.chances(game) if figures else {}
        rows = sorted({*chances, *trials}, key=lambda it: it.number)
        # As they were counted, such as 6/36, so that they can be compared at a glance.
        texts = {it: saying.exactly(p, chance_text(p, game.situation)) for it, p in chances.items()}
        return [
            _Tallied(stalls.name_of(game, it), trials[it], chances.get(it, 0), texts.get(it, "0%"))
            for it in rows
        ]
    won, tally = Counter[str](), []
    for result, times in trials.items():
        won[result.winner] += times
    for seat in game.seats:
        chance, text = (figures.wins[seat], saying.chance_of(figures, seat)) if figures else (0, "")
        color = mixed(
            saying.color_of(seat), HUES["white"], 0.3
        )  # pale enough for a dark mark to show
        tally.append(_Tallied(saying.winner_title(game, seat), won[seat], chance, text, color))
    if won[""] or (figures and figures.nobody):
        nobody = figures.nobody if figures else 0
        tally.append(
            _Tallied("Nobody wins", won[""], nobody, saying.exactly(nobody), HUES["silver"])
        )
    return tally


def _charts(
    game: Race | Stall,
    trials: Counter[Result],
    figures: Figures | None,
    rows: Sequence[_Tallied],
    guess: Guess,
) -> Iterator[str]:
    is_race = isinstance(game, Race)
    is_contest = isinstance(game, Race) or bool(game.players)
    on_a_line = isinstance(game, Stall) and game.has_a_mean and len(rows) > MOST_NAMED
    if not on_a_line and (len(rows) > 1 or not is_race):
        chart = named_bars(
            [it.name.removesuffix(" wins") if is_contest else it.name for it in rows],
            [it.times for it in rows],
            [float(it.chance) for it in rows if figures],
            saying.kind(figures) if figures else "",
            [it.color for it in rows],
        )
        yield captioned(chart, "Who wins." if is_contest else "How often each result comes.")
    if is_race or on_a_line:
        yield numbers_chart(
            game, trials, figures, None if guess.number is None else float(guess.number)
        )


def _table(rows: Sequence[_Tallied], games: int, figures: Figures | None) -> str:
    """Counts come before chances. A long tally keeps its most common results."""
    common = sorted(rows, key=lambda it: (-it.times, -it.chance))[:MOST_ROWS]
    rows, hidden = [it for it in rows if it in common], len(rows) - len(common)
    columns = {"Result": [it.name for it in rows]}
    if games:
        columns[f"Out of {games:,}"] = [f"{it.times:,}" for it in rows]
    if games and figures:
        columns["Expected"] = [saying.rounded(it.chance * games, 1) for it in rows]
    if games:
        columns["Share"] = [saying.share(Fraction(it.times, games)) for it in rows]
    if figures:
        title = "Exact chance" if figures.is_exact else "Estimated chance"
        columns[title] = [it.chance_text for it in rows]
    note = said(f"The table leaves out {counted(hidden, 'rarer result')}.") * bool(hidden)
    return table([[*columns], *zip(*columns.values(), strict=True)]) + note


def _summary(
    game: Race | Stall, trials: Counter[Result], figures: Figures | None, guess: Guess
) -> Iterator[str]:
    finished, noun = _finished(game, trials), saying.noun_of(game)
    tiles = {}
    if guess.winner is not None:
        wins = f"{saying.winner_title(game, guess.winner)} most often"
        tiles["You predicted"] = wins if guess.winner else "It is fair"
    if guess.number is not None:
        tiles["Your predicted mean"] = saying.as_predicted(guess.number, noun)
    if isinstance(game, Race) or game.has_a_mean:
        if games := finished.total():
            mean = Fraction(sum(it.number * times for it, times in finished.items()), games)
            plays = counted(games, "game")
            tiles[f"Mean of {plays}"] = saying.average(game, mean)
        if figures:
            tiles["Exact mean" if figures.is_exact else "Estimated mean"] = saying.mean_of(game)
    yield _tiles(tiles)
    if isinstance(game, Race) and (stopped := trials[STOPPED]):
        yield said(
            f"{counted(stopped, 'game')} went on too long, so nobody won. A game is stopped after "
            f"{MOST_TURNS:,} turns, or if one turn goes on and on."
            + " The mean of your games leaves those out, so it is too low."
            * bool(finished)
        )


def _shares(figures: Figures) -> str:
    """One strip, in which each player has their share. The table beside it has the numbers."""
    parts = "".join(
        f'<i style="width: {float(chance):.2%}; background: {saying.color_of(seat)}"></i>'
        for seat, chance in figures.wins.items()
    )
    return parts and f'<div class="bk-win-strip" aria-hidden="true">{parts}</div>'


def _changes(old: Race | Stall, new: Race | Stall) -> str:
    lines = changes(old, new) or ["The rules are the same."]
    if len(lines) > MOST_CHANGES:
        lines[MOST_CHANGES - 1 :] = [f"There are {len(lines) - MOST_CHANGES + 1} more changes."]
    return f"<h4>What changed</h4><ul>{''.join(f'<li>{escape(it)}</li>' for it in lines)}</ul>"
