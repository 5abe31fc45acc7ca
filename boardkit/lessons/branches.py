"""A probability tree as a pupil draws it: its chances are counts, and are never simplified."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from fractions import Fraction

from boardkit.engine.dice import require_known
from boardkit.engine.errors import BoardkitError
from boardkit.engine.state import State
from boardkit.engine.step import Step, roll_step
from boardkit.engine.words import titled
from boardkit.odds.chance import Chance

MOST_PATHS = 36

Labeller = Callable[[Step], object]


@dataclass
class Branch:
    """The states that a path of labels can end in, each with the chance of getting there."""

    states: dict[State, Fraction]
    path: tuple[str, ...] = ()
    factors: tuple[Chance, ...] = ()
    twigs: list[Branch] = field(default_factory=list)

    @property
    def name(self) -> str:
        return ", then ".join(self.path)

    @property
    def chance(self) -> Chance:
        counts, totals = (it.count for it in self.factors), (it.total for it in self.factors)
        return Chance(math.prod(counts), math.prod(totals))

    @property
    def can_grow(self) -> bool:
        return all(state.needs_roll for state in self.states)

    def forked(self, label: Labeller) -> list[Branch]:
        reached: dict[str, dict[State, Fraction]] = defaultdict(lambda: defaultdict(Fraction))
        for state, so_far in self.states.items():
            for dice, chance in state.chances().items():
                step = roll_step(state, dice)
                reached[str(label(step))][_played_on(step.after)] += so_far * chance
        shares = {name: sum(it.values()) / self.chance for name, it in reached.items()}
        total = math.lcm(*map(_cases, self.states), *(it.denominator for it in shares.values()))
        twigs = (
            Branch(dict(it), (*self.path, name), (*self.factors, _of(shares[name], total)))
            for name, it in reached.items()
        )
        return sorted(twigs, key=lambda twig: twig.can_grow)  # endings first

    def leaves(self) -> Iterator[Branch]:
        for twig in self.twigs:
            yield from twig.leaves()
        if not self.twigs:
            yield self

    def levels(self) -> Iterator[Branch]:
        """Every branch beyond this one, from left to right."""
        level = self.twigs
        while level:
            yield from level
            level = [twig for branch in level for twig in branch.twigs]


def result_of(step: Step) -> str:
    return titled(", ".join(map(str, step.dice)))


def check_start(start: object) -> None:
    if not isinstance(start, State) or not start.needs_roll:
        raise BoardkitError("A tree starts from a state that waits for a roll.")
    require_known(start.rules.die)


def grown(start: State, label: Labeller, depth: int) -> Branch:
    """After its first, a fork that would make too many paths to draw is left open."""
    root = Branch({start: Fraction(1)})
    for _ in range(depth):
        for leaf in [leaf for leaf in root.leaves() if leaf.can_grow]:
            twigs = leaf.forked(label)
            if leaf is root or len([*root.leaves(), *twigs[1:]]) <= MOST_PATHS:
                leaf.twigs = twigs
    return root


def unsimplified(chance: Chance) -> str:
    return f"{chance.count}/{chance.total}"


def _of(share: Fraction, total: int) -> Chance:
    return Chance(int(share * total), total)


def _cases(state: State) -> int:
    return int(sum(state.next_device().weights) ** state.rules.dice_per_roll)


def _played_on(state: State) -> State:
    """A forced move is no fork in the tree."""
    while len(state.moves()) == 1:
        state = state.play(state.moves()[0])
    return state
