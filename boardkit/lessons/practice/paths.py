"""The paths through a tree of draws, and the working that multiplies and adds them."""

from collections.abc import Sequence

from boardkit.engine.dice import Dice, Die
from boardkit.engine.words import titled
from boardkit.games.draws import Draws
from boardkit.lessons.practice.figures import added, decimal, multiplied, simplified
from boardkit.lessons.practice.posing import OfResults
from boardkit.odds.chance import Chance
from boardkit.odds.tree import Tree, unsimplified

ONE_PATH = "That is only one path. On which other paths does the event happen?"
ADDED_ALONG = "You added the probabilities on the branches. Multiply them instead."


def paths(devices: Sequence[Die], event: OfResults) -> dict[Dice, Tree]:
    """The end of each path on which the event happens."""
    return {it.path: it for it in Draws(*devices).tree().leaves() if event(*it.path)}


def in_fractions(found: dict[Dice, Tree], chance: Chance) -> list[str]:
    ends = [it.overall for it in found.values()]
    steps = [
        f"{titled(it.name)}: {multiplied(it.factors)} = {unsimplified(it.overall)}."
        for it in found.values()
    ]
    if len(ends) == 1:
        return ["Multiply along the path.", f"{steps[0].split(' = ')[0]} = {simplified(chance)}."]
    return [*steps, f"Add the paths: {added(ends)} = {simplified(chance)}."]


def in_decimals(found: dict[Dice, Tree], chance: Chance) -> list[str]:
    ends = [decimal(it.overall) for it in found.values()]
    steps = [
        f"{titled(it.name)}: {' * '.join(map(decimal, it.factors))} = {end}."
        for it, end in zip(found.values(), ends, strict=True)
    ]
    if len(ends) == 1:
        return ["Multiply along the path.", *steps]
    return [*steps, f"Add the paths: {added(ends)} = {decimal(chance)}."]
