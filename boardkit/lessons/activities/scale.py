"""The scale from impossible to certain, on which the pupil places some events."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from html import escape

from boardkit.engine.checks import a_dict
from boardkit.engine.errors import BoardkitError
from boardkit.engine.state import State
from boardkit.engine.words import counted
from boardkit.lessons.activities.fill_in import Blank, BoxFor, FillIn, paper_box, text_box
from boardkit.lessons.activities.question import Question
from boardkit.lessons.answers.marking import Judgement
from boardkit.lessons.printing import paper
from boardkit.lessons.printing.slide import Slide
from boardkit.odds.chance import checked_share

MOST_STEPS, MOST_EVENTS = 12, 12
WORDS = ("Impossible", "Unlikely", "Even chance", "Likely", "Certain")


def likelihood(chance: Fraction) -> str:
    return WORDS[(chance > 0) + (2 * chance >= 1) + (2 * chance > 1) + (chance == 1)]


@dataclass(frozen=True, eq=False, repr=False)
class Scale(FillIn):
    """`events` maps each event's words to its chance.

    The pupil puts each on the scale from 0 to 1. `position` is a board to show. `prompt`, `id`,
    `paper` and `labels` are as for `Question`.

    >>> from boardkit.lessons import Scale
    >>> step = Scale("How likely is each?", {"a six": 1 / 6, "an even number": 1 / 2})
    """

    events: Mapping[str, Fraction]
    position: State | None = field(default=None, kw_only=True)
    steps: int = field(init=False)

    heading = "Place them"

    def __post_init__(self) -> None:
        given = a_dict(self.events, "events", "{'A six': Fraction(1, 6)}")
        events = {str(name): _simplest(chance) for name, chance in given.items()}
        steps = math.lcm(2, *(it.denominator for it in events.values()))
        if steps > MOST_STEPS or not 1 <= len(events) <= MOST_EVENTS:
            raise BoardkitError(
                f"A scale takes 1 to {MOST_EVENTS} events, whose chances all fit on up to "
                f"{MOST_STEPS} equal steps. These are {len(events)}, and need {steps:,}."
            )
        self.settle(events=events, steps=steps)
        super().__post_init__()

    def make_blanks(self) -> dict[str, Blank]:
        return {name: self._blank(name, it) for name, it in self.events.items()}

    def _blank(self, event: str, chance: Fraction) -> Blank:
        hint = f"Count the outcomes that make it happen. The scale has {self.steps} equal steps."
        question = Question(event, chance, slips=_slips(chance, self.steps), hint=hint)
        return Blank(question, f"{chance * self.steps}/{self.steps}")

    def reply_to(self, faults: list[str], first: Judgement) -> str:
        return f"Look again at {counted(len(faults), 'row')}. Read the hint at each ✗."

    def conclusion(self) -> str:
        return " ".join(f"{name}: {likelihood(it).lower()}." for name, it in self.events.items())

    def key(self) -> str:
        worded = ((name, likelihood(it).lower()) for name, it in self.events.items())
        return " ".join(f"{name}: {self.answers[name]}, {word}." for name, word in worded)

    def diagram(self, box: BoxFor) -> str:
        ends = "".join(f"<span>{it}</span>" for it in ("0", "½", "1"))
        words = "".join(f"<span>{it}</span>" for it in WORDS)
        rows = "".join(map(self._row, self.events))
        picture = paper.picture(self.position, self.labels, printed=box is paper_box)
        return (
            f'<div class="bk-scale"><div class="bk-position">{picture}</div><form>'
            f'<div class="bk-words">{words}</div><div class="bk-ends">{ends}</div>'
            f"{rows}</form></div>"
        )

    def on_slide(self) -> Slide:
        start = revealed = self.diagram(text_box).replace("<input ", "<input disabled ")
        for name, answer in self.answers.items():
            dot = f'name="{escape(name)}" value="{answer}"'
            revealed = revealed.replace(dot, f"{dot} checked")
        return Slide(self.figure(printed=False), start, revealed=revealed)

    def _row(self, event: str) -> str:
        name, marks = escape(event), (f"{n}/{self.steps}" for n in range(self.steps + 1))
        dots = "".join(
            f'<input type="radio" name="{name}" value="{it}" aria-label="{name}: {it}">'
            for it in marks
        )
        row = f'<p>{name}</p><div>{dots}</div><p class="bk-how bk-row-hint"></p>'
        return f'<div role="radiogroup" aria-label="{name}">{row}</div>'


def _slips(chance: Fraction, steps: int) -> dict[Fraction, str]:
    """Where two mistakes give one mark, the later reply is the one given."""
    step = Fraction(1, steps)
    miscount = "Count the outcomes again. Then count the steps from 0. The first dot is 0, not 1."
    slips = {
        chance - step: miscount,
        chance + step: miscount,
        1 - chance: "That is the probability that it does not happen.",
        Fraction(1, 2): "The middle is an even chance. Do half of the outcomes make it happen?",
        Fraction(0): "0 means impossible. Can you find an outcome that makes it happen?",
        Fraction(1): "1 means certain. Can you find an outcome where it does not happen?",
    }
    return {mark: reply for mark, reply in slips.items() if 0 <= mark <= 1}


def _simplest(chance: object) -> Fraction:
    """The float 1 / 6 is not quite a sixth."""
    return Fraction(checked_share(chance)).limit_denominator(10**6)
