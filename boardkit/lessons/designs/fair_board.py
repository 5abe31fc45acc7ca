"""The fair on the projector: each game that has been let in, and no pupil's name."""

from collections import Counter
from fractions import Fraction
from html import escape

from boardkit.engine.words import counted, titled
from boardkit.games.race.rules import Race
from boardkit.lessons.designs import saying
from boardkit.lessons.designs.design import read_design
from boardkit.lessons.designs.fair import results_of, turnout
from boardkit.lessons.designs.results import Result
from boardkit.lessons.designs.saying import color_of
from boardkit.lessons.designs.stall import Stall
from boardkit.session.messages import FairGame
from boardkit.widgets.browser import style_tags


def fair_html(entries: list[FairGame]) -> str:
    inside = sorted((it for it in entries if it.is_in), key=lambda it: it.id)
    plays = counted(sum(it.plays for it in inside), "play")
    return (
        f"{style_tags('fair', package='boardkit.lessons')}"
        f"<h2>The game room: {plays} of {counted(len(inside), 'game')}</h2>"
        f'<ul class="bk-fair-board">{"".join(map(_tile, inside))}</ul>'
    )


def _tile(entry: FairGame) -> str:
    design, results = read_design(entry.design), results_of(entry)
    so_far = results and f"<p><b>{turnout(entry)}</b></p>{_so_far(design.game, results)}"
    return f"<li><h3>{escape(design.title)}</h3>{so_far or '<p>It needs players.</p>'}</li>"


def _so_far(game: Race | Stall, results: Counter[Result]) -> str:
    wins, plays = Counter(it.winner for it in results.elements()), results.total()
    strip = "".join(
        f'<i style="width: {wins[it] / plays:.1%}; background: {color_of(it)}"></i>'
        for it in game.seats
    )
    lines = []
    if len(game.seats) > 1:
        lines.append("Wins: " + ", ".join(f"{titled(it)} {wins[it]:,}" for it in game.seats))
    elif isinstance(game, Stall):
        lines.append(f"Wins: {wins[game.seats[0]]:,} out of {plays:,}")
    if isinstance(game, Race) or game.has_a_mean:
        mean = Fraction(sum(it.number for it in results.elements()), plays)
        lines.append(f"Mean so far: {saying.amount(mean, saying.noun_of(game))}")
    words = "".join(f"<p>{escape(it)}</p>" for it in lines)
    return f'<div class="bk-fair-wins" aria-hidden="true">{strip}</div>{words}'
