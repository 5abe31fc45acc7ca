"""A game on a board that can be played. Clicks and code drive the same `Game`."""

from base64 import b64encode
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from boardkit.coaching.survey import has_own_judge, survey_of
from boardkit.drawing.scene import Scene, scene_of
from boardkit.engine.errors import BoardkitError
from boardkit.engine.game import Game
from boardkit.engine.players import named
from boardkit.engine.state import Move, has_choices
from boardkit.engine.step import Step
from boardkit.engine.words import shown, titled
from boardkit.session.clock import Action, Throttle
from boardkit.storage.codec import Json
from boardkit.widgets.board import commentary
from boardkit.widgets.board.actions import PAUSE, Actions, labeled
from boardkit.widgets.board.arranging import Arranging
from boardkit.widgets.board.autoplay import Autoplay
from boardkit.widgets.board.chooser import Chooser
from boardkit.widgets.board.coach_panel import CoachPanel
from boardkit.widgets.board.coached import once_coached
from boardkit.widgets.board.numbering import shown_numbers, shown_scene, shown_text
from boardkit.widgets.board.odds_panel import OddsPanel
from boardkit.widgets.board.options import Options
from boardkit.widgets.board.stand_ins import StandIns
from boardkit.widgets.board.timeline import Timeline
from boardkit.widgets.board.typed_dice import entry_words, example_roll, read_roll
from boardkit.widgets.board.view import BoardView
from boardkit.widgets.panel import PicturedPanel
from boardkit.widgets.setting import is_served_as_app
from boardkit.widgets.ui import mark, show


class Board(PicturedPanel):
    """The widget for playing a game. `odds` sets its "Show odds" switch, and None leaves it out.

    Clicks and code drive the same `game`.

    Clicks wait while a cell runs. Bots answer a step made in a cell once that cell has finished,
    but a person's forced move waits for the next cell.

    "Show odds" groups over 60 possible rolls by their total. Only the built-in games show chances
    of capture, each within a bound or with a 95% interval. A game that is solved for the coach
    shows exact chances to win, except at a shared table.

    >>> import boardkit as bk
    >>> board = bk.Board(bk.Game(bk.Wahoo(players=2), bots={"yellow": "greedy"}))
    >>> board.game.roll(6)
    <Step: Red rolled a 6.>
    """

    _only_seat: str | None = None  # at a table of several devices, the color of this one
    _on_review: Action | None = None  # set by a page that has room for one
    _to_arrange: list[str] | None = None  # who has yet to, in a game that is taken up again
    _resigned: dict[str, int] | None = None  # likewise, as `StandIns` keeps them
    _preferences: Json | None = None  # where a page keeps Show odds and the options

    def __init__(self, game: Game, *, odds: bool | None = False) -> None:
        if not isinstance(game, Game):
            raise BoardkitError(f"Board needs a game, as in Board(Game(rules)), not {shown(game)}.")
        super().__init__("board")
        self._game = game
        self._seen = game.history
        self._is_own_step = False
        self._ui.saves_each_action = False  # but each change of the game, as it is shown
        self._throttle = Throttle(self._ui.clock)
        self._build(odds)
        game.watch(self._heard)
        self._settle(autoplay=False)
        if odds is not None:
            once_coached(self._ui, game.rules, self._offer_coaching, tells_fault=True)

    @property
    def game(self) -> Game[Any]:
        return self._game

    @property
    def _names(self) -> Mapping[str, str]:
        return self._game.names

    def _build(self, odds: bool | None) -> None:
        ui, game = self._ui, self._game
        is_shared = self._only_seat is not None
        preferences = {"shows_odds": odds} if self._preferences is None else self._preferences
        stand_ins = StandIns(game, {} if self._resigned is None else self._resigned)
        self._timeline = Timeline(ui, game, stand_ins, self._settle, has_undo=not is_shared)
        self._arranging = Arranging(game, [] if is_shared else self._to_arrange)
        self._autoplay = Autoplay(game, ui.clock, self._settle, self._only_seat)
        self._options = Options(ui, game, self._autoplay, stand_ins, preferences, self._settle)
        self._chooser = Chooser(self._show_choices, self._chosen)
        self._view = BoardView(ui, self._scene(), on_ready=self._settle)
        self._players = {seat: ui.html("bk-player") for seat in game.rules.seats}
        self._status, self._log = ui.html("bk-status"), ui.html("bk-log")
        self._roll = ui.button("Roll", self._rolled, "bk-primary")
        self._actions = Actions(ui)
        self._real_dice = ui.entry("Real dice", "", "Use these dice", self._typed)
        may_advise = odds is not None and not is_shared and has_choices(game.start)
        self._odds = OddsPanel(
            ui, self._view, None if odds is None else preferences, self._show_choices
        )
        self._coach = CoachPanel(ui, may_advise, self._show_choices)
        side = ui.box(
            "bk-side",
            ui.box("bk-players", *self._players.values()),
            self._status,
            ui.box("bk-row bk-actions", self._roll, self._actions.widget),
            self._real_dice,
            ui.alert,
            self._timeline.widget,
            ui.box("bk-row bk-fill", self._odds.switch, self._coach.button, self._options.opener),
            self._options.widget,
            self._coach.widget,
            self._odds.widget,
            self._log,
        )
        self._fill(ui.box("bk-layout", self._view.widget, side))

    def _offer_coaching(self) -> None:
        self._coach.offer()
        if not has_own_judge(self._game.rules):
            self._odds.add_win_chances(by_roll=self._only_seat is None)
            self._show_choices()

    # What the person does

    @property
    def _is_persons_go(self) -> bool:
        """Checked at each click, since the page may be behind, or have sent the click twice."""
        is_busy = self._ui.clock.is_set("settle") or self._timeline.is_looking_back
        return not is_busy and self._autoplay.is_own_turn

    @property
    def _may_roll(self) -> bool:
        others_are_ready = not self._arranging.seat or self._arranging.is_last
        return self._is_persons_go and self._game.state.needs_roll and others_are_ready

    def _rolled(self) -> None:
        if self._may_roll:
            self._take_by_hand(self._game.roll)

    def _typed(self, text: str) -> None:
        state = self._game.state
        faces = read_roll(text, state.rules, device := state.next_device())
        if not self._may_roll:
            raise BoardkitError(f"No {device.words.several} are needed just now. {state.status()}")
        self._take_by_hand(partial(self._game.roll, *faces))

    def _chosen(self, move: Move) -> None:
        if self._arranging.seat:
            self._arranging.swap(move)
        elif self._is_persons_go and move in self._game.state.moves():
            self._take_by_hand(partial(self._game.play, move))

    def _kept(self, seat: str) -> None:
        self._ui.autosave.touch()
        self._arranging.keep(seat)
        self._settle()

    def _take_by_hand(self, step: Action) -> None:
        self._autoplay.attended()
        self._take(step)

    def _take(self, step: Callable[[], object]) -> None:
        self._is_own_step = True
        try:
            step()
        finally:
            self._is_own_step = False

    # Following the game

    def _heard(self) -> None:
        self._autoplay.is_at_the_board = self._is_own_step
        if self._timeline.is_traveling:
            self._ui.autosave.touch()
        else:
            self._ui.clock.run(self._follow)

    def _follow(self) -> None:
        clock, history = self._ui.clock, self._game.history
        seen, self._seen = self._seen, history
        self._timeline.forget_looking()
        self._autoplay.hold()
        is_next = len(history) == len(seen) + 1 and history[-2:-1] == seen[-1:]
        if self._throttle.should_wait():
            self._ui.autosave.touch()
            clock.later("settle", 0, self._settle)
            return
        if is_next and self._is_lively():
            self._animate(history[-1])
        else:
            self._ui.autosave.touch()
            self._settle()
        news = commentary.told(history[-1]) if is_next else self._game.state.status()
        self._ui.browser.announce(named(news, self._names))

    def _is_lively(self) -> bool:
        ui = self._ui
        is_free = ui.clock.is_live and not ui.clock.is_set("settle")
        return is_free and not ui.browser.calm and self._autoplay.pause_seconds > 0

    def _animate(self, step: Step) -> None:
        seconds = self._view.animate(step, self._scene())
        self._ui.autosave.touch()  # Any sooner, and "Saving" would hold up the first frame.
        self._ui.clock.later("settle", seconds, self._settle)
        self._view.offer([])
        self._odds.hold()
        self._coach.follow(None, self._names)
        self._actions.hold()
        self._roll.disabled = True

    def _settle(self, autoplay: bool = True) -> None:
        """Bring the whole page up to date, and let whoever is next go on."""
        self._ui.clock.cancel("settle")
        self._seen = self._game.history
        self._chooser.hand(self._choices(), self._scene())
        self._show_choices()
        self._show_record()
        if self._timeline.is_looking_back or self._arranging.seat:
            self._autoplay.hold()
        elif autoplay:
            self._autoplay.go_on(self._take)

    # What the page shows

    def _scene(self) -> Scene:
        state = self._timeline.state
        return shown_scene(state, scene_of(state).showing(state, self._timeline.history))

    def _choices(self) -> tuple[Move, ...]:
        if self._arranging.seat:
            return tuple(self._arranging.moves())
        return self._game.state.moves() if self._is_persons_go else ()

    def _show_choices(self) -> None:
        scene, picked = self._scene(), self._chooser.picked
        is_arranging = bool(self._arranging.seat)
        # A piece that may be set down anywhere would vanish under its own arrows.
        has_routes = (
            picked and not is_arranging and (len(picked) == 1 or picked[0].source is not None)
        )
        is_moving_on = self._autoplay.is_due and not self._timeline.is_looking_back
        at_rest = None if is_moving_on else self._timeline.state
        self._coach.follow(at_rest, self._names)
        arrows = self._coach.ranking[:1] or (picked if has_routes else [])
        self._view.show(scene.with_arrows(arrows) if arrows else scene)

        def label(move: Move) -> str:
            state = self._game.state
            swap = f"Swap with {scene.spots[move.target].name}"
            return swap if is_arranging else shown_text(state, state.label(move))

        self._view.offer(self._chooser.offers(scene, label))
        self._roll.disabled = not self._may_roll
        actions = self._other_actions(scene)
        self._actions.offer(actions)
        self._name_the_device()
        is_a_move = actions.keys() & {"Roll", self._roll.description}  # as it is in Pig
        show(self._roll, not is_a_move)
        show(self._real_dice, self._autoplay.uses_real_dice)
        self._status.value = commentary.status(*self._status_words(), self._names)
        self._odds.show(at_rest, () if is_arranging else picked, self._names)
        show(self._log, not self._odds.is_on and not self._coach.ranking)
        self._view.tag(self._coach.tags(scene), "bk-advice")

    def _name_the_device(self) -> None:
        """Roll becomes Toss, Spin or Draw, as the next device requires."""
        device, (box, button) = self._timeline.state.next_device(), self._real_dice.children
        self._roll.description = titled(device.words.use)
        box.description, button.description = entry_words(device)
        box.placeholder = f"e.g. {example_roll(self._game.rules, device)}"

    def _other_actions(self, scene: Scene) -> dict[str, Action]:
        """The buttons beside Roll."""
        timeline, autoplay, state = self._timeline, self._autoplay, self._game.state
        if timeline.is_looking_back:
            return {
                "Back to now": timeline.return_to_present,
                "Play from here": timeline.play_from_here,
            }
        if state.is_over and self._on_review and survey_of(state.rules).has_coach:
            return {"Review the game": self._on_review}
        if seat := self._arranging.seat:
            return {f"Keep {seat}": partial(self._kept, seat), "Shuffle": self._arranging.shuffle}
        if autoplay.is_bots_turn and autoplay.is_paused:
            return {"Continue": partial(self._take, autoplay.resume)}
        if autoplay.is_bots_turn and len(self._game.bots) == len(state.rules.seats):
            return {PAUSE: autoplay.pause}
        if autoplay.is_due:
            return {}
        off_board = [move for move in self._choices() if not scene.line(move)]
        buttons = labeled(state, [*self._chooser.alike, *off_board])
        return {label: partial(self._chosen, move) for label, move in buttons.items()}

    def _status_words(self) -> tuple[str, str]:
        state, history = self._timeline.state, self._timeline.history
        latest = commentary.latest(history)
        if self._timeline.is_looking_back:
            return f"Step {len(history)} of {len(self._game.history)}", latest
        if seat := self._arranging.seat:
            return (
                f"{titled(seat)} to arrange",
                "Pick a piece to swap it, or press Shuffle or Keep.",
            )
        if state.is_over:
            return commentary.result(state, history), latest
        remark = scene_of(state).remark
        if hint := self._chooser.hint:
            return state.status(), f"{remark} {hint}".lstrip()
        return state.status(), remark or latest

    def _who_plays(self, seat: str) -> str:
        bots = self._game.bots
        if seat in bots:
            return f"{commentary.level_of(bots[seat])} bot"
        return "you" if len(self._game.rules.seats) - len(bots) == 1 else "person"

    def _show_record(self) -> None:
        state, history, scene = self._timeline.state, self._timeline.history, self._view.scene
        in_front = state.winners if state.is_over else (self._arranging.seat or state.turn,)
        for seat, chip in self._players.items():
            others = [other for other in state.rules.team_of(seat) if other != seat]
            player = commentary.player(scene, seat, self._who_plays(seat), self._names)
            chip.value = player + commentary.partners(scene, others, self._names)
            mark(chip, "bk-on", seat in in_front)
        self._view.number(shown_numbers(state) if self._options.shows_numbers else {})
        self._view.caption(commentary.banner(state, history, scene, self._names))
        self._log.value = commentary.log(state, history, scene, self._names)
        self._timeline.update()
        self._options.update()
        self._picture_changed()

    def _picture(self) -> Scene:
        return self._scene()

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        bundle = dict(super()._repr_mimebundle_(**options) or {})
        if not is_served_as_app():  # for whatever cannot show a widget
            bundle["image/png"] = b64encode(self._scene().png()).decode()
        return bundle

    def __repr__(self) -> str:
        return f"<Board: {self._game.state.status()}>"

    def close(self) -> None:
        if self.comm is not None:
            self._game.unwatch(self._heard)
        super().close()
