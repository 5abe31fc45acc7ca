"""A project on paper, and from a pupil's code or a live class to their marks."""

import html
import re
from dataclasses import replace

import pytest

import boardkit as bk
from boardkit.front.pages import front_page
from boardkit.lessons.designs.design import Design, game_record
from boardkit.lessons.designs.guide import GUIDE
from boardkit.lessons.designs.paper import board_page, poster_page
from boardkit.lessons.designs.stall import FIRST_STALL
from boardkit.lessons.loading import load
from boardkit.lessons.printing.sheets import ab_sheets
from boardkit.lessons.records import StudioRecord, Version
from boardkit.lessons.sets.reading import read_set
from boardkit.lessons.sets.writing import set_record
from boardkit.notebook_folder.lessons import current_name
from boardkit.teacher.making.sharing import _size_of
from boardkit.teacher.marks.term import Term
from tests.homework.site import Device, give, hand_in
from tests.homework.steps import TIME, WORK, collected, edited, signed, unsealed, workbook
from tests.homework.test_marks_command import marks
from tests.in_memory import MemoryClass, reads
from tests.lessons.doing import complete
from tests.lessons.keys import LESSONS, address
from tests.lessons.marks import grid, marks_on
from tests.sets.samples import MARKUP
from tests.sets.test_copies import copy_of, making, row
from tests.widgets.looking import control, pick, press, unstacked, words

pytestmark = pytest.mark.anyio

PROJECT = address(LESSONS[15])
[(DOUBLE, _)] = FIRST_STALL.scoring.prizes
FAIR = replace(FIRST_STALL, scoring=replace(FIRST_STALL.scoring, prizes=((DOUBLE, 6),)))


def text_of(page):
    body = re.sub(r"(?s)<(style|script)>.*?</\1>", "", unstacked(page))
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", body)).split())


def test_a_poster_compares_plays_with_figures_and_keeps_her_words_as_words():
    first = Version(game_record(FIRST_STALL), [("", -1, 20), ("you", 4, 5)], is_seen=True)
    versions = [first, Version(game_record(FAIR), trials=10, is_seen=True)]
    page = poster_page(StudioRecord(name=MARKUP[:40], explanation=MARKUP, versions=versions))
    assert MARKUP not in page
    for said in (
        MARKUP,
        "25 plays by hand Exact \u22121 point 20 (80.0%) 5/6",
        "+4 points 5 (20.0%) 1/6",
        "What one game is worth 0 points \u22121/6 \u2248 \u22120.167 points",
        "you win 6 points",
        "Count the squares",
        "10 trials",
    ):
        assert said in text_of(page)
    assert text_of(page).count("✓ Make it fair") == 1


def test_a_poster_keeps_the_prediction_and_the_trials_of_an_earlier_version():
    first, second = (game_record(bk.Race(squares=it)) for it in (12, 20))
    guesses = {"winner": "Blue", "turns": "5"}
    versions = [Version(first, [], guesses, 1_000, is_seen=True), Version(second, is_seen=True)]
    text = text_of(poster_page(StudioRecord(versions=versions)))
    assert "You predicted that Blue is most likely to win. In fact, Red" in text
    assert "Version 1 1,000 trials Exact Red wins" in text


def test_a_board_shows_two_dice_for_two_rolls():
    assert board_page(Design("Mine", FIRST_STALL)).count('<figure class="bk-device"') == 2


@pytest.mark.parametrize(
    ("game", "figure"), [(FIRST_STALL, "16.7%"), (bk.Race(squares=6, players=1), "6 turns")]
)
def test_nothing_on_paper_gives_a_figure_away_before_the_pupil_reaches_it(game, figure):
    record = StudioRecord(versions=[version := Version(game_record(game))])
    assert figure not in text_of(poster_page(record) + board_page(Design("Mine", game)))
    version.is_seen = True
    assert figure in text_of(poster_page(record))


def test_the_guide_is_under_teach_and_in_the_key_of_a_copy(folder):
    for page in (front_page("teach", folder, str), ab_sheets(copy_of("design-your-own-game"))):
        assert all(f"{part} {look_for}" in text_of(page) for part, look_for in GUIDE.items())


def test_the_extensions_keep_their_work_under_their_new_numbers():
    names = [*map(address, LESSONS)]
    assert current_name("lessons/14-the-last-bit.ipynb", names) == address(LESSONS[8])
    assert current_name("lessons/15-luck-or-skill.ipynb", names) == address(LESSONS[9])


async def mark(teacher, yeses):
    for line in range(len(GUIDE)):
        pick(teacher, "✓ Yes" if line < yeses else "✗ No", line)
    await reads(teacher, f"{yeses} of 6 marks")


def with_studio(code, change):
    _, parts = unsealed(code)
    change(parts[WORK]["lesson"][-1])
    return edited(edited(code, WORK, parts[WORK]), TIME, parts[TIME] + 1)


async def test_a_project_is_handed_in_marked_by_the_guide_and_marked_again_if_it_changes(folder):
    await complete(page := Device().lesson(PROJECT))
    code = hand_in(page, "Ana")
    assert "has 1 project to mark" in marks({"ana.txt": code}).output

    def forge(studio):
        studio["versions"][0]["plays"] = [["you", 99, 25]]

    teacher = await collected(code, signed(with_studio(code, forge), "Ben"))
    ana, _ = (await workbook(teacher))["Marks"]
    assert ana["Design your own game (%)"] == "to mark"
    assert "has an impossible result" in words(teacher)
    assert "Count the squares" not in words(teacher)  # No poster is drawn until she asks.
    press(teacher, "Mark 1 project")
    assert "Count the squares" in words(teacher)
    await mark(teacher, 5)
    assert grid(teacher)["Ana"].startswith("5 9 ")  # Each of 4 questions took two tries.
    assert "Right in the end 2 2 2 2 Average mark 5 of 6 Tried it" in words(teacher)
    ana, _ = (await workbook(teacher))["Marks"]
    assert (ana["Design your own game (%)"], ana["Design your own game: out of"]) == (50, 10)
    press(teacher, "Term")
    await reads(teacher, "50%")

    def run_again(studio):
        studio["versions"][0] |= {"seed": 7, "plays": [["", -1, 31]]}

    await give(teacher, {"more.txt": (code := with_studio(code, run_again))})
    press(teacher, "Marks")
    await reads(teacher, "31 plays by hand")
    assert "Ana: 5 of 6 marks" in words(teacher)

    def change_the_game(studio):
        studio["versions"].append(vars(Version(game_record(FAIR))))

    await give(teacher, {"again.txt": with_studio(code, change_the_game)})
    press(teacher, "Marks")
    await reads(teacher, "Ana: to mark")
    key = words(teacher).partition("For you only")[2].partition("Version 2")[2]
    for said in ("you win 6 points", "has not reached these", "✓ Make it fair"):
        assert said in key
    assert (words(teacher).count("was Yes"), words(teacher).count("was No")) == (5, 1)
    pick(teacher, "Keep my earlier marks")
    await reads(teacher, "Ana: 5 of 6 marks")
    assert "was Yes" not in words(teacher)


async def test_a_project_is_marked_in_a_live_class(folder):
    room = MemoryClass(folder)
    control(teacher := await room.teacher(), "Lesson").value = PROJECT
    await reads(teacher, "0 predictions")
    await complete(page := await room.lesson(room.new_pupil(), PROJECT))
    await reads(await marks_on(teacher), "9 of 9 steps")
    press(teacher, "Mark 1 project")
    assert "Your teacher gave" not in words(page.cards[-1])
    await mark(teacher, 6)
    await reads(page.cards[-1], "Your teacher gave your project 6 of 6 marks.")
    press(page.cards[-1], "Change")
    control(page.cards[-1], "Explain it in your own words").value = "Doubles are rare."
    await reads(teacher, "Doubles are rare.")
    assert "6 of 6 marks" not in words(teacher) + words(page.cards[-1])


async def test_a_tick_in_her_copy_makes_pupils_work_it_out_first(folder):
    page = making(lesson="design-your-own-game")
    assert not load(page._drafts.open).steps[-1].work_first
    press(row(page, len(page._drafts.open.items) - 1), "Edit")
    control(page, "Pupils work out a stall's answer first").value = True
    assert load(read_set(set_record(page._drafts.open))).steps[-1].work_first
    assert not load(LESSONS[15]).steps[-1].work_first
    assert _size_of(page._drafts.open) == "9 steps · 10 marks"


async def test_term_says_which_is_her_copy_and_counts_a_project_in_no_topic(folder):
    await complete(page := Device().lesson(PROJECT))
    await workbook(teacher := await collected(hand_in(page, "Ana")))  # which opens Marks
    press(teacher, "Mark 1 project")
    await mark(teacher, 5)
    record = teacher._shown.record
    assert sum(it.out_of for topic in Term(record).by_topic.values() for it in topic.values()) == 4
    copy = copy_of("design-your-own-game").notebook
    [given] = (it for it in record.assignments if it.lesson == PROJECT)
    record.assignments.append(replace(given, lesson=copy))
    record.sittings.insert(0, replace(record.sittings[0], lesson=copy))
    assert {*Term(record).sheets} == {given.title, f"{given.title} (your copy)"}
