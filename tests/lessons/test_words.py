"""What a pupil reads, and work that was saved under earlier words."""

import re
from dataclasses import replace
from fractions import Fraction

import pytest

import boardkit as bk
from boardkit.drawing.labels import short_names
from boardkit.drawing.scene import scene_of
from boardkit.drawing.shapes import Box, Stamp, bounds
from boardkit.drawing.tags import labeled
from boardkit.lessons import LookBack, Play, Prediction, Question, Scale, TreeGrower
from boardkit.lessons.matching import gist, matches
from boardkit.lessons.practice.topics import TOPICS, problems
from boardkit.lessons.records import FillInRecord, LookBackRecord, QuestionRecord
from tests.lessons.keys import IN_TEACHING_ORDER, LESSONS, activities

RELEASED = "What is the chance that the back marble is stuck?"


def released_record(step, task=RELEASED):
    return QuestionRecord(task=task, fingerprint=step.fingerprint, tries=["4/6"])


@pytest.mark.parametrize("as_kept", [str, lambda it: " ".join(gist(it))], ids=["saved", "code"])
def test_work_with_no_id_finds_a_step_that_was_wholly_reworded(as_kept):
    steps = activities(IN_TEACHING_ORDER[0])
    [step] = (it for it in steps if it.id == "into-the-home-row")  # whose answer is also 4/6
    [stuck] = (it for it in steps if it.id == "back-marble-stuck")
    task = (
        "Red's marble on the track is about to turn into its home row, where another red marble "
        "sits at the far end. What is the chance that the one on the track can move?"
    )
    records = [released_record(step, as_kept(task)), released_record(stuck, as_kept(RELEASED))]
    assert matches(steps, records) == {step: records[0], stuck: records[1]}


def test_a_users_own_step_with_the_released_words_keeps_its_work():
    mine = Question(RELEASED, 4 / 6, id="mine")
    other = replace(mine, prompt="Will it rain?", id="back-marble-stuck")
    record = released_record(mine)
    assert matches([other, mine], [record]) == {mine: record}


@pytest.mark.parametrize(
    ("mark", "reply"),
    [
        ("0/6", "0 means impossible"),
        ("1/6", "The first dot is 0"),
        ("3/6", "even chance"),
        ("4/6", "does not happen"),
        ("5/6", "6 equal steps"),
        ("6/6", "1 means certain"),
    ],
)
def test_the_scale_replies_to_each_mistake(mark, reply):
    scale = Scale("Place it.", {"A 1 or a 2": Fraction(1, 3)})
    given = {"A 1 or a 2": mark}
    assert reply in scale.judged(given)["A 1 or a 2"].reply
    assert "Look again at 1 row." in scale.assess(FillInRecord(answers=given, checks=[given])).reply


def test_labels_leave_the_emblems_on_the_board_clear():
    [lesson] = (it for it in LESSONS if "which-marble" in it.path.name)
    play = activities(lesson)[0]
    scene = labeled(scene_of(play.position), play.labels)
    holes = {it.at for it in scene.spots.values()}
    emblems = {it.at for it in scene.backdrop if isinstance(it, Stamp)} - holes
    boxes = [bounds([it]) for it in scene.notes if isinstance(it, Box)]
    assert len(boxes) == 4
    for left, top, right, bottom in boxes:
        assert not any(left < x < right and top < y < bottom for x, y in emblems)


def test_a_tree_asks_for_another_look_at_the_first_wrong_branch():
    tree = TreeGrower("Fill it in.", bk.Draws(bk.Coin(), bk.Coin()).start())
    given = dict.fromkeys(list(tree.blanks)[:2], "1/7")
    reply = tree.assess(FillInRecord(answers=given, checks=[given])).reply
    assert reply.startswith("Look again at “Heads”. How many outcomes")
    assert reply.endswith("Then check 1 more answer.")


def test_the_model_sentence_waits_for_the_pupils_own():
    look = LookBack("Why?", Prediction("A six?", 1 / 6), why="One face in six.")
    assert not look.assess(LookBackRecord(sentence=" ")).reply
    assert re.search(
        "(?s)Luck.*One face in six", look.assess(LookBackRecord(sentence="Luck")).reply
    )


def test_labels_are_drawn_on_the_board_and_told_to_a_screen_reader():
    position = bk.Wahoo().position({"red": [6]})
    picture = Play("Roll.", position, labels={6: "back"}).on_paper()
    assert ">back<" in picture
    assert "The label “back” is at hole 6." in picture
    with pytest.raises(bk.BoardkitError, match="place 600"):
        Play("Roll.", position, labels={600: "back"}).on_paper()


@pytest.mark.parametrize("topic", TOPICS)
def test_practice_uses_the_exams_word_and_no_counter_needs_a_number_to_tell_it_apart(topic):
    for it in (it for level in (1, 2, 3) for it in problems(topic, level, 0, 3)):
        assert not re.search("chance|will do", f"{it.prompt} {it.hint} {it.working}")
        for device in getattr(it.trial.future.state.rules, "devices", ()):
            assert not any(re.match(r"\D\d", name) for name in short_names(device).values())
