"""What a pupil does with each kind of activity. `card` is its part of the page."""

import re

from playwright.sync_api import expect

from boardkit.lessons.sample_space import squares_of
from tests.browser.playing import button
from tests.lessons.doing import again, kind_of, text_of


def enter(card, box, text):
    card.get_by_label(box, exact=True).fill(text)
    card.get_by_label(box, exact=True).press("Enter")


def reply(card):
    return card.locator(".bk-reply")


def go_on(card):
    button(card, "Continue").click()


def choose(card, choice):
    """By its name in a screen reader, to which a stacked fraction is "7 over 6"."""
    button(card, choice.replace("/", " over ")).click()


def play(card, activity):
    go_on(card)
    expect(reply(card)).to_contain_text("first")
    for _ in range(activity.rolls):
        board = card.locator("canvas").element_handle()
        words = activity.position.next_device().words
        button(card, words.use.title()).click()
        expect(card.locator(".bk-log")).to_contain_text(words.used)
        button(card, again(activity)).click()
        card.page.wait_for_function("board => !board.isConnected", arg=board)
    go_on(card)


def prediction(card, activity):
    if activity.choices:
        choose(card, activity.choices[-1])
        button(card, "Lock it in").click()
    else:
        enter(card, "Your guess", "50 %")


def question(card, activity):
    def give(answer):
        if activity.choices:
            choose(card, answer)
        else:
            enter(card, "Your answer", text_of(answer))

    for slip, aimed in list(activity.slips.items())[:1]:
        give(slip)
        expect(reply(card)).to_contain_text(aimed)
    give(activity.answer)
    expect(reply(card)).to_contain_text("Right")


def try_it(card, activity):
    for number, name in enumerate(list(activity.choices)[:2]):
        if number:
            button(card, name).click()
            expect(card.locator(".bk-summary")).to_have_text("No trials yet.")
        button(card, "1,000").click()
        expect(card.locator(".bk-summary")).to_contain_text("of 1,000")
    expect(card.get_by_role("img", name="Histogram")).to_be_visible()
    expect(button(card, "Exact answer")).to_have_count(0)
    go_on(card)


def look_back(card, activity):
    expect(card).to_contain_text(activity.prediction.key())
    chart = "The estimate so far" if activity.trials.mean else "Histogram"
    expect(card.get_by_role("img", name=chart)).to_be_visible()
    enter(card, "In your words", "Chance has no memory.")


def dice_tally(card, activity):
    enter(card, "Your rolls", "3, 6, 1, 4, 4, 2, 9, 5, 1, 3, 3, 2")
    expect(reply(card)).to_contain_text("Added 11 rolls. Not a roll of this die: '9'")
    expect(card.get_by_label("Your rolls", exact=True)).to_have_value("9")  # left to be fixed
    enter(card, "Your rolls", "six")
    if card.page.locator(".bk-in-class").count():
        button(card, "Get the class's rolls").click()
        expect(reply(card)).to_contain_text("The others have")
    else:
        enter(card, "Classmates' rolls", "625314461235")
    button(card, "Roll 6,000 more").click()
    expect(card.get_by_role("img", name="The computer")).to_be_visible()
    if not card.page.locator(".bk-in-class").count():  # There, the others may have no rolls yet.
        expect(card.locator(".bk-chart")).to_have_count(3)
    go_on(card)


def fill_in(card, activity):
    if hasattr(activity, "steps"):  # Each wrong row of a scale gets its own hint.
        wrong = [name for name, chance in activity.events.items() if chance][:2]
        for name in wrong:
            card.get_by_label(f"{name}: 0/{activity.steps}", exact=True).check()
        button(card, "Check").click()
        expect(card.get_by_text("0 means impossible")).to_have_count(2)
    for name, answer in activity.answers.items():
        if hasattr(activity, "steps"):
            card.get_by_label(f"{name}: {answer}", exact=True).check()
        else:
            card.get_by_label(name, exact=True).fill(answer)
    button(card, "Check").click()
    expect(reply(card)).to_contain_text("All right")


def outcome_grid(card, activity):
    stray = next(square for square, belongs in activity.squares.items() if not belongs)
    card.locator(f"[value='{stray}']").click()
    button(card, "Check my painting").click()
    expect(reply(card)).to_contain_text(f"Look again at {squares_of(activity.rules)[stray][0]}")
    card.locator(f"[value='{stray}']").press("Enter")
    expect(card.get_by_text("Painted: 0 of")).to_be_visible()
    paint = "(card, all) => all.forEach((it) => card.querySelector(`[value='${it}']`).click())"
    card.evaluate(paint, activity.wanted)
    button(card, "Check my painting").click()
    expect(reply(card)).to_contain_text(f"{len(activity.wanted)} of the {len(activity.squares)}")


def move_and_watch(card, activity):
    expect(card).to_contain_text("91 of 216")
    button(card, "5").click()
    button(card, "Put on a5").click()
    expect(card).to_contain_text("152 of 216")
    go_on(card)


def peek(card, activity):
    for die, left in ((1, 36), (2, 6), (3, 1)):
        button(card, f"Uncover die {die}").click()
        expect(card.locator(".bk-recap")).to_contain_text(f"can see: {left}.")
    button(card, "Roll again").click()
    button(card, "Uncover die 2").click()
    go_on(card)


def two_way_table(card, activity):
    for name, left in (("A 6", 91), ("Equal dice", 96)):
        button(card, name).click()
        expect(card.locator(".bk-scroll")).to_contain_text(f"{left} of the 216")
    go_on(card)


def die_test(card, activity):
    button(card, "Roll 200").click()
    expect(card.get_by_role("img", name="The mystery die")).to_be_visible()
    expect(card).not_to_contain_text("weights")
    button(card, "It is fair").click()
    expect(reply(card)).to_contain_text("weights")


def match(card, activity):
    button(card, "Play 10 matches").click()
    expect(card.locator(".bk-scores li")).to_have_count(10)
    go_on(card)


def studio(card, activity):
    for label in ("Make a stall", "Next: play it", "Play once"):
        button(card, label).click()
    expect(button(card, "Predict")).not_to_have_class(re.compile("bk-to-come"))
    button(card, "Next: predict").click()
    card.get_by_label("Your guess").fill("-1")
    card.get_by_label("Your guess").press("Enter")
    expect(card).to_contain_text("It is locked in.")
    button(card, "Next: run many games").click()
    for count in ("10", "1,000", "10,000"):
        button(card, f"Run {count}").click()
        expect(button(card, f"Run {count} again")).to_be_visible()
    button(card, "Next: the exact answer").click()
    expect(card).to_contain_text("Out of 10,000")
    button(card, "Next: change it").click()
    card.get_by_label("Explain it in your own words").fill("It is not fair.")
    button(card, "Finish my project").click()


WAYS = [play, prediction, question, try_it, look_back, dice_tally, fill_in, outcome_grid]
WAYS += [move_and_watch, peek, two_way_table, die_test, match, studio]


def complete(card, activity):
    ways = {way.__name__.replace("_", ""): way for way in WAYS}
    ways[kind_of(activity)](card, activity)
