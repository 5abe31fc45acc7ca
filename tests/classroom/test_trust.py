"""What a classroom refuses, whatever a page may offer."""

import re

import pytest
import websocket

from tests import launch
from tests.classroom.steps import choose_lesson, is_saved, nickname, play_through
from tests.protocol import Visitor

INSIDE = ["/app.ipynb", "/lessons/02-is-a-six-harder.ipynb", "/voila/static/voila.js", "/teacher"]
FILES = [
    "/voila/files/app.ipynb",
    "/voila/static/../../../../classroom.sqlite3",
    "/voila/static/%2e%2e/%2e%2e/conf.json",
    "/voila/templates/lab/index.html.j2",
    "/voila/labextensions/%2e%2e/%2e%2e/%2e%2e/pyvenv.cfg",
    "/voila/api/contents",
    "/api/contents",
    "/api/kernels",
    "/teacher",
]


def test_it_prints_both_links_and_says_who_can_reach_it(running):
    lines = running[0].output().splitlines()
    assert "this computer only" in lines[0]
    assert re.fullmatch(r"Pupils: http://127\.0\.0\.1:\d+/join/\w{6}", lines[1])
    assert re.fullmatch(r"Teacher: http://127\.0\.0\.1:\d+/teacher/[\w-]{43}", lines[2])


def test_without_the_code_nothing_is_served(teacher):
    stranger, origin = Visitor(), teacher.server.origin
    assert "Join your class" in stranger.get(origin).text
    for path in (*INSIDE, f"/api/kernels/{teacher.config['kernelId']}"):
        assert stranger.get(origin + path).status_code == 403, path
    assert "kernelId" not in "".join(stranger.heard)
    assert teacher.link[-6:] not in "".join(stranger.heard)
    assert teacher.reads("0 joined")


def test_a_pupil_can_read_no_file_and_open_no_other_kernel(teacher, visit):
    pupil = visit(teacher.link)
    for path in FILES:
        assert pupil.get(pupil.origin + path).status_code in (403, 404), path
    for other in (teacher, visit(teacher.link)):
        kernel = other.config["kernelId"]
        with pytest.raises(websocket.WebSocketBadStatusException, match="403"):
            pupil.connect(kernel)
        assert pupil.http.delete(f"{pupil.origin}/api/kernels/{kernel}").status_code == 403
        assert pupil.http.post(f"{pupil.origin}/voila/api/shutdown/{kernel}").status_code == 403
        assert other.ending() is None


def test_lock_ends_her_pages_and_leaves_the_class_at_work(tmp_path, visit):
    with launch.serve_classroom(tmp_path, pupils=2) as server:
        teacher, pupil = visit(server.teacher_url), visit(server.url)
        assert pupil.get(f"{server.origin}/lock").status_code == 403
        assert teacher.ending() is None
        assert "Open the Teacher link" in teacher.get(f"{server.origin}/lock").text
        assert (teacher.ending(), pupil.ending()) == ("lost", None)
        for path in ("/teacher", "/make.ipynb", "/app.ipynb"):
            assert teacher.get(server.origin + path).status_code == 403
        teacher.open(server.teacher_url).reads("1 joined")


def test_a_pupil_can_run_no_code(teacher, visit, tmp_path):
    pupil, trace = visit(teacher.link), tmp_path / "ran"
    for channel in ("shell", "control"):
        code = {"code": f"open({str(trace)!r}, 'w')", "silent": False}
        pupil.send("execute_request", code, channel=channel)
        pupil.send("shutdown_request", {"restart": False}, channel=channel)
    pupil.press("Roll")
    pupil.reads("Red rolled")
    assert not trace.exists()


def test_a_paused_page_takes_no_action(teacher, visit):
    pupil = visit(teacher.link)
    teacher.press("Pause all screens")
    pupil.reads("Paused")
    pupil.press("Roll")
    pupil.settle()
    assert "rolled" not in pupil.words()
    teacher.press("Resume")
    pupil.until(lambda: "Paused" not in pupil.words(), "the pause to end")
    pupil.press("Roll")
    pupil.reads("Red rolled")


def test_no_secret_reaches_a_pupil_and_the_mystery_die_outlasts_reloads(teacher, visit):
    choose_lesson(teacher, "Luck, skill")
    pupil = visit(teacher.link)
    play_through(pupil, 3)
    pupil.enter("Your guess", "1/2", "Lock it in")
    pupil.press("Roll 200")
    evidence = pupil.reads(r"The 6 came \d+ times")[0]
    is_saved(pupil)
    pupil.open(pupil.origin).reads(evidence)
    traffic = "".join(pupil.heard)
    for secret in (
        teacher.server.teacher_url.split("/")[-1],
        "11/64",
        "11 over 64",
        "17.2%",
        "weights",
        "seed",
    ):
        assert secret not in traffic
    pupil.press("It is fair")
    weights = pupil.reads(r"weights of its faces are .*?\.")[0]
    is_saved(pupil)
    for _ in range(3):
        assert weights in pupil.open(pupil.origin).words()
    teacher.press("Reveal the answer")
    pupil.reads("11/64")


def test_a_reused_kernel_holds_nothing_of_its_last_pupil(teacher, visit):
    first = visit(teacher.link)
    secrets = [nickname(first), first.http.cookies["boardkit-device"]]
    first.close()
    launch.wait_until(first.ending, "the page to end")
    later = [visit(teacher.link) for _ in range(4)]
    assert first.config["kernelId"] in [it.config["kernelId"] for it in later]
    assert not any(secret in "".join(it.heard) for it in later for secret in secrets)


def test_too_many_presses_are_refused_and_a_flood_ends_only_that_page(teacher, visit):
    hasty, other = visit(teacher.link), visit(teacher.link)
    switch = hasty.control("Options")
    for _ in range(150):
        hasty.click(switch)
    hasty.reads("over 40 presses in 5 seconds")
    with pytest.raises((websocket.WebSocketException, OSError)):  # noqa: PT012
        for _ in range(200_000):
            hasty.send("nonsense", {})
    assert hasty.ending() == "too fast"
    other.press("Roll")
    other.reads("Red rolled")
