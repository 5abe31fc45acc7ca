"""Playing a stall a go at a time, with the points so far and a tally."""

from collections import Counter
from collections.abc import Callable, Iterator
from html import escape

from boardkit.drawing.scene import scene_of
from boardkit.engine.dice import Dice
from boardkit.engine.game import Game
from boardkit.engine.words import counted, listed, titled
from boardkit.lessons.designs.results import Result
from boardkit.lessons.designs.stall import PLAYERS, Stall, happening, name_of, result_of, signed
from boardkit.lessons.sets.events import words_for
from boardkit.storage.codec import Json
from boardkit.widgets.board.view import BoardView
from boardkit.widgets.browser import style_tags
from boardkit.widgets.ui import UI, mark_chosen, show

ALONE, FRIEND, COMPUTER = "By myself", "With a friend", "Against the computer"
NAMES = {ALONE: ("You",), FRIEND: ("Player 1", "Player 2"), COMPUTER: ("You", "The computer")}
MOST_ANIMATED, MOST_GATES, READING_SECONDS = 6, 8, 1.6


def told(stall: Stall, dice: Dice, who: str = "You") -> str:
    """What came up in one go, and what it won."""
    result, won = result_of(stall, dice), happening(stall, dice)
    why = titled(listed(words_for(stall.events[it], stall.situation) for it in won))
    got, s = f"{who} got {listed(dice)}.", "s" * (who != "You")
    if stall.players:
        got = f"The result{'s are' if dice[1:] else ' is'} {listed(dice)}."
        if not result.winner:
            return f"{got} {'Both events' if won else 'Neither event'} happened, so it is a tie."
        return f"{got} {f'{why}, so ' * bool(won)}{titled(result.winner)} wins!"
    if not stall.scoring:
        return got + f" The total is {result.number}." * (stall.has_a_mean and len(dice) > 1)
    cost = f" The game cost {counted(stall.scoring.cost, 'point')}." * bool(stall.scoring.cost)
    if not won:
        return f"{got} That wins no prize.{cost}"
    points = result.number + stall.scoring.cost
    amount = f"{'lose' if points < 0 else 'win'}{s} {counted(abs(points), 'point')}"
    return f"{got} {why}. {who} {amount}{'!' if points > 0 else '.'}{cost}"


def _gates(count: int) -> str:
    """Tally marks in fives, for as long as they fit."""
    fives, rest = divmod(count, 5)
    if fives >= MOST_GATES:
        return ""
    five = f'<span class="bk-gate bk-five">{"<i></i>" * 4}</span>'
    return five * fives + f'<span class="bk-gate">{"<i></i>" * rest}</span>'


class StallTable:
    """`finished` hears the result of each go, whoever had it. The tally begins at `earlier`.

    Scores are read from the tally. It does not say who had each go, so a match for points between
    two players is written into `kept`.
    """

    def __init__(
        self,
        ui: UI,
        stall: Stall,
        finished: Callable[[Result], None],
        kept: Json,
        earlier: Counter[Result] | None = None,
    ) -> None:
        self._ui, self._stall, self._finished, self._kept = ui, stall, finished, kept
        self._tally, self._job = Counter[Result](earlier), f"go {id(self)}"
        start = stall.draws.start()
        self._view = BoardView(ui, scene_of(start).showing(start))
        self._view.caption()
        company = [FRIEND, COMPUTER] if stall.players else [*NAMES]
        self._companies = ui.toggles(company, self._choose)
        choices = ui.box("bk-row bk-fill bk-company", *self._companies.values())
        show(choices, not stall.is_a_sandbox)
        self._go = ui.button("", self._pressed, "bk-primary bk-go")
        self._story, self._scores, self._marks = ui.html("bk-told"), ui.html(), ui.html()
        self.widget = ui.box(
            "bk-stall-table",
            ui.html("bk-hidden", style_tags("stall", package="boardkit.lessons")),
            ui.box("bk-column", self._view.widget, self._go, self._story),
            ui.box("bk-column", choices, self._scores, self._marks),
        )
        self._seat(kept["company"] if kept.get("company") in company else company[0])

    def _choose(self, company: str) -> None:
        """A new match starts, and the tally carries on."""
        self._ui.clock.cancel(self._job)
        self._ui.autosave.touch()
        self._kept.update(company=company, goes=0, points=[0, 0])
        self._seat(company)

    @property
    def _is_a_match(self) -> bool:
        return bool(self._stall.scoring) and self._company != ALONE

    @property
    def _turn(self) -> int:
        return int(self._kept["goes"] % 2) if self._is_a_match else 0

    def _seat(self, company: str) -> None:
        self._company = company
        self._names = NAMES[company]
        if self._stall.players:
            whose = (" (you)", " (the computer)") if company == COMPUTER else ("", "")
            self._names = tuple(titled(a) + b for a, b in zip(PLAYERS, whose, strict=True))
        mark_chosen(self._companies, company)
        self._story.value = ""
        self._show(is_ready=True)

    def _pressed(self) -> None:
        if not self._go.disabled:  # and not half of a double tap
            self._go.disabled = True
            self._ui.clock.work(self._job, self._while_open(self._round()))

    def _while_open(self, job: Iterator[float]) -> Iterator[float]:
        """A go that outlived its table could be counted for another game."""
        while self.widget.comm and (rest := next(job, None)) is not None:
            yield rest

    def _round(self) -> Iterator[float]:
        try:
            yield from self._one_go()
            if self._turn and self._company == COMPUTER:
                yield READING_SECONDS
                yield from self._one_go()
        except Exception:
            self._go.disabled = False
            raise
        self._show(is_ready=True)

    def _one_go(self) -> Iterator[float]:
        ui, stall, game = self._ui, self._stall, Game(self._stall.draws)
        self._view.show(scene_of(game.state).showing(game.state))
        is_calm = ui.browser.calm or len(stall.draws.devices) > MOST_ANIMATED
        while not game.state.is_over:
            step = game.roll()
            if not is_calm:
                yield self._view.animate(
                    step, scene_of(step.after).showing(step.after, game.history)
                )
        self._view.show(scene_of(game.state).showing(game.state, game.history))
        self._view.caption()
        self._count(tuple(face for step in game.history for face in step.dice))

    def _count(self, dice: Dice) -> None:
        stall, result = self._stall, result_of(self._stall, dice)
        words = told(stall, dice, self._names[self._turn])
        is_second = self._turn and self._company == COMPUTER  # Your own go stays in view.
        line = f'<p class="{"bk-won" * bool(result.winner)}">{escape(words)}</p>'
        self._story.value = (self._story.value if is_second else "") + line
        self._ui.browser.announce(words)
        if self._ui.saves_each_action or self._is_a_match:
            self._ui.autosave.touch()  # The press that began this go may have been saved by now.
        self._finished(result)  # which refuses a go that cannot be kept
        self._tally[result] += 1
        if self._is_a_match:
            self._kept["points"][self._turn] += result.number
            self._kept["goes"] += 1
        self._show(is_ready=False)

    def _show(self, *, is_ready: bool) -> None:
        self._go.description = self._invitation(is_ready)
        self._go.disabled = not is_ready
        self._scores.value = "" if self._stall.is_a_sandbox else self._scores_html()
        self._marks.value = self._tally_html()

    def _invitation(self, is_ready: bool) -> str:
        if self._is_a_match and self._company == FRIEND:
            return f"{self._names[self._turn]}, play once"
        # The page may have been left just before the computer's go.
        return "Let the computer play" if self._turn and is_ready else "Play once"

    def _standing(self) -> dict[str, int]:
        if self._is_a_match:
            return dict(zip(self._names, self._kept["points"], strict=True))
        results = [*self._tally.elements()]
        if self._stall.players:
            wins = Counter(it.winner for it in results)
            return {name: wins[seat] for name, seat in zip(self._names, PLAYERS, strict=True)}
        return {"Total": sum(it.number for it in results)}

    def _scores_html(self) -> str:
        cards, stall = [], self._stall
        for (name, points), seat in zip(self._standing().items(), PLAYERS, strict=False):
            figure = str(points) if stall.players else signed(points)
            unit = ("win" if stall.players else "point") + "s" * (abs(points) != 1)
            tint = f"bk-for-{seat[-1]}" * len(self._names[1:])
            cards.append(f'<p class="{tint}"><span>{name}</span> <b>{figure}</b> {unit}</p>')
        scores = f'<div class="bk-stall-scores">{"".join(cards)}</div>'
        if self._is_a_match and (goes := self._kept["goes"]) < self._tally.total():
            note = f"These points are only for this match. It has had {counted(goes, 'game')}."
            return f'{scores}<p class="bk-note">{note}</p>'
        return scores

    def _tally_html(self) -> str:
        if not self._tally:
            return '<p class="bk-note">Your tally will show here.</p>'
        order = sorted(
            self._tally, key=lambda it: (it.number, it.winner != PLAYERS[0], not it.winner)
        )
        rows = "".join(
            f'<tr><th scope="row">{escape(name_of(self._stall, it))}</th>'
            f"<td>{_gates(self._tally[it])}</td><td>{self._tally[it]:,}</td></tr>"
            for it in order
        )
        after = ", after the cost" * bool(self._stall.scoring and self._stall.scoring.cost)
        caption = f"<caption>Tally of {counted(self._tally.total(), 'game')}{after}</caption>"
        return f'<table class="bk-stall-tally">{caption}{rows}</table>'
