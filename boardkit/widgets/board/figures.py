"""What the odds switch says about a position, as rows of HTML."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from fractions import Fraction
from html import escape

from boardkit.drawing.dice import die_look
from boardkit.drawing.scene import scene_of, spots_of
from boardkit.drawing.shapes import Point
from boardkit.drawing.svg import icon
from boardkit.engine.dice import Dice
from boardkit.engine.state import Place, State
from boardkit.engine.words import listed, titled
from boardkit.odds.chance import Chance, percent
from boardkit.odds.future import Future
from boardkit.odds.prospects import rolls_by_feat
from boardkit.odds.threats import Threat, Ways, threats, threats_from
from boardkit.widgets.board.commentary import token

FEW_ROLLS = 8  # up to this many get a row each; more are grouped by what they allow
MOST_WAYS = 60
TINY = Fraction(1, 1_000)


@dataclass(frozen=True)
class Figure:
    """One chance, and on request the rolls that make it up."""

    name: str
    picture: str
    chance: Chance
    ways: Callable[[], Ways]
    at: Point | None = None  # the piece that it is about
    owner: str | None = None

    def row(self) -> str:
        return f"<p>{self.picture}<span>{escape(self.name)}</span></p>"

    def details(self) -> str:
        ways = self.ways()
        items = "".join(f"<li>{_way(*way)}</li>" for way in ways[:MOST_WAYS])
        more = f"<li>and {len(ways) - MOST_WAYS} more</li>" if len(ways) > MOST_WAYS else ""
        return f"<p><b>{escape(str(self.chance))}</b></p><ul>{items}{more}</ul>"


def brief(chance: Chance, digits: int = 1) -> str:
    """Short enough for a button or a tag, and marked if it is only a bound."""
    if 0 < chance + chance.unexplored < TINY:
        return f"<{percent(TINY)}"
    if chance.is_exact:
        return percent(chance, digits)
    return f"≥{percent(chance, digits, down=True)}" if chance else f"<{ceiling(chance.unexplored)}"


def ceiling(share: Fraction) -> str:
    """A percentage that is surely above this share."""
    return f"{(math.floor(share * 10_000) + 1) / 100:g}%"


def _way(rolls: tuple[Dice, ...], chance: Chance) -> str:
    if not rolls:
        return f"longer runs: {escape(brief(chance, 2))}"
    spoken = " then ".join(listed(dice) for dice in rolls)
    faces = "\u203a".join("".join(map(_face, dice)) for dice in rolls)
    return f'<span role="img" aria-label="{spoken}">{faces}</span> {chance.count}/{chance.total}'


def _face(face: int) -> str:
    return icon(die_look(face))


def prospect_figures(state: State) -> list[Figure]:
    """What each face, or each kind of roll, would allow."""
    roll = Future(state, steps=1)
    chances = roll.distribution(lambda steps: steps[0].dice)

    def figure(name: str, picture: str, rolls: list[Dice]) -> Figure:
        chance = roll.chance(lambda steps: steps[0].dice in rolls)
        return Figure(name, picture, chance, lambda: [((dice,), chances[dice]) for dice in rolls])

    if len(chances) > FEW_ROLLS:
        return [figure(titled(feat), "", rolls) for feat, rolls in rolls_by_feat(state).items()]
    return [
        figure(f"{listed(dice)}: {_allowed(state.roll(*dice))}", "".join(map(_face, dice)), [dice])
        for dice in chances
    ]


def _allowed(state: State) -> str:
    labels = [state.label(move).lower() for move in state.moves()]
    return listed(labels, "or") or "no choice to make"


def dangers_from(state: State, attacker: str) -> list[Figure]:
    """The pieces that one player could capture in a turn, or that the search cannot rule out."""
    found = threats(state) if attacker == state.turn else threats_from(state, attacker)
    possible = {piece: chance for piece, chance in found.items() if chance or not chance.is_exact}
    return [_danger(state, attacker, *piece, chance) for piece, chance in possible.items()]


def largest_by_piece(found: Iterable[Figure]) -> dict[Point, str]:
    rising = sorted(found, key=lambda figure: (figure.chance, figure.chance.unexplored))
    return {figure.at: brief(figure.chance, 0) for figure in rising if figure.at}


def _danger(state: State, attacker: str, color: str, place: Place, chance: Threat) -> Figure:
    spot = spots_of(state, color)[place]
    name = f"{titled(color)}, {spot.name}, by {titled(attacker)}"
    return Figure(name, token(scene_of(state), color), chance, lambda: chance.ways, spot.at, color)
