"""The outcomes of two or three dice, laid out to be painted."""

from collections.abc import Iterable
from typing import Any

from anywidget import AnyWidget
from traitlets import Int, List, Unicode

from boardkit.engine.errors import BoardkitError
from boardkit.engine.rules import Rules
from boardkit.engine.words import counted, listed
from boardkit.lessons.activity import Activity, Note, Record
from boardkit.lessons.outcomes import MOST_OUTCOMES, RollEvent, outcomes
from boardkit.lessons.printing import paper
from boardkit.lessons.question import TRIES_BEFORE_HELP
from boardkit.widgets.browser import static_text
from boardkit.widgets.desk import desk
from boardkit.widgets.ui import UI, show


class Squares(AnyWidget):
    """Painting happens in the browser, which reports outcomes such as "3 3 5"."""

    _esm = static_text("squares.js", "boardkit.lessons")

    faces = Int(6).tag(sync=True)
    dice = Int(3).tag(sync=True)
    painted = List(Unicode(), maxlen=MOST_OUTCOMES).tag(sync=True)


class OutcomeGrid(Activity):
    """The pupil paints each outcome for which `event(dice)` is true, and has it checked."""

    heading = "Paint it"

    def __init__(
        self, prompt: str, rules: Rules, event: RollEvent, *, paper: str | None = None
    ) -> None:
        if rules.dice_per_roll not in (2, 3):
            raise BoardkitError("An OutcomeGrid needs a game that rolls two or three dice.")
        self._all = {" ".join(map(str, dice)): bool(event(dice)) for dice in outcomes(rules)}
        super().__init__(prompt, paper)
        self._rules, self._checks = rules, 0
        self._wanted = [outcome for outcome, counts in self._all.items() if counts]

    def _build(self, ui: UI) -> Iterable[Any]:
        faces, dice = len(self._rules.die.weights), self._rules.dice_per_roll
        self._squares = ui.make(Squares, faces=faces, dice=dice)
        self._squares.observe(lambda _: ui.clock.run(desk.touch), "painted")
        self._help = ui.button("Finish it for me", self._finish_for_them, "bk-quiet bk-hidden")
        how = "Tap or drag to paint, and tap again to rub out. A number paints its row or column."
        check = ui.button("Check my painting", self._check, "bk-primary")
        buttons = ui.box("bk-row", check, self._help)
        return [ui.html("bk-note", f"<p>{how}</p>"), self._squares, buttons, self._reply]

    def _check(self) -> None:
        painted = set(self._squares.painted) & self._all.keys()
        extra = sorted(painted.difference(self._wanted))
        missing = [outcome for outcome in self._wanted if outcome not in painted]
        if not extra and not missing:
            self._say(f"That is all of them: {self._key()}", "right")
            show(self._help, False)
            self._finish()
            return
        self._checks += 1
        if extra:
            self._say(f"Look again at {listed(extra[0].split())}. Does it belong?", "wrong")
        else:
            so_far = f"{counted(len(painted), 'square')} so far, and none is wrong."
            self._say(f"{so_far} What about {listed(missing[0].split())}?")
        show(self._help, self._checks >= TRIES_BEFORE_HELP)

    def _finish_for_them(self) -> None:
        if self._checks >= TRIES_BEFORE_HELP:
            self._squares.painted = list(self._wanted)
            self._check()

    def _notes(self) -> Iterable[Note]:
        return [("squares painted", len(self._squares.painted))] if self._card else ()

    def _record(self) -> Record:
        painted = [outcome for outcome in self._squares.painted if outcome in self._all]
        return {"painted": painted, "checks": self._checks}

    def _restore(self, record: Record) -> None:
        self._squares.painted, self._checks = record["painted"], record["checks"]
        show(self._help, self._checks >= TRIES_BEFORE_HELP and not record["done"])

    def _on_paper(self) -> str:
        faces = range(1, len(self._rules.die.weights) + 1)
        block = paper.table(("", *faces), [(face,) for face in faces], "squares")
        titles = [f"First die {face}" for face in faces] if self._rules.dice_per_roll == 3 else [""]
        return f'<div class="blocks">{"".join(f"<div>{t}{block}</div>" for t in titles)}</div>'

    def _key(self) -> str:
        return f"{len(self._wanted)} of the {len(self._all)} outcomes."
