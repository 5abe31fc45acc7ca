"""A page in Firefox or WebKit, worked with a real pointer and real keys."""

from base64 import b64decode

from tests.launch import wait_until

ENTER = "\ue007"
# What each script may call. `named` finds a control as a person would, by its words or its label.
HELPERS = """
const all = (selector) => [...document.querySelectorAll(selector)];
const shown = (selector) =>
    all(selector).filter((it) => it.getClientRects().length && !it.disabled);
const names = (it) => [it.ariaLabel, it.textContent, it.labels?.[0]?.textContent];
const named = (selector, name) =>
    shown(selector).find((it) => names(it).some((it) => it?.trim() === name));
"""
# An element's middle, if a press there would land on it.
AIM = """
const aim = (element) => {
    if (!element) return null;
    element.scrollIntoView({ block: "center", behavior: "instant" });
    const box = element.getBoundingClientRect();
    const middle = [box.x + box.width / 2, box.y + box.height / 2].map(Math.round);
    return element.contains(document.elementFromPoint(...middle)) ? middle : null;
};
"""


class Page:
    def __init__(self, send):
        self._send = send
        send("SetWindowRect", width=1366, height=900)

    def open(self, url):
        self._send("Navigate", url=url)

    def reload(self):
        self._send("Refresh")

    def screenshot(self, path):
        path.write_bytes(b64decode(self._send("TakeScreenshot", full=False)))

    def evaluate(self, function, *arguments):
        script = f"{HELPERS}{AIM} return ({function})(...arguments);"
        return self._send("ExecuteScript", script=script, args=arguments)

    def wait_for(self, function, *arguments):
        try:
            return wait_until(lambda: self.evaluate(function, *arguments), (function, arguments))
        except TimeoutError as error:
            error.add_note(f"The page says:\n{self.evaluate('() => document.body.innerText')}")
            raise

    def expect(self, selector, text=""):
        has = "(selector, text) => shown(selector).some((it) => it.textContent.includes(text))"
        self.wait_for(has, selector, text)

    def click_at(self, x, y):
        steps = [{"type": "pointerMove", "x": x, "y": y, "duration": 0}]
        steps += [{"type": it, "button": 0} for it in ("pointerDown", "pointerUp")]
        self._send("PerformActions", actions=[{"type": "pointer", "id": "mouse", "actions": steps}])

    def press(self, name, within="body", kind="button"):
        """Click a control once it has stopped moving."""
        places = [None]

        def is_still():
            places.append(self.wait_for("(...it) => aim(named(...it))", f"{within} {kind}", name))
            return places[-1] == places[-2]

        wait_until(is_still, f"{name} to keep still")
        self.click_at(*places[-1])

    def enter(self, box, text, within="body"):
        def has_focus():  # A card that is still arriving can move between the aim and the click.
            self.press(box, within, "input")
            is_active = "(...it) => named(...it) === document.activeElement"
            return self.evaluate(is_active, f"{within} input", box)

        wait_until(has_focus, f"the focus in {box}")
        keys = [{"type": way, "value": it} for it in text + ENTER for way in ("keyDown", "keyUp")]
        self._send("PerformActions", actions=[{"type": "key", "id": "keys", "actions": keys}])

    def choose(self, label, option):
        """A drop-down list opens outside the page, where the pointer cannot follow."""
        script = """(label, text) => {
            const list = named("select", label);
            const option = [...(list?.options ?? [])].find((it) => it.value === text);
            if (!option) return false;
            option.selected = true;
            return list.dispatchEvent(new Event("change", { bubbles: true }));
        }"""
        self.wait_for(script, label, option)

    def replacing(self, selector, act):
        """Call `act`, and wait until another element has taken the place of this one."""
        self.wait_for("(it) => all(it)[0]?.toggleAttribute('data-old', true)", selector)
        act()
        self.expect(f"{selector}:not([data-old])")

    def expect_drawn(self, within="body"):
        has_paint = """(selector) => shown(selector).some((it) =>
            it.getContext("2d").getImageData(it.width / 2, it.height / 2, 1, 1).data[3] > 0)"""
        self.wait_for(has_paint, f"{within} canvas")
