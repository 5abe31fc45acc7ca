"""A teacher and pupils in real browsers."""

import re

from playwright.sync_api import expect

from tests import launch
from tests.browser.axe import expect_no_barriers
from tests.browser.playing import CALM, LAPTOP, PHONE, button, expect_saved, joined, log, status
from tests.browser.pupil import complete, enter
from tests.lessons.keys import LESSONS, activities


def join_by_typing(open_page, server):
    page = open_page(server.origin, **PHONE, **CALM)
    enter(page, "Code", "WRONG1")
    expect(page.get_by_role("alert")).to_contain_text("That is not the code")
    enter(page, "Code", f"{server.url[-6:-3]} {server.url[-3:]}".lower())
    return joined(page)


def do_steps(page, lesson, count):
    for number, activity in enumerate(activities(lesson)[:count]):
        complete(page.locator(".bk-step").nth(number), activity)
    expect(page.locator(".bk-step").nth(count - 1)).to_have_class(re.compile("bk-done"))
    expect_saved(page)


def test_a_lesson_with_pooling_a_pause_a_reveal_a_reload_and_a_restart(open_page, tmp_path):
    lesson = LESSONS[4]
    steps = [type(it).__name__ for it in activities(lesson)].index("Question") + 1
    with launch.serve_classroom(tmp_path, pupils=2, limits={"pages": 2}) as server:
        teacher = open_page(server.teacher_url, **LAPTOP)
        expect(teacher).to_have_url(f"{server.origin}/teacher#projector")
        expect(teacher.get_by_role("img", name=f"QR code for {server.url}")).to_be_visible()
        pupils = [
            joined(open_page(server.url, **LAPTOP, **CALM)),
            join_by_typing(open_page, server),
        ]
        expect(teacher.get_by_text("2 joined")).to_be_visible()
        expect_no_barriers(teacher)
        latecomer = joined(open_page(server.url))
        expect(latecomer.get_by_text("The class is full")).to_be_visible()
        latecomer.goto(f"{server.origin}/teacher")
        expect(latecomer.get_by_text("Open the Teacher link")).to_be_visible()

        teacher.get_by_label("Lesson").select_option(f"{lesson.number}. {lesson.title}")
        for pupil in pupils:
            expect(pupil.get_by_role("heading", name=lesson.title)).to_be_visible()
            do_steps(pupil, lesson, steps)
        for heading in ("2 predictions", "2 pupils or groups, one dot each", "2,000 trials pooled"):
            expect(teacher.get_by_role("heading", name=heading)).to_be_visible()
        expect(teacher.get_by_role("main")).not_to_contain_text("91/216")
        expect_no_barriers(teacher)

        button(teacher, "Pause all screens").dblclick(delay=150)
        for pupil in pupils:
            expect(pupil.get_by_role("heading", name="Paused")).to_be_in_viewport()
            expect(pupil.get_by_role("heading", name=lesson.title)).to_be_hidden()
        button(teacher, "Reveal the answer").click()
        button(teacher, "Resume").click()
        expect(teacher.locator(".bk-total")).to_contain_text("Exact: 42.1%")
        expect(pupils[1].locator(".bk-revealed")).to_contain_text("91/216")

        nickname = pupils[0].locator(".bk-nickname b").inner_text()
        pupils[0].get_by_role("link", name="Learn", exact=True).click()
        expect(pupils[0].get_by_text(re.compile(rf"^{steps} of \d+ steps done"))).to_be_visible()
        expect(button(teacher, "1 wandered off. Who?")).to_be_visible()
        button(teacher, "Pause all screens").click()
        expect(pupils[0].get_by_role("heading", name="Paused")).to_be_in_viewport()
        teacher.locator(".bk-step-strip").get_by_text("Step 2").click()
        button(teacher, "Bring everyone to step 2").click()
        pupils[0].wait_for_url("**/lessons/*")
        button(teacher, "Resume").click()
        expect(pupils[0].get_by_text("Right: ")).to_be_visible()
        pupils[0].reload()
        expect(pupils[0].get_by_text("Right: ")).to_be_visible()
        server.process.kill()
        expect(pupils[1].get_by_text("Connection lost")).to_be_visible()
    with launch.serve_classroom(tmp_path, port=server.port):
        for page in (*pupils, teacher):
            expect(page.get_by_text("Connection lost")).to_be_hidden(timeout=90_000)
        expect(pupils[0].locator(".bk-nickname b")).to_have_text(nickname)
        expect(pupils[1].get_by_text("Locked in: 50 %")).to_be_visible()
        expect(teacher.get_by_role("heading", name="2,000 trials pooled")).to_be_visible()
        button(teacher, "Marks").click()
        expect(teacher.get_by_text("2 of 2 wrong at first")).to_be_visible()
        button(teacher, nickname).click()
        expect(teacher.get_by_role("main")).to_contain_text("prediction: 50 %")


def test_a_shared_game_with_dropped_wifi_and_a_bot_standing_in(open_page, teacher):
    red, yellow = (joined(open_page(teacher.link, **it, **CALM)) for it in (LAPTOP, PHONE))
    expect(red.get_by_text("easy bot")).to_be_visible()
    button(red, "Together").click()
    red.get_by_label("Players").select_option("2")
    red.get_by_label("Go again on").select_option("Never")
    button(red, "Open a table").click()
    expect(status(red)).to_contain_text("Table code")
    button(yellow, "Together").click()
    enter(yellow, "Table code", status(red).inner_text()[-4:])
    expect(status(red)).not_to_contain_text("Table code")
    first, second = red.locator(".bk-player b").all_inner_texts()  # their nicknames
    expect(status(yellow)).to_have_text(f"{first} to roll")
    expect(button(yellow, "Roll")).to_be_disabled()
    expect(button(red, "Undo")).to_be_hidden()

    yellow.context.set_offline(True)
    expect(yellow.get_by_text("Connection lost")).to_be_visible()
    button(red, "Roll").click()
    expect(status(red)).to_have_text(f"{second} to roll")
    yellow.context.set_offline(False)
    expect(button(yellow, "Roll")).to_be_enabled()
    expect(yellow.get_by_text("Connection lost")).to_be_hidden()
    expect(log(yellow)).to_have_text(log(red).all_inner_texts())

    yellow.goto("about:blank")
    button(red, "Let a bot play Yellow").click()
    expect(log(red).first).to_contain_text(second)
    expect(button(red, "Roll")).to_be_enabled()
    yellow.goto(teacher.origin)
    expect(log(yellow)).to_have_text(log(red).all_inner_texts())
    expect(red.locator(".bk-players")).not_to_contain_text("bot")


def test_a_network_that_blocks_websockets_is_named(open_page, app_url):
    page = open_page(f"{app_url}nothing")
    page.add_init_script(
        "WebSocket = class extends WebSocket { constructor(url) { super(url.replace('api', '')) } }"
    )
    page.evaluate("sessionStorage.boardkitFailures = 1")  # to spare one load
    page.goto(f"{app_url}app.ipynb", wait_until="commit")
    expect(page.get_by_text("may be blocking WebSockets")).to_be_visible(timeout=60_000)


def test_the_plain_app_saves_a_game_too(open_page, app_url):
    page = open_page(app_url, **LAPTOP, **CALM)
    button(page, "Forward Advance").click()
    expect(status(page)).to_have_text("Red to arrange")
    button(page, "Roll").click()
    expect(log(page).first).to_contain_text("Red rolled")
    expect_saved(page)
    rolled = log(page).last.inner_text()
    page.reload()
    expect(log(page).last).to_have_text(rolled)
    second = page.context.new_page()
    second.goto(f"{app_url}app.ipynb")
    button(second, "Wahoo").click()
    expect(page.get_by_text("now open in another tab")).to_be_visible()


def test_pages_that_are_cut_off_by_changes_of_lesson_end_on_the_last(open_page, teacher):
    page = joined(open_page(teacher.link, **PHONE, **CALM))
    name = page.locator(".bk-nickname b").inner_text()
    scripts = re.compile(r"/voila\.js")
    page.route(scripts, lambda route: None)  # They are slow to come, so no socket opens.
    for lesson in LESSONS[:4]:
        with page.expect_request(scripts):
            teacher.choose("Lesson", lesson.title)
    page.route(scripts, lambda route: route.continue_())
    teacher.choose("Lesson", LESSONS[4].title)
    expect(page.get_by_role("heading", name=LESSONS[4].title)).to_be_visible()

    with page.expect_request(scripts):  # which "Who are you?" does not ask for
        page.evaluate("history.back()")
    expect(page.locator(".bk-nickname b")).to_have_text(name)

    page.get_by_role("link", name="Not you?").tap()
    button(page, "I am new here").tap()
    expect(page.locator(".bk-nickname b")).not_to_have_text(name)
    expect(page.get_by_role("heading", name=LESSONS[4].title)).to_be_visible()
