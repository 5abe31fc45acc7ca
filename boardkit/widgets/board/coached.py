"""Showing what needs a coach only once it is known that the game has one."""

from collections.abc import Iterator

from boardkit.coaching.survey import survey_of
from boardkit.engine.rules import Rules
from boardkit.session.clock import Action
from boardkit.widgets.ui import UI

SOLVING = '<p class="bk-note">Working out best play…</p>'


def once_coached(ui: UI, rules: Rules, action: Action, *, tells_fault: bool = False) -> None:
    """Run `action` now, or soon, or for a game with no coach never. It replaces any that waits."""
    survey = survey_of(rules)

    def work() -> Iterator[None]:
        for _ in survey.work:
            yield
        if survey.has_coach:
            action()
        elif survey.fault and tells_fault:
            ui.report(f"This game has no coach or review, because of an error. {survey.fault}")

    ui.clock.cancel("survey")
    if survey.has_coach:
        action()
    else:
        ui.clock.work("survey", work())
