"""Copy and edit: a lesson as a set."""

import csv
import html
import json
import re
from dataclasses import replace
from pathlib import Path

import pytest
from click.testing import CliRunner

import boardkit as bk
from boardkit.cli import main
from boardkit.lessons.loading import load
from boardkit.lessons.printing.sheets import ab_sheets
from boardkit.lessons.sets.borrowing import Original, plan_of
from boardkit.lessons.sets.parts import (
    Drill,
    LessonStep,
    LessonText,
    OwnQuestion,
    OwnTask,
    Passage,
    QuestionSet,
)
from boardkit.lessons.sets.prose import plain_words
from boardkit.lessons.sets.reading import linked_set, read_set, set_in_file
from boardkit.lessons.sets.writing import set_file, set_record, site_link
from boardkit.notebook_folder.lessons import address_of
from boardkit.notebook_folder.own_pages import MAKE
from boardkit.session.session import entered
from boardkit.teacher.making.page import MakePage
from boardkit.widgets.app.status_bar import StatusBar
from tests import launch
from tests.classroom.quiz import follow
from tests.homework.site import Device, hand_in
from tests.in_memory import MemoryClass, reads
from tests.lessons import doing
from tests.lessons.keys import IN_TEACHING_ORDER, address, name
from tests.lessons.marks import grid
from tests.sets.samples import BOTH_RED, HERE, ID, MARKUP, PupilsPage, opened
from tests.sets.test_pupils import marks_for, send
from tests.widgets.looking import control, enter, everything, press, unstacked, words

pytestmark = [pytest.mark.anyio, pytest.mark.usefixtures("folder")]

# Teachers' copies name these, so none may change or go.
PROMISED = json.loads((HERE / "lesson-parts.json").read_text())


def copy_of(lesson="two-dice", **changes):
    return QuestionSet(ID, "A copy", items=Original(lesson).items, **changes)


def only(*steps, **changes):
    items = (LessonStep("two-dice", it) if isinstance(it, str) else it for it in steps)
    return QuestionSet(ID, "A copy", items=tuple(items), **changes)


def text_of(page):
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", unstacked(page))).split())


@pytest.mark.parametrize("file", IN_TEACHING_ORDER, ids=name)
def test_an_unchanged_copy_is_its_lesson(file):
    def about(content):
        return [
            (type(it), it.number, it.label_fields, it.key(), it.paper, it.topic or content.topic)
            for it in content.steps
        ], (content.is_random, content.steps[0].lesson.intervals)

    made = copy_of(lesson := address_of(address(file)).removeprefix("lessons/"))
    for kind, ids in zip((LessonStep, LessonText), PROMISED[lesson], strict=True):
        assert set(ids.split()) <= {it.id for it in made.items if isinstance(it, kind)}
    link = site_link(made, "https://school.example/maths/boardkit/")
    assert len(link) < 1_000
    assert linked_set(link) == made
    copy, original = load(made), load(file)
    assert about(copy) == about(original)
    for ours, its in zip(copy.parts, original.parts, strict=True):
        if isinstance(its, str):
            bold = re.findall("<strong>(.*?)</strong>", html.unescape(ours.html))
            assert bold == re.findall(r"\*\*(.*?)\*\*", its)
            assert not re.search(r"[*#]|<h1", html.unescape(ours.html))
    assert plan_of(made) == file.plan
    sheet = text_of(ab_sheets(made))
    for it in original.steps:
        for said in (it.paper or it.prompt, it.paper and it.paper.key, it.key()):
            assert " ".join(str(said or "").split()) in sheet
    assert not re.search("None|In the long run: 0", sheet.replace("None of", ""))
    quiz = load(replace(made, purpose="exit quiz")).steps
    marked = [
        [(it.id, it.key()) for it in steps if it.is_marked] for steps in (quiz, original.steps)
    ]
    assert marked[0] == marked[1]


def test_each_pupil_has_the_mystery_die_that_the_lesson_would_give_them():
    made, file = copy_of("luck-or-skill"), IN_TEACHING_ORDER[-1]
    ours, its = (
        [[it.fingerprint for it in load(at, n).steps] for n in range(4)] for at in (made, file)
    )
    assert ours == its
    assert len({*map(tuple, ours)}) == 2


def test_a_stored_copy_opens():
    made = set_in_file((HERE / "copy-v3.json").read_bytes(), "a file")
    assert set_file(made) == (HERE / "copy-v3.json").read_text(encoding="utf-8")
    assert [it.prompt for it in load(made).steps][:2] == ["Roll and add.", "Paint every double."]


def test_her_words_stay_words_and_key_words_stay_bold():
    text = LessonText(
        "two-dice", "cell-11", MARKUP, f"{MARKUP}\n\nAn outcome is one outcome.\n• 1/2"
    )
    shown = load(only(text, LessonStep("two-dice", "play", MARKUP))).parts[0].html
    assert text_of(shown).count(MARKUP) == 2
    assert "An <strong>outcome</strong> is one outcome." in shown
    assert "<ul><li>1/2</li></ul>" in unstacked(shown)
    assert plain_words("# Title\n\n## A\n\n- **B** and *c*") == ("A", "• B and c")


def test_her_words_reach_the_worksheet():
    reworded = LessonStep("two-dice", "play", "Have a go.")
    assert "Have a go. With no computer: Roll two dice" in text_of(ab_sheets(only(reworded)))
    sheet = text_of(ab_sheets(only(replace(reworded, paper="Use real dice."))))
    assert "1. Use real dice. On your own: Roll one die twice." in sheet
    assert "timings" not in plan_of(only(reworded))


def test_a_sheet_has_the_rules_only_of_a_game_that_its_lesson_plays():
    assert "The rules of Wahoo" in ab_sheets(copy_of("am-i-due"))
    assert "The rules of Wahoo" not in ab_sheets(copy_of("two-dice"))


def test_a_look_back_has_only_what_is_above_it():
    guess, trials, back = "predict-total-of-8", "try-totals", "look-back"
    assert [it.id for it in load(only(trials, back, guess)).steps] == [trials, guess]
    assert load(only(guess, back, trials)).steps[1].trials is None
    first, second, third = load(only(trials, guess, back)).steps
    assert (third.prediction, third.trials, third.number) == (second, first, 3)


@pytest.mark.parametrize(
    ("item", "cause"),
    [
        (LessonStep("three-dice", "play"), "the lesson 'three-dice', which is not in this"),
        (LessonStep("../app", "play"), "the lesson '../app', which is not in this"),
        (LessonStep("two-dice", "cell-2"), "the step 'cell-2' of “Which total will I roll"),
        (LessonText("two-dice", "cell-5"), "the text 'cell-5' of “Which total will I roll"),
    ],
)
async def test_what_is_not_here_is_named(item, cause):
    made = only("play", item) if item.id != "play" else only(item)
    await reads(PupilsPage(Device().session(made.notebook), site_link(made, "")).view, cause)
    assert cause in words(making({"sets": [set_record(made)]}, lesson=None))


def test_a_step_comes_only_once():
    with pytest.raises(bk.BoardkitError, match="same id"):
        read_set(set_record(only("play", "play")))


def test_a_lesson_of_her_own_needs_no_ids(folder):
    start = "import random\nfrom boardkit.lessons import *\nlesson = Lesson()"
    step = "n = random.randrange(10**6)\nlesson.add(Question(f'Half of {2 * n}?', n, unit='cats'))"
    launch.write_notebook(folder / "lessons" / "mine.ipynb", [start, step])
    made = copy_of("mine")
    assert load(made, 1).steps[0].answer != load(made, 2).steps[0].answer


async def test_a_copy_is_done_handed_in_and_marked(folder, monkeypatch):
    made = only(LessonStep("two-dice", "two-coins", "One of each?"), "all-outcomes")
    page = await opened(Device(), made)
    assert "You can also get tails and then heads" in enter(page.steps[0], "1/4")
    enter(page.steps[0], "1/2")
    enter(page.steps[1], "36")
    await page.saved()
    code = hand_in(page, "A")
    assert grid(await marks_for(made, code))["A"] == "1 2 ↻ ✓"
    (desk := folder / "desk").mkdir()
    monkeypatch.chdir(desk)
    Path("a.txt").write_text(code)
    result = CliRunner().invoke(main, ["marks", "a.txt", "--out", "marks.csv"])
    assert "Not marked" not in result.output, result.output
    [row] = csv.DictReader(Path("marks.csv").read_text(encoding="utf-8-sig").splitlines())
    assert {"50", "50.0"} & {*row.values()}, row


async def test_as_a_quiz_it_gives_nothing_away_until_it_is_finished():
    steps = ("predict-total-of-8", "look-back", "total-of-8", "paint-doubles")
    page = await opened(Device(), only(*steps, purpose="exit quiz"))
    enter(page.steps[0], "1/2", "Your guess", "Lock it in")
    control(page.steps[1], "Your answer").value = "5/36"
    assert "Yellow" in words(page.steps[1]).partition("lands on Yellow?")[2]  # on its board
    assert "5/36" not in words(page.view)
    await page.hand_in_the_quiz()
    assert "You got 1 of 2." in words(page.view)
    assert "5/36" in words(page.steps[4]).partition("The answer:")[2]


async def test_a_copy_is_paced_and_pooled(folder):
    made = only("try-totals", "predict-total-of-8", "two-coins")
    send(room := MemoryClass(folder), made, "A")
    session = await room.session(room.new_pupil(room.pupils()["A"].id), made.notebook)
    await reads((page := PupilsPage(session, "", StatusBar)).view, "1 Try it")
    await doing.try_it(page.steps[0], load(made).steps[0])
    enter(page.steps[1], "1/11", "Your guess", "Lock it in")
    await reads(teacher := await room.teacher(), "1 prediction ")
    await reads(teacher, "trials pooled")
    await follow(teacher, 3)
    press(teacher, "Skip step 3")
    await reads(page.view, "says to skip step 3")


def making(saved=None, arrival="first", lesson="two-dice"):
    session = Device().teachers_session(MAKE)
    session.host.visit.work["making"] = saved or {}
    with entered(session):
        page = MakePage()
    page._ui.browser.arrival = arrival
    page._ui.browser.address = "http://localhost/#/make" + f"?copy={lesson}" * bool(lesson)
    return page


def row(page, place):
    return [it for it in everything(page) if "bk-item" in it._dom_classes][place]


async def test_neither_a_reload_nor_a_second_press_loses_or_doubles_a_copy():
    def titles(page):
        return [it.title for it in page._drafts.sets]

    page = making(making()._drafts.record(), "second")
    assert titles(page) == ["Which total will I roll?"]
    press(row(page, 1), "Remove")
    edited = page._drafts.open
    assert making(page._drafts.record(), "second")._drafts.sets == [edited]
    page = making(page._drafts.record(), "third")
    assert page._drafts.sets[0] == edited
    assert titles(page)[1:] == ["Which total will I roll? (2)"]


async def test_her_own_question_is_listed_with_its_parts_and_answers():
    parts = (OwnTask(BOTH_RED, text="Two reds?"), OwnTask(BOTH_RED, "experiment", "Try."))
    made = only("play", OwnQuestion(parts, "A bag."), "two-coins")
    page = making({"sets": [set_record(made)]}, lesson=None)
    listed = r"2 A bag\. \(a\) Two reds\?.* Question · .*3/10.* \(b\) Try\..* Try it · .*3/10"
    assert re.match(listed, words(row(page, 1)))
    assert words(row(page, 2)).startswith("3 You toss two coins")


async def test_she_rewords_drops_adds_at_a_place_and_undoes():
    whole = (page := making())._drafts.open.items
    press(row(page, 1), "Edit")
    control(page, "Words").value = "Have a go."
    assert page._drafts.open.items[1] == LessonStep("two-dice", "play", "Have a go.")
    press(page, "Use the lesson's words", "Done")
    press(row(page, 2), "Remove")
    assert "its prediction is not above it" in words(page)
    press(row(page, 0), "Remove")
    press(page, "Put back what I removed", "Put back what I removed")
    assert page._drafts.open.items == whole

    press(row(page, 1), "Remove")
    press(row(page, 0), "Add below")
    press(page, "Add text")
    control(page, "Text").value = "Work in pairs."
    press(row(page, 1), "Add below")
    press(page, "Add practice questions")
    control(page, "Complements").value = True
    press(page, "Add them")
    press(row(page, 2), "Add below")
    control(page, "Put back here").value = whole[1]
    first, text, drill, *rest = page._drafts.open.items
    assert (text, type(drill), (first, *rest)) == (Passage("Work in pairs."), Drill, whole)
    assert words(row(page, 3)).startswith("6 Roll the first die")
