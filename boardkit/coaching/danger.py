"""The exact danger to one player's pieces, and how a coach would say it."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple

from boardkit.engine.state import Place, State
from boardkit.engine.words import titled
from boardkit.odds.chance import Chance
from boardkit.odds.threats import threats_from
from boardkit.sampling.estimate import TooLongToCount

WORTH_A_MENTION = Fraction(1, 25)


class Danger(NamedTuple):
    chance: Chance
    attacker: str
    victim: str

    def said(self) -> str:
        return f"{titled(self.attacker)} hits {how_often(self.chance)}"


def how_often(chance: Chance) -> str:
    """ "1 time in 6", "about 2 times in 5": the simplest fraction that is close."""
    exact = Fraction(chance)
    if exact > 0.95:
        return "every time" if exact == 1 else "almost every time"
    simpler = (exact.limit_denominator(limit) for limit in range(2, 40))
    near = (it for it in simpler if abs(it - exact) <= min(exact, 1 - exact) / 10)
    rounded = Fraction(1, round(1 / exact)) if exact < 0.22 else next(near, exact)
    simple = exact if exact.denominator <= 12 else rounded
    about = "" if simple == exact and chance.is_exact else "about "
    return f"{about}{simple.numerator} time{'s' * (simple.numerator > 1)} in {simple.denominator}"


@lru_cache(maxsize=64)
def _threats(state: State, attacker: str) -> dict[tuple[str, Place], Chance]:
    """Only the figures, since a game's own `Threat` may hold on to its whole search."""
    try:
        found = {} if state.is_over else threats_from(state, attacker)
    except TooLongToCount:  # The coach's reasons are exact, so it gives none of this kind.
        found = {}
    return {piece: Chance(it.count, it.total, it.unexplored) for piece, it in found.items()}


def dangers_to(state: State, seat: str) -> dict[Place, Danger]:
    """The likeliest capture of each of a seat's pieces by a rival, where it is worth a mention."""
    found = [
        (place, Danger(chance, attacker, victim))
        for attacker in state.rules.seats
        if attacker not in state.rules.team_of(seat)
        for (victim, place), chance in _threats(state, attacker).items()
        if victim == seat and chance >= WORTH_A_MENTION
    ]
    return dict(sorted(found, key=lambda pair: pair[1].chance))  # the largest comes last, and stays


def risks(
    before: Any,
    after: State,
    move: tuple[Place | None, Place | None],
    spot: str,
    name: Callable[[Place], str],
    *,
    owner: str | None = None,
) -> Iterator[str]:
    """What a piece escapes and runs into between two places, and the worst that is left.

    `spot` is the game's word for a place, and `name` says which piece is on one. The piece is
    the player's own, unless another `owner` is given.
    """
    owner = owner or before.turn
    earlier, now = dangers_to(before, owner), dangers_to(after, owner)
    source, target = move
    left = None if source is None else earlier.get(source)
    met = None if target is None else now.pop(target, None)
    if left and (not met or met.chance < left.chance):
        yield f"Leaves the {spot} that {left.said()}."
    if met:
        yield f"Ends where {met.said()}."
    if now:
        place = max(now, key=lambda place: now[place].chance)
        verb = "Keeps" if place in before.pieces[owner] else "Would end with"
        yield f"{verb} {name(place)}, which {now[place].said()}."


def best_new_shot(before: State, after: State) -> Danger | None:
    """The capture that the mover has done most to set up for their next roll."""
    had, has = _threats(before, before.turn), _threats(after, before.turn)
    team = before.rules.team_of(before.turn)
    gains = {piece: it - had.get(piece, 0) for piece, it in has.items() if piece[0] not in team}
    piece = max(gains, key=gains.__getitem__, default=None)
    if piece is None or gains[piece] < 2 * WORTH_A_MENTION:
        return None
    return Danger(has[piece], before.turn, piece[0])
