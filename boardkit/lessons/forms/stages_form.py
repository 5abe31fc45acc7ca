"""A situation's stages in order. Each is used so many times, or depends on the last result."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import groupby
from typing import NamedTuple

from boardkit.engine.devices import Bag, Coin
from boardkit.engine.dice import Die, Face
from boardkit.engine.errors import BoardkitError
from boardkit.games.draws import Draws, Stage
from boardkit.lessons.forms.contents import Heard, tidy
from boardkit.lessons.forms.device_form import (
    BAG,
    CHANCES,
    SPINNER,
    DeviceChoice,
    DeviceForm,
    choice_of,
)
from boardkit.lessons.forms.label_rows import ListOfferedError
from boardkit.lessons.printing import paper
from boardkit.lessons.sets.parts import MOST_DEVICES, Situation
from boardkit.lessons.sets.stages import devices_in, forks_of, stages_of
from boardkit.lessons.sets.story import LONGEST_NAME, UNNAMED, Hidden, Story, notation_of
from boardkit.widgets.ui import UI, show

MOST_TIMES, MOST_BRANCHES = 12, 20


class StageChoice(NamedTuple):
    """What a stage's controls show at first."""

    device: DeviceChoice
    branches: dict[Face, DeviceChoice]
    times: int = 1
    is_refilled: bool = False
    name: str = ""


def _runs(draws: Draws, story: Story) -> list[tuple[Stage, int, int]]:
    """Each stage, with how many times in a row it is used, and the first of those places."""
    stages, names = stages_of(draws), story.names or [""] * len(draws.devices)

    def identity(place: int) -> object:
        stage = stages[place]
        if not isinstance(stage, Die):
            return place
        return stage, stage.runs_out and draws.sources[place], names[place], story.hidden_at(place)

    runs = ([*run] for _, run in groupby(range(len(stages)), identity))
    return [(stages[run[0]], len(run), run[0]) for run in runs]


def can_be_shown(draws: Draws) -> bool:
    """The form gives each stage and branch a bag of its own, so it cannot go back to one."""
    stages = (stage for stage, _, _ in _runs(draws, Story()))
    bags = [id(it) for stage in stages for it in devices_in(stage) if it.runs_out]
    return len(set(bags)) == len(bags)


def _choices(draws: Draws, story: Story) -> Iterator[StageChoice]:
    for stage, times, place in _runs(draws, story):
        name = story.names[place] if story.names else ""
        first, notation = devices_in(stage)[0], story.notation if name else ""
        picks = {} if isinstance(stage, Die) else stage
        branches = {
            after: choice_of(it, notation, story.hidden_at(place, after))
            for after, it in picks.items()
        }
        is_refilled = isinstance(first, Bag) and not first.runs_out
        device = choice_of(first, notation, story.hidden_at(place, next(iter(picks), None)))
        yield StageChoice(device, branches, times, is_refilled, name * (name != UNNAMED))


class StageForm:
    def __init__(
        self,
        ui: UI,
        choice: StageChoice,
        changed: Callable[[], None],
        remove: Callable[["StageForm"], None],
        *,
        devices_only: bool,
    ) -> None:
        self._ui, self._title, self._changed = ui, "", changed
        self._devices_only, self._branch_box = devices_only, ui.box("bk-column bk-branches")
        self._device = DeviceForm(ui, "", choice.device, changed, devices_only=devices_only)
        self._branches = {after: self._branch(it) for after, it in choice.branches.items()}
        self._spares: list[DeviceForm] = []
        self._name = ui.field(
            "Its name", choice.name, lambda _: changed(), placeholder="Monday, or day"
        )
        options = [(str(n), n) for n in range(1, max(MOST_TIMES, choice.times) + 1)]
        self._times = ui.dropdown("How many times", options, choice.times, changed)
        self._back = ui.checkbox("Put each counter back", choice.is_refilled, changed)
        self._depends = ui.checkbox("Depends on the last result", bool(choice.branches), changed)
        self._heading = ui.html("bk-stage-title")
        self._remover = ui.button("", partial(remove, self), "bk-quiet")
        self._top = ui.box("bk-row", self._heading, self._remover)
        devices = (self._depends, self._device.widget, self._branch_box)
        self.widget = ui.box(
            "bk-column bk-one-stage", self._top, *devices, self._name, self._times, self._back
        )

    def _branch(self, choice: DeviceChoice) -> DeviceForm:
        return DeviceForm(self._ui, "", choice, self._changed, devices_only=self._devices_only)

    @property
    def forms(self) -> list[DeviceForm]:
        """Those that are in use."""
        return [*self._branches.values()] if self._depends.value else [self._device]

    def form_after(self, result: Face | None) -> DeviceForm:
        return self.forms[0] if result is None else self._branches[result]

    @property
    def times(self) -> int:
        return 1 if self._depends.value else int(self._times.value)

    @property
    def _is_of_chances(self) -> bool:
        return any(it.is_of_chances for it in self.forms)

    @property
    def _can_be_named(self) -> bool:
        return any(it.menu.value == CHANCES for it in self.forms)

    @property
    def name(self) -> str:
        """Only plain chances have one."""
        if self._can_be_named:
            return tidy(self._name.value) or UNNAMED
        if not self._is_of_chances:
            return ""
        return "spin" if self.times > 1 else "the spin"

    def lay_out(self, number: int, of: int) -> None:
        self._title = self._device.menu.description = f"Stage {number}"
        self._device.rows.rename(self._title)
        self._heading.value = f"<b>{self._title}</b>"
        self._remover.description = f"Remove stage {number}"
        if number == 1:
            self._ui.set(self._depends, value=False)
        depends = self._depends.value
        show(self._top, of > 1)
        show(self._depends, number > 1)
        show(self._device.widget, not depends)
        show(self._branch_box, depends)
        show(self._name, self._can_be_named)
        show(self._times, not depends)
        show(self._back, self._device.menu.value == BAG and self.times > 1)

    def _branch_on(self, results: Sequence[Face]) -> None:
        """A branch stays with its result, and one whose result has gone serves for a new one."""
        if len(results) > MOST_BRANCHES:
            raise BoardkitError(f"A stage can depend on up to {MOST_BRANCHES} results.")
        self._spares[:0] = [it for after, it in self._branches.items() if after not in results]
        self._branches = {it: self._branches.get(it) or self._spare() for it in results}
        for number, (after, form) in enumerate(self._branches.items(), 1):
            form.menu.description = f"After {after}"
            form.rows.rename(f"{self._title}, branch {number}")
        self._branch_box.children = [it.widget for it in self._branches.values()]
        show(self._name, self._can_be_named)

    def _spare(self) -> DeviceForm:
        return self._spares.pop(0) if self._spares else self._branch(self._device.choice)

    def stage(self, last_results: Sequence[Face], spellings: dict[str, Face]) -> Stage:
        if self._depends.value:
            self._branch_on(last_results)
        alike = CHANCES if self._can_be_named else SPINNER
        if self._is_of_chances and any(it.menu.value != alike for it in self.forms):
            raise BoardkitError("Use plain chances after every result, or after none of them.")
        if len(self.name) > LONGEST_NAME or not self.name.isprintable():
            raise BoardkitError(f"Its name can have up to {LONGEST_NAME} ordinary characters.")
        devices = [it.device(spellings, is_refilled=self._back.value) for it in self.forms]
        return dict(zip(last_results, devices, strict=True)) if self._depends.value else devices[0]


class StagesForm:
    def __init__(self, ui: UI, it: Situation, changed: Heard, *, devices_only: bool) -> None:
        assert isinstance(it.start.rules, Draws)
        self._ui, self._changed, self._devices_only = ui, changed, devices_only
        self._stages = [self._stage(choice) for choice in _choices(it.start.rules, it.story)]
        self.places: list[StageForm] = []  # the stage that gives each result, when all made sense
        self._list, self._picture = ui.box("bk-column"), ui.html("bk-on-table")
        self._pictured = ui.checkbox("Show pupils the picture", it.story.pictured, self._chosen)
        more = ui.box("bk-row", ui.button("Add a stage", self._add, "bk-quiet"), self._pictured)
        self.widget = ui.box("bk-column", self._list, more, self._picture)
        with suppress(BoardkitError):  # It is reported if she changes anything.
            self._read()
        self._draw(it)

    def _stage(self, choice: StageChoice) -> StageForm:
        only = self._devices_only
        return StageForm(self._ui, choice, self._chosen, self._remove, devices_only=only)

    def _add(self) -> None:
        if len(self._stages) >= MOST_DEVICES:
            raise BoardkitError(f"A situation can have up to {MOST_DEVICES} stages.")
        forms = [form for stage in self._stages for form in stage.forms]
        self._stages.append(self._stage(StageChoice(forms[-1].choice, {})))
        self._chosen()

    def _remove(self, stage: StageForm) -> None:
        if stage in self._stages and self._stages[1:]:  # and not half of a double tap
            self._stages.remove(stage)
            self._chosen()

    def _chosen(self) -> None:
        try:
            situation, renames = self._read()
        except BoardkitError as error:
            self._picture.value = ""
            self._changed(error, {})
        else:
            self._draw(situation)
            self._changed(situation, renames)

    def _read(self) -> tuple[Situation, dict[Face, Face]]:
        for number, stage in enumerate(self._stages, 1):
            stage.lay_out(number, len(self._stages))
        self._list.children = [it.widget for it in self._stages]
        draws = self._draws()
        forms = [form for stage in self._stages for form in stage.forms]
        names = tuple(it.name for it in self._stages for _ in range(it.times))
        chances = [n for it in forms if it.is_of_chances for _, n in it.rows.pairs]
        story = Story(
            names if chances else (),
            notation_of(chances),
            pictured=self._pictured.value,
            hidden=(*self._hidden(draws),),
        )
        renames = {old: new for it in forms for old, new in it.rows.settle().items()}
        self.places = [it for it in self._stages for _ in range(it.times)]
        return Situation(draws.start(), (), story=story), renames

    def _hidden(self, draws: Draws) -> Iterator[Hidden]:
        uses = [stage for stage in self._stages for _ in range(stage.times)]
        for place, after, device in forks_of(draws):
            if (row := uses[place].form_after(after).hidden_row) is not None:
                yield Hidden.at(place, after, device.labels[row])

    def _draws(self) -> Draws:
        has_a_coin = any(it.menu.value == "A coin" for stage in self._stages for it in stage.forms)
        spellings = {it: it for it in Coin().faces if has_a_coin}
        stages: list[Stage] = []
        for number, form in enumerate(self._stages, 1):
            try:
                stages += [form.stage(_results(stages[-1:]), spellings)] * form.times
            except BoardkitError as error:
                where = f"Stage {number}: " * (len(self._stages) > 1)
                kind = ListOfferedError if isinstance(error, ListOfferedError) else BoardkitError
                raise kind(where + error.for_players) from None
        if len(stages) > MOST_DEVICES:
            raise BoardkitError(f"That is over {MOST_DEVICES} results in all, the limit.")
        results = _results(stages)
        if twice := [it for it in results if isinstance(it, int) and str(it) in results]:
            raise BoardkitError(
                f"{twice[0]} is a number at one stage, and is among words at another. "
                "Use only whole numbers there, or give it another label."
            )
        return Draws(*stages)

    def _draw(self, it: Situation) -> None:
        is_drawn = it.story.is_of_devices and it.story.pictured
        self._picture.value = paper.picture(it.start if is_drawn else None, printed=False)
        is_a_table = it.story.names and all(it.story.names)
        self._pictured.description = f"Show pupils {'a table' if is_a_table else 'the picture'}"
        show(self._pictured, not self._devices_only)


def _results(stages: Sequence[Stage]) -> list[Face]:
    devices = (it for stage in stages for it in devices_in(stage))
    return [*dict.fromkeys(face for it in devices for face in it.faces)]
