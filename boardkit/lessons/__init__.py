"""The parts that a lesson notebook is made of. Start with `help(Lesson)`."""

from boardkit.games.leaflet import die_note
from boardkit.lessons.activities.activity import Paper
from boardkit.lessons.activities.on_the_board import MoveAndWatch, Play
from boardkit.lessons.activities.outcomes import OutcomeGrid, Peek, TwoWayTable
from boardkit.lessons.activities.prediction import LookBack, Prediction
from boardkit.lessons.activities.question import Question
from boardkit.lessons.activities.rolling import DieTest, Match
from boardkit.lessons.activities.scale import Scale
from boardkit.lessons.activities.studio import Studio
from boardkit.lessons.activities.tally import DiceTally
from boardkit.lessons.activities.trees import FrequencyTree, TreeGrower
from boardkit.lessons.activities.try_it import TryIt
from boardkit.lessons.activities.venn import Venn
from boardkit.lessons.cut_down import ClearTrack, Counting, FirstOut
from boardkit.lessons.lesson import Lesson
from boardkit.lessons.practice.topics import practice_questions
from boardkit.lessons.sets.feats import rolls_allow
from boardkit.lessons.sheets.read_rolls import read_rolls

__all__ = [
    "ClearTrack",
    "Counting",
    "DiceTally",
    "DieTest",
    "FirstOut",
    "FrequencyTree",
    "Lesson",
    "LookBack",
    "Match",
    "MoveAndWatch",
    "OutcomeGrid",
    "Paper",
    "Peek",
    "Play",
    "Prediction",
    "Question",
    "Scale",
    "Studio",
    "TreeGrower",
    "TryIt",
    "TwoWayTable",
    "Venn",
    "die_note",
    "practice_questions",
    "read_rolls",
    "rolls_allow",
]


def __dir__() -> list[str]:
    return __all__
