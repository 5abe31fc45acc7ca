"""The controls for each kind of worked-out part, and the answer that the teacher sees."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from html import escape
from typing import Any, ClassVar

from boardkit.engine.dice import Dice, Face
from boardkit.engine.errors import BoardkitError
from boardkit.lessons.activities.fill_in import STYLE, FillIn
from boardkit.lessons.activities.outcomes import OutcomeGrid
from boardkit.lessons.activities.scale import Scale
from boardkit.lessons.forms.event_rows import EventPicker, EventRows, points_in, whole_in
from boardkit.lessons.sets import asks, first_asks
from boardkit.lessons.sets.asking import also_told, ask_activity, hides_the_table, suggested_words
from boardkit.lessons.sets.asks import Ask, Event, Scoring
from boardkit.lessons.sets.clauses import face_groups, faces_named
from boardkit.lessons.sets.counting import results_of
from boardkit.lessons.sets.diagrams import LETTERS, venn_key
from boardkit.lessons.sets.parts import Situation
from boardkit.lessons.sets.scoring import has_a_total
from boardkit.lessons.stacking import stacked
from boardkit.session.clock import Action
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


class AskPanel:
    """It calls `changed` as it is built, and at each change."""

    kind: ClassVar[type[Ask]]

    def __init__(self, ui: UI, situation: Situation, part: Any, changed: Changed) -> None:
        self._ui, self._changed = ui, changed
        self._within = replace(situation, clauses=(), join="and", given=None)
        is_hers = type(part) is self.kind
        self._part: Any = part if is_hers else first_asks.first(self.kind, self._within)
        self._readers: dict[str, Callable[[], object]] = {}  # by the field that each gives
        self._followers: list[Callable[[Any], None]] = []  # Each hears what the part was.
        self.widget = ui.box("bk-column bk-ask", *self._build())
        self._report()

    def follow(self, situation: Situation, was: Any, now: Any) -> None:
        """Into a changed situation, with the same controls, since she may be using one by now."""
        is_there = (now.situation.start, now.situation.story) == (situation.start, situation.story)
        self._within, self._part = now.situation if is_there else situation, now  # with its rolls
        for follower in self._followers:
            follower(was)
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
        self._followers.append(lambda was: picker.follow(self._within, was.event, self._part.event))
        return picker.widget

    def _trials(self) -> Any:
        box = self._typed("Trials", self._part.trials)
        name = "The number of trials"

        def follow(was: Any) -> None:
            if box.value == str(was.trials):
                self._ui.set(box, value=str(self._part.trials))

        self._followers.append(follow)
        self._readers["trials"] = lambda: whole_in(box.value, name, 1, asks.MOST_TRIALS)
        return box

    def _menu(self, label: str, options: dict[Any, str], chosen: object, changed: Action) -> Any:
        def heard() -> None:
            menu.send_state("index")  # Her choice may have crossed with new options on the way.
            changed()

        menu = self._ui.dropdown(label, [(text, it) for it, text in options.items()], chosen, heard)
        return menu

    def _faces(self, words: str, chosen: Dice) -> dict[Dice, str]:
        """They keep a choice whose result has gone, so that `_faces_in` can say so."""
        faces = results_of(self._within).faces
        groups = [*((it,) for it in faces), *face_groups(faces), *filter(None, [chosen])]
        return {it: words.format(faces_named(it, faces)[0]) for it in groups}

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

        def options(chosen: Dice) -> dict[Dice, str]:
            return {(): "one for each result", **self._faces("{}, or not", chosen)}

        def follow(was: Any) -> None:
            chosen = self._part.faces if menu.value == was.faces else menu.value
            self._ui.set_menu(menu, options(chosen), chosen)

        menu = self._menu("Branches", options(self._part.faces), self._part.faces, self._report)
        self._followers.append(follow)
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
        self._followers.append(lambda was: rows.follow(self._within, was.events, self._part.events))
        return rows.lay_out([(it, it.name) for it in self._part.events])


class FrequencyPanel(AskPanel):
    kind = asks.FrequencyAsk

    def _build(self) -> Iterator[Any]:
        yield from (self._event(), self._trials())


class MeanPanel(AskPanel):
    kind: ClassVar[type[Ask]] = asks.MeanAsk
    _boxes: dict[Face, Any]
    _prizes: EventRows

    def _build(self) -> Iterator[Any]:
        ui, scoring = self._ui, self._part.scoring
        self._by = self._menu("Of", self._ways(scoring.by), scoring.by, self._way_chosen)
        self._followers.append(lambda was: self._follow_scoring(was.scoring, self._part.scoring))
        self._details, self._cost = ui.box("bk-column"), self._typed("Cost of a go", scoring.cost)
        self._readers["scoring"] = self._scoring
        ui.refill(self._details, self._ask_for_points)
        yield from (self._by, self._details, self._cost)

    def _ways(self, chosen: str) -> dict[str, str]:
        total = "the total" if results_of(self._within).size > 1 else "the result"
        ways = {asks.TOTAL: total} if has_a_total(self._within) or chosen == asks.TOTAL else {}
        ways |= {asks.COUNT: "how often a result comes", asks.RESULTS: "points for each result"}
        return ways | {asks.EVENTS: "points for events"}

    def _follow_scoring(self, was: Scoring, now: Scoring) -> None:
        ui, shown = self._ui, self._by.value
        by = now.by if shown == was.by else shown
        ui.set_menu(self._by, self._ways(by), by)
        if by != shown:
            ui.refill(self._details, self._ask_for_points)
        elif by == asks.COUNT:
            chosen = now.faces if self._counted.value == was.faces else self._counted.value
            ui.set_menu(self._counted, self._faces("{}", chosen), chosen)
        elif by == asks.RESULTS:
            kept = _carried_over(self._boxes, results_of(self._within).faces, None)
            self._boxes = {face: box or self._typed("", 0) for face, box in kept.items()}
            for face, box in self._boxes.items():
                box.description = f"Points for {face}"
            self._details.children = [*self._boxes.values()]
        elif by == asks.EVENTS:
            before, after = ([event for event, _ in it.prizes] for it in (was, now))
            self._prizes.follow(self._within, before, after)

    def _way_chosen(self) -> None:
        self._ui.refill(self._details, self._ask_for_points)
        self._report()

    def _ask_for_points(self) -> Iterator[Any]:
        by, it, had = self._by.value, self._within, self._part.scoring
        scoring = had if had.by == by else first_asks.first_scoring(by, it)
        show(self._cost, by in (asks.RESULTS, asks.EVENTS) or scoring.cost)
        if by == asks.COUNT:
            self._counted = self._menu(
                "Result", self._faces("{}", scoring.faces), scoring.faces, self._report
            )
            yield self._counted
        elif by == asks.RESULTS:
            points = _carried_over(dict(scoring.results), results_of(it).faces, 0)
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
            typed = ((face, points_in(it.value, f"“{face}”")) for face, it in self._boxes.items())
            scoring = Scoring(by, results=tuple(typed))
        elif by == asks.EVENTS:
            rows = enumerate(self._prizes.rows(), 1)
            won = ((event, points_in(text, f"event {n}")) for n, (event, text) in rows)
            scoring = Scoring(by, prizes=tuple(won))
        else:
            scoring = Scoring(by)
        cost = whole_in(self._cost.value.strip() or "0", "The cost", 0, asks.MOST_POINTS)
        show(self._cost, cost or by in (asks.RESULTS, asks.EVENTS))
        return replace(scoring, cost=cost)


def _carried_over(points: dict[Face, Any], faces: Dice, missing: Any) -> dict[Face, Any]:
    """A label that she has retyped keeps its points."""
    is_renamed = len(points) == len(faces)
    before = zip(faces, points, strict=False) if is_renamed else ()
    renamed = {new: points[old] for new, old in before if old not in faces}
    return {face: points.get(face, renamed.get(face, missing)) for face in faces}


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
