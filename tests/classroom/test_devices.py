"""Shared devices: a page never changes whose it is, unless someone asks."""

import re

from tests import launch
from tests.classroom.steps import (
    choose_lesson,
    exported,
    is_saved,
    nickname,
    open_table,
    predict_in_lesson_one,
    start_class,
)
from tests.lessons.keys import LESSONS, address
from tests.protocol import NEWCOMER, names_on


def load_again(device):
    """As pulse.js does when its page has ended."""
    launch.wait_until(device.ending, "the page to end")
    return device.get(device.origin + device.config["boardkitPulse"]["home"])


def roll(pupil):
    pupil.press("Roll")
    rolled = pupil.reads(r"Red rolled an? \d")[0]
    is_saved(pupil)
    return rolled


def test_reopening_a_class_does_not_turn_a_tablet_back_into_its_pupil(teacher, visit):
    first_class, tablet = teacher.reads(r"joined (Class \w+)")[1], visit(teacher.link)
    name, rolled = nickname(tablet), roll(tablet)
    second_link = start_class(teacher)
    assert "Join your class" in load_again(tablet).text
    assert tablet.get(teacher.link).status_code == 403
    assert "rolled" not in tablet.join(second_link).words()

    teacher.choose("Class", first_class)
    teacher.press("Teach this class now")
    assert "Join your class" in load_again(tablet).text
    for path in ("/", "/app.ipynb", "/who"):
        assert name not in (page := tablet.get(tablet.origin + path).text)
        assert "Join your class" in page
    assert nickname(tablet.join(teacher.link, name)) == name
    assert rolled in tablet.words()


def test_not_you_starts_someone_new_and_keeps_the_last_pupils_work(teacher, visit):
    tablet = visit(teacher.link)
    name, rolled, home = nickname(tablet), roll(tablet), tablet.config["boardkitPulse"]["home"]
    assert nickname(tablet.join(f"{tablet.origin}/who")) != name
    assert "rolled" not in tablet.words()
    roll(tablet)
    assert "Who are you?" in tablet.get(tablet.origin + home).text  # the first pupil's other tab
    assert rolled in tablet.join(teacher.link, name).words()
    teacher.press("Classes")
    teacher.reads(": 2 pupils")


def test_a_new_nickname_that_was_taken_by_mistake_leaves_no_ghost(teacher, visit):
    tablet = visit(teacher.link)
    name, _ = nickname(tablet), roll(tablet)
    tablet.join(teacher.link).press("Forward Advance")  # Looking round saves a page too.
    is_saved(tablet)
    tablet.open(f"{tablet.origin}/{address(LESSONS[0])}").press("Continue")
    is_saved(tablet)
    tablet.join(teacher.link, name)
    assert [*names_on(tablet.get(teacher.link))] == [f"I am {name}", NEWCOMER]


def test_a_removed_pupil_is_gone_with_their_work_and_their_device_is_signed_out(teacher, visit):
    pupil = visit(teacher.link)
    roll(pupil)
    teacher.press("Classes")
    teacher.pick(nickname(pupil), "Remove this pupil")
    teacher.press("Remove for good")
    assert [*names_on(load_again(pupil))] == [NEWCOMER]
    teacher.press("Projector")
    teacher.reads("0 joined")


def test_a_pupil_carries_on_from_another_tablet_and_neither_hears_a_surname(teacher, visit):
    link = start_class(teacher, ["Ana Silva", "Ben Okoro"])
    ana, ben = visit(link, "Ana S."), visit(link, "Ben O.")
    open_table(ana, ben)
    ben.reads("Ana S. to roll")
    choose_lesson(teacher, "Is a six harder")
    launch.wait_until(ana.ending, "the page to end")
    predict_in_lesson_one(ana.open(ana.origin), "1/4")
    is_saved(ana)
    teacher.press("Marks")
    teacher.pick("Ana Silva", "Free the name")
    assert "Who are you?" in load_again(ana).text
    (other := visit(link, "Ana S.")).reads("You are Ana S.*Locked in: 1/4")
    guesses = [it["pupil"] for it in exported(teacher) if it["what"] == "prediction"]
    assert guesses == ["Ana Silva"]
    assert not re.search("Silva|Okoro", "".join(ana.heard + ben.heard + other.heard))


def test_a_page_that_set_out_for_an_earlier_lesson_ends_on_the_last(teacher, visit):
    pupil = visit(teacher.link)
    choose_lesson(teacher, LESSONS[1].title)
    earlier = pupil.get(pupil.origin, allow_redirects=False).headers["Location"]
    assert earlier == f"/{address(LESSONS[1])}"
    teacher.choose("Lesson", LESSONS[4].title)
    teacher.reads("three dice shows a 6")
    pupil.open(pupil.origin + earlier).reads("capture the 2")
    pupil.open(pupil.origin + earlier).reads("Back to the lesson")  # From there they may wander.
