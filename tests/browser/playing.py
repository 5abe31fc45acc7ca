"""What a player does on a page, and what they can see there."""

import re

from playwright.sync_api import expect

LAPTOP = {"viewport": {"width": 1366, "height": 660}}
PHONE = {
    "viewport": {"width": 390, "height": 700},
    "device_scale_factor": 2,
    "has_touch": True,
    "is_mobile": True,
}
CALM = {"reduced_motion": "reduce"}

MOST_ACTIONS = 3_000


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def joined(page, name="I am new here"):
    """Answer "Who are you?", to which a class's link leads."""
    button(page, name).click()
    return page


def unlock(page, password="chalk and cheese"):
    """Choose the class book's password, or type it if that has been done."""
    boxes = page.locator("input[type=password]")
    expect(boxes.first).to_be_visible()
    for box in boxes.all():
        box.fill(password)
    boxes.last.press("Enter")
    return page


def expect_saved(page):
    expect(page.locator(".bk-saved").get_by_text("✓ Saved")).to_be_visible()


def status(page):
    return page.locator(".bk-status b")


def log(page):
    return page.locator(".bk-log li")


def picture(canvas):
    return canvas.evaluate("canvas => canvas.toDataURL()")


def expect_drawn(canvas):
    """Wait until the middle of a canvas has paint on it."""
    middle = "c => c.getContext('2d').getImageData(c.width / 2, c.height / 2, 1, 1).data[3] > 0"
    canvas.page.wait_for_function(middle, arg=canvas.element_handle())


def set_options(page, pace=None, real_dice=False):
    button(page, "Options").click()
    if pace:
        page.get_by_label("Pace").select_option(pace)
    if real_dice:
        page.get_by_label("Type in real dice").check()
    button(page, "Options").click()


def type_dice(page, text):
    expect(button(page, "Roll")).to_be_enabled()
    page.get_by_label("Real dice", exact=True).fill(text)
    button(page, "Use these dice").click()


def start_game(page, length, players=None):
    button(page, "New game").click()
    page.get_by_label("Length").select_option(length)
    if players:
        page.get_by_label("Players").select_option(players)
    with_old_board = page.locator("canvas").element_handle()
    button(page, "Start the game").click()
    page.wait_for_function("canvas => !canvas.isConnected", arg=with_old_board)


def open_game(page, game, path):
    game.save(path)
    button(page, "Save or open").click()
    with page.expect_file_chooser() as chooser:
        button(page, "Open a saved game").click()
    chooser.value.set_files(path)


# The next thing to press, as a racer would: the highest target, or else a piece, or else Roll.
NEXT = """() => {
    if (document.querySelector('.bk-banner')) return 'over';
    const top = (element) => element.getBoundingClientRect().top;
    const all = (selector) => [...document.querySelectorAll(selector)];
    const [next] = [
        ...all('.bk-target').sort((a, b) => top(a) - top(b)),
        ...all('.bk-source').sort((a, b) => top(b) - top(a)),
        ...all('.bk-actions button:enabled'),
    ];
    if (!next) return null;
    const box = next.getBoundingClientRect();
    return [box.x + box.width / 2, box.y + box.height / 2];
}"""
SNAPSHOT = "() => document.querySelector('.bk-layout').innerHTML"


def play_on(page, press, presses=MOST_ACTIONS):
    """Press whatever is on offer with `press(x, y)`. Return the winner, if one is shown by then."""
    for _ in range(presses):
        offered = page.wait_for_function(NEXT).json_value()
        if offered == "over":
            return re.fullmatch(r"(\w+) wins!", page.locator(".bk-banner").inner_text().strip())[1]
        press_and_wait(page, lambda at=offered: press(*at))
    return None


def press_and_wait(page, press):
    """Press, and wait for the page to change. A press that came too early is simply repeated."""
    before = page.evaluate(SNAPSHOT)
    press()
    page.evaluate(
        f"""async (before) => {{
            for (let waits = 0; waits < 40 && ({SNAPSHOT})() === before; waits++)
                await new Promise((resolve) => setTimeout(resolve, 10));
        }}""",
        before,
    )


def from_teach(page, name):
    """The site's way to one of the teacher's pages. A lesson has no link to Teach."""
    link = page.locator("footer").get_by_role("link", name=name)
    expect(link).to_be_hidden()
    page.locator("[data-place=learn]").click()
    page.locator("[data-place=teach]").click()
    link.click()


def follow_the_how_tos(page):
    """From the first of them to a heading in another, which has its picture."""
    expect(page).to_have_title("Teach a lesson · boardkit")
    page.get_by_role("link", name="print", exact=True).click()
    expect(page.get_by_role("heading", name="The pack")).to_be_in_viewport()
    page.get_by_role("link", name="Keep classes and marks").click()
    page.get_by_role("link", name="your copy").click()
    expect(page.get_by_role("heading", name="Keeping it")).to_be_in_viewport()
    expect(page.get_by_role("img", name="Term")).not_to_have_js_property("naturalWidth", 0)
