"""What the next roll would allow."""

from collections import defaultdict

from boardkit.engine.dice import Dice
from boardkit.engine.state import State


def feats_allowed(state: State) -> set[str]:
    """What the player could do with the very next move."""
    return {feat for move in state.moves() for feat in state.feats(move)}


def rolls_by_feat(state: State) -> dict[str, list[Dice]]:
    """For each thing that some roll would allow at once, the rolls that do."""
    rolls = defaultdict(list)
    for dice in state.chances():
        for feat in feats_allowed(state.roll(*dice)):
            rolls[feat].append(dice)
    return dict(sorted(rolls.items()))
