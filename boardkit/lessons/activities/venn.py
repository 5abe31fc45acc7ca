"""A Venn diagram, in each region of which the pupil writes how many outcomes lie there."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from html import escape

from boardkit.engine.checks import a_dict
from boardkit.engine.dice import Dice
from boardkit.engine.errors import BoardkitError
from boardkit.engine.rules import Rules
from boardkit.engine.words import listed
from boardkit.lessons.activities.fill_in import Blank, BoxFor, FillIn
from boardkit.lessons.activities.question import Question
from boardkit.lessons.answers.marking import Judgement
from boardkit.lessons.sample_space import RollEvent, outcomes_of

Region = tuple[int, ...]  # the circles that it lies in
Xy = tuple[float, float]

WIDTH = 100
A_LIST = r"[{(]?\d+(?:(?:[ ,;&()]|and)+\d+)+[)}]?"
COUNT_THEM = "This box is for how many outcomes lie there, and not which ones. Can you count them?"


@dataclass(frozen=True)
class Layout:
    height: float
    radius: float
    centers: tuple[Xy, ...]
    titles: tuple[Xy, ...]
    regions: dict[Region, Xy]  # from the middle outward, which is the easiest order

    def html(self, names: Iterable[str], content: Callable[[Region], str]) -> str:
        def placed(at: Xy, inside: str) -> str:
            where = f"left: {at[0] / WIDTH:.1%}; top: {at[1] / self.height:.1%}"
            return f'<span style="{where}">{inside}</span>'

        circles = (f'<circle cx="{x}" cy="{y}" r="{self.radius}"/>' for x, y in self.centers)
        picture = f'<svg viewBox="0 0 {WIDTH} {self.height}">{"".join(circles)}</svg>'
        titles = map(placed, self.titles, (f"<b>{escape(str(it))}</b>" for it in names))
        regions = (placed(at, content(it)) for it, at in self.regions.items())
        return f'<div class="bk-venn">{"".join((picture, *titles, *regions))}</div>'


LAYOUTS = {
    2: Layout(
        70,
        25,
        ((37, 40), (63, 40)),
        ((27, 8), (73, 8)),
        {(0, 1): (50, 40), (0,): (25, 40), (1,): (75, 40), (): (90, 63)},
    ),
    3: Layout(
        104,
        27,
        ((36, 41), (64, 41), (50, 65)),
        ((27, 7), (73, 7), (50, 98)),
        {(0, 1, 2): (50, 49), (0, 1): (50, 31), (0, 2): (34, 59), (1, 2): (66, 59)}
        | {(0,): (23, 36), (1,): (77, 36), (2,): (50, 79), (): (89, 88)},
    ),
}


@dataclass(frozen=True, eq=False, repr=False)
class Venn(FillIn):
    """`events` names two or three functions of an outcome.

    The pupil counts the outcomes of `rules` in each region. `prompt`, `id`, `paper` and `labels`
    are as for `Question`.

    >>> import boardkit as bk
    >>> from boardkit.lessons import Venn
    >>> events = {"a six": lambda dice: 6 in dice, "a one": lambda dice: 1 in dice}
    >>> step = Venn("Count each region.", bk.Die().times(2), events)
    """

    rules: Rules
    events: Mapping[str, RollEvent]
    counts: Counter[Region] = field(init=False)

    def __post_init__(self) -> None:
        events = a_dict(self.events, "events", "{'Even': is_even, 'High': is_high}").values()
        if len(events) not in LAYOUTS:
            raise BoardkitError(f"A Venn diagram takes two or three events, not {len(events)}.")
        self.settle(counts=self._counted())
        super().__post_init__()

    def _counted(self) -> Counter[Region]:
        counts = Counter[Region]()
        for dice, ways in outcomes_of(self.rules).items():
            counts[self._region_of(dice)] += ways
        return counts

    def _region_of(self, dice: Dice) -> Region:
        return tuple(n for n, happens in enumerate(self.events.values()) if happens(dice))

    @property
    def _layout(self) -> Layout:
        return LAYOUTS[len(self.events)]

    def _name(self, region: Region) -> str:
        inside = listed(name for n, name in enumerate(self.events) if n in region)
        if not region:
            return "Outside the circles"
        return inside if len(region) == len(self.events) else f"{inside} only"

    def make_blanks(self) -> dict[str, Blank]:
        return {self._name(region): self._blank(region) for region in self._layout.regions}

    def _blank(self, region: Region) -> Blank:
        with_overlaps = sum(n for it, n in self.counts.items() if set(region) <= set(it))
        question = Question(
            self._name(region),
            self.counts[region],
            unit="outcomes",
            slips={with_overlaps: "That includes outcomes that belong in another region."},
            hint=f"Each of the {self.counts.total()} outcomes goes in exactly one region.",
        )
        return Blank(question, str(self.counts[region]))

    def judged(self, answers: Mapping[str, str]) -> dict[str, Judgement]:
        """Textbooks write the outcomes themselves in the circles, so doing that costs no try."""
        judged = super().judged(answers)
        for name, judgement in judged.items():
            if judgement.verdict != "right" and self._names_outcomes(name, answers[name].strip()):
                judged[name] = Judgement("unclear", COUNT_THEM)
        return judged

    def _names_outcomes(self, name: str, text: str) -> bool:
        inside = [it for it in outcomes_of(self.rules) if self._name(self._region_of(it)) == name]
        is_the_only_one = [tuple(map(str, dice)) for dice in inside] == [(text,)]
        return is_the_only_one or bool(re.fullmatch(A_LIST, text))

    def _how(self) -> str:
        return f"Write how many of the {self.counts.total():,} outcomes lie in each region."

    def diagram(self, box: BoxFor) -> str:
        drawn = self._layout.html(self.events, lambda region: box(self._name(region)))
        return f'<p class="bk-how">{self._how()}</p>{drawn}'
