"""The parts that a lesson notebook is made of. docs/writing-a-lesson.md is their reference."""

from boardkit.lessons.cut_down import ClearTrack, Counting, FirstOut
from boardkit.lessons.dice_tally import DiceTally
from boardkit.lessons.die_test import DieTest
from boardkit.lessons.lesson import Lesson
from boardkit.lessons.match import Match
from boardkit.lessons.on_the_board import MoveAndWatch, Play
from boardkit.lessons.outcome_grid import OutcomeGrid
from boardkit.lessons.peek import Peek
from boardkit.lessons.prediction import LookBack, Prediction
from boardkit.lessons.question import Question
from boardkit.lessons.tree_grower import TreeGrower
from boardkit.lessons.try_it import TryIt
from boardkit.lessons.two_way_table import TwoWayTable

__all__ = [
    "ClearTrack",
    "Counting",
    "DiceTally",
    "DieTest",
    "FirstOut",
    "Lesson",
    "LookBack",
    "Match",
    "MoveAndWatch",
    "OutcomeGrid",
    "Peek",
    "Play",
    "Prediction",
    "Question",
    "TreeGrower",
    "TryIt",
    "TwoWayTable",
]
