"""The controls for each kind of worked-out part, and the answer that the teacher sees."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from html import escape
from typing import Any, ClassVar

from boardkit.engine.dice import Dice, Face
from boardkit.engine.errors import BoardkitError
from boardkit.lessons.activities.fill_in import STYLE, FillIn
from boardkit.lessons.activities.outcomes import OutcomeGrid
from boardkit.lessons.activities.scale import Scale
from boardkit.lessons.sets import asks, first_asks
from boardkit.lessons.sets.asking import also_told, ask_activity, hides_the_table, suggested_words
from boardkit.lessons.sets.asks import Ask, Event, Scoring
from boardkit.lessons.sets.clauses import face_groups, faces_named
from boardkit.lessons.sets.counting import results_of
from boardkit.lessons.sets.diagrams import LETTERS, venn_key
from boardkit.lessons.sets.events import with_event
from boardkit.lessons.sets.parts import Situation
from boardkit.lessons.sets.scoring import has_a_total
from boardkit.lessons.stacking import stacked
from boardkit.teacher.making.event_menus import EventMenus, require_fit
from boardkit.widgets.ui import UI, show

__all__ = ["PANELS", "AskPanel", "also_told", "answer_html", "label_of", "suggested_words"]

Changed = Callable[[Ask | BoardkitError], None]


def answer_html(part: Ask) -> str:
    """With the diagram filled in, if it is one."""
    step = ask_activity(part)
    key = stacked(step.key() or "")
    if isinstance(step, Scale):
        answer = f"<p>{key}</p>"
    elif isinstance(step, FillIn):
        answer = step.figure(printed=False) * hides_the_table(part) + step.on_slide().revealed
        answer += (
            f"<p>{escape(' '.join(venn_key(part)))}</p>" if isinstance(part, asks.VennAsk) else ""
        )
    else:
        grid = step.on_slide().revealed if isinstance(step, OutcomeGrid) else ""
        answer = f"{grid}<p><b>{key}</b></p>"
    return f'<style>{STYLE}</style><div class="bk-filled-in">{answer}</div>'


def _whole(text: str, what: str, low: int, high: int) -> int:
    bare = text.strip().replace("\u2212", "-")
    is_whole = re.fullmatch(r"[-+]?([0-9]{1,9}|[0-9]{1,3}([, ][0-9]{3})+)", bare)
    if not is_whole or not low <= (number := int(re.sub("[, ]", "", bare))) <= high:
        raise BoardkitError(f"{what} must be a whole number, from {low:,} to {high:,}.")
    return number


def _points(text: str, what: str) -> int:
    return _whole(
        text.strip() or "0", f"The points for {what}", -asks.MOST_POINTS, asks.MOST_POINTS
    )


class EventPicker:
    def __init__(
        self, ui: UI, within: Situation, event: Event, changed: Callable[[], None]
    ) -> None:
        self._menus, self._changed = EventMenus(ui, self._chosen, is_plain=True), changed
        self._chosen_one = self._menus.offer(with_event(within, event))
        self.widget = self._menus.widget

    @property
    def as_shown(self) -> Event:
        return Event(self._chosen_one.clauses, self._chosen_one.join)

    def event(self) -> Event:
        require_fit(self._chosen_one)
        return self.as_shown

    def _chosen(self, wanted: Situation) -> None:
        self._chosen_one = self._menus.offer(wanted)
        self._changed()


@dataclass
class EventRows:
    """Some events, each with a box for its name or its points."""

    ui: UI
    within: Situation
    changed: Callable[[], None]
    box_label: str
    sizes: range

    def lay_out(self, rows: Sequence[tuple[Event, str]]) -> Any:
        self.widget = self.ui.box("bk-column")
        self._show(rows)
        return self.widget

    def rows(self) -> list[tuple[Event, str]]:
        return [(picker.event(), box.value) for picker, box in self._controls]

    def _show(self, rows: Sequence[tuple[Event, str]]) -> None:
        self._controls: list[tuple[EventPicker, Any]] = []
        self.ui.refill(self.widget, lambda: self._build(rows))

    def _build(self, rows: Sequence[tuple[Event, str]]) -> Iterator[Any]:
        ui = self.ui
        for place, (event, text) in enumerate(rows):
            picker = EventPicker(ui, self.within, event, self.changed)
            label = self.box_label.format(place + 1)
            box = ui.field(
                label, text, lambda _: self.changed(), placeholder="optional" * ("Name" in label)
            )
            self._controls.append((picker, box))
            remove = ui.button("Remove", partial(self._remove, place), "bk-quiet")
            show(remove, len(rows) - 1 in self.sizes)
            yield ui.box("bk-column bk-event-row", picker.widget, ui.box("bk-row", box, remove))
        if len(rows) + 1 in self.sizes:
            yield ui.button("Add an event", self._add, "bk-quiet")

    def _as_shown(self) -> list[tuple[Event, str]]:
        return [(picker.as_shown, box.value) for picker, box in self._controls]

    def _add(self) -> None:
        rows = self._as_shown()
        self._show([*rows, (first_asks.another_event(self.within, [it for it, _ in rows]), "")])
        self.changed()

    def _remove(self, place: int) -> None:
        self._show([it for number, it in enumerate(self._as_shown()) if number != place])
        self.changed()


class AskPanel:
    """It calls `changed` as it is built, and at each change. A new situation needs a new panel."""

    kind: ClassVar[type[Ask]]

    def __init__(self, ui: UI, situation: Situation, part: Any, changed: Changed) -> None:
        self._ui, self._changed = ui, changed
        self._within = replace(situation, clauses=(), join="and", given=None)
        is_hers = type(part) is self.kind
        self._part: Any = part if is_hers else first_asks.first(self.kind, self._within)
        self._readers: dict[str, Callable[[], object]] = {}  # by the field that each gives
        self.widget = ui.box("bk-column bk-ask", *self._build())
        self._report()

    def _build(self) -> Iterator[Any]:
        raise NotImplementedError

    def _report(self) -> None:
        try:
            own: dict[str, Any] = {name: read() for name, read in self._readers.items()}
        except BoardkitError as error:
            self._changed(error)
        else:
            self._changed(replace(self._part, situation=self._within, **own))

    def _typed(self, label: str, value: object) -> Any:
        return self._ui.field(label, str(value), lambda _: self._report())

    def _event(self) -> Any:
        picker = EventPicker(self._ui, self._within, self._part.event, self._report)
        self._readers["event"] = picker.event
        return picker.widget

    def _trials(self) -> Any:
        box = self._typed("Trials", self._part.trials)
        name = "The number of trials"
        self._readers["trials"] = lambda: _whole(box.value, name, 1, asks.MOST_TRIALS)
        return box

    def _faces_menu(self, label: str, words: str, chosen: Dice, *first: tuple[str, Dice]) -> Any:
        """It keeps a choice whose result has gone, so that `_faces_in` can say so."""
        faces = results_of(self._within).faces
        groups = dict.fromkeys(
            [*((it,) for it in faces), *face_groups(faces), *filter(None, [chosen])]
        )
        options = [(words.format(faces_named(it, faces)[0]), it) for it in groups]
        return self._ui.dropdown(label, [*first, *options], chosen, self._report)

    def _faces_in(self, menu: Any) -> Dice:
        if gone := [it for it in menu.value if it not in results_of(self._within).faces]:
            raise BoardkitError(
                f"There is no “{gone[0]}” now. Choose again at “{menu.description}”."
            )
        return tuple(menu.value)

    def _branches(self) -> Iterator[Any]:
        if self._within.story.noun:
            self._readers["faces"] = tuple
            return
        every = ("one for each result", ())
        menu = self._faces_menu("Branches", "{}, or not", self._part.faces, every)
        self._readers["faces"] = partial(self._faces_in, menu)
        yield menu

    def _named_events(self, sizes: range) -> Any:
        rows = EventRows(self._ui, self._within, self._report, "Name {}", sizes)

        def events() -> tuple[Event, ...]:
            named = tuple(replace(event, name=name.strip()) for event, name in rows.rows())
            if any(len(it.name) > asks.LONGEST_NAME for it in named):
                raise BoardkitError(f"A name can have up to {asks.LONGEST_NAME} characters.")
            return named

        self._readers["events"] = events
        return rows.lay_out([(it, it.name) for it in self._part.events])


class FrequencyPanel(AskPanel):
    kind = asks.FrequencyAsk

    def _build(self) -> Iterator[Any]:
        yield from (self._event(), self._trials())


class MeanPanel(AskPanel):
    kind: ClassVar[type[Ask]] = asks.MeanAsk

    def _build(self) -> Iterator[Any]:
        ui, it, scoring = self._ui, self._within, self._part.scoring
        total = "the total" if results_of(it).size > 1 else "the result"
        ways = [(total, asks.TOTAL)] if has_a_total(it) or scoring.by == asks.TOTAL else []
        ways += [("how often a result comes", asks.COUNT), ("points for each result", asks.RESULTS)]
        ways += [("points for events", asks.EVENTS)]
        self._by = ui.dropdown("Of", ways, scoring.by, self._way_chosen)
        self._details, self._cost = ui.box("bk-column"), self._typed("Cost of a go", scoring.cost)
        self._readers["scoring"] = self._scoring
        ui.refill(self._details, self._ask_for_points)
        yield from (self._by, self._details, self._cost)

    def _way_chosen(self) -> None:
        self._ui.refill(self._details, self._ask_for_points)
        self._report()

    def _ask_for_points(self) -> Iterator[Any]:
        by, it, had = self._by.value, self._within, self._part.scoring
        scoring = had if had.by == by else first_asks.first_scoring(by, it)
        show(self._cost, by in (asks.RESULTS, asks.EVENTS) or scoring.cost)
        if by == asks.COUNT:
            self._counted = self._faces_menu("Result", "{}", scoring.faces)
            yield self._counted
        elif by == asks.RESULTS:
            points = _carried_over(dict(scoring.results), results_of(it).faces)
            self._boxes = {face: self._typed(f"Points for {face}", n) for face, n in points.items()}
            yield from self._boxes.values()
        elif by == asks.EVENTS:
            sizes = range(1, asks.MOST_EVENTS + 1)
            self._prizes = EventRows(self._ui, it, self._report, "Points {}", sizes)
            yield self._prizes.lay_out([(event, str(n)) for event, n in scoring.prizes])

    def _scoring(self) -> Scoring:
        by = self._by.value
        if by == asks.COUNT:
            scoring = Scoring(by, faces=self._faces_in(self._counted))
        elif by == asks.RESULTS:
            typed = ((face, _points(it.value, f"“{face}”")) for face, it in self._boxes.items())
            scoring = Scoring(by, results=tuple(typed))
        elif by == asks.EVENTS:
            rows = enumerate(self._prizes.rows(), 1)
            won = ((event, _points(text, f"event {n}")) for n, (event, text) in rows)
            scoring = Scoring(by, prizes=tuple(won))
        else:
            scoring = Scoring(by)
        cost = _whole(self._cost.value.strip() or "0", "The cost", 0, asks.MOST_POINTS)
        show(self._cost, cost or by in (asks.RESULTS, asks.EVENTS))
        return replace(scoring, cost=cost)


def _carried_over(points: dict[Face, int], faces: Dice) -> dict[Face, int]:
    """A label that she has retyped keeps its points."""
    is_renamed = len(points) == len(faces)
    before = zip(faces, points, strict=False) if is_renamed else ()
    renamed = {new: points[old] for new, old in before if old not in faces}
    return {face: points.get(face, renamed.get(face, 0)) for face in faces}


class DeviationPanel(MeanPanel):
    kind = asks.DeviationAsk


class TreePanel(AskPanel):
    kind = asks.TreeAsk

    def _build(self) -> Iterator[Any]:
        return self._branches()


class FrequencyTreePanel(AskPanel):
    kind = asks.FrequencyTreeAsk

    def _build(self) -> Iterator[Any]:
        yield from self._branches()
        if self._within.story.noun:
            self._readers["trials"] = lambda: first_asks.first_trials(self._within, ())
        else:
            yield self._trials()


class VennPanel(AskPanel):
    kind = asks.VennAsk

    def _build(self) -> Iterator[Any]:
        yield self._named_events(range(2, len(LETTERS) + 1))


class GridPanel(AskPanel):
    kind = asks.GridAsk

    def _build(self) -> Iterator[Any]:
        yield self._event()


class ScalePanel(AskPanel):
    kind = asks.ScaleAsk

    def _build(self) -> Iterator[Any]:
        yield self._named_events(range(1, asks.MOST_EVENTS + 1))


PANELS: dict[str, type[AskPanel]] = {
    "An expected frequency": FrequencyPanel,
    "An expected value": MeanPanel,
    "A standard deviation": DeviationPanel,
    "A tree to fill in": TreePanel,
    "A frequency tree to fill in": FrequencyTreePanel,
    "A Venn diagram to fill in": VennPanel,
    "A grid to paint": GridPanel,
    "A scale to mark": ScalePanel,
}


def label_of(part: Ask) -> str:
    return next(label for label, panel in PANELS.items() if type(part) is panel.kind)
