"""Making a stall, with the forms of Make a lesson. It shows no chances, which come later."""

from collections.abc import Callable
from typing import Any

from boardkit.engine.dice import Face
from boardkit.engine.errors import BoardkitError
from boardkit.lessons.designs.stall import Stall
from boardkit.lessons.forms.event_menus import require_fit
from boardkit.lessons.forms.event_rows import EventPicker, EventRows, points_in, whole_in
from boardkit.lessons.forms.following import Follower
from boardkit.lessons.forms.stages_form import StagesForm, can_be_shown
from boardkit.lessons.sets.asks import EVENTS, MOST_EVENTS, MOST_POINTS, Event, Scoring
from boardkit.lessons.sets.events import with_event
from boardkit.lessons.sets.first_asks import another_event
from boardkit.lessons.sets.parts import Situation
from boardkit.widgets.browser import style_tags
from boardkit.widgets.ui import UI, mark_chosen, show

POINTS, TWO_PLAYERS, SANDBOX = "Win points", "Two players", "No rules"
FIXED = "<p>This game uses one bag in more than one place, so its bags cannot be changed here.</p>"


class PrizesForm:
    def __init__(self, ui: UI, stall: Stall, changed: Callable[[], None]) -> None:
        within, sizes = stall.situation, range(1, MOST_EVENTS + 1)
        scoring = stall.scoring or Scoring(prizes=((another_event(within, []), 5),), cost=1)
        self._rows = EventRows(
            ui, within, changed, "Points for prize {}", sizes, "Add a prize", "1"
        )
        self._cost = ui.field("Cost in points", str(scoring.cost), lambda _: changed())
        self.widget = ui.box(
            "bk-column bk-prizes",
            ui.html(value="<p><b>You win a prize if…</b></p>"),
            self._rows.lay_out([(event, str(points)) for event, points in scoring.prizes]),
            self._cost,
            ui.html("bk-note", "<p>One game can win more than one prize. They all count.</p>"),
        )

    def follow(self, within: Situation, carried: Callable[[Event], Event]) -> None:
        self._rows.follow(within, self._rows.as_shown, [*map(carried, self._rows.as_shown)])

    def stall(self, within: Situation) -> Stall:
        rows = enumerate(self._rows.rows(), 1)
        prizes = tuple((event, points_in(text, f"prize {n}")) for n, (event, text) in rows)
        cost = whole_in(self._cost.value.strip() or "0", "The cost", 0, MOST_POINTS)
        return Stall(within, Scoring(EVENTS, prizes=prizes, cost=cost))


class PlayersForm:
    def __init__(self, ui: UI, stall: Stall, changed: Callable[[], None]) -> None:
        within, events = stall.situation, [*stall.players]
        while len(events) < 2:
            events.append(another_event(within, events))
        self._pickers = first, second = [EventPicker(ui, within, it, changed) for it in events]
        ways = [("whenever Player A does not", False), ("if…", True)]
        self._has_own = ui.dropdown("Player B wins", ways, bool(stall.players[1:]), changed)
        tie = ui.html("bk-note", "<p>If both happen, or neither does, it is a tie.</p>")
        self._own = ui.box("bk-column", second.widget, tie)
        self.widget = ui.box(
            "bk-column",
            ui.box(
                "bk-column bk-for-A", ui.html(value="<p><b>Player A wins if…</b></p>"), first.widget
            ),
            ui.box("bk-column bk-for-B", self._has_own, self._own),
        )
        show(self._own, self._has_own.value)

    def follow(self, within: Situation, carried: Callable[[Event], Event]) -> None:
        for it in self._pickers:
            it.follow(within, it.as_shown, carried(it.as_shown))

    def stall(self, within: Situation) -> Stall:
        show(self._own, self._has_own.value)
        pickers = self._pickers if self._has_own.value else self._pickers[:1]
        return Stall(within, players=tuple(it.event() for it in pickers))


class SandboxForm:
    def __init__(self, ui: UI, stall: Stall, changed: Callable[[], None]) -> None:
        self.widget = ui.html(value="<p>Nobody wins. Just play, and watch the tally grow.</p>")

    def follow(self, within: Situation, carried: Callable[[Event], Event]) -> None:
        """It has no events."""

    def stall(self, within: Situation) -> Stall:
        return Stall(within)


RulesForm = PrizesForm | PlayersForm | SandboxForm
FORMS: dict[str, type[RulesForm]] = {
    POINTS: PrizesForm,
    TWO_PLAYERS: PlayersForm,
    SANDBOX: SandboxForm,
}


class StallEditor:
    """`changed` hears each change: the stall, or what is wrong with the form."""

    def __init__(
        self, ui: UI, stall: Stall, changed: Callable[[Stall | BoardkitError], None]
    ) -> None:
        self._ui, self._changed, self._within = ui, changed, stall.situation
        self._amiss: BoardkitError | None = None  # in the devices
        self._last_fit: dict[Event, Situation] = {}  # for each event that no longer fits
        self._follower = Follower(ui, stall.situation, "rule")
        if can_be_shown(stall.draws):
            self._stages = StagesForm(ui, stall.situation, self._described, devices_only=True)
            self._follower.begin(stall.situation, self._stages.places)
            devices = self._stages.widget
        else:
            devices = ui.html("bk-note", FIXED)
        self._kind = POINTS if stall.scoring else TWO_PLAYERS if stall.players else SANDBOX
        # A form is kept once it is made, so that a look at another kind loses nothing.
        self._forms = {self._kind: FORMS[self._kind](ui, stall, self._rules_changed)}
        self._kinds, self._rules = ui.toggles(FORMS, self._choose), ui.box("bk-column")
        self._lay_out()
        kinds = ui.box("bk-row bk-fill", *self._kinds.values())
        self.widget = ui.box(
            "bk-stall-editor",
            ui.html("bk-hidden", style_tags("situation", "stall", package="boardkit.lessons")),
            self._half("What do you play with?", devices),
            self._half("How do you win?", kinds, self._follower.notice, self._rules),
        )

    def _half(self, heading: str, *parts: Any) -> Any:
        return self._ui.box("bk-column", self._ui.html(value=f"<h3>{heading}</h3>"), *parts)

    def _lay_out(self) -> None:
        mark_chosen(self._kinds, self._kind)
        self._rules.children = [self._forms[self._kind].widget]

    def _choose(self, kind: str) -> None:
        if kind not in self._forms:
            self._forms[kind] = FORMS[kind](self._ui, Stall(self._within), self._rules_changed)
        self._kind = kind
        self._lay_out()
        self._rules_changed()

    def _rules_changed(self) -> None:
        self._follower.dismiss_notice()
        self._report()

    def _described(self, it: Situation | BoardkitError, renames: dict[Face, Face]) -> None:
        self._amiss = it if isinstance(it, BoardkitError) else None
        if isinstance(it, Situation):
            self._follow(Situation(it.start, ()), renames)
        self._report()

    def _follow(self, now: Situation, renames: dict[Face, Face]) -> None:
        before, last_fit = self._within, self._last_fit
        self._within, self._last_fit = now, {}
        self._follower.move_to(now, renames, self._stages.places)

        def carried(event: Event) -> Event:
            fitted = last_fit.get(event, before)
            moved = self._follower.carried(with_event(fitted, event))
            event = Event(moved.clauses, moved.join)
            try:
                require_fit(moved)
            except BoardkitError:
                self._last_fit[event] = fitted
            return event

        for form in self._forms.values():
            form.follow(now, carried)

    def _report(self) -> None:
        try:
            made = self._forms[self._kind].stall(self._within)
        except BoardkitError as error:
            self._changed(self._amiss or error)
        else:
            self._changed(self._amiss or made)
