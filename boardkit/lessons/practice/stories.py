"""Everyday settings, for problems that are not about a device."""

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from boardkit.engine.devices import Bag, Spinner
from boardkit.engine.streams import Stream
from boardkit.lessons.activities.problem import Trial
from boardkit.lessons.practice.choosing import pick, some, split
from boardkit.lessons.practice.posing import OfResults, using


class Trait(NamedTuple):
    """Something that a pupil may do."""

    label: str
    verb: str
    rest: str

    @property
    def do(self) -> str:
        return f"{self.verb} {self.rest}"

    @property
    def does(self) -> str:
        return f"{self.verb}s {self.rest}"

    @property
    def does_not(self) -> str:
        return f"does not {self.do}"


TRAITS = (
    [Trait(it.title(), "play", it) for it in ("chess", "tennis", "hockey", "netball")],
    [Trait(it, "learn", it) for it in ("French", "German", "Spanish")],
    [Trait(it.title(), "own", f"a {it}") for it in ("cat", "dog", "rabbit")],
    [Trait(it.title(), "like", it) for it in ("apples", "pears", "grapes")],
    [Trait(it.title(), "play", f"the {it}") for it in ("piano", "guitar", "drums")],
)


def traits(rng: Stream, count: int) -> list[Trait]:
    return some(rng, pick(rng, TRAITS), count)


class Survey(NamedTuple):
    """How many pupils have each mixture of traits. (0,) is the first trait and no other."""

    traits: list[Trait]
    counts: Mapping[tuple[int, ...], int]

    @property
    def total(self) -> int:
        return sum(self.counts.values())

    def having(self, trait: int) -> int:
        return sum(count for region, count in self.counts.items() if trait in region)

    def trial(self, title: str, event: OfResults, given: OfResults | None = None) -> Trial:
        """Pick a pupil. The functions are told, for each trait, whether the pupil has it."""
        names = {region: self._name(region) for region in self.counts}
        has = {name: [n in it for n in range(len(self.traits))] for it, name in names.items()}
        pupils = Bag(Counter(names[it] for it in Counter(self.counts).elements()))
        condition = None if given is None else lambda name: given(*has[name])
        title = f"Each counter is a pupil. {title}"
        return using([pupils], title, lambda name: event(*has[name]), condition)

    def _name(self, region: tuple[int, ...]) -> str:
        """A counter shows its first letter. Of three traits, we ask only how many a pupil has."""
        if len(self.traits) == 3:
            return ("none", "one", "two", "all three")[len(region)]
        if len(region) == 1:
            return f"{self.traits[region[0]].label} only"
        return "both" if region else "neither"


def survey(rng: Stream, total: int) -> Survey:
    counts = zip(((0, 1), (0,), (1,), ()), split(rng, total, 4, least=2), strict=True)
    return Survey(traits(rng, 2), dict(counts))


class Happening(NamedTuple):
    """Two things, each of which does something or does not."""

    first: str
    second: str
    does: str
    does_not: str
    yes: str
    no: str

    def spinner(self, chance: Fraction, parts: int) -> Spinner:
        return Spinner({self.yes: int(chance * parts), self.no: int((1 - chance) * parts)})


HAPPENINGS = (
    Happening("the bus", "the train", "is late", "is not late", "late", "not late"),
    Happening("a bean seed", "a pea seed", "sprouts", "does not sprout", "sprouts", "fails"),
    Happening("the chess team", "the hockey team", "wins", "does not win", "wins", "no win"),
    Happening("the red dart", "the blue dart", "hits the board", "misses the board", "hit", "miss"),
    Happening("the car park", "the cafe", "is full", "is not full", "full", "not full"),
    Happening("the printer", "the copier", "jams", "does not jam", "jams", "no jam"),
)
