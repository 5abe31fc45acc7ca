"""Whatever happens in a term, each pupil has one row, with their own work and its marks."""

import shutil
import tempfile
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from types import SimpleNamespace
from unittest import mock

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from boardkit.book import requests
from boardkit.book.attempts import class_attempts
from boardkit.book.rows import BEST, COUNTS, FIRST
from boardkit.engine.errors import BoardkitError
from boardkit.lessons.assessment import Mark
from boardkit.lessons.sets.parts import QuestionSet
from boardkit.lessons.sets.writing import set_record
from boardkit.teacher.marks.sheet import MarkSheet
from tests.book.school import School, Sheet, Tablet, total_of

CLASSWORK, HOMEWORK = "sets/00000000000c.ipynb", "sets/00000000000d.ipynb"
LISTS = {
    "7A": ["Ana Silva", "Lê Thị Hà", "Lê Thị Hạ"],
    "7B": ["Ana Silva", "Thomas James", "James Thomas"],
}
TOTALS = [7, 6, 5, 4, 3, 2]  # which have 6, 5, 4, 3, 2 and 1 of the 36 ways

any_one = st.integers(0, 59)
steps = st.sampled_from("ab")
guesses = st.lists(st.tuples(steps, st.sampled_from([6, 5, 4, 1])), min_size=1, max_size=2)


def pick(things, number):
    return [*things][number % len(things)]


# The model. It knows nothing of records, seeds, labels or outcomes.


@dataclass
class Question:
    keys: int = 0  # how often its answer has been changed
    words: int = 0
    edition: int = 0  # how often both have, which makes it another question

    def mark(self, tries):
        if (key := f"{6 - self.keys}/36") in tries:
            return Mark.FIRST if tries[0] == key else Mark.LATER
        return Mark.WRONG if tries else Mark.NOT_REACHED


@dataclass
class Piece:
    """One sitting."""

    lesson: str
    row: str  # a name
    device: object
    tries: list = field(default_factory=list)  # each a step, its edition and a text
    began_in: str = ""


class Register:
    """One class."""

    def __init__(self, class_id, ids):
        self.id, self.ids, self.listed = class_id, ids, [*ids]
        self.joined, self.pieces, self.counts = {}, {}, BEST  # the latest piece is last
        self.questions = {it: {"a": Question(), "b": Question()} for it in (CLASSWORK, HOMEWORK)}

    def made(self, lesson):
        items = (
            total_of(TOTALS[it.keys], step, f"Question {step}, in wording {it.words}?")
            for step, it in self.questions[lesson].items()
        )
        return QuestionSet(Path(lesson).stem, lesson, items=tuple(items))

    def row_of(self, name):
        return self.row_of(self.joined[name]) if name in self.joined else name

    @property
    def rows(self):
        return [it for it in self.ids if it not in self.joined]

    def own(self, row, lesson):
        pieces = (it for it in self.pieces.values() if it.lesson == lesson)
        return [it for it in pieces if self.row_of(it.row) == row]

    def by_step(self, lesson, tries):
        return {
            step: [text for *asked, text in tries if asked == [step, it.edition]]
            for step, it in self.questions[lesson].items()
        }

    def classwork(self, row):
        return self.by_step(CLASSWORK, [t for it in self.own(row, CLASSWORK) for t in it.tries])

    def homework(self, row):
        """One attempt for each browser, as it was last handed in."""
        latest = {it.device: it.tries for it in self.own(row, HOMEWORK)}
        return [self.by_step(HOMEWORK, tries) for tries in latest.values() if tries]

    def marks(self, lesson, tries):
        return [it.mark(tries.get(step, [])) for step, it in self.questions[lesson].items()]


def score(marks):
    return marks.count(Mark.FIRST), marks.count(Mark.FIRST) + marks.count(Mark.LATER)


def tries_in(made, work):
    sheet = Sheet(made, work)
    return {step: sheet[step].tries for step in sheet.steps}


class Term(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.time, self.top = count(2 * 10**12), Path(tempfile.mkdtemp())
        clock = SimpleNamespace(time_ns=lambda: next(self.time) * 10**6)
        self.clock = mock.patch("boardkit.book.book.time", clock)
        self.clock.start()
        self.school = School(self.top / "first")
        self.classes = [Register(*self.school.add_class(*it)) for it in LISTS.items()]
        for it in self.classes:
            self.school.give(it.id, it.made(HOMEWORK))
            self.school.give(it.id, it.made(CLASSWORK))
        self.now, self.tablets, self.homes, self.copies = self.classes[-1], {}, [], []

    def teardown(self):
        self.school.close()
        self.clock.stop()
        shutil.rmtree(self.top)

    def ask(self, kind, *values):
        return self.school.ask(kind(self.now.id, *values))

    def latest_sitting(self):
        return self.school.service.book.read("SELECT id FROM sittings ORDER BY time")[-1]["id"]

    # In class

    @rule(who=any_one, guesses=guesses)
    def tap_a_name_and_answer(self, who, guesses):
        name = pick([it for it in self.now.rows if it in self.now.listed], who)
        if name in self.tablets:
            with pytest.raises(BoardkitError, match="Another device"):
                Tablet(self.school, self.now.ids[name], CLASSWORK)
            self.ask(requests.FreeName, self.now.ids[name])
        self.tablets[name] = Tablet(self.school, self.now.ids[name], CLASSWORK)
        self.answer(name, guesses)

    @precondition(lambda self: self.tablets)
    @rule(who=any_one, guesses=guesses, reloads=st.booleans(), is_typing=st.booleans())
    def go_on(self, who, guesses, reloads, is_typing):
        tablet = self.tablets[name := pick(self.tablets, who)]
        if reloads:
            tablet.load()
        self.answer(name, guesses)
        if is_typing:
            tablet.wake()["a"].drafts["answer"] = str(who)
            tablet.save()

    def answer(self, name, guesses):
        now, tablet = self.now, self.tablets[name]
        for step, ways in guesses:
            assert {it: tablet.wake()[it].tries for it in "ab"} == now.classwork(name)
            question = now.questions[CLASSWORK][step]
            if question.mark(now.classwork(name)[step]) in (Mark.WRONG, Mark.NOT_REACHED):
                tablet.answer(step, f"{ways}/36")
                piece = now.pieces.pop(key := self.latest_sitting(), Piece(CLASSWORK, name, tablet))
                assert (piece.row, piece.device) == (name, tablet)
                piece.tries.append((step, question.edition, f"{ways}/36"))
                now.pieces[key] = piece

    @rule()
    def leave_the_tablets_idle(self):
        self.time = count(next(self.time) + 3_600_000)
        self.school.loop.run_until_complete(self.school.service.tend())
        self.sign_out(*self.tablets)

    @rule()
    def switch_class(self):
        [self.now] = (it for it in self.classes if it is not self.now)
        self.ask(requests.OpenClass)
        self.sign_out(*self.tablets)

    def sign_out(self, *names):
        for name in names:
            assert name not in self.tablets or not self.tablets.pop(name).is_signed_in

    # At home

    @rule(
        who=any_one,
        browser=st.integers(0, 2),
        guesses=guesses | st.just([]),
        signs=st.sampled_from(["in full", "in small letters", "with one word"]),
    )
    def hand_in(self, who, browser, guesses, signs):
        now, name = self.now, pick(self.now.listed, who)
        home = SimpleNamespace(key=(now, name, browser), work=None, tries=[])
        if (home := next((it for it in self.homes if it.key == home.key), home)).work is None:
            self.homes.append(home)
        sheet = Sheet(now.made(HOMEWORK), home.work)
        for step, ways in guesses:
            question = now.questions[HOMEWORK][step]
            if question.mark(sheet[step].tries) in (Mark.WRONG, Mark.NOT_REACHED):
                sheet[step].tries.append(f"{ways}/36")
                home.tries.append((step, question.edition, f"{ways}/36"))
        home.work = sheet.work
        row = f"{name.split()[-1]}!" if signs == "with one word" else name
        new = sheet.hand_in(row.lower() if signs == "in small letters" else row, next(self.time))
        receipts = self.ask(requests.AddHandIns, [new, new])
        assert [it.outcome for it in receipts] == ["new", "already here"]
        [sitting] = (it for it in self.record(now).sittings if it.time == new.time)
        if signs == "with one word":  # It is put to her, on a row that may be there already.
            row = next((it for it in now.ids if now.ids[it] == sitting.pupil), f"{row} {new.time}")
            assert row not in now.listed
            now.ids[row] = sitting.pupil
        now.pieces[sitting.id] = Piece(HOMEWORK, row, home.key, [*home.tries])

    # The teacher

    def record(self, register):
        return self.school.record(register.id, CLASSWORK, keeps_marks=False)

    @rule()
    def look_at_the_marks(self):
        self.school.record(self.now.id)

    @rule(
        lesson=st.sampled_from([CLASSWORK, HOMEWORK]),
        step=steps,
        change=st.sampled_from(["words", "key", "both"]),
    )
    def correct_a_question(self, lesson, step, change):
        self.look_at_the_marks()
        if (it := self.now.questions[lesson][step]).keys + 1 < len(TOTALS):
            it.words += change != "key"
            it.keys += change != "words"
            it.edition += change == "both"
        made = self.now.made(lesson)
        kind = requests.GiveLesson if lesson == CLASSWORK else requests.MarkAgain
        self.ask(kind, lesson, set_record(made))
        for home in (it for it in self.homes if it.key[0] is self.now and lesson == HOMEWORK):
            home.work = Sheet(made, home.work).work  # They open her new link.
        if lesson == CLASSWORK:
            self.look_at_the_marks()

    @rule(counts=st.sampled_from(COUNTS))
    def choose_which_counts(self, counts):
        self.now.counts = counts
        self.ask(requests.ChooseCounting, HOMEWORK, counts, [])

    @precondition(lambda self: self.now.pieces)
    @rule(which=any_one, who=any_one)
    def move_a_sitting(self, which, who):
        self.move(pick(self.now.pieces, which), pick(self.now.rows, who))

    @precondition(lambda self: any(it.began_in for it in self.now.pieces.values()))
    @rule(which=any_one)
    def move_it_back(self, which):
        moved = [it for it in self.record(self.now).sittings if it.moved_from]
        sitting = pick(moved, which)
        first = self.now.pieces[sitting.id].began_in
        assert sitting.moved_from == self.now.ids[first]
        self.move(sitting.id, first)

    def move(self, key, row):
        piece = self.now.pieces[key]
        first = piece.began_in or piece.row
        piece.row, piece.began_in = row, first * (first != row)
        self.ask(requests.MoveSittings, [key], self.now.ids[row])
        self.sign_out(*(name for name, it in self.tablets.items() if it is piece.device))

    @rule(one=any_one, other=any_one)
    def join_two_rows(self, one, other):
        now = self.now
        goes, stays = pick(now.rows, one), pick(now.rows, other)
        self.ask(requests.JoinRows, now.ids[goes], now.ids[stays])
        if goes in now.listed and stays not in now.listed:
            goes, stays = stays, goes
        if goes != stays:
            now.joined[goes] = stays
            self.sign_out(goes)

    @precondition(lambda self: self.now.joined)
    @rule(who=any_one)
    def separate_them(self, who):
        del self.now.joined[name := pick(self.now.joined, who)]
        self.ask(requests.SeparateRow, self.now.ids[name])

    # Her computer

    @rule()
    def restart(self):
        self.school.start(self.school.folder)

    @rule(which=any_one)
    def download_a_copy_and_open_any(self, which):
        self.copies.append(self.school.ask(requests.FetchCopy()))
        self.school.ask(requests.OpenCopy(pick(self.copies, which)))

    @rule(old_first=st.booleans())
    def go_to_another_computer(self, old_first):
        self.copies.append(self.school.ask(requests.FetchCopy()))
        self.school.start(self.top / str(next(self.time)))
        for copy in [self.copies[0], self.copies[-1]][:: 1 if old_first else -1]:
            self.school.ask(requests.OpenCopy(copy))
        self.ask(requests.OpenClass)
        self.sign_out(*self.tablets)

    @invariant()
    def each_has_one_row_with_their_own_work(self):
        assert all(it.is_signed_in for it in self.tablets.values())
        for register in self.classes:
            record = self.record(register)
            assert [it.id for it in record.rows] == [register.ids[it] for it in register.rows]
            attempts = class_attempts(record)
            sheets = [MarkSheet(record.assignment(it), attempts[it]) for it in register.questions]
            for row in register.rows:
                self.check_classwork(register, row, sheets[0])
                self.check_homework(register, row, sheets[1])

    def check_classwork(self, register, row, sheet):
        pupil, tries = register.ids[row], register.classwork(row)
        assert sheet.row(pupil) == register.marks(CLASSWORK, tries)
        if attempts := sheet.attempts.get(pupil):
            [attempt] = attempts
            assert tries_in(register.made(CLASSWORK), attempt.work) == tries

    def check_homework(self, register, row, sheet):
        pupil = register.ids[row]
        marks = [register.marks(HOMEWORK, it) for it in register.homework(row)]
        attempts = [it for it in sheet.attempts.get(pupil, ()) if not it.is_blank]
        assert [[*map(it.mark, "ab")] for it in attempts] == marks
        if not marks:
            assert sheet.why_no_marks(pupil) == "no work"
        elif register.counts == BEST:
            assert score(sheet.row(pupil)) == max(map(score, marks))
        else:
            assert sheet.row(pupil) == marks[0 if register.counts == FIRST else -1]


TestATerm = Term.TestCase
TestATerm.settings = settings(max_examples=40, stateful_step_count=30)
