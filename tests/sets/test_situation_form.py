"""Describing a situation in rows, stages or a table, and choosing an event in it."""

from fractions import Fraction

import pytest

import boardkit as bk
from boardkit.engine.errors import BoardkitError
from boardkit.lessons.forms.event_menus import EventMenus, require_fit
from boardkit.lessons.sets.counting import count
from boardkit.lessons.sets.parts import Clause, Situation
from boardkit.teacher.making.situation_form import SituationForm
from boardkit.widgets.ui import UI
from tests.in_memory import reads
from tests.sets.test_making import making
from tests.widgets.looking import control, labels, press, words


class Desk:
    """The two widgets, joined as a question's form joins them."""

    def __init__(self, set_up="", event=None):
        ui, self.fault = UI(), None
        self.form = SituationForm(ui, event, self.described)
        self.menus = EventMenus(ui, self.chosen)
        self.page, self.event = ui.box("", self.form.widget, self.menus.widget), None
        if self.form.situation:
            self.chosen(self.form.situation)
        if set_up:
            self.choose("Set-up", set_up)

    def described(self, it):
        self.fault = it if isinstance(it, BoardkitError) else None
        if not self.fault:
            self.chosen(self.form.carried(self.event) if self.event else it)

    def chosen(self, it):
        self.event = self.menus.offer(it)

    def choose(self, menu, label):
        control(self.page, menu).label = label

    def ask(self, test, what, menus="Event"):
        self.choose(menus, test)
        self.choose(f"{menus}: what", what)

    def type(self, box, text):
        for end in range(len(text) + 1):
            control(self.page, box).value = text[:end]

    def fill(self, *rows, stage="Stage 1"):
        while f"{stage}: remove row 2" in labels(self.page):
            press(self.page, f"{stage}: remove row 1")
        for place, (label, number) in enumerate(rows, 1):
            self.type(f"{stage}: label {place}", label)
            self.type(f"{stage}: number {place}", number)

    @property
    def device(self):
        assert not self.fault
        return self.event.start.rules.devices[0]

    @property
    def answer(self):
        try:
            require_fit(self.event)
        except BoardkitError as error:
            return str(self.fault or error)
        return str(self.fault) if self.fault else count(self.event).chance


@pytest.mark.parametrize("set_up", ["Plain chances", "A spinner"])
@pytest.mark.parametrize(
    ("rain", "dry"), [("0.3", "0.7"), ("0,3", "70%"), ("3/10", ".7"), ("30 %", "")]
)
def test_chances_are_read_as_teachers_type_them(set_up, rain, dry):
    (desk := Desk(set_up)).fill(("rain", rain), ("dry", dry))
    assert desk.device.weight_of == {"rain": 3, "dry": 7}
    assert ("“dry” gets what is left, 70%" in words(desk.page)) == (not dry)


@pytest.mark.parametrize(
    ("set_up", "rows", "said"),
    [
        ("Plain chances", [("a", "0.3"), ("b", "0.6")], "0.9, which is 0.1 too little"),
        ("A spinner", [("a", "50%"), ("b", "55%")], "105%, which is 5% too much"),
        ("A spinner", [("a", "0.5"), ("b", "2")], "“b” is more than 1"),
        ("Plain chances", [("a", "30"), ("b", "70")], "“a” is more than 1"),
        ("Plain chances", [("a", "0.2"), ("b", ""), ("c", "")], "Type a chance for “b”"),
        ("A bag", [("Red", "1"), ("red ", "2")], "“Red” is there twice"),
        ("A bag", [("red", "-1"), ("blue", "2")], "cannot be below 0"),
        ("A bag", [("red", "0.5"), ("blue", "2")], "“red” needs a whole number"),
        ("A bag", [("red", "1-8")], "Type one number for “red”"),
        ("A bag", [("red", "0")], "above 0"),
        ("A bag", [("", "4")], "needs a label"),
        ("A bag", [("red", "1")], "empty before draw 2"),
    ],
)
def test_rows_that_make_no_sense_say_why(set_up, rows, said):
    (desk := Desk(set_up)).fill(*rows)
    assert said in desk.answer


@pytest.mark.parametrize(
    ("typed", "holds"),
    [
        ("0.3 rain, 0.7 dry", {"rain": 3, "dry": 7}),
        ("0,3 rain, 0,7 dry", {"rain": 3, "dry": 7}),
        ("50% red, 50% blue", {"red": 1, "blue": 1}),
        ("4 red 3 blue", {"red": 4, "blue": 3}),
        ("red 4; Blue 2", {"red": 4, "Blue": 2}),
        ("1p, 2p, 5p, 10p", {"1p": 1, "2p": 1, "5p": 1, "10p": 1}),
        ("1-8", dict.fromkeys(range(1, 9), 1)),
        ("A, B, C", {"A": 1, "B": 1, "C": 1}),
        ("1 2 2 5", {1: 1, 2: 2, 5: 1}),
        ("red\t4 blue\t1", {"red": 4, "blue": 1}),
        ("Red green", {"Red": 1, "green": 1}),
        ("win/lose", {"win": 1, "lose": 1}),
        ("three red two blue", None),
        ("3 red, blue", None),
        ("red, 3, blue, 2", None),
        ("1,5", None),
    ],
)
def test_a_list_in_one_label_is_asked_about(typed, holds):
    (desk := Desk("A spinner")).type("Stage 1: label 1", typed)
    assert ("If you want that, press" if holds else "Put one thing on each row") in desk.answer
    assert ("bk-amiss" in desk.form._stages._stages[0].forms[0].rows._note.value) != bool(holds)
    assert ("Use this list instead" in labels(desk.page)) == bool(holds)
    press(desk.page, "Use this list instead" if holds else "It is one label")
    assert desk.device.weight_of == (holds or {typed: 3, "blue": 2})


def test_an_event_follows_its_row_and_waits_when_the_row_has_gone():
    (desk := Desk("A bag")).ask("Both are", "blue")
    desk.type("Stage 1: label 2", "reddish")
    assert (desk.event.clauses, desk.answer) == ((Clause("all", ("reddish",)),), Fraction(1, 10))
    assert "now says “reddish”" in words(desk.page)
    press(desk.page, "Stage 1: remove row 2")
    assert "“reddish”, which is not there now" in desk.answer
    assert control(desk.page, "Event: what").label == "Choose…"
    desk.fill(("reddish", "4"), ("red", "1"))
    assert desk.answer == Fraction(3, 5)


def test_nor_does_it_follow_the_first_word_of_a_list():
    (desk := Desk("A bag")).ask("Both are", "red")
    desk.type("Stage 1: label 1", "green, red, red")
    press(desk.page, "Use this list instead")
    assert desk.answer == Fraction(1, 3)


def test_nor_is_it_swapped_for_fewer_draws_or_another_game():
    (desk := Desk("A bag")).ask("Exactly", "is blue")
    desk.choose("How many times", "3")
    desk.choose("Event: number", "3")
    desk.choose("How many times", "2")
    assert "the number 3" in desk.answer
    desk.choose("How many times", "1")
    assert "does not fit" in desk.answer
    desk.choose("Set-up", "Wahoo")
    desk.ask("Red can", "bring a marble in")
    desk.choose("Set-up", "Forward Advance")
    assert "cannot bring a marble in" in desk.answer


def test_even_still_means_even_on_another_die():
    (desk := Desk("Dice")).ask("Both are", "even")
    desk.choose("Stage 1", "A die with 8 sides")
    assert desk.answer == Fraction(1, 4)
    desk.choose("Stage 1", "A die with other numbers")
    desk.fill(("4", "4"), ("0", "1"), ("3", ""))
    assert desk.device == bk.Die(faces=[4, 4, 4, 4, 0, 3])


def test_a_stage_depends_on_the_last_result_and_opens_again():
    press((desk := Desk("Plain chances")).page, "Add a stage")
    desk.fill(("late", "0.4"), ("on time", ""), stage="Stage 2")
    control(desk.page, "Depends on the last result").value = True
    desk.type("Stage 2, branch 2: number 1", "0.1")
    desk.type("Stage 2, branch 2: label 1", "Late")
    desk.type("Stage 1: label 2", "sun")
    desk.ask("Stage 2 is", "late")
    assert desk.answer == Fraction(19, 100)
    again = Desk(event=desk.event)
    assert control(again.page, "Stage 2, branch 2: number 1").value == "0.1"
    assert control(again.page, "Stage 2, branch 2: number 2").value == ""
    again.type("Stage 1: number 1", "0.3")
    assert again.event == desk.event
    press(again.page, "Remove stage 2")
    assert "does not fit" in again.answer


def test_a_two_way_table_can_grow_and_be_renamed():
    (desk := Desk("A two-way table")).ask("The row is", "Year 8")
    control(desk.page, "Given that…").value = True
    desk.choose("Columns", "3")
    assert "needs a label" in desk.answer
    for box, text in {
        "Column 3: label": "car",
        "Row 1, column 3": "1",
        "Row 2: label": "x",
    }.items():
        desk.type(box, text)
    assert "one number for “x, car”" in desk.answer
    desk.type("Row 2, column 3", "4")
    desk.choose("Condition: what", "car")
    assert desk.answer == Fraction(4, 5)
    assert control(Desk(event=desk.event).page, "Row 2, column 3").value == "4"


@pytest.mark.parametrize(
    ("set_up", "what"),
    [("A bag", "the picture"), ("Plain chances", "a table"), ("A two-way table", "the table")],
)
def test_the_picture_can_be_left_out(set_up, what):
    control((desk := Desk(set_up)).page, f"Show pupils {what}").value = False
    assert not desk.event.story.pictured


def test_a_bag_that_is_gone_back_to_is_not_split_in_two():
    bag = bk.Bag({"red": 2, "blue": 1})
    it = Situation(bk.Draws(bag, bk.Coin(), bag).start(), (Clause("last", ("red",)),))
    assert "cannot be changed here" in words((desk := Desk(event=it)).page)
    assert desk.form.carried(it) == it


@pytest.mark.anyio
@pytest.mark.usefixtures("folder")
async def test_no_question_is_added_while_its_event_names_what_has_gone():
    press(page := making(), "Add my own question")
    for menu, label in {"Set-up": "A bag", "Event": "Both are", "Event: what": "blue"}.items():
        control(page, menu).label = label
    press(page, "Stage 1: remove row 2", "Add to the set")
    assert not page._drafts.open.items
    await reads(page, "“blue”, which is not there now")
    control(page, "Stage 1: label 2").value = "blue"
    control(page, "Stage 1: label 2").value = "green"
    press(page, "Add to the set")
    assert "both draws are green" in page._drafts.open.items[0].parts[0].text
