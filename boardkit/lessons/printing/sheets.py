"""A set on paper: a sheet, another for neighbors if it can differ, and then their worked keys."""

from dataclasses import replace
from string import ascii_lowercase
from typing import Any

from boardkit.engine.rules import Rules
from boardkit.engine.words import listed
from boardkit.games.registry import LEAFLETS
from boardkit.lessons.activities.activity import Activity
from boardkit.lessons.activities.problem import Problem
from boardkit.lessons.activities.quiz import QuizEnd
from boardkit.lessons.activities.try_it import TryIt
from boardkit.lessons.answers import written
from boardkit.lessons.practice.topics import as_read
from boardkit.lessons.printing import paper
from boardkit.lessons.printing.house_rules import differences, rules_of
from boardkit.lessons.printing.pages import page
from boardkit.lessons.printing.worksheet import page_turns
from boardkit.lessons.sets.borrowing import Original
from boardkit.lessons.sets.building import SetPart, board_of, set_parts
from boardkit.lessons.sets.parts import Drill, LessonStep, QuestionSet

SEEDS_FOR_B = range(10**6, 10**6 + 4)  # A small one would pick from the run that A is made of.


def has_sheet_b(made: QuestionSet) -> bool:
    """Only practice questions have other numbers. Hers keep their places: one may cite another."""
    return any(isinstance(it, Drill) for it in made.items)


def ab_sheets(made: QuestionSet) -> str:
    """A has the numbers that everyone gets on screen, unless each has their own. B has others."""
    first = set_parts(replace(made, own_numbers=False), 0)
    drawn = {"A": first, "B": _unlike(first, made)} if has_sheet_b(made) else {"": first}
    return page(
        "sheets", made.heading, sheets={name: Sheet(it, made) for name, it in drawn.items()}
    )


def _unlike(sheet_a: list[Any], made: QuestionSet) -> list[Any]:
    """Of a few draws, the one that repeats the fewest of A's questions."""
    on_a = {as_read(it) for it in sheet_a if isinstance(it, Problem)}
    draws = (set_parts(replace(made, own_numbers=True), seed) for seed in SEEDS_FOR_B)
    return min(draws, key=lambda b: sum(as_read(it) in on_a for it in b if isinstance(it, Problem)))


class Sheet:
    def __init__(self, parts: list[SetPart], made: QuestionSet) -> None:
        self.parts = [it for it in parts if not isinstance(it, QuizEnd)]
        self.tasks = [it for it in self.parts if isinstance(it, Activity)]
        # A lesson's steps are printed as on its own worksheet.
        ids = {it.id for it in made.items if isinstance(it, LessonStep)}
        self.borrowed = [it for it in self.tasks if it.id in ids]
        self.turns = page_turns(self.tasks) if ids else {}
        # A practice question gives all the rules that it needs. Any other may need the game's.
        hers = (it for it in reversed(self.tasks) if it not in self.borrowed)
        played = [_rules_of(it) for it in hers if not getattr(it, "kind", "")]
        if any(map(board_of, self.borrowed)):  # Some lessons use a board only as a picture.
            played += [rules_of(Original(it).run.parts) for it in made.lessons]
        self.games = {type(rules): rules for rules in played if rules}

    def body(self, task: Activity[Any]) -> str:
        """What goes under a task's words. A board is printed only where it first comes."""
        if task in self.borrowed:
            return task.on_paper()
        if (board := board_of(task)) is None:
            return self._without_repeats(task)
        first = next(it for it in self.tasks if board_of(it) == board and it not in self.borrowed)
        if first is task:
            return paper.legend(board) + task.on_paper()
        rest = task.on_paper().replace(paper.picture(board, task.labels), "")
        return f"<p class='again'>Use the board in question {first.shown_number}.</p>{rest}"

    def _without_repeats(self, task: Activity[Any]) -> str:
        """A part does not print a table or a device that an earlier part has."""
        body, place = task.on_paper(), self.tasks.index(task)
        earlier = self.tasks[place - ascii_lowercase.index(task.letter) : place]
        for figure in _figures_of(task):
            if any(figure in _figures_of(it) for it in earlier):
                body = body.replace(figure, "", 1)
        return body

    def own_rules(self, task: Activity[Any]) -> str:
        """How its game differs from the one whose rules are on the sheet."""
        rules = _rules_of(task)
        if not rules or type(rules) not in self.games or task in self.borrowed:
            return ""
        return listed(f"“{it}”" for it in differences(rules, self.games[type(rules)]))

    @staticmethod
    def paragraphs(rules: Rules) -> list[Any]:
        return [it for it in LEAFLETS[type(rules)].in_force(rules) if not it.is_off]

    def key(self, task: Activity[Any]) -> str | None:
        if isinstance(task, TryIt) and task not in self.borrowed:
            return f"In the long run: {written(task.exact_for('').get(True, 0), None)}"
        return task.key()


def _figures_of(task: Activity[Any]) -> list[str]:
    own = task.figure(printed=True) if isinstance(task, Problem) else ""
    return [it for it in (own, paper.picture(getattr(task, "position", None), task.labels)) if it]


def _rules_of(task: Activity[Any]) -> Rules | None:
    """Those of the game that it is about, even if it shows no board."""
    trial = task.trial if isinstance(task, Problem) else None
    state = board_of(task) or (trial and trial.future.state)
    return state.rules if state and type(state.rules) in LEAFLETS else None
