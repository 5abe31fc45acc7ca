"""Choosing one die, coin, spinner, bag or set of plain chances, and what it holds."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

from boardkit.engine.devices import Bag, Coin, Spinner
from boardkit.engine.dice import MAX_FACES, Die, Face
from boardkit.engine.errors import BoardkitError
from boardkit.engine.weights import MAX_WEIGHT
from boardkit.lessons.forms.contents import Pair, are_chances, chances_in, counts_in, is_unknown
from boardkit.lessons.forms.label_rows import LabelRows, ListOfferedError
from boardkit.lessons.sets.stages import rows_of
from boardkit.lessons.sets.story import FRACTION, in_notation, notation_of
from boardkit.widgets.ui import UI, show

PLAIN: dict[str, Die] = {"A die": Die(), "A coin": Coin()}
PLAIN |= {f"A die with {sides} sides": Die([1] * sides) for sides in (4, 8, 10, 12, 20)}
OWN_DIE, SPINNER, BAG, CHANCES = "A die with other numbers", "A spinner", "A bag", "Plain chances"
AS_IT_WAS = "As it was"  # such as a lesson's loaded die
NOT_DRAWN = " A picture would give it away, so they will not see the spinner."
HEADS = {
    OWN_DIE: ("Number on the face", "Faces"),
    SPINNER: ("Label", "Parts or chance"),
    BAG: ("Label", "How many"),
    CHANCES: ("Result", "Chance"),
}
_COLORS = [("red", "3"), ("blue", "2")]
EXAMPLES = {
    OWN_DIE: [("1", "3"), ("2", "2"), ("3", "1")],
    SPINNER: _COLORS,
    BAG: _COLORS,
    CHANCES: [("rain", "0.3"), ("dry", "0.7")],
}


class DeviceChoice(NamedTuple):
    """What the controls show."""

    kind: str
    pairs: Sequence[Pair] = ()
    as_it_was: Die | None = None


def choice_of(device: Die, notation: str = "", hidden: str = "") -> DeviceChoice:
    """With a notation, it stands for plain chances."""
    if notation:
        rows = rows_of(device, notation)
        return DeviceChoice(CHANCES, [(it, "" if it == hidden else n) for it, n in rows])
    if isinstance(device, Spinner):
        return DeviceChoice(SPINNER, rows_of(device, FRACTION * (max(device.weights) > MAX_WEIGHT)))
    if isinstance(device, Bag) or device.own_faces:
        return DeviceChoice(BAG if isinstance(device, Bag) else OWN_DIE, rows_of(device))
    kind = next((name for name, it in PLAIN.items() if it == device), AS_IT_WAS)
    return DeviceChoice(kind, as_it_was=device if kind == AS_IT_WAS else None)


class DeviceForm:
    def __init__(
        self,
        ui: UI,
        name: str,
        choice: DeviceChoice,
        changed: Callable[[], None],
        *,
        devices_only: bool,
    ) -> None:
        self._changed, self._as_it_was = changed, choice.as_it_was
        self._devices_only = devices_only
        kinds = [BAG, SPINNER, *[CHANCES] * (not devices_only), *PLAIN, OWN_DIE]
        options = [(it, it) for it in dict.fromkeys([*kinds, choice.kind])]
        self.menu = ui.dropdown(name, options, choice.kind, self._kind_chosen)
        self.rows = LabelRows(ui, name, choice.pairs, changed)
        self.widget = ui.box("bk-column", self.menu, self.rows.widget)
        self._show_rows()

    @property
    def choice(self) -> DeviceChoice:
        return DeviceChoice(self.menu.value, self.rows.pairs, self._as_it_was)

    @property
    def is_of_chances(self) -> bool:
        """A spinner with a missing chance is too, since its picture would give that away."""
        pairs = self.rows.pairs
        if self.menu.value == SPINNER and not self._devices_only:
            with suppress(BoardkitError):  # `device` reports it.
                return any(is_unknown(number) for _, number in pairs) and are_chances(pairs)
        return bool(self.menu.value == CHANCES)

    @property
    def hidden_row(self) -> int | None:
        """The one whose chance is left for pupils to work out."""
        pairs = self.rows.pairs if self.is_of_chances else []
        return next((n for n, it in enumerate(pairs) if is_unknown(it[1]) and pairs[1:]), None)

    def _kind_chosen(self) -> None:
        pairs, kind = self.rows.pairs, self.menu.value
        if kind in EXAMPLES and (not pairs or pairs in EXAMPLES.values()):  # She has typed nothing.
            self.rows.fill(EXAMPLES[kind])
        self._show_rows()
        self._changed()

    def _show_rows(self) -> None:
        self.rows.head(*HEADS.get(self.menu.value, ("", "")))
        show(self.rows.widget, self.menu.value in HEADS)

    def device(self, spellings: dict[str, Face], *, is_refilled: bool) -> Die:
        """`spellings` gathers the labels, so that "Red" at one stage is "red" at another."""
        if self.menu.value not in HEADS:
            return PLAIN.get(self.menu.value) or self._as_it_was or Die()
        self.rows.say("")
        try:
            return self._typed(self.rows.faces(spellings), is_refilled)
        except BoardkitError as error:
            self.rows.say(
                error.for_players, "" if isinstance(error, ListOfferedError) else "bk-amiss"
            )
            raise

    def _typed(self, faces: list[Face], is_refilled: bool) -> Die:
        kind, pairs = self.menu.value, self.rows.pairs
        if kind == CHANCES or (kind == SPINNER and are_chances(pairs)):
            chances = chances_in(pairs)
            self._offer_the_rest(chances)
            return Spinner(dict(zip(faces, chances, strict=True)))
        counts = dict(zip(faces, counts_in(pairs), strict=True))
        if not all(number for _, number in pairs):
            self.rows.say("A row with no number counts as 1.")
        if kind == OWN_DIE:
            return _die(counts)
        return Bag(counts, replace=is_refilled) if kind == BAG else Spinner(counts)

    def _offer_the_rest(self, chances: list[Fraction]) -> None:
        pairs = self.rows.pairs
        notation = notation_of([number for _, number in pairs])
        for (label, number), chance in zip(pairs, chances, strict=True):
            if is_unknown(number):
                left = f"“{label}” gets what is left, {in_notation(chance, notation)}."
                if self.hidden_row is not None:
                    left += " Pupils must work it out."
                    left += NOT_DRAWN * (self.menu.value == SPINNER)
                self.rows.say(left)


def _die(counts: dict[Face, int]) -> Die:
    if any(isinstance(it, str) for it in counts):
        raise BoardkitError("A die has a whole number on each face. For words, use a spinner.")
    if not 2 <= sum(counts.values()) <= MAX_FACES:
        raise BoardkitError(f"A die needs from 2 to {MAX_FACES} faces in all.")
    return Die(faces=[face for face, times in counts.items() for _ in range(times)])
