"""A tally of real rolls, tosses, spins or draws."""

import math
import random
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from html import escape

from boardkit.engine.checks import whole_number
from boardkit.engine.devices import Bag
from boardkit.engine.dice import Die, Face
from boardkit.engine.errors import BoardkitError
from boardkit.engine.words import listed, shown
from boardkit.lessons.activities.activity import Activity
from boardkit.lessons.assessment import Assessment, require
from boardkit.lessons.limits import MOST_OWN_ROLLS
from boardkit.lessons.pool import Pool
from boardkit.lessons.printing import paper
from boardkit.lessons.printing.experiments import FEW, MANY, SEED
from boardkit.lessons.printing.slide import Slide, captioned
from boardkit.lessons.records import DiceTallyRecord
from boardkit.sampling.trials import Trials
from boardkit.widgets.pictures import histogram_html

PUT_BACK = "Put the counter back and shake the bag after each draw."
NUMBERS_ACROSS, WORDS_ACROSS = 12, 6  # the columns that fit on a worksheet


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class DiceTally(Activity[DiceTallyRecord]):
    """Real results entered, then classmates', then thousands from the computer.

    `die` is a Die, Coin, Spinner or Bag. Each counter goes back in its bag. Each pupil enters so
    many `rolls`. `prompt`, `id`, `paper` and `labels` are as for `Question`.

    >>> import boardkit as bk
    >>> from boardkit.lessons import DiceTally
    >>> step = DiceTally("Toss a coin 20 times.", rolls=20, die=bk.Coin())
    """

    rolls: int = 12
    die: Die = field(default_factory=Die)

    record_type = DiceTallyRecord

    def __post_init__(self) -> None:
        super().__post_init__()
        self.settle(die=self.die or Die())
        if not isinstance(self.die, Die):
            raise BoardkitError(f"die must be a Die, Coin, Spinner or Bag, not {shown(self.die)}.")
        self.settle(rolls=whole_number(self.rolls, "rolls", 0, MOST_OWN_ROLLS))

    def basis(self) -> object:
        return self.die

    @property
    def stored_labels(self) -> list[str]:
        """What names a record's places. A die's places are its faces, so it needs none."""
        is_plain = self.die.words == Die.words and not self.die.own_faces
        return [] if is_plain else [str(label) for label in self.die.labels]

    @property
    def needs_picture(self) -> bool:
        """Everyone knows an ordinary die."""
        return bool(self.stored_labels) or len(self.die.labels) != 6

    @property
    def reminder(self) -> str:
        return PUT_BACK if isinstance(self.die, Bag) else ""

    def assess(self, record: DiceTallyRecord) -> Assessment:
        return Assessment(record.confirmed and bool(record.computer))

    def check(self, record: DiceTallyRecord) -> None:
        places = {*record.mine, *record.others, *record.computer}
        faces = range(1, len(self.die.weights) + 1)
        require(places.issubset(faces), "a roll that the die cannot give")

    def pool(self, tallies: Iterable[Mapping[int, int]]) -> Pool:
        """Each tally counts the faces by their places, as a record does."""
        die, total = self.die, sum(self.die.weights)
        counts = (by_label(die, it) for it in tallies)
        return Pool(
            f"Real {die.words.uses}, typed in or imported from paper.",
            tuple(it for it in counts if it),
            lambda: {face: Fraction(die.weight_of[face], total) for face in die.faces},
            (die.words.use, die.words.uses),
            faces=die.faces,
        )

    def on_paper(self) -> str:
        picture = paper.device_picture(self.die, printed=True) if self.needs_picture else ""
        notes = " ".join(filter(None, (self.reminder, _initials_note(self.die))))
        return picture + (notes and f"<p>{escape(notes)}</p>") + self._boxes() + self._tables()

    def _boxes(self) -> str:
        boxes = paper.boxes(self.rolls)
        if _initials_note(self.die) or max(len(str(it)) for it in self.die.faces) < 4:
            return boxes
        return boxes.replace("<span>", '<span style="width: 27mm">')  # room for a word

    def _tables(self) -> str:
        faces, corner = self.die.faces, "Result" if self.stored_labels else "Face"
        most = WORDS_ACROSS if any(len(str(it)) > 3 for it in faces) else NUMBERS_ACROSS
        across = math.ceil(len(faces) / math.ceil(len(faces) / most))
        heads = [[corner, *faces[n : n + across]] for n in range(0, len(faces), across)]
        heads[-1].append("Total")
        rows = [("Mine",), ("My table",), ("Whole class",)]
        return "".join(paper.table(it, rows, "fill tally") for it in heads)

    def on_slide(self) -> Slide:
        die, uses = self.die, self.die.words.uses
        rolls = random.Random(SEED).choices(die.labels, die.weights, k=MANY)

        def chart(count: int, exact: Mapping[Face, Fraction]) -> str:
            (trials := Trials()).add_all(dict.fromkeys(die.faces, 0) | Counter(rolls[:count]))
            caption = f"{count:,} {uses} by the computer. The bars are only estimates."
            return captioned([histogram_html(trials, exact)], caption)

        return Slide(
            start=paper.device_picture(die, printed=False),
            stages={f"Show {count:,} {uses}": chart(count, {}) for count in (FEW, MANY)},
            revealed=chart(
                MANY, {it: Fraction(die.weight_of[it], sum(die.weights)) for it in die.faces}
            ),
            waits=True,
        )


def by_label(die: Die, places: Mapping[int, int]) -> Counter[Face]:
    return +Counter({face: places.get(n, 0) for n, face in enumerate(die.labels, 1)})


def first_with_dice(tallies: Iterable[DiceTally]) -> DiceTally | None:
    """The one that takes the imports from paper which name no tally."""
    return next((it for it in tallies if not it.stored_labels), None)


def _initials_note(die: Die) -> str:
    words = [it for it in die.faces if isinstance(it, str) and it[0].isalpha() and len(it) > 1]
    if len({word[0].casefold() for word in words}) < len(die.faces):
        return ""
    return f"Write {listed(f'{word[0].upper()} for {word}' for word in words)}."
