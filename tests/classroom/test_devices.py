"""Shared devices: a page never changes whose it is, unless someone asks."""

import re

from tests import launch
from tests.classroom.steps import choose_lesson, is_saved, nickname, start_class
from tests.lessons.keys import LESSONS, address


def load_again(device):
    """As pulse.js does when its page has ended."""
    launch.wait_until(device.ending, "the page to end")
    return device.get(device.origin + device.config["boardkitPulse"]["home"]).text


def answer_who(device, page, label):
    who = re.search(rf'value="(\w+)">{label}<', page)[1]
    code = re.search(r'name="code" value="(\w+)"', page)[1]
    device.http.post(f"{device.origin}/join", {"code": code, "who": who}, allow_redirects=False)
    return device.open(device.origin)


def roll(pupil):
    pupil.press("Roll")
    rolled = pupil.reads(r"Red rolled an? \d")[0]
    is_saved(pupil)
    return rolled


def resume_code(pupil):
    pupil.press("Resume code")
    return pupil.reads(r"resume code is (\w+ \w+)")[1]


def test_reopening_a_class_does_not_turn_a_tablet_back_into_its_pupil(teacher, visit):
    first_link, tablet = teacher.link, visit(teacher.link)
    name, rolled = nickname(tablet), roll(tablet)
    second_link = start_class(teacher)
    assert "signed out" in load_again(tablet)
    assert "rolled" not in tablet.open(second_link).words()

    teacher.press("Classes and files")
    teacher.click(teacher.until(lambda: teacher.controls("Reopen"), "the list")[0])
    assert "signed out" in load_again(tablet)
    for path in ("/", "/app.ipynb", "/who"):
        assert name not in (page := tablet.get(tablet.origin + path).text)
        assert "Join your class" in page
    asked = tablet.get(first_link).text
    assert nickname(answer_who(tablet, asked, f"I am {name}")) == name
    assert rolled in tablet.words()


def test_not_you_starts_someone_new_and_keeps_the_last_pupils_work(teacher, visit):
    tablet = visit(teacher.link)
    name, rolled, home = nickname(tablet), roll(tablet), tablet.config["boardkitPulse"]["home"]
    asked = tablet.get(f"{tablet.origin}/who").text
    assert nickname(answer_who(tablet, asked, "I am someone new")) != name
    assert "rolled" not in tablet.words()
    roll(tablet)
    assert "Who is this?" in tablet.get(tablet.origin + home).text  # the first pupil's other tab
    code = re.search(r"resume code (\w+\s\w+)", asked)[1]
    assert rolled in tablet.open(f"{tablet.origin}/join/{code}").words()
    teacher.reads("2 joined")


def test_scanning_and_then_typing_a_resume_code_leaves_no_ghost(teacher, visit):
    choose_lesson(teacher, "Is a six harder")
    code = resume_code(visit(teacher.link))
    tablet = visit(teacher.link)
    teacher.reads("2 joined")
    resume_code(tablet)  # The way to the form, and a press that saves the blank lesson.
    is_saved(tablet)
    tablet.open(f"{tablet.origin}/join/{code}")
    teacher.reads("1 joined [^·]*· 1 here now")


def test_a_removed_nickname_is_gone_with_its_work_and_its_device_is_signed_out(teacher, visit):
    pupil = visit(teacher.link)
    roll(pupil)
    code = resume_code(pupil)
    teacher.press("Pupils", nickname(pupil), "Remove this nickname", "Remove for good")
    assert "signed out" in load_again(pupil)
    assert pupil.get(f"{pupil.origin}/join/{code}").status_code == 403
    teacher.press("Projector")
    teacher.reads("0 joined")


def test_a_page_that_set_out_for_an_earlier_lesson_ends_on_the_last(teacher, visit):
    pupil = visit(teacher.link)
    choose_lesson(teacher, LESSONS[1].title)
    earlier = pupil.get(pupil.origin, allow_redirects=False).headers["Location"]
    assert earlier == f"/{address(LESSONS[1])}"
    teacher.choose("Lesson", LESSONS[4].title)
    teacher.reads("three dice shows a 6")
    pupil.open(pupil.origin + earlier).reads("capture the 2")
    pupil.open(pupil.origin + earlier).reads("Back to the lesson")  # From there they may wander.
