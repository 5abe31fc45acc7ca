"""Work that was done under the wrong name, and copies that have gone their own ways."""

import json
from dataclasses import replace

import pytest

from boardkit.book import requests
from boardkit.lessons.assessment import Mark
from boardkit.lessons.limits import MOST_TRIES_KEPT
from boardkit.lessons.records import DiceTallyRecord
from boardkit.lessons.sets.parts import QUIZ, Drill, QuestionSet
from boardkit.lessons.sets.writing import set_record
from boardkit.session.messages import SaveWork
from tests.book.school import School, Sheet, Tablet, total_of

MADE = QuestionSet("00000000000a", "Totals", items=(total_of(7, "a"), total_of(2, "b")))
SEVEN, TWO = "6/36", "1/36"


class Room:
    def __init__(self, folder):
        self.school = School(folder)
        self.id, self.ids = self.school.add_class("7A", ["Ana", "Ben"])
        self.give(MADE)

    def give(self, made):
        self.made = made
        self.school.give(self.id, made)

    def ask(self, kind, *values):
        return self.school.ask(kind(self.id, *values))

    def tap(self, name):
        self.ask(requests.FreeName, self.ids[name])
        return Tablet(self.school, self.ids[name], self.made.notebook)

    def move(self, place, name):
        sitting = self.school.record(self.id).sittings[place]
        self.ask(requests.MoveSittings, [sitting.id], self.ids[name])

    def marks(self, name):
        return self.school.marks(self.id, self.made).row(self.ids[name])

    def attempts(self, name):
        return self.school.marks(self.id, self.made).attempts[self.ids[name]]


@pytest.fixture
def room(tmp_path):
    yield (room := Room(tmp_path))
    room.school.close()


def test_a_try_goes_with_the_sitting_that_made_it(room):
    room.tap("Ana").answer("a", "1/2")
    room.tap("Ana").answer("a", SEVEN)  # by Ben
    assert room.marks("Ana")[0] is Mark.LATER
    room.move(1, "Ben")
    assert (room.marks("Ana")[0], room.marks("Ben")[0]) == (Mark.WRONG, Mark.FIRST)
    assert [room.tap(it).sheet["a"].tries for it in room.ids] == [["1/2"], [SEVEN]]
    room.move(1, "Ana")
    assert (room.marks("Ana")[0], room.marks("Ben")[0]) == (Mark.LATER, Mark.NOT_REACHED)


def test_a_later_sitting_keeps_none_of_the_tries_that_were_moved(room):
    for text in ("1/2", "1/3", SEVEN):
        room.tap("Ana").answer("a", text)
    room.move(1, "Ben")
    assert room.tap("Ana").sheet["a"].tries == ["1/2", SEVEN]
    assert [it.given for it in room.attempts("Ana")[0].by_step["a"].misses] == ["1/2"]


def test_a_moved_sitting_adds_to_the_pupils_own_work(room):
    (own := room.tap("Ben")).answer("a", "1/2")
    room.tap("Ana").answer("b", TWO)
    room.move(1, "Ben")
    own.answer("a", SEVEN)
    assert room.marks("Ben") == [Mark.LATER, Mark.FIRST]
    assert own.sheet["b"].tries == [TWO]


def test_it_adds_to_their_homework_too_and_an_empty_hand_in_changes_nothing(room):
    (home := Sheet(MADE))["a"].tries.append(SEVEN)
    room.ask(requests.AddHandIns, [home.hand_in("Ben", 1), Sheet(MADE).hand_in("Ben", 2)])
    room.tap("Ana").answer("b", TWO)
    room.move(2, "Ben")
    assert room.marks("Ben") == [Mark.FIRST, Mark.FIRST]


def test_no_try_counts_after_the_answer_was_shown_under_another_name(room):
    (tablet := room.tap("Ana")).sheet["a"].helped = True
    tablet.save()
    room.tap("Ben").answer("a", SEVEN)
    room.move(0, "Ben")
    sheet = room.tap("Ben").sheet
    assert room.marks("Ben")[0] is sheet.steps["a"].assess(sheet["a"]).mark is Mark.SHOWN


def test_work_with_other_numbers_is_another_attempt(room):
    room.give(replace(MADE, own_numbers=True, items=(Drill("complements", 1, 2, 7, "d"),)))
    for name, step in (("Ben", "d.1"), ("Ana", "d.2")):
        (tablet := room.tap(name)).answer(step, str(tablet.sheet.steps[step].answer))
    room.move(1, "Ben")
    marks = [[*map(it.mark, ("d.1", "d.2"))] for it in room.attempts("Ben")]
    assert marks == [[Mark.FIRST, Mark.NOT_REACHED], [Mark.NOT_REACHED, Mark.FIRST]]


def test_a_second_go_at_a_quiz_under_another_name_does_not_replace_the_first(room):
    room.give(replace(MADE, purpose=QUIZ))
    for name, text in (("Ben", "1/2"), ("Ana", SEVEN)):
        (tablet := room.tap(name)).sheet[".end"].confirmed = True
        tablet.answer("a", text)
    room.move(1, "Ben")
    assert room.marks("Ben") == [Mark.WRONG, Mark.WRONG]
    assert len(room.attempts("Ben")) == 2


def test_a_quiz_answer_can_be_changed_on_another_tablet(room):
    room.give(replace(MADE, purpose=QUIZ))
    for text in ("1/2", SEVEN):
        (tablet := room.tap("Ana")).sheet["a"].tries = [text]
        tablet.save()
    assert room.marks("Ana")[0] is Mark.FIRST


def test_a_full_card_can_still_be_put_right_in_a_later_sitting(room):
    (tablet := room.tap("Ana")).sheet["a"].tries = ["1/2"] * (MOST_TRIES_KEPT + 1)
    tablet.save()
    tablet = room.tap("Ana")
    for text in ("1/3", SEVEN):
        tablet.sheet["a"].tries[MOST_TRIES_KEPT:] = [text]
        tablet.save()
    assert room.marks("Ana")[0] is Mark.LATER
    room.move(1, "Ben")
    assert room.tap("Ben").sheet["a"].tries == [SEVEN]


def test_what_is_half_typed_is_kept_and_is_no_try(room):
    room.tap("Ana").answer("a", "1/2")
    (tablet := room.tap("Ana")).sheet["a"].drafts["answer"] = "6/"
    tablet.save()
    record = room.tap("Ana").sheet["a"]
    assert (record.tries, record.drafts) == (["1/2"], {"answer": "6/"})
    assert room.marks("Ana")[0] is Mark.WRONG


def test_undoing_a_join_leaves_an_earlier_one_as_it_was(room):
    (home := Sheet(MADE))["a"].tries.append(SEVEN)
    room.ask(requests.AddHandIns, [home.hand_in("Benny", 1)])
    [benny], (ana, ben) = room.school.record(room.id).doubts, room.ids.values()
    room.ask(requests.JoinRows, benny.id, ben)
    room.ask(requests.JoinRows, ben, ana)
    assert room.marks("Ana")[0] is Mark.FIRST
    assert room.tap("Ana").sheet["a"].tries == [SEVEN]
    room.ask(requests.SeparateRow, ben)
    assert (room.marks("Ana")[0], room.marks("Ben")[0]) == (Mark.NOT_REACHED, Mark.FIRST)


def changed_at_home(room, copy, *changes):
    home = School(room.school.folder / "home")
    for request in (requests.OpenCopy(copy), *changes):
        home.ask(request)
    home.record(room.id)
    room.school.ask(requests.OpenCopy(home.ask(requests.FetchCopy())))
    home.close()


def test_marking_a_copy_again_at_home_loses_no_work_that_was_done_since(room):
    (tablet := room.tap("Ana")).answer("a", SEVEN)
    copy = room.school.ask(requests.FetchCopy())
    tablet.answer("b", TWO)
    changed_at_home(room, copy, requests.MarkAgain(room.id, MADE.notebook, set_record(MADE)))
    assert room.marks("Ana") == [Mark.FIRST, Mark.FIRST]


def test_a_key_that_was_mended_at_home_marks_newer_work_too(room):
    room.give(wrong := replace(MADE, items=(total_of(7, "a", "How likely?"),)))
    room.tap("Ben").answer("a", TWO)
    copy = room.school.ask(requests.FetchCopy())
    room.tap("Ana").answer("a", TWO)
    assert room.marks("Ana") == [Mark.WRONG]
    mended = replace(wrong, items=(total_of(2, "a", "How likely?"),))
    changed_at_home(room, copy, requests.MarkAgain(room.id, MADE.notebook, set_record(mended)))
    assert room.marks("Ana") == room.marks("Ben") == [Mark.FIRST]


def test_rows_that_two_copies_joined_in_opposite_ways_are_one(room):
    room.tap("Ana").answer("a", SEVEN)
    room.tap("Ben").answer("b", TWO)
    copy, (ana, ben) = room.school.ask(requests.FetchCopy()), room.ids.values()
    room.ask(requests.JoinRows, ana, ben)
    changed_at_home(room, copy, requests.JoinRows(room.id, ben, ana))
    [row] = room.school.record(room.id).rows
    assert room.marks(row.name) == [Mark.FIRST, Mark.FIRST]


def test_real_rolls_go_with_the_sitting_that_typed_them(room):
    def rolls(name):
        return room.attempts(name)[0].records[0].mine

    for mine in ([1, 2, 3], [1, 2, 6, 6]):  # Ben takes back Ana's 3, and adds two sixes.
        tablet = room.tap("Ana")
        tally = DiceTallyRecord(id="tally", wording="Roll a die", mine=mine).stored()
        work = tablet.sheet.work | {"lesson": [tally]}
        room.school.send(tablet._host, SaveWork(json.dumps(work)))
    assert rolls("Ana") == [1, 2, 6, 6]
    room.move(1, "Ben")
    assert (rolls("Ana"), rolls("Ben")) == ([1, 2, 3], [6, 6])
