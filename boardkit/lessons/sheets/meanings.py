"""Which written values stand for Yes, in an experiment whose result is Yes or No."""

from collections.abc import Collection

from boardkit.lessons.sheets.targets import YES_OR_NO, Target

EMPTY = ""  # a box that was left empty, which on some worksheets means No


def guess_meanings(values: Collection[str], target: Target) -> dict[str, bool | None]:
    """The meanings that are plain. A winner's name, for one, is left for the teacher."""
    found: dict[str, bool | None] = {it: YES_OR_NO[it] for it in values if it in YES_OR_NO}
    if True in found.values():
        found["x"] = False  # With no ticks beside it, an x may be the tick.
    if "0" in values:  # They count something, such as sixes, so they cannot pass the dice.
        found |= {str(n): n > 0 for n in range(_dice_in_a_roll(target) + 1)}
    if any(found.get(value) is False for value in values):
        found[EMPTY] = None
    return {value: found[value] for value in values if value in found}


def _dice_in_a_roll(target: Target) -> int:
    assert target.activity
    state = target.activity.choices[target.choice].state
    return max(map(len, state.chances()), default=1)
