"""Real rolls typed in, then classmates' rolls, then thousands from the computer."""

import random
from collections import Counter
from collections.abc import Iterable
from functools import partial
from typing import Any

from boardkit.engine.dice import Die
from boardkit.engine.errors import BoardkitError
from boardkit.engine.words import counted, listed, shown
from boardkit.lessons.activity import Activity, Note, Record
from boardkit.lessons.printing import paper
from boardkit.lessons.real_rolls import read_rolls
from boardkit.widgets.desk import desk
from boardkit.widgets.pictures import faces_chart_html
from boardkit.widgets.ui import UI, show

MINE, CLASS, COMPUTER = "You", "With classmates", "The computer"
MOST_ROLLS = 1_000_000
MOST_OWN_ROLLS = 10_000


class DiceTally(Activity):
    def __init__(
        self, prompt: str, *, rolls: int = 12, die: Die | None = None, paper: str | None = None
    ) -> None:
        super().__init__(prompt, paper)
        self._wanted, self._die = rolls, die or Die()
        self._mine: list[int] = []
        self._others: Counter[int] = Counter()
        self._computer: Counter[int] = Counter()
        self._drawn: dict[str, tuple[Counter[int], str]] = {}  # since charts are slow

    def _build(self, ui: UI) -> Iterable[Any]:
        self._so_far, self._charts = ui.html(), ui.html()
        mine = partial(self._typed, True)
        classmates = (
            ui.button("Fetch the class's rolls", self._fetch, "bk-onward")
            if desk.nickname
            else ui.entry(
                "Classmates' rolls", "type or paste", "Add theirs", partial(self._typed, False)
            )
        )
        self._more = ui.box(
            "bk-column bk-hidden",
            classmates,
            ui.box(
                "bk-row",
                *(ui.button(f"Roll {n:,} more", partial(self._roll, n)) for n in (100, 6_000)),
            ),
        )
        extras = ui.box(
            "bk-row",
            ui.button("No die? Roll one for me", self._roll_mine, "bk-quiet"),
            ui.button("Take back the last", self._take_back, "bk-quiet"),
        )
        not_yet = f"Enter {self._wanted} rolls, and then let the computer roll some more."
        *feedback, onward = self._way_on(lambda: self._computer, not_yet)
        entry = ui.entry("Your rolls", "e.g. 3 6 1 4", "Add", mine)
        self._update()
        return [entry, extras, self._so_far, self._more, *feedback, self._charts, onward]

    def _typed(self, is_mine: bool, text: str) -> str:
        rolls, bad = read_rolls(text, len(self._die.weights))
        if is_mine:
            self._add_mine(rolls)
        else:
            self._others.update(rolls)
        left = f" Not a roll of this die: {listed(map(shown, bad[:8]))}. Can you fix that?"
        self._say(f"Added {counted(len(rolls), 'roll')}.{left * bool(bad)}")
        self._update()
        return " ".join(bad)

    def _fetch(self) -> None:
        self._others = +Counter(dict(desk.ask("others_rolls")))
        self._say(f"The others have {counted(self._others.total(), 'roll')} so far.")
        self._update()

    def _add_mine(self, rolls: list[int]) -> None:
        if len(self._mine) + len(rolls) > MOST_OWN_ROLLS:
            raise BoardkitError(f"You can enter up to {MOST_OWN_ROLLS:,} rolls of your own.")
        self._mine = [*self._mine, *rolls]

    def _roll_mine(self) -> None:
        self._add_mine([self._die.roll(random.Random())])
        self._update()

    def _take_back(self) -> None:
        self._mine = self._mine[:-1]
        self._update()

    def _roll(self, count: int) -> None:
        if len(self._mine) >= self._wanted and self._computer.total() < MOST_ROLLS:
            rng = random.Random()
            self._computer.update(self._die.roll(rng) for _ in range(count))
            self._say(f"The computer has rolled {self._computer.total():,} times.")
            self._update()

    def _tallies(self) -> dict[str, Counter[int]]:
        mine = Counter(self._mine)
        pooled = mine + self._others if self._others else Counter()
        tallies = {MINE: mine, CLASS: pooled, COMPUTER: self._computer}
        return {name: tally for name, tally in tallies.items() if tally}

    def _update(self) -> None:
        has_enough = len(self._mine) >= self._wanted
        count = f"{len(self._mine):,} of {self._wanted}"
        self._so_far.value = f"<p>{count} {paper.dice_pictures(self._mine[-30:])}</p>"
        show(self._more, has_enough)
        charts = "".join(map(self._chart, self._tallies().items())) if has_enough else ""
        self._charts.value = f'<div class="bk-charts">{charts}</div>' if charts else ""

    def _chart(self, named: tuple[str, Counter[int]]) -> str:
        name, tally = named
        if self._drawn.get(name, (None, ""))[0] != tally:
            self._drawn[name] = tally.copy(), faces_chart_html(tally, len(self._die.weights), name)
        return self._drawn[name][1]

    def _notes(self) -> Iterable[Note]:
        yield "my rolls", " ".join(map(str, self._mine))
        for name, tally in self._tallies().items():
            yield from ((f"{name}: {face}s", tally[face]) for face in sorted(tally))

    def _record(self) -> Record:
        faces = range(1, len(self._die.weights) + 1)
        return {
            "mine": self._mine,
            "tally": [self._mine.count(face) for face in faces],  # for the class's pool
            "others": list(self._others.items()),
            "computer": list(self._computer.items()),
        }

    def _restore(self, record: Record) -> None:
        self._mine = record["mine"]
        self._others, self._computer = (Counter(dict(record[it])) for it in ("others", "computer"))
        self._update()

    def _on_paper(self) -> str:
        rows = [("Mine",), ("My table",), ("Whole class",)]
        return paper.boxes(self._wanted) + paper.table(
            ("Face", *self._die.faces, "Total"), rows, "fill"
        )
