"""Steps with ids, in every kind of activity, and a kind that boardkit has never seen."""

from dataclasses import field, replace
from functools import cache

import pytest

import boardkit as bk
from boardkit import lessons
from boardkit.lessons import Lesson, LookBack, Prediction, Question
from boardkit.lessons.activities.activity import Activity
from boardkit.lessons.assessment import Assessment, Mark, Miss, mark_for, require
from boardkit.lessons.cards.card import Card
from boardkit.lessons.loading import load
from boardkit.lessons.records import Record
from boardkit.notebook_folder.lessons import read_lesson
from tests import launch
from tests.homework.site import Device, hand_in
from tests.in_memory import LessonPage
from tests.lessons.doing import complete, fill
from tests.lessons.keys import LESSONS, activities
from tests.lessons.marks import answers_in, collected, grid, marks_on
from tests.lessons.test_taking_up import opened
from tests.widgets.looking import enter, press, words

pytestmark = pytest.mark.anyio

MINE = "lessons/mine.ipynb"
KINDS = {name: it for name, it in vars(lessons).items() if isinstance(it, type)}
KINDS = {name: it for name, it in KINDS.items() if issubclass(it, Activity)}
OTHER_WORDS = "Zebras quietly vex jumpy kings."


@cache
def bundled():
    return [task for lesson in LESSONS for task in activities(lesson)]


def page_with(device, kind, prompt=None):
    """The first of this kind in the bundled lessons, with an id, after any that it rests on."""
    sample, lesson = next(it for it in bundled() if type(it) is kind), Lesson()
    needs = ("prediction", "trials") if kind is LookBack else ()
    earlier = {name: lesson.add(replace(getattr(sample, name))) for name in needs}
    lesson.add(replace(sample, id="it", prompt=prompt or sample.prompt, **earlier))
    return LessonPage(device.session(MINE), lesson.activities)


@pytest.mark.parametrize("kind", KINDS.values(), ids=KINDS)
async def test_a_reworded_step_keeps_its_work_and_its_card_says_what_assess_does(kind):
    await complete(first := page_with(device := Device(), kind))
    *_, stored = device.stored[device.author, MINE]["lesson"]
    again = page_with(device, kind, OTHER_WORDS)
    task, card = again.tasks[-1], again.cards[-1]
    assessed = task.assess(Record.read(stored))
    assert assessed.is_done
    assert task.is_done
    assert assessed == first.cards[-1].children[0].assessment == card.children[0].assessment
    assert " ".join(assessed.reply.split()) in words(card)


def after(first, act, second):
    act(*opened(first))
    [card] = opened(second, records=first.slots.records())
    return card.children[0]


def scale(prompt, chance):
    return lessons.Scale(prompt, {"A": chance, "B": 1 / 4}, id="it")


MARKED = {
    "typed": (lambda text, key: Question(text, key, id="it"), lambda it: enter(it, "3/4")),
    "chosen": (
        lambda text, key: Question(text, key, choices=[0.5, 0.75], id="it"),
        lambda it: press(it, "0.75"),
    ),
    "filled in": (scale, lambda it: fill(it, {"A": "3/4", "B": "1/4"})),
}


@pytest.mark.parametrize(("make", "act"), MARKED.values(), ids=MARKED)
def test_a_mended_key_marks_an_answer_again_unless_the_words_have_changed_too(make, act):
    assert after(make("How likely?", 0.5), act, make("How likely?", 0.75)).assessment.mark == (
        Mark.FIRST
    )
    card = after(make("How likely?", 0.75), act, make("How likely?", 0.5))
    assert (card.is_done, card.assessment.mark) == (False, Mark.WRONG)
    assert "The answer to this has changed" in words(card)
    card = after(make("How likely?", 0.5), act, make(OTHER_WORDS, 0.75))
    assert card.assessment.mark is Mark.NOT_REACHED
    assert "starts afresh" in words(card)
    assert [it.is_begun for it in card.activity.slots.records()] == [False, True]


@pytest.mark.parametrize(
    ("old", "new", "is_kept"), [("", "a", True), ("a", "", True), ("a", "b", False)]
)
def test_an_id_can_be_added_or_dropped_but_another_is_another_step(old, new, is_kept):
    first, second = (Question("A six?", 1 / 6, id=it) for it in (old, new))
    assert after(first, lambda it: enter(it, "1/6"), second).is_done == is_kept


def test_another_sign_makes_another_question():
    first, second = Question("Is it < 3?", 2 / 6), Question("Is it > 3?", 3 / 6)
    assert not after(first, lambda it: enter(it, "1/2"), second).record.tries


@pytest.mark.parametrize(("guess", "is_kept"), [("Red", True), ("Blue", False)])
def test_a_prediction_lasts_while_its_choice_is_on_offer(guess, is_kept):
    first, second = (Prediction("Who?", "Red", choices=["Red", it]) for it in ("Blue", "Green"))
    assert after(first, lambda it: press(it, guess, "Lock it in"), second).is_done == is_kept


@pytest.mark.parametrize("bad", [7, None, "x" * 61])
def test_an_id_is_short_text(bad):
    with pytest.raises(bk.BoardkitError, match="An id is text of up to 60"):
        Question("A six?", 1 / 6, id=bad)


def notebook(folder, *cells):
    start = f"from boardkit.lessons import *\nfrom {__name__} import Order\nlesson = Lesson()"
    launch.write_notebook(folder / MINE, [start, *cells])
    return read_lesson(folder / MINE)


@pytest.mark.parametrize("in_one_cell", [False, True])
def test_two_steps_cannot_share_an_id(folder, in_one_cell):
    cells = [f"lesson.add(Question('{it}?', 1, id='same'))" for it in "AB"]
    with pytest.raises(bk.BoardkitError, match="Two activities have the id 'same'"):
        load(notebook(folder, *(["\n".join(cells)] if in_one_cell else cells)))


def test_running_a_cell_again_in_lab_replaces_its_step():
    lesson = Lesson()
    for prompt, step in (("A?", "a"), ("B?", "b"), (OTHER_WORDS, "a")):
        lesson.add(Question(prompt, 1, id=step))
    assert [it.prompt for it in lesson.activities] == [OTHER_WORDS, "B?"]


class OrderRecord(Record):
    orders: list[str] = field(default_factory=list)

    def notes(self):
        return [("order", it) for it in self.orders]


class Order(Activity):
    record_type, is_marked = OrderRecord, True

    def assess(self, record):
        is_right, misses = "ab" in record.orders, [Miss(it) for it in record.orders if it != "ab"]
        mark = mark_for(misses, is_right=is_right, is_helped=False)
        return Assessment(is_right, "In order." * is_right, mark=mark, misses=(*misses,))

    def check(self, record):
        require({*record.orders} <= {"ab", "ba"}, "an order that is not offered")


class OrderCard(Card):
    def _build(self, ui):
        def choose(order):
            self.record.orders.append(order)
            self._assess()

        return [*ui.toggles(["ab", "ba"], choose).values(), self._reply]


async def test_a_new_kind_of_activity_takes_only_its_class_and_its_card(folder):
    notebook(folder, "lesson.add(Order('Put them in order.'))")
    press((page := (device := Device()).lesson(MINE)).cards[0], "ba", "ab")
    await page.saved()
    page = device.lesson(MINE)
    assert "In order." in words(page.cards[0])
    teacher, _ = await collected(hand_in(page, "Ana"))
    assert grid(await marks_on(teacher)) == {"Ana": "0 1 ↻"}
    assert [it["value"] for it in await answers_in(teacher)] == ["ba", "ab"]
