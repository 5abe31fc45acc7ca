"""Every way that a roll can fall, with its dice told apart. For `Draws`, that is the whole game."""

import math
from collections.abc import Callable
from itertools import product

from boardkit.engine.dice import Dice, Die, require_known
from boardkit.engine.errors import BoardkitError
from boardkit.engine.game import checked_rules
from boardkit.engine.rules import Rules
from boardkit.games.draws import Draws
from boardkit.odds.outcomes import outcomes

RollEvent = Callable[[Dice], object]

MOST_OUTCOMES = 216


def as_draws(rules: Rules) -> Draws:
    require_known(checked_rules(rules).die)
    return rules if isinstance(rules, Draws) else Draws(*[rules.die] * rules.dice_per_roll)


def outcomes_of(rules: Rules) -> dict[Dice, int]:
    """Each with its number of equally likely ways, which is 1 for fair dice."""
    draws = as_draws(rules)
    stages = [dict.fromkeys(it.labels) for it in draws.devices]
    for branch in draws.branches:
        stages[branch.place] |= dict.fromkeys(branch.device.labels)
    _require_few(list(map(len, stages)))
    # Fingerprints rest on the outcomes that cannot happen too.
    return dict.fromkeys(product(*stages), 0) | outcomes(draws)


def devices_of(rules: Rules) -> tuple[Die, ...]:
    """For whatever lays the devices out before any is used."""
    draws = as_draws(rules)
    if draws.branches:
        raise BoardkitError(
            "Here one result picks the next device, so the devices cannot be laid out beforehand. "
            "Use a TreeGrower, a FrequencyTree, a Venn or a TwoWayTable."
        )
    return draws.devices


def axes_of(rules: Rules) -> list[Dice]:
    """For a grid: each die's faces, each spinner's equal sectors, and each bag's counters."""
    devices = devices_of(rules)
    _require_few([it.sides if type(it) is Die else sum(it.weights) for it in devices])
    return list(map(_axis, devices))


def squares_of(rules: Rules) -> dict[str, Dice]:
    """The outcome in each square. "3 3 5" gives its places along the axes, counting from 1."""
    axes, sources = axes_of(rules), as_draws(rules).sources
    squares = {}
    for places in product(*(range(len(axis)) for axis in axes)):
        if len(set(zip(sources, places, strict=True))) == len(places):  # no counter comes twice
            dice = tuple(axis[place] for axis, place in zip(axes, places, strict=True))
            squares[" ".join(str(place + 1) for place in places)] = dice
    return squares


def _axis(device: Die) -> Dice:
    if type(device) is Die:
        return device.own_faces or device.labels
    return tuple(face for face, times in device.weight_of.items() for _ in range(times))


def _require_few(sizes: list[int]) -> None:
    if math.prod(sizes) > MOST_OUTCOMES:
        raise BoardkitError(f"Only a roll with up to {MOST_OUTCOMES} outcomes can be laid out.")
