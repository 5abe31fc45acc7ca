"""The Coach button, and its advice on one position."""

from collections.abc import Callable, Iterator, Mapping
from html import escape

from boardkit.coaching.coach import Tip, coach
from boardkit.coaching.judging import EXACT
from boardkit.coaching.survey import has_own_judge
from boardkit.drawing.places import route
from boardkit.drawing.scene import Scene, scene_of
from boardkit.drawing.shapes import Point
from boardkit.engine.players import named
from boardkit.engine.state import Move, State
from boardkit.engine.words import titled
from boardkit.widgets.board.coached import SOLVING
from boardkit.widgets.board.numbering import shown_text
from boardkit.widgets.board.overlay import pointing
from boardkit.widgets.ui import UI, mark, show

MOST_REASONS = 4


class CoachPanel:
    """It speaks only when asked, and falls silent as soon as the position changes."""

    def __init__(self, ui: UI, is_offered: bool, changed: Callable[[], None]) -> None:
        self._ui, self._is_offered, self._changed = ui, is_offered, changed
        self._state: State | None = None
        self._names: Mapping[str, str] = {}
        self.ranking: list[Move] = []  # empty until it is asked
        self.button = (
            ui.button("Coach", self._ask, "bk-quiet bk-toggle bk-hidden")
            if is_offered
            else ui.box("bk-hidden")
        )
        self.widget = ui.html("bk-coach bk-hidden")

    def offer(self) -> None:
        """The game has turned out to have a coach."""
        show(self.button, self._is_offered)

    def follow(self, state: State | None, names: Mapping[str, str]) -> None:
        """`state` is the one on show, or None while the board is moving on."""
        self._names = names
        if state != self._state:
            self._state = state
            self._fall_silent()
        self.button.disabled = state is None or not state.moves()

    def tags(self, scene: Scene) -> dict[Point, str]:
        """The first few moves' places in the ranking, to pin where they land."""
        numbered = reversed([*enumerate(self.ranking[:MOST_REASONS], 1)])
        return {scene.line(move)[-1]: f"#{n}" for n, move in numbered if scene.line(move)}

    def _fall_silent(self) -> None:
        self._ui.clock.cancel("coach")
        self.ranking, self.widget.value = [], ""
        mark(self.button, "bk-on", False)
        show(self.widget, False)

    def _ask(self) -> None:
        if self.ranking:
            self._fall_silent()
            self._changed()
        elif self._state is not None:
            self._ui.clock.work("coach", self._advise(self._state))

    def _advise(self, state: State) -> Iterator[None]:
        if not has_own_judge(state.rules):  # The first answer takes a few seconds.
            self.widget.value = f'<div tabindex="0">{SOLVING}</div>'
            show(self.widget, True)
            yield
        try:
            advice = coach(state)
        except Exception:
            self._fall_silent()
            raise
        self.ranking = [tip.move for tip in advice]
        mark(self.button, "bk-on", True)
        show(self.widget, True)
        self._changed()
        yield from self._explain(state, list(advice), advice.trust)

    def _explain(self, state: State, tips: list[Tip], trust: str) -> Iterator[None]:
        """The ranking comes at once, and the reasons one by one, since exact threats are slow."""
        measure = tips[0]._yardstick.measure.value
        measure = f"{'Exact' if trust.startswith(EXACT) else 'Estimated'} {measure}"
        for known in range(min(MOST_REASONS, len(tips)) + 1):
            items = "".join(self._item(state, tip, n < known) for n, tip in enumerate(tips))
            self.widget.value = (
                f'<div tabindex="0"><h2>{measure}</h2><ol>{items}</ol>'
                f'<p class="bk-note">{escape(trust)}</p></div>'
            )
            yield
        best = f"{state.spell_out(tips[0].move)}: {tips[0].figure}. {tips[0].reason}"
        self._ui.browser.announce(f"The coach suggests that you {self._told(state, best)}")

    def _item(self, state: State, tip: Tip, has_reason: bool) -> str:
        name = escape(self._told(state, titled(state.spell_out(tip.move))))
        reason = f"<small>{escape(self._told(state, tip.reason))}</small>" if has_reason else ""
        mark = pointing(route(scene_of(state), tip.move))
        return f"<li{mark}><b>{name}</b><span>{escape(tip.figure)}</span>{reason}</li>"

    def _told(self, state: State, text: str) -> str:
        return named(shown_text(state, text), self._names)
