"""Dice, spinners and bags with the words that introduce them, and what is wanted from them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from math import isqrt

from boardkit.engine.devices import Bag, Spinner
from boardkit.engine.dice import Dice, Die, Face
from boardkit.engine.streams import Stream
from boardkit.engine.words import a_face, counted, listed
from boardkit.lessons.activities.problem import Trial
from boardkit.lessons.practice.choosing import between, pick, require, some, split
from boardkit.lessons.practice.posing import using
from boardkit.odds.chance import Chance

COLORS = ("red", "blue", "green", "yellow", "white", "purple")  # no two with the same initial


@dataclass(frozen=True)
class Wanted:
    """Some of a device's faces, in words that can follow "getting"."""

    words: str
    faces: Dice
    misread: Dice = ()  # the faces that a pupil may take the words to mean
    reply: str = ""


@dataclass(frozen=True)
class Apparatus:
    device: Die
    intro: str

    @property
    def size(self) -> int:
        return sum(self.device.weights)

    @property
    def part(self) -> str:
        return {"die": "face", "spinner": "sector", "bag": "counter"}[self.device.words.device]

    def used(self, times: int = 1) -> str:
        """Its introduction, and what is done with it."""
        how_often = {1: "once", 2: "twice"}.get(times, f"{times} times")
        if not isinstance(self.device, Bag):
            return f"{self.intro} It is {self.device.words.used} {how_often}."
        if times == 1:
            return f"{self.intro} One counter is drawn at random."
        return f"{self.intro} A counter is drawn at random and put back. This is done {how_often}."

    def share(self, *faces: Face) -> Chance:
        return Chance(sum(self.device.weight_of[face] for face in faces), self.size)

    def trial(self, wanted: Wanted) -> Trial:
        return using([self.device], f"Do you get {wanted.words}?", lambda it: it in wanted.faces)

    def count_of(self, wanted: Wanted) -> str:
        """The step of the working that counts what is wanted."""
        ways = self.share(*wanted.faces).count
        which = f": {listed(wanted.faces)}" if isinstance(wanted.faces[0], int) else ""
        one, many = ("shows", "show") if which else ("is", "are")
        verb = one if ways == 1 else many
        return f"Of the {self.size} {self.part}s, {ways} {verb} {wanted.words}{which}."

    def misreading(self, wanted: Wanted) -> list[tuple[Fraction, str]]:
        return [(self.share(*wanted.misread), wanted.reply)] if wanted.misread else []


# Colors


def colors(rng: Stream, kinds: int, total: int, least: int = 1) -> dict[str, int]:
    return dict(zip(some(rng, COLORS, kinds), split(rng, total, kinds, least), strict=True))


def in_words(counts: Mapping[str, int]) -> str:
    return listed(f"{count} {color}" for color, count in counts.items())


def bag_of(counts: Mapping[str, int], *, replace: bool = True) -> Apparatus:
    contents = listed(counted(count, f"{color} counter") for color, count in counts.items())
    return Apparatus(Bag(counts, replace=replace), f"A bag holds {contents}.")


def spinner_of(counts: Mapping[str, int], name: str = "A spinner") -> Apparatus:
    intro = f"{name} has {sum(counts.values())} equal sectors: {in_words(counts)}."
    return Apparatus(Spinner(counts), intro)


def colored(rng: Stream, kinds: int, total: int) -> Apparatus:
    counts = colors(rng, kinds, total)
    return spinner_of(counts) if total <= 12 and pick(rng, (True, False)) else bag_of(counts)


def color_from(rng: Stream, apparatus: Apparatus, count: int = 1) -> Wanted:
    faces = tuple(some(rng, apparatus.device.faces, count))
    return Wanted(listed(faces, "or"), faces)


# Numbers


def die_of(size: int) -> Apparatus:
    return Apparatus(Die([1] * size), f"A fair die has faces numbered 1 to {size}.")


def numbered(rng: Stream, least: int, most: int) -> Apparatus:
    """A die where there is one of the size, or else a spinner or a bag, numbered from 1."""
    size = between(rng, least, most)
    each_once = dict.fromkeys(range(1, size + 1), 1)
    if size in (4, 6, 8, 12, 20):
        return die_of(size)
    if size < 12:
        intro = f"A spinner has {size} equal sectors, numbered 1 to {size}."
        return Apparatus(Spinner(each_once), intro)
    intro = f"A bag holds {size} counters, numbered 1 to {size}."
    return Apparatus(Bag(each_once, replace=True), intro)


def plain_numbers(rng: Stream, faces: Dice) -> Wanted:
    """What an eleven-year-old can pick out at a glance."""
    edge, pair = pick(rng, faces[1:-1]), tuple(sorted(some(rng, faces, 2)))
    above, below = _those(faces, lambda n: n > edge), _those(faces, lambda n: n < edge)
    itself = f"That counts {edge} itself, which is not %s than {edge}."
    options = (
        Wanted("an even number", _those(faces, lambda n: n % 2 == 0)),
        Wanted("an odd number", _those(faces, lambda n: n % 2 == 1)),
        Wanted(f"a number greater than {edge}", above, (edge, *above), itself % "greater"),
        Wanted(f"a number less than {edge}", below, (*below, edge), itself % "less"),
        Wanted(listed(map(a_face, pair), "or"), pair, pair[:1], "That counts only one of the two."),
    )
    return _possible(pick(rng, options))


def special_numbers(rng: Stream, faces: Dice) -> Wanted:
    step, whole = between(rng, 3, 5), pick(rng, (6, 8, 10, 12, 15, 18, 20, 24, 30))
    multiples = _those(faces, lambda n: n % step == 0)
    factors = _those(faces, lambda n: whole % n == 0)
    primes = _those(faces, lambda n: n > 1 and all(n % it for it in range(2, n)))
    squares = _those(faces, lambda n: isqrt(n) ** 2 == n)
    options = (
        Wanted(f"a multiple of {step}", multiples, multiples[1:], f"Did you count {step} itself?"),
        Wanted(f"a factor of {whole}", factors, factors[1:], "Did you count 1? It is a factor."),
        Wanted("a prime number", primes, (1, *primes), "Did you count 1? It is not prime."),
        Wanted("a square number", squares, squares[1:], "Did you count 1? It is a square."),
    )
    return _possible(pick(rng, options))


def any_numbers(rng: Stream, faces: Dice) -> Wanted:
    return pick(rng, (plain_numbers, special_numbers))(rng, faces)


def _those(faces: Dice, test: Callable[[int], bool]) -> Dice:
    return tuple(filter(test, faces))


def _possible(wanted: Wanted) -> Wanted:
    require(wanted.faces)
    return wanted
