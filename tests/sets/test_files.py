"""A set as a file, a link, a notebook and paper: real ones, and ones that no page wrote."""

import html
import json
import re
from contextlib import suppress
from dataclasses import replace

import pytest

import boardkit as bk
from boardkit.engine.errors import BoardkitError
from boardkit.lessons.loading import load
from boardkit.lessons.printing.sheets import ab_sheets
from boardkit.lessons.sets.parts import (
    Drill,
    OwnTask,
    Passage,
    QuestionSet,
    Situation,
    with_ids,
)
from boardkit.lessons.sets.reading import linked_set, set_in_file
from boardkit.lessons.sets.writing import served_link, set_file, set_record
from boardkit.teacher.making.drafts import Drafts
from tests.practice.reading import COLOR
from tests.sets import samples
from tests.sets.samples import CAPTURE, EVERYTHING, HERE, HOSTILE, ID, MARKUP, QUIZ, own
from tests.widgets.looking import unstacked

FILE = (HERE / "set-v1.json").read_text(encoding="utf-8")
LINK = (HERE / "link-v1.txt").read_text().strip()


def test_the_first_formats_file_and_link_still_open_under_the_same_name():
    for made in (set_in_file(FILE.encode(), "a.json"), linked_set(LINK)):
        assert made == EVERYTHING
        assert made.notebook == "sets/d09e62d398ae.ipynb"  # Pupils' work is kept under this.


def test_the_second_formats_file_and_link_open():
    file, link = (HERE / "set-v2.json").read_bytes(), (HERE / "link-v2.txt").read_text().strip()
    assert set_in_file(file, "a.json") == linked_set(link) == EVERYTHING
    assert link.startswith(EVERYTHING.notebook)


def numbers_in(steps):
    """And the colors. The other words may be mended."""
    return [
        (re.findall(rf"\d+|\b(?:{COLOR})\b", prompt), fingerprint) for prompt, fingerprint in steps
    ]


def test_a_set_from_the_first_format_asks_the_numbers_that_it_did():
    released = json.loads((HERE / "steps-v1.json").read_text(encoding="utf-8"))
    for own_numbers, steps in zip((False, True), released, strict=True):
        made = set_in_file(edited(own_numbers=own_numbers).encode(), "a.json")
        now = [[it.prompt, it.fingerprint] for it in load(made, 5).steps]
        assert (made.notebook, numbers_in(now)) == (steps[0], numbers_in(steps[1]))


def test_a_set_from_the_third_format_has_the_steps_and_answers_that_it_had():
    made = set_in_file((HERE / "set-v3.json").read_bytes(), "a.json")
    released = json.loads((HERE / "steps-v3.json").read_text(encoding="utf-8"))
    for step, (step_id, fingerprint, numbers) in zip(load(made, 0).steps, released, strict=True):
        assert (step.id, step.fingerprint) == (step_id, fingerprint)
        if numbers:
            assert re.findall(r"\d+(?:[./]\d+)?", step.key()) == numbers
    first = made.items[0]
    assert [it.answer for it in first.parts] == ["7", "Red", "There are more."]
    assert (first.table, first.picture[:15]) == ((("Red", "Blue"), ("7", "3")), "data:image/gif;")


def test_the_first_formats_drafts_still_open():
    drafts = Drafts(json.loads((HERE / "drafts-v1.json").read_text(encoding="utf-8")))
    assert (drafts.sets, drafts.open, drafts.screen) == ([EVERYTHING, QUIZ], QUIZ, "task")
    [part], it = drafts.question.parts, drafts.question
    assert part.finished(it.situation) == OwnTask(samples.BOTH_RED, text="Half writ")
    assert (it.place, it.is_changed) == (1, True)
    assert Drafts(json.loads(json.dumps(drafts.record()))).record() == drafts.record()
    with pytest.raises(BoardkitError, match="newer boardkit"):
        Drafts({"version": 3})


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_that_notepad_saved_opens(encoding):
    assert set_in_file(FILE.replace("\n", "\r\n").encode(encoding), "a.txt") == EVERYTHING


@pytest.mark.parametrize(
    "rules",
    [
        bk.Wahoo(players=3, center=True, again_on=(), die=bk.Die([1, 1, 1, 1, 1, 3])),
        bk.Wahoo(die=bk.Spinner(dict.fromkeys(range(1, 7), 2))),
        bk.ForwardAdvance(size=(12, 10)),
        bk.ForwardAdvance(size=(12, 10), safe_squares=bk.ForwardAdvance().safe_squares),
        bk.Draws(bk.Coin(heads=2), bk.Bag({1: 2, 6: 1}), bk.Bag({1: 2, 6: 1}), bk.Die()),
    ],
)
def test_any_set_up_comes_back_as_it_went(rules):
    made = QuestionSet(ID, items=with_ids([own(Situation(rules.start(), (samples.SIX,)))]))
    for back in (set_in_file(set_file(made).encode(), "a"), linked_set(served_link(made))):
        assert (back, back.notebook) == (made, made.notebook)


def test_the_manuals_example_opens():
    manual = (HERE.parents[1] / "docs/formats.md").read_text(encoding="utf-8")
    assert set_in_file(re.search("(?s)```json(.*?)```", manual)[1].encode(), "it").size == 7


def test_a_link_to_one_position_makes_a_coarse_qr_code():
    task = own(samples.IN_TWO_ROLLS, text="Red has two rolls. What is the chance of a capture?")
    assert len(served_link(replace(QUIZ, items=(task,)))) < 400


def edited(number=None, **changes):
    record = json.loads(FILE)
    (record if number is None else record["items"][number - 1]).update(changes)
    return json.dumps(record)


DRILL = json.loads(FILE)["items"][-1]
BAD_FILES = [
    ("", "not a set from Make a lesson"),
    ("[" * 100_000, "not a set from Make a lesson"),
    (FILE[:-40], "cut short or damaged: the JSON breaks at line 9"),
    (FILE + " " * 1_000_000, "the limit for a set"),
    (edited(format="boardkit-game"), "not a set from Make a lesson"),
    (edited(version=4), "newer boardkit"),
    (edited(version=2), "id must be 12 digits"),
    (edited(items=[{**DRILL, "id": "a"}] * 2), "the same id"),
    (edited(title="x" * 81), "title must be up to 80"),
    (edited(title="\ud800"), "title must be"),
    (edited(items=[{"type": "text"}] * 61), "number of items"),
    (edited(items=[None]), "In item 1"),
    (edited(8, count=40), "number of questions"),
    (edited(8, topic="algebra"), "In item 8: The topic"),
    (edited(2, type="code"), "In item 2: Its type"),
    (edited(2, game="os.system"), "The game must be"),
    (edited(2, rules={"players": 9}), "players"),
    (edited(2, rules={"wings": 2}), "wings"),
    (edited(2, start={"pieces": {"red": [99]}}), "99"),
    (edited(2, rolls=13), "rolls"),
    (edited(2, event=[]), "number of parts"),
    (edited(2, event=[{"test": "can", "feat": "fly"}]), "The feat"),
    (edited(2, giveN={"test": "same"}), "giveN"),
    (edited(4, event=[{"test": "all", "faces": ["green"]}]), "do not fit"),
    (edited(4, event=[{"test": "total", "number": 3}]), "The test"),
    (edited(4, rolls=2), "rolls"),
    (edited(5, event=[{"test": "some", "faces": [True]}]), "do not fit"),
    (edited(5, given={"test": "total", "numbr": 8}), "numbr"),
]


@pytest.mark.parametrize(("text", "cause"), BAD_FILES, ids=[cause for _, cause in BAD_FILES])
def test_a_bad_file_is_named_with_its_cause(text, cause):
    with pytest.raises(BoardkitError, match=rf"^Cannot open a\.json\. .*{cause}"):
        set_in_file(text.encode(), "a.json")


def places_in(value):
    keys = value if isinstance(value, dict) else range(len(value))
    for key in list(keys):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places_in(value[key])


def test_no_wrong_value_anywhere_gives_anything_but_a_message():
    for item in set_record(EVERYTHING)["items"]:
        record = json.loads(FILE) | {"items": [item]}
        for holder, key in places_in(item):
            before = holder[key]
            for holder[key] in (None, True, -1, 1.5, "x", [], [[]], {"x": {}}):
                with suppress(BoardkitError):
                    set_in_file(json.dumps(record).encode(), "a")
            holder[key] = before


def test_a_link_may_end_a_sentence_but_not_be_cut():
    assert linked_set(f"{LINK}).") == EVERYTHING
    with pytest.raises(BoardkitError, match="cut short"):
        linked_set(LINK[:-9])


def test_a_teachers_words_stay_words_on_paper():
    page = unstacked(ab_sheets(HOSTILE))
    assert "<img" not in page
    assert "<i>" not in page
    assert html.unescape(page).count(MARKUP) >= 10


def sheets(made):
    return [html.unescape(it) for it in unstacked(ab_sheets(made)).split("<article")[1:]]


def prompts(sheet):
    return re.findall(r'<p class="own">(?:<b>)?\d+\.(?:</b>)? (.*?)</p>', sheet)


def test_her_own_questions_alone_print_one_sheet_and_its_key():
    sheet, key = sheets(QUIZ)
    assert prompts(sheet) == prompts(key)
    assert re.findall(r"probability is (\d+/\d+)", key) == ["9/36", "6/20", "2/5"]
    assert "If they say 9/25" in key
    assert not re.search("9/36|Hand in|Sheet A", sheet)
    assert sheet.count('class="legend"') == 1  # The board is gray, so it says which marble is red.


def test_her_questions_keep_their_numbers_on_sheet_b_and_a_board_is_printed_once():
    hers = ["Can Red capture?", "As in question 1, can Red?"]
    items = (*(own(samples.IN_TWO_ROLLS, text=it) for it in hers), Drill("sample spaces", 1, 1, 3))
    a, b, key_a, key_b = sheets(replace(QUIZ, items=items))
    assert (prompts(a), prompts(b)) == (prompts(key_a), prompts(key_b))
    assert prompts(a)[2] != prompts(b)[2]
    for sheet in (a, b):
        assert all(map(str.startswith, prompts(sheet), hers))
        assert sheet.count("Use the board in question 1.") == 1


def test_a_board_question_is_printed_with_its_rules_and_any_other_rule_is_pointed_out():
    items = (own(samples.IN_TWO_ROLLS), Drill("or and venn", 2, 12, 1))
    sheet = sheets(QuestionSet(ID, items=items))[0]
    assert sheet.count("Roll a 1 or a 6 to bring one to your start hole") == 1
    assert "switched off" not in sheet
    entering = re.findall(r"(?s)new marble in with ([^.]*)\.(.*?)</section>", sheet)
    others = [(faces, rest) for faces, rest in entering if faces != "a 1 or a 6"]
    assert others
    assert all(f"this question only: “Come in on {faces}”" in rest for faces, rest in others)
    assert "The rules of" not in sheets(QuestionSet(ID, items=items[1:]))[0]


@pytest.mark.parametrize("seed", range(4))
def test_sheet_b_has_other_practice_questions(seed):
    made = QuestionSet(ID, items=(Drill("expected frequency", 2, 4, seed),))
    a, b, *_ = map(prompts, sheets(made))
    assert a == [it.prompt for it in load(made).steps]
    assert len({*a, *b}) == 8


def test_an_experiment_on_paper_has_its_board_and_a_key():
    made = QuestionSet(ID, items=(own(samples.IN_TWO_ROLLS, "experiment"),))
    a, key = sheets(made)
    assert load(made).steps[0].on_paper().count("<circle") > 56  # the holes of the track
    assert 'class="legend"' in a
    assert "In the long run: 9 of 36" in key


def test_an_empty_text_is_left_out():
    made = QuestionSet(ID, items=(own(Situation(samples.CHASE, (CAPTURE,))),))
    padded = replace(made, items=(Passage(), *made.items, Passage(" \n")))
    assert ab_sheets(padded) == ab_sheets(made)
