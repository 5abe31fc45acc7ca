"""How quickly the app loads and answers a click, against a bare ipycanvas page in the same run.

Run from the top of the checkout: python -m benchmarks.pages
"""

import time
from statistics import median

from playwright.sync_api import sync_playwright

from boardkit.server.notebooks import bundled_notebooks
from tests import launch

LOADS = 7
LESSON_LOADS = 3
CLICKS = 21
WINDOW = {"width": 1366, "height": 768}

BARE = """
import ipywidgets
from ipycanvas import Canvas
from ipycanvas.canvas import _CanvasManager

manager = _CanvasManager(caching=True)
canvas = Canvas(width=600, height=600, _canvas_manager=manager)
clicks = 0

def draw(_=None):
    global clicks
    clicks += 1
    manager._current_canvas = None
    canvas.clear()
    canvas.fill_circle(300, 300, 50 + clicks % 50)
    manager.flush()

canvas.on_client_ready(draw)
button = ipywidgets.Button(description="Roll")
button.on_click(draw)
ipywidgets.VBox([button, canvas])
"""

# A canvas in the page changes only by a copy from its model, so time that call. Reading a pixel
# back makes the browser finish drawing, so that work is counted too.
WATCH = """
const copy = CanvasRenderingContext2D.prototype.drawImage;
CanvasRenderingContext2D.prototype.drawImage = function (...args) {
    copy.apply(this, args);
    if (this.canvas.isConnected && window.onPaint) {
        this.getImageData(0, 0, 1, 1);
        window.onPaint(performance.now());
        window.onPaint = null;
    }
};
"""
IS_DRAWN = """() => {
    const c = document.querySelector('canvas');
    return c?.getContext('2d').getImageData(c.width / 2, c.height / 2, 1, 1).data[3] > 0
        && performance.now();
}"""
CAN_ROLL = """() => [...document.querySelectorAll('button')].some(
    (button) => button.textContent === 'Roll' && !button.disabled && button.offsetParent
) && performance.now()"""
CLICK = """(button) => new Promise((resolve) => {
    const clicked = performance.now();
    window.onPaint = (painted) => resolve(painted - clicked);
    button.click();
})"""


def open_page(context, url):
    page = context.new_page()
    page.add_init_script(WATCH)
    page.goto(url, wait_until="commit")
    return page, page.wait_for_function(IS_DRAWN, polling=20, timeout=90_000).json_value()


def load_ms(context, url, rest=0):
    time.sleep(rest)  # lets the server get a kernel ready for the next visitor
    page, milliseconds = open_page(context, url)
    page.goto("about:blank")
    page.close()
    return milliseconds


def compare_loads(context, title, bare, app, rest):
    pairs = [(load_ms(context, bare, rest), load_ms(context, app, rest)) for _ in range(LOADS + 1)]
    bare_ms, app_ms = map(median, zip(*pairs[1:], strict=True))  # the first fills the cache
    print(f"{title}: bare {bare_ms:.0f} ms, app {app_ms:.0f} ms, ratio {app_ms / bare_ms:.2f}")


def control_ms(context, url):
    """From the request until Roll can be pressed."""
    page = context.new_page()
    page.goto(url, wait_until="commit")
    milliseconds = page.wait_for_function(CAN_ROLL, polling=20, timeout=90_000).json_value()
    page.goto("about:blank")
    page.close()
    return milliseconds


def compare_lessons(context, bare_url, app_url):
    for lesson in sorted((bundled_notebooks() / "lessons").glob("*.ipynb")):
        pairs = []
        for _ in range(LESSON_LOADS):
            time.sleep(1)
            lesson_ms = control_ms(context, f"{app_url}lessons/{lesson.name}")
            pairs.append((control_ms(context, bare_url), lesson_ms))
            time.sleep(2)
        bare_ms, lesson_ms = map(median, zip(*pairs, strict=True))
        print(f"{lesson.stem}: {lesson_ms:.0f} ms, ratio {lesson_ms / bare_ms:.2f}", flush=True)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def click_ms(page):
    page.bring_to_front()
    page.wait_for_timeout(150)
    return button(page, "Roll").evaluate(CLICK)


def take_back(page):
    """Undo until the game is at its start, so that Roll can be timed again."""
    page.wait_for_timeout(350)
    while button(page, "Undo").is_enabled():
        button(page, "Undo").dispatch_event("click")  # It may be turned off at any moment.
        page.wait_for_timeout(150)


def compare_clicks(context, bare_url, app_url):
    (bare, _), (app, _) = open_page(context, bare_url), open_page(context, app_url)
    for game in ("Wahoo", "Forward Advance"):
        button(app, game).click()
        app.get_by_role("img", name=f"{game} board").wait_for(state="attached")
        pairs = []
        for _ in range(CLICKS):
            pairs.append((click_ms(bare), click_ms(app)))
            take_back(app)
        bare_ms, app_ms = map(median, zip(*pairs, strict=True))
        print(
            f"Click to pixel, {game}: bare {bare_ms:.0f} ms, app {app_ms:.0f} ms, "
            f"ratio {app_ms / bare_ms:.2f}"
        )


def report_frames():
    """The drawing message of every step of a whole game, animation included."""
    from ipycanvas.canvas import _CanvasManager

    import boardkit as bk
    from boardkit.drawing.scene import scene_of
    from boardkit.widgets.board.view import BoardView
    from boardkit.widgets.ui import UI

    sizes = []
    _CanvasManager.send = lambda _, __, buffers: sizes.append(sum(b.nbytes for b in buffers))
    for rules in (bk.Wahoo(), bk.ForwardAdvance()):
        game = bk.Game(rules, bots="greedy", seed=1)
        table = BoardView(UI(), scene_of(game.state))
        sizes.clear()
        table._repaint()  # as when a page opens
        while not game.state.is_over:
            table.animate(game.step(), scene_of(game.state).showing(game.state, game.history))
        first, *steps = (size / 1000 for size in sizes)
        print(
            f"Drawing a step, {rules.title}: median {median(steps):.1f} KB, "
            f"largest {max(steps):.1f} KB; the wooden board, sent once, {first:.0f} KB"
        )


def main():
    report_frames()
    with sync_playwright() as playwright, launch.launch_chromium(playwright) as browser:
        context = browser.new_context(viewport=WINDOW)
        with launch.serve_cells([BARE]) as bare, launch.serve_app() as app:
            one_button, games = (f"{it.url}app.ipynb" for it in (bare, app))
            compare_loads(context, "Request to drawn board", one_button, games, rest=4)
            compare_clicks(context, one_button, games)
            compare_lessons(context, one_button, app.url)


if __name__ == "__main__":
    main()
