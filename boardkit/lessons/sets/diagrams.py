"""A situation as a tree, a frequency tree, a Venn diagram, a grid or a scale, to fill in."""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from boardkit.engine.dice import Dice
from boardkit.engine.errors import BoardkitError
from boardkit.engine.step import Step
from boardkit.engine.words import listed, titled
from boardkit.lessons import sample_space
from boardkit.lessons.activities import scale, trees
from boardkit.lessons.activities.checked import Checked
from boardkit.lessons.activities.fill_in import Blank
from boardkit.lessons.activities.outcomes import OutcomeGrid
from boardkit.lessons.activities.problem import Illustration
from boardkit.lessons.activities.question import Question
from boardkit.lessons.activities.venn import LAYOUTS, Region, Venn
from boardkit.lessons.practice.diagrams import table
from boardkit.lessons.sets import missing
from boardkit.lessons.sets.asks import Event, FrequencyTreeAsk, GridAsk, ScaleAsk, TreeAsk, VennAsk
from boardkit.lessons.sets.clauses import face_groups
from boardkit.lessons.sets.counting import count, draws_of, results_of
from boardkit.lessons.sets.events import (
    chance_text,
    is_even_handed,
    sorting,
    with_event,
    words_for,
)
from boardkit.lessons.sets.parts import Situation
from boardkit.lessons.sets.picturing import pictures_of
from boardkit.lessons.sets.stages import table_in
from boardkit.lessons.sets.story import in_notation
from boardkit.odds.chance import Chance
from boardkit.odds.tree import Tree, grow_to_fit, unsimplified

LETTERS, LONGEST_SIDE = "ABC", 12
SUBTRACT = "Find a total that you know, and take away the parts of it that you know."


def _with_pictures(step: Checked[Any], pictures: Sequence[Illustration]) -> Checked[Any]:
    step.settle(pictures=tuple(pictures))
    return step


def table_with_gaps(it: Situation) -> str:
    """Its last row and column are hidden, which leaves just enough to work them out."""
    heads, *lines = table_in(draws_of(it)).with_totals()
    lines[-2][1:] = ["?"] * len(heads[1:])
    for line in lines:
        line[-2] = "?"
    return table(heads, *lines)


def known_counts(it: Situation) -> str:
    """What the table with gaps says, in words."""
    rows, columns, counts = table_in(draws_of(it))
    facts = []
    for row, line in zip(rows[:-1], counts, strict=False):
        cells = listed(
            f"{n:,} in “{column}”" for column, n in zip(columns[:-1], line, strict=False)
        )
        facts += [f"The group “{row}” has {sum(line):,}, with {cells}."]
    for place, column in enumerate(columns[:-1]):
        facts += [f"The group “{column}” has {sum(line[place] for line in counts):,} in all."]
    down, across = (listed((f"“{name}”" for name in names), "or") for names in (rows, columns))
    groups = f"Each {it.story.noun} is in {down}, and also in {across}."
    return " ".join([f"There are {sum(map(sum, counts)):,} in all.", groups, *facts])


def _beside(it: Situation) -> list[Illustration]:
    """For a diagram of counts, which a whole table would give away."""
    return [table_with_gaps(it)] if it.story.noun and it.story.pictured else pictures_of(it)


# Trees


def _labeler(it: Situation, faces: Dice) -> Callable[[Step], str]:
    chosen = face_groups(results_of(it).faces).get(faces) or listed(faces, "or")

    def label(step: Step) -> str:
        own = step.before.next_device().labels
        if len(own) <= 2 or set(faces).isdisjoint(own):
            return trees.result_of(step)
        return titled(chosen) if step.dice[0] in faces else f"Not {chosen}"

    return label


def whole_tree(it: Situation, faces: Dice) -> Tree:
    """It refuses one that would have to be cut short."""
    draws = draws_of(it)
    depth = len(draws.devices)
    if depth > trees.DEEPEST:
        raise BoardkitError(f"A tree can have up to {trees.DEEPEST} stages, and this has {depth}.")
    root = grow_to_fit(draws.start(), _labeler(it, faces), depth, trees.MOST_PATHS)
    leaves = list(root.leaves())
    if len(leaves) > trees.MOST_PATHS or any(len(leaf.path) < depth for leaf in leaves):
        grouping = "" if faces else ", or choose two branches, such as “a 6, or not”"
        raise BoardkitError(
            f"This tree has more than {trees.MOST_PATHS} paths, which is too many to fill in. "
            f"Use fewer stages{grouping}."
        )
    return root


def _gap_at(branch: Tree, it: Situation) -> missing.Gap | None:
    """The hidden chance that is on this branch, unless other results share the branch."""
    results = [getattr(state, "results", ()) for state in branch.states]
    gaps = (gap for gap in missing.gaps_in(it) if gap.where.place == len(branch.path) - 1)
    return next((gap for gap in gaps if all(map(gap.is_on, results))), None)


def _subtractions(it: Situation) -> list[str]:
    return missing.working(it, it.story.notation)


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class ToldTree(trees.TreeGrower):
    """Its chances are written as its situation tells them."""

    situation: Situation

    def _branch_blank(self, branch: Tree, fork: Tree) -> Blank:
        blank = super()._branch_blank(branch, fork)
        if not (gap := _gap_at(branch, self.situation)):
            return blank
        slips = {**blank.question.slips, **gap.slips()}
        return replace(blank, question=replace(blank.question, slips=slips, hint=missing.HINT))

    def key(self) -> str:
        return " ".join([*_subtractions(self.situation), super().key()])

    def _written(self, chance: Chance, stage: int | None) -> str:
        story = self.situation.story
        if story.noun and stage is None:
            total = sum(draws_of(self.situation).devices[0].weights)
            return f"{chance * total}/{total}"
        names = story.names if stage is None else story.names[stage : stage + 1]
        if names and all(names):
            return in_notation(chance, story.notation)
        return str(Fraction(chance)) if any(names) else unsimplified(chance)

    def _hint(self, fork: Tree) -> str:
        story = self.situation.story
        if story.noun:
            among = f"those in the “{fork.label}” group" if fork.path else "them all"
            return f"How many is this, out of {among}?"
        if story.name_at(len(fork.path)):
            return "Read the chances again. The branches from one point add up to 1."
        return super()._hint(fork)

    def _how(self) -> str:
        story = self.situation.story
        names = [*map(story.name_at, range(len(story.names)))]
        stages = f"{titled(', then '.join(names))}. " if names[1:] and all(names) else ""
        return (
            stages + super()._how() if self.depth > 1 else "Write the probability on each branch."
        )

    def _asks_for_paths(self) -> bool:
        return self.depth > 1


def tree(part: TreeAsk, prompt: str) -> Checked[Any]:
    it, draws = part.situation, draws_of(part.situation)
    whole_tree(it, part.faces)
    step = ToldTree(prompt, draws, _labeler(it, part.faces), depth=len(draws.devices), situation=it)
    return _with_pictures(step, pictures_of(it))


def fewest_trials(it: Situation, faces: Dice) -> int:
    """That give a whole number on every path."""
    return math.lcm(*(leaf.overall.denominator for leaf in whole_tree(it, faces).leaves()))


class TableTree(trees.FrequencyTree):
    """Its numbers are counts, which are found by subtracting."""

    def _blank(self, branch: Tree) -> Blank:
        number = int(branch.overall * self.total)
        column = sum(it.overall for it in self.root.leaves() if it.label == branch.label)
        everyone = f"That is all of those in “{branch.label}”. Only some are on this branch."
        slips = {column * self.total: everyone} if branch.path[1:] else {}
        return Blank(
            Question(branch.name, number, unit="", slips=slips, hint=SUBTRACT), str(number)
        )


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class ToldFrequencyTree(trees.FrequencyTree):
    """A hidden chance is found first."""

    situation: Situation

    def _blank(self, branch: Tree) -> Blank:
        blank = super()._blank(branch)
        if not (gap := _gap_at(branch, self.situation)) or not gap.chance:
            return blank
        question, before = blank.question, Fraction(branch.overall) * self.total / gap.chance
        slips = {**question.slips, **{it * before: reply for it, reply in gap.slips().items()}}
        hint = f"{missing.HINT} {question.hint}"
        return replace(blank, question=replace(question, slips=slips, hint=hint))

    def key(self) -> str:
        return " ".join([*_subtractions(self.situation), super().key()])


def frequency_tree(part: FrequencyTreeAsk, prompt: str) -> Checked[Any]:
    it, draws = part.situation, draws_of(part.situation)
    fewest, label = fewest_trials(it, part.faces), _labeler(it, part.faces)
    if it.story.noun:
        if part.faces or part.trials != sum(draws.devices[0].weights):
            raise BoardkitError("A table's frequency tree takes its total as trials, and no faces.")
        return _with_pictures(TableTree(prompt, draws, total=part.trials), _beside(it))
    if part.trials % fewest:
        nearest = max(1, round(part.trials / fewest)) * fewest
        advice = f"Use a multiple of {fewest:,}, such as {nearest:,}."
        raise BoardkitError(
            f"With {part.trials:,} trials, some paths do not get a whole number. "
            + (advice if fewest <= trees.LARGEST_TOTAL else "Use fewer stages or simpler chances.")
        )
    depth = len(draws.devices)
    step = ToldFrequencyTree(
        prompt, draws, total=part.trials, label=label, depth=depth, situation=it
    )
    return _with_pictures(step, pictures_of(it))


# Venn diagrams


def circle_names(part: VennAsk) -> list[str]:
    """A row or a column of a table goes by its own label, and any other event by a letter."""
    if len(part.events) not in LAYOUTS:
        raise BoardkitError(f"A Venn diagram takes two or three events, not {len(part.events)}.")
    named = zip(part.events, LETTERS, strict=False)
    names = [it.name.strip() or _line_of(it, part.situation) or letter for it, letter in named]
    _require_distinct(names)
    return names


def _line_of(event: Event, within: Situation) -> str:
    clause, *others = event.clauses
    is_a_line = within.story.noun and not others and clause.test in ("first", "second")
    return titled(listed(clause.faces, "or")) if is_a_line else ""


def venn_key(part: VennAsk) -> Iterator[str]:
    for name, event in zip(circle_names(part), part.events, strict=True):
        if name != _line_of(event, part.situation):
            quoted = name if len(name) == 1 else f"“{name}”"
            yield f"{quoted} means that {words_for(event, part.situation)}."


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class ToldVenn(Venn):
    """It holds a table's counts, or else probabilities, where outcomes cannot be counted."""

    situation: Situation
    ways: Counter[Region]

    def _counted(self) -> Counter[Region]:
        return self.ways

    def _names_outcomes(self, name: str, text: str) -> bool:
        return False

    def _how(self) -> str:
        if self.situation.story.noun:
            return f"Write how many of the {self.ways.total():,} are in each region."
        return "Write the probability of each region."

    def _blank(self, region: Region) -> Blank:
        name, ways, total = self._name(region), self.ways[region], self.ways.total()
        wider = sum(n for it, n in self.ways.items() if set(region) <= set(it))
        overlap = "That includes some that belong in another region."
        if self.situation.story.noun:
            question = Question(name, ways, unit="", slips={wider: overlap}, hint=SUBTRACT)
            return Blank(question, str(ways))
        hint = "Add the probabilities of the outcomes that lie here. All the regions add up to 1."
        slips = {Fraction(wider, total): overlap}
        question = Question(name, Fraction(ways, total), slips=slips, hint=hint)
        return Blank(question, chance_text(Chance(ways, total), self.situation))


def venn(part: VennAsk, prompt: str) -> Checked[Any]:
    it, names, draws = part.situation, circle_names(part), draws_of(part.situation)
    together = sorting(it, part.events)

    def test(circle: int) -> Callable[[Dice], bool]:
        """It is also asked about results that cannot happen, such as one counter drawn twice."""
        return lambda results: together.table.has(results) and circle in together.happening(results)

    events = {name: test(circle) for circle, name in enumerate(names)}
    is_few = math.prod(len(it.labels) for it in draws.devices) <= sample_space.MOST_OUTCOMES
    if is_even_handed(it) and is_few:
        return _with_pictures(Venn(prompt, draws, events), pictures_of(it))
    ways = together.ways_by(together.happening)
    step = ToldVenn(prompt, draws, events, situation=it, ways=ways)
    return _with_pictures(step, _beside(it))


def _require_distinct(names: Sequence[str]) -> None:
    if twice := [it for it in names if names.count(it) > 1]:
        raise BoardkitError(f"Two events are both “{twice[0]}”. Change one of them.")


# Grids and scales


def grid(part: GridAsk, prompt: str) -> Checked[Any]:
    it = with_event(part.situation, part.event)
    draws, instead = draws_of(it), "A tree would work."
    if not is_even_handed(it):
        raise BoardkitError(
            "A grid has a square for each equally likely outcome, so it needs fair dice, fair "
            f"coins, spinners or bags, with no stage that depends on the last result. {instead}"
        )
    if len(draws.devices) not in (2, 3):
        raise BoardkitError(
            f"A grid needs two or three results, and this has {len(draws.devices)}."
        )
    sides = [len(device.own_faces) or sum(device.weights) for device in draws.devices]
    if max(sides) > LONGEST_SIDE or math.prod(sides) > sample_space.MOST_OUTCOMES:
        size = " \u00d7 ".join(map(str, sides))
        raise BoardkitError(
            f"This grid would be {size}. It can have up to {LONGEST_SIDE} squares along a side, "
            f"and {sample_space.MOST_OUTCOMES} in all. {instead}"
        )
    outcomes = count(it)
    if not outcomes.chance:
        raise BoardkitError("This event is impossible, so there is nothing to paint. Change it.")
    step = OutcomeGrid(prompt, draws, lambda results: outcomes.outcome(results).happens)
    return _with_pictures(step, [it.start] if results_of(it).player else [])


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class ToldScale(scale.Scale):
    """Its replies do not ask for outcomes to be counted, since they are not equally likely."""

    def _blank(self, event: str, chance: Fraction) -> Blank:
        blank = super()._blank(event, chance)
        hint = f"Work out its probability. The scale has {self.steps} equal steps, from 0 to 1."
        slips = {it: why for it, why in blank.question.slips.items() if it in (0, 1, 1 - chance)}
        slips.pop(Fraction(1, 2), None)
        return replace(blank, question=Question(event, chance, slips=slips, hint=hint))


def steps_for(chances: Sequence[Fraction]) -> int:
    return math.lcm(2, *(it.denominator for it in chances))


def probability_scale(part: ScaleAsk, prompt: str) -> Checked[Any]:
    it = part.situation
    names = [event.name.strip() or titled(words_for(event, it)) for event in part.events]
    chances = [count(with_event(it, event)).chance for event in part.events]
    _require_distinct(names)
    if (steps := steps_for(chances)) > scale.MOST_STEPS:
        found = listed(chance_text(chance, it) for chance in chances)
        raise BoardkitError(
            f"To mark {found}, a scale needs {steps:,} equal steps, and it can have up to "
            f"{scale.MOST_STEPS}. Choose events with simpler chances, such as tenths or twelfths."
        )
    kind = scale.Scale if is_even_handed(it) else ToldScale
    step = kind(prompt, dict(zip(names, map(Fraction, chances), strict=True)))
    return _with_pictures(step, pictures_of(it))
