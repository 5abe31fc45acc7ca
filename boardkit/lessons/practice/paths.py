"""The paths through a tree of draws, and the working that multiplies and adds them."""

import math
from collections.abc import Sequence
from itertools import product

from boardkit.engine.dice import Dice, Die
from boardkit.engine.words import titled
from boardkit.games.draws import Draws
from boardkit.lessons.branches import unsimplified
from boardkit.lessons.practice.figures import added, decimal, multiplied, simplified
from boardkit.lessons.practice.posing import OfResults
from boardkit.odds.chance import Chance

ONE_PATH = "That is only one path. On which other paths does the event happen?"
ADDED_ALONG = "You added the probabilities on the branches. Multiply them instead."


def paths(devices: Sequence[Die], event: OfResults) -> dict[Dice, list[Chance]]:
    """Each path on which the event happens, with the chances on its branches."""
    draws = Draws(*devices)

    def branch(path: Dice, place: int) -> Chance:
        device = draws.device_after(path[:place])
        return Chance(device.weight_of[path[place]], sum(device.weights))

    wanted = (it for it in product(*(device.faces for device in devices)) if event(*it))
    return {path: [branch(path, place) for place in range(len(path))] for path in wanted}


def along(branches: Sequence[Chance]) -> Chance:
    return Chance(math.prod(it.count for it in branches), math.prod(it.total for it in branches))


def in_fractions(found: dict[Dice, list[Chance]], chance: Chance) -> list[str]:
    ends = [along(it) for it in found.values()]
    steps = [
        f"{_named(path)}: {multiplied(branches)} = {unsimplified(along(branches))}."
        for path, branches in found.items()
    ]
    if len(ends) == 1:
        return ["Multiply along the path.", f"{steps[0].split(' = ')[0]} = {simplified(chance)}."]
    return [*steps, f"Add the paths: {added(ends)} = {simplified(chance)}."]


def in_decimals(found: dict[Dice, list[Chance]], chance: Chance) -> list[str]:
    ends = [decimal(along(it)) for it in found.values()]
    steps = [
        f"{_named(path)}: {' * '.join(map(decimal, branches))} = {end}."
        for (path, branches), end in zip(found.items(), ends, strict=True)
    ]
    if len(ends) == 1:
        return ["Multiply along the path.", *steps]
    return [*steps, f"Add the paths: {added(ends)} = {decimal(chance)}."]


def _named(path: Dice) -> str:
    return titled(", then ".join(map(str, path)))
