"""A mystery die to test: roll it, weigh the evidence, and give a verdict."""

import math
import random
from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from functools import partial
from typing import Any

from boardkit.engine.dice import Die
from boardkit.engine.words import listed
from boardkit.lessons.activity import Activity, Note, Record
from boardkit.lessons.printing import paper
from boardkit.widgets.pictures import faces_chart_html
from boardkit.widgets.ui import UI, show

BATCHES = (10, 50, 200)
MOST_ROLLS = 2_000
SIGNIFICANT = 0.05
FAIR, LOADED = "It is fair", "It is loaded"


def chance_of_at_least(hits: int, rolls: int, faces: int) -> Fraction:
    """The exact chance that a fair die shows one chosen face at least this often."""
    ways = sum(math.comb(rolls, k) * (faces - 1) ** (rolls - k) for k in range(hits, rolls + 1))
    return Fraction(ways, faces**rolls)


class DieTest(Activity):
    """Is `die` loaded toward `face`? Its weights are shown only after the verdict."""

    def __init__(self, prompt: str, die: Die, *, face: int = 6, paper: str | None = None) -> None:
        super().__init__(prompt, paper)
        self._die, self._face = die, face
        self._tally: Counter[int] = Counter()
        self._verdict = ""

    def _build(self, ui: UI) -> Iterable[Any]:
        self._evidence = ui.html()
        rolls = (ui.button(f"Roll {n}", partial(self._roll, n)) for n in BATCHES)
        verdicts = (ui.button(v, partial(self._judge, v), "bk-primary") for v in (FAIR, LOADED))
        self._verdicts = ui.box("bk-row bk-hidden", ui.html(value="Your verdict:"), *verdicts)
        return [ui.box("bk-row", *rolls), self._evidence, self._verdicts, self._reply]

    def _roll(self, count: int) -> None:
        if self._tally.total() + count > MOST_ROLLS:
            self._say(f"A test can have up to {MOST_ROLLS:,} rolls.")
            return
        rng = random.Random()
        self._tally.update(self._die.roll(rng) for _ in range(count))
        self._weigh()

    def _weigh(self) -> None:
        faces = len(self._die.weights)
        hits, rolls = self._tally[self._face], self._tally.total()
        chance = chance_of_at_least(hits, rolls, faces)
        self._points_to = LOADED if chance < SIGNIFICANT else FAIR
        figure = "less than 0.1%" if chance < 0.001 else f"{float(chance):.1%}"
        sentence = (
            f"The {self._face} came {hits} times in {rolls} rolls. The chance that a fair die "
            f"gives that many or more is {figure} (exact). That is the p-value."
        )
        chart = faces_chart_html(self._tally, faces, "The mystery die")
        self._evidence.value = f"<p><b>{sentence}</b></p>{chart}"
        self._ui.browser.announce(sentence)
        show(self._verdicts, not self.is_done)

    def _judge(self, verdict: str) -> None:
        if self._tally and not self.is_done:
            self._verdict = verdict
            self._die.reveal()
            weights = self._die.weights
            truth = FAIR if len(set(weights)) == 1 else LOADED
            told = f"{truth}. The weights of its faces are {listed(weights)}."
            if self._points_to != truth:
                told += " This time the rolls were misleading, which can always happen."
            self._say(told, "right" if verdict == truth else "wrong")
            show(self._verdicts, False)
            self._finish()

    def _notes(self) -> Iterable[Note]:
        yield from ((f"{face}s", self._tally[face]) for face in sorted(self._tally))
        yield "verdict", self._verdict

    def _record(self) -> Record:
        return {"rolls": list(self._tally.items()), "verdict": self._verdict}

    def _restore(self, record: Record) -> None:
        if record["rolls"]:
            self._tally = Counter(dict(record["rolls"]))
            self._weigh()
        if record["verdict"]:
            self._judge(record["verdict"])

    def _on_paper(self) -> str:
        heads = ("Face", *range(1, len(self._die.weights) + 1), "Total")
        return paper.table(heads, [("Tally",)], "fill") + paper.tick_boxes([FAIR, LOADED])
