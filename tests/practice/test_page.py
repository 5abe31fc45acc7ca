"""The Practice page, as a pupil in a class uses it."""

import json
import re
from itertools import pairwise
from pathlib import Path

import pytest

from boardkit.engine.errors import BoardkitError
from boardkit.lessons.cards.problem import ProblemCard
from boardkit.lessons.practice import mastery
from boardkit.lessons.practice.page import PracticePage
from boardkit.lessons.records import StreakRecord
from boardkit.lessons.sets.writing import served_link, set_file
from boardkit.lessons.upgrades import current_work
from boardkit.notebook_folder.own_pages import PRACTICE
from boardkit.session.session import Session, entered
from tests.homework.site import choose
from tests.in_memory import MemoryClass, reads, until
from tests.practice.solving import solve
from tests.sets.samples import QUIZ
from tests.widgets.looking import control, enter, everything, labels, press, words

pytestmark = pytest.mark.anyio

SAVED = Path(__file__).with_name("practice-v1.json")
WRONG = "1/997"


class Pupil:
    def __init__(self, folder):
        self.room = MemoryClass(folder)
        self.id = self.room.new_pupil()

    async def open(self, work=None):
        host = (await self.room.session(self.id, PRACTICE)).host
        host.visit.work.update(current_work(work or {}))
        self.session = Session(host)
        with entered(self.session):
            self.page = PracticePage()
        return self.page

    async def reload(self):
        await until(lambda: self.session.autosave.status == "Saved", lambda: "the save")
        self.page.close()
        return await self.open()

    def pick(self, topic, level):
        rows = (it for it in everything(self.page) if "bk-topic" in it._dom_classes)
        press(next(it for it in rows if words(it) == topic), level)

    @property
    def problem(self):
        return next(it for it in everything(self.page) if isinstance(it, ProblemCard)).activity

    @property
    def dots(self):
        heading = words(self.page).split(" Question ")[0]
        return "".join(re.findall("[✓✗]", heading))

    def answer_rightly(self):
        enter(self.page, str(solve(self.problem)))


@pytest.fixture
async def pupil(folder):
    pupil = Pupil(folder)
    await pupil.open({"seed": 1})
    yield pupil
    pupil.page.close()


async def test_a_miss_offers_the_experiment_and_then_another_of_its_kind(pupil):
    page = pupil.page
    pupil.pick("Single events", "Easier")
    assert labels(page) == ["Check", "All topics"]
    for misses in range(1, 5):
        missed = pupil.problem
        enter(page, WRONG)
        assert pupil.dots == "✗" * misses
        press(page, "Try it")
        await reads(page, "of 1,000")
        pupil.answer_rightly()
        assert labels(page) == ["Try it", "Another like it", "All topics"]
        assert missed.working[-1] in words(page)
        assert pupil.dots == "✗" * misses
        press(page, "Another like it")
        assert pupil.problem.kind == missed.kind
        assert pupil.problem.prompt != missed.prompt


def test_another_like_it_is_never_the_same_one_again():
    streak, asked = StreakRecord(topic="complements", level=3, like="can_move"), []  # few of them
    for _ in range(100):
        asked.append(mastery.open_problem(streak, 1).prompt)
        streak.latest = [False]
        mastery.move_on(streak, 1)
    assert all(a != b for a, b in pairwise(asked))
    assert streak.asked > 100  # so some were skipped


async def test_the_experiment_can_be_closed_and_opened_again(pupil):
    pupil.pick("Expected value", "Standard")
    enter(pupil.page, WRONG)
    press(pupil.page, "Try it", "Close the experiment")
    assert labels(pupil.page) == ["Check", "Try it", "Show me", "All topics"]
    press(pupil.page, "Show me", "Try it")
    await reads(pupil.page, "1,000 trials")


async def test_what_is_not_a_number_is_no_miss(pupil):
    pupil.pick("Complements", "Easier")
    enter(pupil.page, "dunno")
    pupil.answer_rightly()
    assert pupil.dots == "✓"


async def test_four_of_five_are_secure_and_stay_so_after_a_reload(pupil):
    pupil.pick("Complements", "Standard")
    enter(pupil.page, WRONG)
    press(pupil.page, "Show me", "Another like it")
    for _ in range(3):
        pupil.answer_rightly()
        assert "You can do this level!" not in words(pupil.page)
        press(pupil.page, "Next question")
    pupil.answer_rightly()
    page = await pupil.reload()
    assert "You can do this level!" in words(page)
    press(page, "Go up a level")
    assert "Harder" in words(page)
    assert pupil.dots == ""
    press(page, "All topics")
    page = await pupil.reload()
    assert "1 of 10" in words(page)
    assert labels(page)[0] == "Open a file from your teacher"
    assert labels(page)[4:7] == ["Easier", "✓ Standard", "Harder"]


async def test_leaving_or_reloading_does_not_undo_a_miss(pupil):
    pupil.pick("Sample spaces", "Easier")
    asked = pupil.problem.prompt
    enter(pupil.page, WRONG)
    press(pupil.page, "All topics")
    await pupil.reload()
    pupil.pick("Sample spaces", "Easier 0/1")
    assert pupil.problem.prompt == asked
    pupil.answer_rightly()
    assert pupil.dots == "✗"


async def test_a_double_tap_moves_on_by_one_question(pupil):
    pupil.pick("Single events", "Harder")
    pupil.answer_rightly()
    onward = control(pupil.page, "Next question")
    onward.click()
    second = pupil.problem.prompt
    onward.click()
    assert (pupil.problem.prompt, pupil.dots) == (second, "✓")


async def test_practice_saved_by_version_1_opens_where_it_was_left(pupil):
    pupil.page.close()
    page = await pupil.open(json.loads(SAVED.read_text(encoding="utf-8")))
    assert "Drawing without replacement" in words(page)
    assert pupil.dots == "✓✗"
    assert labels(page) == ["Check", "Try it", "Show me", "All topics"]
    press(page, "All topics")
    assert [it for it in labels(page) if re.search(r"✓|\d", it)] == ["✓ Easier", "Standard 1/2"]


async def test_practice_from_a_newer_release_says_to_upgrade(pupil):
    with pytest.raises(BoardkitError, match="newer boardkit"):
        await pupil.open({"practice": {"version": 2}})


async def test_a_file_from_the_teacher_gives_a_link_to_its_set(pupil):
    choose(pupil.page, {"friday.json": set_file(QUIZ)})
    assert "Start “Friday”" in words(pupil.page)
    assert any(served_link(QUIZ) in str(getattr(it, "value", "")) for it in everything(pupil.page))
