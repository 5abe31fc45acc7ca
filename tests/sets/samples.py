"""Sets for the tests, and a pupil's page for one."""

from dataclasses import replace
from pathlib import Path

import boardkit as bk
from boardkit.lessons.cards.homework_bar import HomeworkBar
from boardkit.lessons.sets.page import SetPage
from boardkit.lessons.sets.parts import (
    USES,
    Clause,
    Drill,
    OwnQuestion,
    OwnTask,
    Passage,
    QuestionSet,
    Situation,
    with_ids,
)
from boardkit.lessons.sets.writing import served_link
from boardkit.session.session import entered
from tests.in_memory import reads
from tests.widgets.looking import control, everything, labels, press

HERE = Path(__file__).parent
ID = "d29a56e29035"  # which the quiz has in drafts-v1.json and code-v2.txt

CAPTURE, SIX = Clause("can", feat="capture"), Clause("some", (6,))
CHASE = bk.Wahoo(players=2, marbles=1).position({"red": [8], "yellow": [40]})  # 4 holes behind
DICE = bk.Draws(bk.Die(), bk.Die()).start()
BAG = bk.Draws(*[bk.Bag({"red": 3, "blue": 2})] * 2).start()
SKIRMISH = bk.ForwardAdvance(safe="own").position({"red": {"c3": 5}, "green": {"c5": 4, "h8": 1}})

IN_TWO_ROLLS = Situation(CHASE, (CAPTURE,), rolls=2)  # 9/36
BOTH_RED = Situation(BAG, (Clause("all", ("red",)),))  # 6/20
SIX_GIVEN_EIGHT = Situation(DICE, (SIX,), given=Clause("total", number=8))  # 2/5
SIX_OR_DOUBLE = Situation(DICE, (SIX, Clause("same")), "or")  # 16/36


def own(*task, **more):
    """A question of one part."""
    return OwnQuestion((OwnTask(*task, **more),))


def altered(question, **changes):
    return replace(question, parts=(replace(question.parts[0], **changes),))


OWN = with_ids(map(own, (IN_TWO_ROLLS, BOTH_RED, SIX_GIVEN_EIGHT)))
QUIZ = QuestionSet(ID, "Friday", "exit quiz", items=OWN)
EVERYTHING = QuestionSet(
    "d09e62d398ae",
    "Chases and café bags",
    items=with_ids(
        [
            Passage("Work alone.\nGive fractions."),
            own(IN_TWO_ROLLS, "prediction"),
            own(IN_TWO_ROLLS, "experiment"),
            own(BOTH_RED, text="Two reds?"),
            own(SIX_GIVEN_EIGHT),
            own(SIX_OR_DOUBLE),
            own(Situation(SKIRMISH, (CAPTURE,))),
            Drill("complements", 2, 2, 7),
        ]
    ),
)

MARKUP = """<img src=x> **a** [b](c) `d` {{ 7*7 }} ''' \\ " Die(1) &amp;"""
LABEL = "<i>'Die("
ODD_BAG = Situation(bk.Draws(bk.Bag({LABEL: 1, '"': 2})).start(), (Clause("some", (LABEL,)),))
HOSTILE = QuestionSet(
    ID,
    MARKUP,
    items=(
        Passage(MARKUP),
        own(ODD_BAG),
        *(own(ODD_BAG, use, MARKUP + use) for use in USES),
    ),
)


class PupilsPage:
    def __init__(self, session, address, bar=HomeworkBar):
        self.session = session
        with entered(session):
            self.bar, self.view = bar(), SetPage()
            self.view._ui.browser.address = address

    @property
    def steps(self):
        return [it for it in everything(self.view) if "bk-step" in it._dom_classes]

    def write(self, *answers):
        """In a quiz, which has no button for each question."""
        for step, text in zip(self.steps, answers, strict=False):
            if text in labels(step):
                press(step, text)
            else:
                control(step, "Your answer").value = text

    async def hand_in_the_quiz(self):
        press(self.view, "Finish the quiz", "Yes, finish")
        await self.saved()

    async def saved(self):
        await reads(self.bar, "✓ Saved")


async def opened(device, made):
    page = PupilsPage(device.session(made.notebook), served_link(made))
    await reads(page.view, made.heading)
    return page
