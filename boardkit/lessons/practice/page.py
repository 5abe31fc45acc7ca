"""The Practice page: every topic and how it is going, or one question."""

from functools import partial
from html import escape
from typing import Any

from boardkit.lessons.cards.guide import Guide
from boardkit.lessons.cards.problem import ProblemCard
from boardkit.lessons.limits import STREAK_LENGTH
from boardkit.lessons.practice import mastery
from boardkit.lessons.practice.mastery import NEEDED, is_secure
from boardkit.lessons.practice.topic import LEVELS
from boardkit.lessons.practice.topics import TOPICS
from boardkit.lessons.records import StreakRecord
from boardkit.lessons.sets.reading import set_in_file
from boardkit.lessons.sets.writing import served_link
from boardkit.session.session import entered
from boardkit.widgets.panel import Panel
from boardkit.widgets.ui import show

ABOUT = (
    f"<h1>Practice</h1><p>Pick a topic and a level. Get {NEEDED} of your last {STREAK_LENGTH} "
    "questions right on the first try, and the level gets a ✓.</p>"
)
HOME = '<a class="bk-link" href="app.ipynb#lessons">All lessons</a>'


class PracticePage(Panel):
    def __init__(self) -> None:
        super().__init__("set", "boardkit.lessons")
        ui = self._ui
        work = ui.host.visit.work
        saved = map(StreakRecord.read, work.get("lesson", ()))
        self._streaks = {(it.topic, it.level): it for it in saved if it.topic in TOPICS}
        self._open = self._streaks.get((*(work.get("open") or ()),))  # the one on show
        self._stage, self._offer = ui.box("bk-sequence"), ui.html()
        self._fill(self._stage, ui.make(Guide))
        ui.browser.on_upload(lambda name, data: ui.act(partial(self._open_set, name, data)))
        ui.browser.observe(lambda _: ui.clock.run(self._follow_link), "address")
        self._update()
        ui.autosave.keep("lesson", lambda: [it.stored() for it in self._streaks.values()])
        ui.autosave.keep("open", lambda: self._open and (self._open.topic, self._open.level))

    def _follow_link(self) -> None:
        """A chapter links to its topic, which opens at the highest level that has been begun."""
        topic = self._ui.browser.address.partition("topic=")[2].replace("-", " ")
        if topic in TOPICS:
            own = "#/practice" if self._ui.host.visit.is_site else ""
            self._ui.browser.set_fragment(own, is_a_step=False)  # A reload stays where it is.
            level = max((it for name, it in self._streaks if name == topic), default=min(LEVELS))
            self._ui.act(partial(self._begin, topic, level))

    def _update(self) -> None:
        streak = self._open
        with entered(self._ui.session):
            self._ui.refill(
                self._stage, partial(self._question, streak) if streak else self._topics
            )
        self._ui.browser.scroll_to(".bk-opening")

    def _topics(self) -> list[Any]:
        ui = self._ui
        secure = {it.topic for it in self._streaks.values() if is_secure(it)}
        count = f"<p><b>{len(secure)} of {len(TOPICS)}</b> topics have a level with a ✓.</p>"
        from_a_file = ui.button("Open a file from your teacher", lambda: None, "bk-upload")
        return [
            ui.html("bk-opening", ABOUT + count),
            ui.box("bk-row", from_a_file, self._offer),
            ui.alert,
            ui.box("bk-card bk-topics", *map(self._topic_row, TOPICS)),
            ui.box("bk-row", ui.html(value=HOME)),
        ]

    def _topic_row(self, topic: str) -> Any:
        ui, buttons = self._ui, []
        for level, name in LEVELS.items():
            streak = self._streaks.get((topic, level), StreakRecord())
            begun = f" {sum(streak.latest)}/{len(streak.latest)}" * bool(streak.latest)
            label, look = (f"✓ {name}", "bk-on") if is_secure(streak) else (name + begun, "")
            buttons.append(ui.button(label, partial(self._begin, topic, level), f"bk-quiet {look}"))
        title = ui.html(value=f"<h2>{TOPICS[topic].title}</h2>")
        return ui.box("bk-topic", title, ui.box("bk-row bk-fill", *buttons))

    def _question(self, streak: StreakRecord) -> list[Any]:
        ui = self._ui
        problem = mastery.open_problem(streak, ui.autosave.seed)
        heading, ways = ui.html("bk-opening"), ui.box("bk-row bk-ways")

        def move_on() -> None:
            if card in self._stage.children and card.is_done:  # and not half of a double tap
                mastery.move_on(streak, ui.autosave.seed)
                self._update()

        onward = ui.button("Next question", move_on, "bk-primary")
        harder = ui.button("Go up a level", partial(self._begin, streak.topic, streak.level + 1))
        ways.children = (onward, harder, ui.button("All topics", self._leave, "bk-quiet"))

        def show_progress() -> None:
            heading.value = _heading(streak)
            is_done = card.is_done
            onward.description = (
                "Next question" if streak.latest[-1:] == [True] else "Another like it"
            )
            show(onward, is_done)
            show(harder, is_done and is_secure(streak) and streak.level < len(LEVELS))

        def tried() -> None:
            mastery.count_try(streak, problem)
            show_progress()

        show_ways = partial(ui.browser.scroll_to, ".bk-ways")
        card = ui.keep(ProblemCard(problem, streak, show_ways, on_try=tried))
        show_progress()
        return [heading, card, ways, ui.alert]

    def _begin(self, topic: str, level: int) -> None:
        self._open = self._streaks.setdefault((topic, level), mastery.new_streak(topic, level))
        self._update()

    def _leave(self) -> None:
        self._open = None
        self._update()

    def _open_set(self, name: str, data: bytes) -> None:
        self._offer.value = ""
        made = set_in_file(data, name)
        label = f"Start “{escape(made.heading)}”"
        self._offer.value = f'<a class="bk-link" href="{served_link(made)}">{label}</a>'


def _heading(streak: StreakRecord) -> str:
    marks = ['<li class="bk-hit">✓</li>' if it else "<li>✗</li>" for it in streak.latest]
    marks += ['<li class="bk-to-come"></li>'] * (STREAK_LENGTH - len(marks))
    secure = "<b>You can do this level!</b>" * is_secure(streak)
    return (
        f"<h1>{TOPICS[streak.topic].title}</h1><div class='bk-streak'>{LEVELS[streak.level]}"
        f"<ol aria-label='Your latest first tries'>{''.join(marks)}</ol>{secure}</div>"
    )
