"""The addresses that people have bookmarked, printed or scripted."""

import html
import re

import pytest

from boardkit.notebook_folder.own_pages import ANY_SET, MAKE, OWN_PAGES, TEACHER
from tests.lessons.keys import LESSONS, activities, address, name
from tests.protocol import Visitor

RELEASED_LESSONS = [
    "01-is-a-six-harder",
    "02-am-i-due",
    "03-is-going-first-fair",
    "04-how-often-may-i-jump",
    "05-will-my-six-move",
    "06-what-does-a-peek-tell-me",
    "07-how-far-is-one-turn",
    "08-where-is-it-safe",
    "09-the-last-bit",
    "10-luck-or-skill",
]
PAGES = ["/", "/app.ipynb", "/lessons/01-is-a-six-harder.ipynb"]


def test_lessons_keep_their_addresses():
    assert {it[3:] for it in RELEASED_LESSONS} <= {lesson.path.stem[3:] for lesson in LESSONS}


@pytest.mark.parametrize("path", PAGES)
def test_the_apps_routes(app_url, visit, path):
    page = visit(app_url.rstrip("/") + path)
    assert page.control("Roll")
    assert page.config["boardkitPulse"]["url"].startswith("/pulse/")
    assert page.ending() is None


def test_a_lesson_that_does_not_exist_is_not_found(app_url):
    assert Visitor().get(f"{app_url}lessons/none.ipynb").status_code == 404


@pytest.mark.parametrize("lesson", LESSONS, ids=name)
def test_a_lesson_opens_on_a_real_kernel_and_shows_no_code(teacher, visit, lesson):
    pupil, tasks = visit(teacher.link), activities(lesson)
    pupil.heard.clear()
    use = tasks[0].position.next_device().words.use.title()  # Roll, Spin or Draw
    assert pupil.open(f"{pupil.origin}/{address(lesson)}").control(use)
    assert " ".join(tasks[0].prompt.split()) in pupil.words()
    steps = [it for _, it in pupil.shown() if "bk-step" in it.get("_dom_classes", ())]
    assert [bool(it["children"]) for it in steps] == [True] + [False] * len(tasks)
    [page] = (html.unescape(it) for it in pupil.heard if "jupyter-config-data" in it)
    assert re.search(rf"<h1[^>]*>{re.escape(lesson.title)}", page)
    text = re.sub(r"<(script|style)\b.*?</\1>|<[^>]*>", "", page, flags=re.S)
    assert not re.search(r"import |lesson\.add|Go further in code|executing cell", text)


@pytest.mark.parametrize("path", PAGES)
def test_a_pupils_routes(teacher, visit, path):
    pupil = visit(teacher.link)
    assert pupil.open(pupil.origin + path).control("Roll")


@pytest.mark.parametrize("page", sorted(OWN_PAGES.keys() - {ANY_SET, MAKE, TEACHER}))
def test_a_pupil_in_a_class_can_open_each_page_that_is_for_pupils(teacher, visit, page):
    pupil = visit(teacher.link)
    assert OWN_PAGES[page].title in pupil.open(f"{pupil.origin}/{page}").words()


def test_the_ways_into_a_class(teacher, visit):
    origin, code = teacher.server.origin, teacher.link[-6:]
    assert "Join your class" in Visitor().get(f"{origin}/join").text
    joined = Visitor().http.post(f"{origin}/join", {"code": code}, allow_redirects=False)
    assert (joined.status_code, joined.headers["Location"]) == (303, "/who")
    assert visit(teacher.server.teacher_url).open(f"{origin}/teacher").control("Pause all screens")
