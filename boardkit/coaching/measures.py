"""What a position is judged by, and how its figures are said."""

from enum import Enum


class Measure(Enum):
    """Each value is the measure's name on a page. A higher worth is always better."""

    CHANCE = "chance to win"
    TURNS = "turns left"  # of a lone player who is sure to win. The worth is minus that number.
    SCORE = "expected score"

    def level(self, worth: float) -> str:
        """Such as "62.0%" or "14.2 turns". Only a game that is decided gets 0% or 100%."""
        if self is Measure.TURNS:
            return f"{abs(worth):.1f} turns"
        if self is Measure.SCORE:
            return f"{worth:.1f} points"
        if 0 < worth < 0.001 or 0.999 < worth < 1:
            return "under 0.1%" if worth < 0.5 else "over 99.9%"
        return f"{worth:.1%}"

    def in_units(self, worth: float) -> float:
        """In percentage points, turns or points."""
        return worth * {Measure.CHANCE: 100, Measure.TURNS: -1, Measure.SCORE: 1}[self]

    def change(self, change: float) -> str:
        """Such as "Gained 3.1 points" or "Saved 0.4 turns". The opposite is "Cost"."""
        gain, unit = ("Saved", "turns") if self is Measure.TURNS else ("Gained", "points")
        size = abs(self.in_units(change))
        amount = "under 0.1" if 0 < size < 0.05 else f"{size:.1f}"
        return f"{'Cost' if change < 0 else gain} {amount} {unit}"

    def plotted(self, worths: list[float]) -> list[float]:
        return [abs(it) for it in worths] if self is Measure.TURNS else worths

    @property
    def axis(self) -> str:
        return "Turns in all" if self is Measure.TURNS else self.value.capitalize()
