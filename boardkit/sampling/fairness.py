"""Whether some rolls look like those of a fair die."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from boardkit.engine.words import counted
from boardkit.sampling.estimate import Estimate

TRIALS = 20_000
SURPRISING, DAMNING = 0.05, 0.001


@dataclass(frozen=True, repr=False)
class Fairness:
    counts: tuple[int, ...]  # of each face, from 1 up

    @classmethod
    def of(cls, rolled: Iterable[int], faces: int) -> "Fairness":
        tally = Counter(rolled)
        return cls(tuple(tally[face] for face in range(1, faces + 1)))

    @cached_property
    def p_value(self) -> Estimate:
        """How often as many fair dice come out at least this unevenly, by the chi-squared measure.

        It is found by trial, which unlike the usual formula holds for a short game too.
        """
        import numpy as np

        faces = len(self.counts)
        fair = np.random.default_rng(0).multinomial(sum(self.counts), [1 / faces] * faces, TRIALS)
        unevenness = sum(count**2 for count in self.counts)
        return Estimate(int(((fair**2).sum(axis=1) >= unevenness).sum()), TRIALS)

    def __repr__(self) -> str:
        dice = sum(self.counts)
        if not dice:
            return "No dice have been rolled."
        share, verdict = str(self.p_value), "So nothing here suggests that they were unfair."
        if self.p_value.high < DAMNING:
            share, verdict = (
                f"an estimated {DAMNING:.1%} or less",
                "So they were very likely loaded.",
            )
        elif self.p_value.value < SURPRISING:
            verdict = "That is unusual. Still, 1 fair game in 20 is, so one game is no proof."
        return (
            f"Of {counted(dice, 'die', 'dice')} rolled, each face should get about "
            f"{dice / len(self.counts):.0f}. Fair dice are at least this uneven in "
            f"{share} of games. {verdict}"
        )
