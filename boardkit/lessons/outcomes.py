"""Every way that a roll can fall, with the dice told apart."""

import math
from collections.abc import Callable
from itertools import product

from boardkit.engine.dice import Dice, require_known
from boardkit.engine.errors import BoardkitError
from boardkit.engine.rules import Rules

RollEvent = Callable[[Dice], object]

MOST_OUTCOMES = 216


def outcomes(rules: Rules) -> dict[Dice, int]:
    """Each ordered roll and its weight, which is 1 for fair dice."""
    require_known(rules.die)
    weights = rules.die.weights
    if len(weights) ** rules.dice_per_roll > MOST_OUTCOMES:
        raise BoardkitError(f"Only a roll with up to {MOST_OUTCOMES} outcomes can be laid out.")
    rolls = product(range(1, len(weights) + 1), repeat=rules.dice_per_roll)
    return {dice: math.prod(weights[face - 1] for face in dice) for dice in rolls}
