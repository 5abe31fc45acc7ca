"""A game and a lesson in the engines of Firefox and Safari. Chromium has the fuller tests."""

import re

from tests import sites
from tests.lessons.doing import text_of
from tests.lessons.keys import LESSONS, activities

MOST_PRESSES = 1_000
DUE = ".bk-step[data-due]"
NEXT = """() => all(".bk-banner").length ? "over" :
    aim([".bk-target", ".bk-source", ".bk-actions button"].flatMap(shown)[0])"""


def test_a_short_game_against_the_hard_bot_has_a_winner(page, address_of):
    page.open(address_of())
    page.expect_drawn()
    page.press("Options")
    page.choose("Pace", "Instant")
    page.press("Options")
    page.press("New game")
    page.choose("Length", "Sprint: one marble")
    page.wait_for("() => !named('select', 'Blue')")
    page.choose("Yellow", "Hard bot")
    page.replacing("canvas", lambda: page.press("Start the game"))
    page.expect(".bk-players", "hard")
    for _ in range(MOST_PRESSES):
        if (offered := page.wait_for(NEXT)) == "over":
            break
        page.click_at(*offered)
    banner = page.evaluate("() => all('.bk-banner')[0]?.innerText.trim() ?? ''")
    assert re.fullmatch("(Red|Yellow) wins!", banner)
    page.expect_drawn()


def play(page, activity):
    page.expect_drawn(DUE)
    for _ in range(activity.rolls):
        page.press("Roll", DUE)
        page.expect(f"{DUE} .bk-log", "rolled")
        page.replacing(f"{DUE} canvas", lambda: page.press("Put the pieces back", DUE))
    page.press("Continue", DUE)


def prediction(page, activity):
    page.enter("Your guess", "37 %", DUE)


def dice_tally(page, activity):
    page.enter("Your rolls", "3, 6, 1, 4, 4, 2, 6, 5, 1, 3, 3, 2", DUE)
    page.expect(f"{DUE} .bk-reply", "Added 12 rolls")
    page.press("Roll 6,000 more", DUE)
    page.expect(f"{DUE} .bk-chart", "The computer")
    page.press("Continue", DUE)


def try_it(page, activity):
    page.press("1,000", DUE)
    page.expect(f"{DUE} .bk-summary", "of 1,000")
    page.press("Continue", DUE)


def question(page, activity):
    page.enter("Your answer", text_of(activity.answer), DUE)
    page.expect(f"{DUE} .bk-reply", "Right")


def look_back(page, activity):
    page.expect(DUE, "37")  # the guess, which was made before the reload
    page.enter("In your words", "Chance has no memory.", DUE)


WAYS = [play, prediction, dice_tally, try_it, question, look_back]


def test_a_lesson_is_completed_with_a_reload_half_way(page, address_of):
    ways = {way.__name__.replace("_", ""): way for way in WAYS}
    steps = activities(LESSONS[0])
    mark_due = """(number) => {
        all("[data-due]").forEach((it) => it.removeAttribute("data-due"));
        return all(".bk-step")[number]?.toggleAttribute("data-due");
    }"""
    is_on_screen = """(it) => {
        const { top } = all(it)[0].getBoundingClientRect();
        return !document.getElementById("starting") && top >= 0 && top < innerHeight;
    }"""
    page.open(address_of(LESSONS[0]))
    for number, activity in enumerate(steps):
        if number == len(steps) // 2:
            page.reload()
        page.wait_for("(count) => all('.bk-step.bk-done').length === count", number)
        page.wait_for(mark_due, number)
        page.expect(DUE, activity.prompt)
        if number == len(steps) // 2:  # It opens again at the step that is due.
            page.wait_for(is_on_screen, f"{DUE} .bk-prompt")
        ways[type(activity).__name__.lower()](page, activity)
        page.expect(f"{DUE}.bk-done")
    page.expect("button.bk-onward", "Download")


def expect_a_class_book_that_outlasts_a_reload(page, url):
    page.press("Learn", kind="a")
    page.press("Teach", kind="a")
    page.press("Class book", kind="a")
    page.enter("Choose a password (8 or more characters)", "blue whale chalk")
    page.expect("[role=alert]", "not the same")
    page.enter("Type it again", "blue whale chalk")
    page.expect("h2", "Homework from")
    page.open("about:blank")
    page.open(f"{url}#/teacher")
    page.enter("Password", "blue whale chalk")
    page.expect("h2", "Homework from")


def test_the_site_in_one_file_rolls_when_opened_from_the_disk(page):
    page.open(sites.built("boardkit.html").as_uri() + "#/app")
    page.expect_drawn()
    page.press("Roll")
    page.expect(".bk-log", "rolled")
    expect_a_class_book_that_outlasts_a_reload(page, sites.built("boardkit.html").as_uri())
    page.open(f"{sites.built('boardkit.html').as_uri()}#/pack/index.html")
    for link, text in (("Worksheet", "Write down your prediction"), ("Rules", "How to play")):
        page.press(link, kind="a")
        page.expect("body", text)
        page.evaluate("() => history.back()")


def test_the_site_opens_from_its_snapshot_with_no_host(page):
    with sites.served_site() as url:
        page.open(f"{url}#/app")
        page.expect_drawn()
        page.expect("#offline", "✓ Ready")
    page.open("about:blank")  # Firefox's driver reloads as Shift does, past the service worker.
    page.open(f"{url}#/app")
    page.press("Roll")
    page.expect(".bk-log", "rolled")
    expect_a_class_book_that_outlasts_a_reload(page, url)
