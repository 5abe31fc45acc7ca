"""A shared device: the site asks who is there, and each person keeps exactly their own work."""

import json

import pytest
from playwright.sync_api import expect

from boardkit.lessons.activities.question import Question
from tests import sites
from tests.browser.playing import CALM, LAPTOP, PHONE, button, log
from tests.browser.pupil import complete, enter
from tests.browser.test_site import (
    FIRST,
    be,
    be_new,
    choose,
    do_steps,
    done,
    expect_saved,
    go_to,
    hand_in,
    not_me,
    route,
)
from tests.lessons.keys import activities

STORED = "JSON.stringify([{ ...localStorage }, { ...sessionStorage }])"


def stay_away(page, minutes):
    """The page's clock moves on, as it does while a tablet sleeps."""
    page.evaluate(
        """(minutes) => {
            const now = Date.now;
            Date.now = () => now() + minutes * 60_000;
            document.dispatchEvent(new Event("visibilitychange"));
        }""",
        minutes,
    )


def expect_people(page, *names):
    expect(page.get_by_role("heading", name="Who is this?")).to_be_visible()
    expect(page.locator(".bk")).to_have_count(0)
    listed = page.locator("button:has(small)").all_inner_texts()
    assert sorted(it.partition("\n")[0] for it in listed) == sorted(names)


def expect_page_of(page, name, steps_done):
    expect(page.locator(".bk-nickname b")).to_have_text(name)
    expect(page.locator(".bk-step").nth(steps_done).locator(".bk-card").first).to_be_visible()
    expect(done(page)).to_have_count(steps_done)


def switch_to(page, name):
    not_me(page)
    be(page, name)


def say_i_am(page, name, answer):
    button(page.locator(".boardkit-statusbar"), "Hand in").click()
    page.get_by_label("Your name or number").fill(name)
    button(page, "Get my file or code").click()
    expect(button(page, "Download the file")).to_be_hidden()
    button(page, answer).click()


def guess(page, text):
    enter(page.locator(".bk-step").nth(1), "Your guess", text)
    expect(done(page)).to_have_count(2)
    expect_saved(page)


@pytest.fixture
def tablet(open_page, site_url):
    """Ana has done the first step, and is still there."""
    page = open_page(site_url + route(FIRST), **PHONE, **CALM)
    not_me(page)
    page.get_by_label("Your first and last name").fill("Ana Lê")
    button(page, "Start").click()
    do_steps(page, [0])
    expect_saved(page)
    yield page
    assert page.errors == []


@pytest.mark.parametrize("kind", ["folder", "one file"])
def test_a_new_tab_asks_only_once_the_device_has_work_and_a_reload_does_not(
    open_page, site_url, kind
):
    url = site_url if kind == "folder" else sites.built("boardkit.html").as_uri()
    page = open_page(url, **LAPTOP, **CALM)
    expect(button(page, "Roll")).to_be_enabled()
    page.close()
    page = page.context.new_page()
    page.goto(f"{url}#/app")
    button(page, "Roll").click()
    expect_saved(page)
    page.reload()
    expect(log(page).first).to_contain_text("Red rolled")
    page.close()
    page = page.context.new_page()
    page.goto(f"{url}#/app")
    expect_people(page, "Player 1")
    go_to(page, route(FIRST))
    expect(page).to_have_title(FIRST.title)
    expect_people(page, "Player 1")
    be_new(page, "Ben")
    expect_page_of(page, "Ben", 0)


def test_an_idle_page_hides_the_work_and_a_reload_does_not_uncover_it(tablet):
    guess(tablet, "37 %")
    for _ in range(2):
        stay_away(tablet, 9)
        expect(done(tablet)).to_have_count(2)
        tablet.keyboard.press("Shift")
    stay_away(tablet, 11)
    expect_people(tablet, "Ana Lê")
    assert "37" not in tablet.locator("main").text_content().replace(tablet.inner_text("small"), "")
    tablet.reload()
    expect_people(tablet, "Ana Lê")
    be(tablet, "Ana Lê")
    expect_page_of(tablet, "Ana Lê", 2)

    tablet.add_init_script("{ const now = Date.now; Date.now = () => now() + 11 * 60_000; }")
    tablet.reload()
    expect_people(tablet, "Ana Lê")


def be_a_namesake(page, label, added):
    page.locator("dialog").get_by_role("button", name="another pupil").click()
    page.get_by_label(label).fill(added)
    button(page.locator("dialog"), "Carry on").click()


def say_yes_i_am(page, name):
    page.get_by_role("button", name=f"Yes, I am {name} Last here on").click()


def test_a_name_that_the_device_has_is_that_person_only_if_they_say_so(tablet, open_page, site_url):
    not_me(tablet)
    be_new(tablet, "?")
    expect(tablet.get_by_role("alert")).to_have_text("Type your name first.")
    button(tablet, "Back").click()
    be_new(tablet, " ana  LÊ")
    expect(tablet.locator("dialog")).to_contain_text("was last here on")
    expect(tablet.locator(".bk")).to_have_count(0)
    button(tablet, "Yes, that was me").click()
    expect_page_of(tablet, "Ana Lê", 1)

    not_me(tablet)
    be_new(tablet, "Ana Lê")
    be_a_namesake(tablet, "Your class", "9C")
    expect_page_of(tablet, "Ana Lê (9C)", 0)
    do_steps(tablet, range(2))
    expect_saved(tablet)
    say_i_am(tablet, "Ana Lê", "Yes, change my name")
    be_a_namesake(tablet, "Your class", "9C")
    expect(button(tablet, "Close")).to_have_count(0)  # The page has begun again.
    expect_page_of(tablet, "Ana Lê (9C)", 2)
    say_i_am(tablet, "Ana Lê", "No, I am someone else")
    be_a_namesake(tablet, "Your class", "8B")
    expect_page_of(tablet, "Ana Lê (8B)", 0)

    not_me(tablet)
    be_new(tablet, "ana lê")
    expect(tablet.locator("dialog small")).to_contain_text(["Last here on"] * 3)
    say_yes_i_am(tablet, "Ana Lê (9C)")
    expect_page_of(tablet, "Ana Lê (9C)", 2)

    not_me(tablet)
    be_new(tablet)
    go_to(tablet, "#/app")
    button(tablet, "Roll").click()
    expect_saved(tablet)
    go_to(tablet, route(FIRST))
    button(tablet, "Hand in").click()
    enter(tablet, "Your name or number", "ANA LÊ")
    say_yes_i_am(tablet, "Ana Lê")
    expect_page_of(tablet, "Ana Lê", 1)
    go_to(tablet, "#/app")
    expect(log(tablet).first).to_contain_text("Red rolled")

    home = open_page(site_url + route(FIRST), **LAPTOP, **CALM)
    do_steps(home, range(3))
    button(tablet, "Open work").click()
    choose(tablet, "Choose a file", hand_in(home, "ana lê"))
    button(tablet, "Carry on with it").click()
    say_yes_i_am(tablet, "Ana Lê")
    expect_page_of(tablet, "Ana Lê", 3)
    not_me(tablet)
    expect_people(tablet, "Ana Lê", *(f"Ana Lê ({it})" for it in ("9C", "8B", "earlier work")))


def test_a_person_is_removed_from_every_tab_but_not_by_a_double_tap(tablet):
    other = tablet.context.new_page()
    other.goto(tablet.url)
    be_new(other, "Ben")
    do_steps(other, [0])
    expect_saved(other)
    not_me(other)
    button(other, "Remove someone").click()
    other.evaluate("""() => addEventListener("click", () => {
        const final = document.querySelector(".boardkit-final");
        final.click();
        window.wasAsked = final.isConnected;
    }, { once: true })""")
    be(other, "Ana Lê")
    assert other.evaluate("wasAsked")
    button(other, "No, go back").click()
    expect_people(other, "Ana Lê", "Ben")
    button(other, "Remove someone").click()
    be(other, "Ana Lê")
    button(other, "Remove Ana Lê for good").click()
    for page in (other, tablet):
        expect_people(page, "Ben")
        assert "Ana" not in page.evaluate(STORED)
    assert other.evaluate("localStorage.length") == 2
    be(other, "Ben")
    expect_page_of(other, "Ben", 1)


def test_someone_else_takes_only_what_they_did_even_after_a_reload(tablet):
    switch_to(tablet, "Ana Lê")  # Ben taps the wrong name.
    guess(tablet, "37 %")
    tablet.reload()
    expect(done(tablet)).to_have_count(2)
    go_to(tablet, "#/app")
    button(tablet, "Roll").click()
    expect_saved(tablet)
    go_to(tablet, route(FIRST))
    say_i_am(tablet, "Ben", "No, I am someone else")
    expect_page_of(tablet, "Ben", 0)
    complete(tablet.locator(".bk-step").first, activities(FIRST)[0])
    expect_page_of(tablet, "Ben", 2)
    expect(tablet.locator(".bk-step").nth(1)).to_contain_text("37 %")
    go_to(tablet, "#/app")
    expect(log(tablet).first).to_contain_text("Red rolled")

    switch_to(tablet, "Ana Lê")
    expect(button(tablet, "Roll")).to_be_enabled()
    expect(log(tablet)).to_have_text(["Each roll and move will be listed here."])
    go_to(tablet, route(FIRST))
    expect_page_of(tablet, "Ana Lê", 1)


def test_on_a_question_that_both_tried_each_keeps_their_own_tries(tablet):
    def tries_of(name):
        stored = [json.loads(it) for it in tablet.evaluate("Object.values(localStorage)")]
        [person] = (it["id"] for it in stored if it.get("name") == name)
        key = f"boardkit /maths/ work {person} lessons/{FIRST.path.name}"
        work = json.loads(json.loads(tablet.evaluate("(key) => localStorage[key]", key))["work"])
        return [it["tries"] for it in work["lesson"] if it.get("tries")]

    number = next(n for n, it in enumerate(activities(FIRST)) if isinstance(it, Question))
    do_steps(tablet, range(1, number))
    step = tablet.locator(".bk-step").nth(number)
    for text in ("1/7", "1/9"):
        switch_to(tablet, "Ana Lê")
        expect_page_of(tablet, "Ana Lê", number)
        enter(step, "Your answer", text)
        tablet.wait_for_function("(it) => JSON.stringify(localStorage).includes(it)", arg=text)
    say_i_am(tablet, "Ben", "No, I am someone else")
    expect_page_of(tablet, "Ben", 0)
    assert (tries_of("Ana Lê"), tries_of("Ben")) == ([["1/7"]], [["1/9"]])


def test_what_was_handed_in_stays_and_the_other_keeps_their_earlier_work(tablet):
    not_me(tablet)
    be_new(tablet, "Ben")
    do_steps(tablet, range(3))
    expect_saved(tablet)
    switch_to(tablet, "Ana Lê")
    say_i_am(tablet, "ben", "No, I am someone else")  # having done nothing
    button(tablet, "Yes, that was me").click()
    expect_page_of(tablet, "Ben", 3)

    switch_to(tablet, "Ana Lê")
    guess(tablet, "37 %")
    hand_in(tablet, "Ana Lê")
    button(tablet, "Close").click()
    do_steps(tablet, [2])
    expect_saved(tablet)
    say_i_am(tablet, "ben", "No, I am someone else")
    button(tablet, "Yes, that was me").click()
    expect_page_of(tablet, "Ben", 0)
    not_me(tablet)
    expect_people(tablet, "Ana Lê", "Ben", "Ben (earlier work)")
    be(tablet, "Ana Lê")
    expect_page_of(tablet, "Ana Lê", 2)
    switch_to(tablet, "Ben (earlier work)")
    expect_page_of(tablet, "Ben (earlier work)", 3)
