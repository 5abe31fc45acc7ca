"""What the odds switch says about a position, as rows of HTML."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from html import escape

from boardkit.drawing.devices import result_look
from boardkit.drawing.places import ring, route
from boardkit.drawing.scene import scene_of
from boardkit.drawing.shapes import Point
from boardkit.drawing.svg import icon
from boardkit.engine.dice import Dice, Die
from boardkit.engine.players import named
from boardkit.engine.state import Place, State, has_choices
from boardkit.engine.words import a_roll, listed, titled
from boardkit.odds.chance import Chance, percent, percent_range
from boardkit.odds.future import Future
from boardkit.odds.prospects import rolls_by_feat
from boardkit.odds.threats import Threat, Ways, has_captures, threats, threats_from
from boardkit.sampling.estimate import Estimate, TooLongToCount
from boardkit.widgets.board.commentary import token
from boardkit.widgets.board.numbering import shown_spots, shown_text
from boardkit.widgets.board.overlay import pointing

FEW_ROLLS = 8  # up to this many get a row each; more are grouped by what they allow
MOST_WAYS = 60
MOST_NAMED = 8  # moves that a row lists
TINY = Fraction(1, 1_000)


class TriedThreat(Threat):
    """The share of trials that made a capture, where a turn is too long to count."""

    @property
    def is_exact(self) -> bool:
        return False

    def __str__(self) -> str:
        return f"{Estimate(self.count, self.total)}, from {self.total:,} turns played for it"


@dataclass(frozen=True)
class Figure:
    """One chance, and on request the rolls that make it up."""

    name: str
    picture: str
    chance: Chance
    ways: Callable[[], Ways]
    device: Die
    at: Point | None = None  # the piece that it is about
    owner: str | None = None
    mark: str = ""  # what it draws on the board when it is pointed at
    note: str = ""

    def row(self, names: Mapping[str, str]) -> str:
        note = str(self.chance) if isinstance(self.chance, TriedThreat) else self.note
        small = f"<br><small>{escape(named(note, names))}</small>" * bool(note)
        mark = pointing(self.mark, takes_focus=False)  # its button does
        return f"<p{mark}>{self.picture}<span>{escape(named(self.name, names))}{small}</span></p>"

    def details(self) -> str:
        ways = self.ways()
        items = "".join(f"<li>{_way(self.device, *way)}</li>" for way in ways[:MOST_WAYS])
        more = f"<li>and {len(ways) - MOST_WAYS} more</li>" if len(ways) > MOST_WAYS else ""
        return f"<p><b>{escape(str(self.chance))}</b></p><ul>{items}{more}</ul>"


def brief(chance: Chance, digits: int = 1) -> str:
    """Short enough for a button or a tag, and right wherever in its bound the truth lies."""
    if isinstance(chance, TriedThreat):
        return f"~{chance:.0%}"
    if 0 < chance + chance.unexplored < TINY:
        return f"<{percent(TINY)}"
    if 0 < 1 - chance < TINY:
        return f">{percent(1 - TINY)}"
    if not chance and chance.unexplored:
        return f"<{ceiling(chance.unexplored)}"
    low, high = Fraction(chance), min(chance + chance.unexplored, Fraction(1))
    # One more digit settles a bound that lies across a half, as it does around 12.5%.
    for places in (digits, digits + 1, 0):
        if percent(low, places) == percent(high, places):
            return percent(low, places)
    least, most = percent_range(chance, 0)
    return f"{least.removesuffix('%')}\u2013{most}"


def ceiling(share: Fraction) -> str:
    """A percentage that is surely above this share."""
    return f"{(math.floor(share * 10_000) + 1) / 100:g}%"


def _way(device: Die, rolls: tuple[Dice, ...], chance: Chance) -> str:
    if not rolls:
        return f"longer runs: {escape(brief(chance, 2))}"
    spoken = escape(" then ".join(listed(dice) for dice in rolls))
    faces = "\u203a".join(_faces(device, dice) for dice in rolls)
    return f'<span role="img" aria-label="{spoken}">{faces}</span> {chance.count}/{chance.total}'


def _faces(device: Die, dice: Dice) -> str:
    return "".join(icon(result_look(device, face)) for face in dice)


def prospect_figures(state: State, notes: Mapping[Dice, str]) -> list[Figure]:
    """What each roll, or each kind of roll, would allow. `notes` go under single rolls."""
    roll, device = Future(state, steps=1), state.next_device()
    chances = roll.distribution(lambda steps: steps[0].dice)

    def figure(name: str, picture: str, rolls: list[Dice], mark: str = "") -> Figure:
        chance = roll.chance(lambda steps: steps[0].dice in rolls)
        ways: Ways = [((it,), chances[it]) for it in rolls]
        note = notes.get(rolls[0], "") if picture else ""
        return Figure(name, picture, chance, lambda: ways, device, mark=mark, note=note)

    groups = rolls_by_feat(state) if len(chances) > FEW_ROLLS else {}
    kinds = [figure(titled(feat), "", rolls) for feat, rolls in groups.items()]
    if kinds and has_captures(state.rules):
        return kinds
    if len(chances) > max(MOST_WAYS, len(device.faces)):
        return kinds + [figure(name, "", rolls) for name, rolls in _summed_up(chances).items()]
    return kinds + [
        figure(_allowed(state, dice), _faces(device, dice), [dice], _routes(state.roll(*dice)))
        for dice in chances
    ]


def _summed_up(rolls: Iterable[Dice]) -> dict[str, list[Dice]]:
    """Rolls that are too many to list: by their total, or if they have none by how many match."""
    groups: dict[tuple[int, str], list[Dice]] = defaultdict(list)
    for dice in rolls:
        numbers = [face for face in dice if isinstance(face, int)]
        if len(numbers) == len(dice):
            groups[sum(numbers), "A total of {}"].append(dice)
        else:
            groups[max(map(dice.count, dice)), "{} of the commonest kind"].append(dice)
    return {name.format(size): groups[size, name] for size, name in sorted(groups)}


def _routes(state: State) -> str:
    return "".join(route(scene_of(state), move) for move in state.moves())


def _allowed(state: State, dice: Dice) -> str:
    if not has_choices(state):
        return listed(dice)
    after = state.roll(*dice)
    if after.is_over or after.turn != state.turn:
        return f"{listed(dice)}: the {'game' if after.is_over else 'turn'} ends"
    labels = [shown_text(after, after.label(move)).lower() for move in after.moves()]
    choice = listed(labels, "or") if len(labels) <= MOST_NAMED else f"{len(labels)} moves"
    return f"{listed(dice)}: {choice or 'no choice to make'}"


def dangers_from(state: State, attacker: str) -> list[Figure]:
    """The pieces that one player could capture in a turn, or that the search cannot rule out."""
    try:
        found = threats(state) if attacker == state.turn else threats_from(state, attacker)
    except TooLongToCount as refusal:
        tried = refusal.estimate().items()
        found = {piece: TriedThreat(it.successes, it.trials) for piece, it in tried}
    possible = {piece: chance for piece, chance in found.items() if chance or not chance.is_exact}
    return [_danger(state, attacker, *piece, chance) for piece, chance in possible.items()]


def largest_by_piece(found: Iterable[Figure]) -> dict[Point, str]:
    rising = sorted(found, key=lambda figure: (figure.chance, figure.chance.unexplored))
    return {figure.at: brief(figure.chance, 0) for figure in rising if figure.at}


def _danger(state: State, attacker: str, color: str, place: Place, chance: Threat) -> Figure:
    spot = shown_spots(state, color)[place]
    where = spot.name if spot.number in spot.name else f"{spot.name} ({spot.number})"
    name, scene = f"{titled(color)}, {where}, by {titled(attacker)}", scene_of(state)
    picture, device, mark = token(scene, color), state.next_device(), ring(scene, spot.at)
    has_rolled = attacker == state.turn and state.dice
    note = f"{titled(attacker)} has {a_roll(state.dice)} to play." if has_rolled else ""
    return Figure(name, picture, chance, lambda: chance.ways, device, spot.at, color, mark, note)
