"""A package in a school's platform, which scorm-again stands in for."""

from dataclasses import replace
from pathlib import Path

import pytest
from playwright.sync_api import expect

from boardkit.lessons.hand_in.reading import read_code
from boardkit.lessons.hand_in.spotting import codes_in
from boardkit.lessons.sets.parts import Drill, with_ids
from boardkit.lessons.sets.writing import set_file
from tests import sites
from tests.browser.npm import npm_file
from tests.browser.playing import CALM, LAPTOP, PHONE, button
from tests.browser.test_site import FIRST, do_steps, done
from tests.homework.test_suspending import SAMPLE
from tests.packages import packaged
from tests.sets.test_typed import NUMBER, WRITTEN, set_of

ANA = {"cmi.core.student_id": "a1", "cmi.core.student_name": "Lee, Ana"}
BEN = {"cmi.core.student_id": "b2", "cmi.core.student_name": "王, 小明"}
REVIEW = {"cmi.core.lesson_mode": "review", "cmi.core.credit": "no-credit"}
PASS_MARK = {"cmi.student_data.mastery_score": "60"}
WORK, STATUS, SCORE = "cmi.suspend_data", "cmi.core.lesson_status", "cmi.core.score.raw"
SMALL = {"viewport": {"width": 640, "height": 400}}


@pytest.fixture(scope="module")
def school(tmp_path_factory):
    folder = tmp_path_factory.mktemp("school")
    quiz = replace(set_of(NUMBER, WRITTEN, purpose="exit quiz"), own_numbers=True)
    quiz = replace(quiz, items=with_ids([*quiz.items, Drill("complements", 2, 1, 7)]))
    (folder / "quiz.json").write_text(set_file(quiz), encoding="utf-8")
    for name, source in {"quiz": folder / "quiz.json", "lesson": FIRST.path.stem}.items():
        for path, data in packaged(source).items():
            (folder / name / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / name / path).write_bytes(data)
    script = npm_file("scorm-again", "3.4.3", "dist/scorm12.min.js")
    (folder / "scorm12.js").write_text(script, encoding="utf-8")
    (folder / "index.html").write_bytes(Path(__file__).with_name("platform.html").read_bytes())
    with sites.served_site(folder) as url:
        yield url


def launch(page, package, held, unreadable=None):
    page.reload()
    with page.expect_event("framenavigated", lambda it: it.url.endswith("index.html")) as frame:
        page.evaluate("(it) => launch(...it)", [f"{package}/index.html", held, unreadable])
    return frame.value


def leave(page):
    """Return what the platform holds."""
    page.evaluate("document.querySelector('iframe').src = 'about:blank'")
    page.wait_for_function("school.calls.at(-1)[0] === 'LMSFinish'")
    assert [it[0] for it in page.evaluate("school.calls")].count("LMSInitialize") == 1
    assert page.evaluate("school.errors") == page.errors == []
    return {name: it for name, it in held_by(page).items() if "session_time" not in name}


def held_by(page):
    return page.evaluate("school.held")


def wait_for(page, name, value):
    page.wait_for_function("([name, value]) => school.held[name] === value", arg=[name, value])


def bar(frame):
    return frame.locator(".boardkit-statusbar")


def answer(frame, number):
    return frame.get_by_label("Your answer").nth(number - 1)


def sleep(frame, minutes):
    """As a tablet does: the clock moves on, and no timer runs."""
    frame.evaluate(
        "(ms) => { const now = Date.now; Date.now = () => now() + ms; }", minutes * 60_000
    )


def handed_in(frame, name=""):
    with frame.page.expect_download() as download:
        button(frame, "Hand in a file").click()
        if name:
            bar(frame).get_by_label("Your name or number").fill(name)
            button(bar(frame), "Get my file or code").click()
            button(frame, "Download the file").click()
    expect(bar(frame).locator(".bk-trouble").get_by_role("alert")).to_be_in_viewport()
    return read_code(codes_in(download.value.path().read_text())[0])


def test_a_quiz_is_begun_resumed_elsewhere_finished_and_reviewed(open_page, school):
    frame = launch(page := open_page(school, **PHONE, **CALM), "quiz", ANA)
    expect(bar(frame)).to_contain_text("Ana Lee")
    answer(frame, 1).fill("12")
    wait_for(page, "cmi.interactions.1.student_response", "12")
    expect(bar(frame)).to_contain_text("✓ Saved")
    assert held_by(page)["cmi.core.exit"] == "suspend"
    expect(frame.locator("a[href]")).to_have_count(0)
    expect(bar(frame).get_by_role("button")).to_have_count(0)
    questions = frame.locator(".bk-prompt").all_inner_texts()
    answer(frame, 2).fill("Long. " * 400)
    expect(frame.get_by_text("This box is full. It holds 1,000 characters.")).to_be_visible()
    wait_for(page, "cmi.interactions.2.student_response", ("Long. " * 50)[:254] + "…")
    written = answer(frame, 2).input_value().strip()
    held = leave(page)
    assert (held[STATUS], held["cmi.interactions.1.result"]) == ("incomplete", "neutral")
    assert SCORE not in held

    frame = launch(page, "quiz", BEN | {"cmi.core.lesson_mode": "browse"})
    expect(bar(frame)).to_contain_text("王 小明")
    expect(answer(frame, 1)).to_have_value("")
    button(frame, "Finish the quiz").click()
    expect(frame.get_by_text("you cannot finish the quiz here")).to_be_visible()
    assert leave(page) == BEN | {"cmi.core.lesson_mode": "browse", STATUS: "browsed"}
    assert page.evaluate("localStorage.length") == 0

    frame = launch(page := open_page(school, **SMALL, **CALM), "quiz", held)
    expect(answer(frame, 1)).to_have_value("12")
    expect(answer(frame, 2)).to_have_value(written)
    assert frame.locator(".bk-prompt").all_inner_texts() == questions
    expect(bar(frame)).to_contain_text("✓ Saved")
    page.context.set_offline(True)
    answer(frame, 2).fill("Coins forget. 🙂" * 30)
    expect(bar(frame)).to_contain_text("The connection is lost")
    expect(bar(frame)).not_to_contain_text("Saved")
    file = handed_in(frame)
    assert (file.name, len(file.work["lesson"])) == ("Ana Lee", 2)
    page.evaluate("school.fault = 'refuses'")
    button(frame, "Finish the quiz").click()
    button(frame, "Yes, finish").click()
    expect(frame.get_by_text("You got 1 of 2.").first).to_be_visible()
    page.context.set_offline(False)
    expect(bar(frame)).to_contain_text("did not save your work")
    assert held_by(page)[STATUS] == "incomplete"
    page.evaluate("school.fault = ''")
    expect(bar(frame).get_by_text("✓ Saved")).to_be_in_viewport()
    expect(button(frame, "Get my file or code").last).to_be_visible()
    expect(frame.get_by_label("Your name or number").filter(visible=True)).to_have_count(0)
    held = held_by(page)
    assert (held[STATUS], held[SCORE]) == ("completed", "50")
    results = [held.get(f"cmi.interactions.{it}.result") for it in range(1, 5)]
    assert results == ["correct", "neutral", "wrong", None]
    assert held["cmi.interactions.2.student_response"].startswith("Coins forget. 🙂")
    assert ["LMSSetValue", STATUS, "incomplete"] not in page.evaluate("school.calls")
    assert "1 answer for the teacher to mark" in held["cmi.interactions.0.student_response"]

    frame = launch(page, "quiz", leave(page) | REVIEW)
    expect(frame.get_by_text("You got 1 of 2.").first).to_be_visible()
    expect(bar(frame)).to_contain_text("You are only looking")
    expect(bar(frame)).not_to_contain_text("Saved")
    leave(page)
    assert not {"LMSSetValue", "LMSCommit"} & {it[0] for it in page.evaluate("school.calls")}


def test_a_lesson_keeps_its_status_and_never_writes_over_unreadable_work(open_page, school):
    frame = launch(page := open_page(school, **LAPTOP, **CALM), "lesson", ANA | PASS_MARK)
    do_steps(frame, range(2))
    expect(bar(frame)).to_contain_text("✓ Saved")
    expect(frame.locator("a[href]")).to_have_count(0)
    held = {name: it for name, it in held_by(page).items() if "session_time" not in name}
    assert "right first time" in held["cmi.interactions.0.student_response"]
    assert SCORE not in held  # It would end the attempt as failed.

    page.evaluate("school.fault = 'refuses'")
    do_steps(frame, [2])
    expect(bar(frame)).to_contain_text("did not save your work")
    (second := page.context.new_page()).goto(school)
    launch(second, "lesson", held)
    expect(bar(frame)).to_contain_text("You have opened this work in another window.")
    second.close()
    assert len(handed_in(frame).work["lesson"]) == 3
    assert page.evaluate("school.errors") == []
    page.on("dialog", lambda it: it.accept())

    frame = launch(page, "lesson", held | {STATUS: "passed"})
    expect(done(frame)).to_have_count(2)
    sleep(frame, 15)
    do_steps(frame, [2])
    expect(bar(frame).get_by_text("✓ Saved")).to_be_visible()
    later, calls = held_by(page), page.evaluate("school.calls")
    assert (later[STATUS], later[SCORE]) == ("passed", "0")
    assert later[WORK] != held[WORK]
    sleep(frame, 21)
    page.mouse.click(300, 300)
    expect(frame.get_by_text("Nobody has used this page for 20 minutes.")).to_be_visible()
    with page.expect_event("framenavigated"):
        page.evaluate("document.querySelector('iframe').src = 'about:blank'")
    assert page.evaluate("school.calls") == calls  # Even LMSFinish could store old values.

    frame = launch(page, "lesson", held, unreadable=WORK)
    expect(bar(frame)).to_contain_text("did not give this page your earlier work")
    assert leave(page) == held

    frame = launch(page, "lesson", other := held | {WORK: SAMPLE.read_text().strip()})
    expect(bar(frame)).to_contain_text("Your earlier work here is for a different lesson.")
    do_steps(frame, [0])
    expect(bar(frame)).to_contain_text("Not saved")
    assert leave(page) == other

    page.goto(f"{school}lesson/index.html")
    expect(bar(page)).to_contain_text("cannot find your school's website")
    do_steps(page, [0])
    file = handed_in(page.main_frame, "Seat 4")
    assert (file.name, len(file.work["lesson"])) == ("Seat 4", 1)
