"""The Practice page: every topic and how it is going, or one question."""

from functools import partial
from typing import Any

from boardkit.lessons.cards.problem import ProblemCard
from boardkit.lessons.practice.mastery import LATEST, NEEDED, Mastery, Streak
from boardkit.lessons.practice.topic import LEVELS
from boardkit.lessons.practice.topics import TOPICS
from boardkit.lessons.sets.opening import way_in
from boardkit.session.session import entered
from boardkit.widgets.panel import Panel
from boardkit.widgets.ui import show

ABOUT = (
    "<h1>Practice</h1><p>Pick a topic and a level. It is <b>secure</b> while "
    f"{NEEDED} of your last {LATEST} answers were right first time.</p>"
)
HOME = '<a class="bk-link" href="app.ipynb">Games and lessons</a>'


class PracticePage(Panel):
    def __init__(self) -> None:
        super().__init__("set", "boardkit.lessons")
        ui = self._ui
        self._mastery = Mastery.read(ui.host.visit.work.get("practice", {}))
        self._stage, self._offer = ui.box("bk-sequence"), ui.html()
        self._fill(self._stage)
        ui.browser.on_upload(lambda name, data: ui.act(partial(self._open_set, name, data)))
        self._update()
        ui.autosave.keep("practice", lambda: self._mastery)

    def _update(self) -> None:
        with entered(self._ui.session):
            self._ui.refill(self._stage, self._question if self._mastery.open else self._topics)
        self._ui.browser.scroll_to(".bk-opening")

    def _topics(self) -> list[Any]:
        ui = self._ui
        secure = {it.topic for it in self._mastery.streaks if it.is_secure}
        count = f"<p><b>{len(secure)} of {len(TOPICS)}</b> topics have a secure level.</p>"
        from_a_file = ui.button("Open a file from your teacher", lambda: None, "bk-quiet bk-upload")
        return [
            ui.html("bk-opening", ABOUT + count),
            ui.box("bk-card bk-topics", *map(self._topic_row, TOPICS)),
            ui.box("bk-row", ui.html(value=HOME), from_a_file, self._offer),
            ui.alert,
        ]

    def _topic_row(self, topic: str) -> Any:
        ui, buttons = self._ui, []
        for level, name in LEVELS.items():
            streak = self._mastery.streak(topic, level)
            begun = f" {sum(streak.latest)}/{len(streak.latest)}" * bool(streak.latest)
            label, look = (f"✓ {name}", "bk-on") if streak.is_secure else (name + begun, "")
            buttons.append(ui.button(label, partial(self._begin, topic, level), f"bk-quiet {look}"))
        title = ui.html(value=f"<h2>{TOPICS[topic].title}</h2>")
        return ui.box("bk-topic", title, ui.box("bk-row bk-fill", *buttons))

    def _question(self) -> list[Any]:
        ui, streak = self._ui, self._mastery.streak(*self._mastery.open or ("", 0))
        problem = streak.open_problem(ui.autosave.seed)
        heading, ways = ui.html("bk-opening"), ui.box("bk-row bk-ways")

        def move_on() -> None:
            if streak.record.done:  # and so not the second half of a double tap
                streak.move_on(ui.autosave.seed)
                self._update()

        onward = ui.button("Next question", move_on, "bk-primary")
        harder = ui.button("Go up a level", partial(self._begin, streak.topic, streak.level + 1))
        ways.children = (onward, harder, ui.button("All topics", self._leave, "bk-quiet"))

        def show_progress() -> None:
            heading.value = _heading(streak)
            is_done = streak.record.done
            onward.description = (
                "Next question" if streak.latest[-1:] == [True] else "Another like it"
            )
            show(onward, is_done)
            show(harder, is_done and streak.is_secure and streak.level < len(LEVELS))

        show_ways = partial(ui.browser.scroll_to, ".bk-ways")
        card = ui.keep(ProblemCard(problem, streak.record, show_ways, on_try=show_progress))
        show_progress()
        return [heading, card, ways, ui.alert]

    def _begin(self, topic: str, level: int) -> None:
        self._mastery.begin(topic, level)
        self._update()

    def _leave(self) -> None:
        self._mastery.open = None
        self._update()

    def _open_set(self, name: str, data: bytes) -> None:
        self._offer.value = ""
        self._offer.value = way_in(data, name)


def _heading(streak: Streak) -> str:
    marks = ['<li class="bk-hit">✓</li>' if it else "<li>✗</li>" for it in streak.latest]
    marks += ['<li class="bk-to-come"></li>'] * (LATEST - len(marks))
    secure = "<b>Secure!</b>" * streak.is_secure
    return (
        f"<h1>{TOPICS[streak.topic].title}</h1><div class='bk-streak'>{LEVELS[streak.level]}"
        f"<ol aria-label='Your latest first tries'>{''.join(marks)}</ol>{secure}</div>"
    )
