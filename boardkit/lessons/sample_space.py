"""Every way that a roll can fall, with its dice told apart. For `Draws`, that is the whole game."""

import math
from collections.abc import Callable
from itertools import product

from boardkit.engine.dice import Dice, Die, require_known
from boardkit.engine.errors import BoardkitError
from boardkit.engine.game import checked_rules
from boardkit.engine.rules import Rules
from boardkit.games.draws import Draws

RollEvent = Callable[[Dice], object]

MOST_OUTCOMES = 216


def as_draws(rules: Rules) -> Draws:
    require_known(checked_rules(rules).die)
    return rules if isinstance(rules, Draws) else Draws(*[rules.die] * rules.dice_per_roll)


def outcomes_of(rules: Rules) -> dict[Dice, int]:
    """Each with its number of equally likely ways, which is 1 for fair dice."""
    draws = as_draws(rules)
    _require_few([len(it.labels) for it in draws.devices])
    ways: dict[Dice, int] = {(): 1}
    for device in draws.devices:
        ways = {
            (*dice, face): so_far and so_far * draws.device_after(dice).weight_of[face]
            for dice, so_far in ways.items()
            for face in device.labels
        }
    return ways


def axes_of(rules: Rules) -> list[Dice]:
    """For a grid: each die's faces, each spinner's equal sectors, and each bag's counters."""
    devices = as_draws(rules).devices
    _require_few([len(it.labels) if type(it) is Die else sum(it.weights) for it in devices])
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
        return device.labels
    return tuple(face for face, times in device.weight_of.items() for _ in range(times))


def _require_few(sizes: list[int]) -> None:
    if math.prod(sizes) > MOST_OUTCOMES:
        raise BoardkitError(f"Only a roll with up to {MOST_OUTCOMES} outcomes can be laid out.")
