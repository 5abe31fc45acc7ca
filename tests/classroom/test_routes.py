"""The addresses that people have bookmarked, printed or scripted."""

import pytest

from tests import launch
from tests.lessons.keys import LESSONS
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
    assert set(RELEASED_LESSONS) <= {lesson.path.stem for lesson in LESSONS}


def test_the_apps_routes(visit):
    with launch.serve_app() as server:
        for path in PAGES:
            page = visit(server.origin + path)
            assert page.control("Roll")
            assert page.config["boardkitPulse"]["url"].startswith("/pulse/")
            assert page.ending() is None


@pytest.mark.parametrize("path", PAGES)
def test_a_pupils_routes(teacher, visit, path):
    pupil = visit(teacher.link)
    assert pupil.open(pupil.origin + path).control("Roll")


def test_the_ways_into_a_class(teacher, visit):
    origin, code = teacher.server.origin, teacher.link[-6:]
    assert "Join your class" in Visitor().get(f"{origin}/join").text
    joined = Visitor().http.post(f"{origin}/join", {"code": code}, allow_redirects=False)
    assert (joined.status_code, joined.headers["Location"]) == (303, "/")
    assert visit(teacher.server.teacher_url).open(f"{origin}/teacher").control("Pause all screens")
