"""Wahoo's house rules. `state` plays them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

from boardkit.drawing.scene import Scene
from boardkit.engine.checks import a_list, true_or_false, whole_number
from boardkit.engine.dice import require_six_faces
from boardkit.engine.errors import BoardkitError
from boardkit.engine.game import RulesOf
from boardkit.engine.judge import Judge
from boardkit.engine.rules import Bot, Rules
from boardkit.engine.state import Place
from boardkit.games.wahoo import counting
from boardkit.games.wahoo.bots import expert, greedy
from boardkit.games.wahoo.position import checked_position
from boardkit.games.wahoo.scene import wahoo_scene
from boardkit.games.wahoo.state import WahooState
from boardkit.games.wahoo.track import COLORS, FOUR_ARMS, SIX_ARMS, Lane, Track, lanes
from boardkit.odds.threats import Threats

SWITCHES = ("partners", "again_when_blocked", "corner_jump", "jump_overtakes", "center")


@dataclass(frozen=True, kw_only=True, repr=False)
class Wahoo(Rules, RulesOf[WahooState]):
    """Race your marbles round the cross and into your home row.

    Its house rules are keywords. There are so many `players`, alone or as `partners`, with so many
    `marbles` each and one `die`. A roll in `enter_on` brings a marble in. One in `again_on` earns
    another roll, and with `again_when_blocked` it does so even if nothing could move. `corner_jump`
    allows the shortcut between corners, `jump_overtakes` lets it pass your own marbles, and
    `center` opens the hole in the middle.

    >>> import boardkit as bk
    >>> rules = bk.Wahoo(players=2, enter_on=[6])
    >>> rules.position({"red": [5]}, dice=[6]).moves()
    (<Move enter>, <Move 5-11>, <Move 5-19>)
    """

    _workings = ("lanes", "track")

    players: int = 4
    partners: bool = False
    marbles: int = 4
    enter_on: tuple[int, ...] = (1, 6)
    again_on: tuple[int, ...] = (1, 6)
    again_when_blocked: bool = False
    corner_jump: bool = True
    jump_overtakes: bool = True
    center: bool = False

    _later_rules: ClassVar[tuple[str, ...]] = ("partners",)

    def __post_init__(self) -> None:
        super().__post_init__()
        require_six_faces(self.die, self.title)
        for switch in SWITCHES:
            true_or_false(getattr(self, switch), switch)
        self._settle(
            players=whole_number(self.players, "players", 1, len(COLORS)),
            marbles=whole_number(self.marbles, "marbles", 1, 4),
            enter_on=_faces(self.enter_on, "enter_on"),
            again_on=_faces(self.again_on, "again_on"),
        )
        if self.partners and self.players not in (4, 6):
            raise BoardkitError(
                f"Partners sit opposite each other, which takes 4 or 6 players, not {self.players}."
            )
        self._refuse_endless_play()

    def _refuse_endless_play(self) -> None:
        possible = set(self.die.faces)
        if possible.isdisjoint(self.enter_on):
            raise BoardkitError(
                "No marble could ever come in, so the game could not end. "
                "enter_on needs at least one roll that the die can show."
            )
        if self.again_when_blocked and possible.issubset(self.again_on):
            raise BoardkitError(
                "Every roll would earn another, so a turn could not end. "
                "Take a roll out of again_on, or turn off again_when_blocked."
            )

    @cached_property
    def seats(self) -> tuple[str, ...]:
        return ("red", "yellow") if self.players == 2 else COLORS[: self.players]

    def team_of(self, seat: str) -> tuple[str, ...]:
        if not self.partners:
            return (seat,)
        teams = self.players // 2
        return self.seats[self.seats.index(seat) % teams :: teams]

    @cached_property
    def track(self) -> Track:
        return FOUR_ARMS if self.players <= FOUR_ARMS.arms else SIX_ARMS

    @cached_property
    def lanes(self) -> Mapping[str, Lane]:
        return lanes(self)

    def start(self) -> WahooState:
        return self.position({})

    def position(
        self, pieces: Mapping[str, Iterable[Place]], *, turn: str = "red", dice: Iterable[int] = ()
    ) -> WahooState:
        """Any position, from each color's places. Marbles left out are in the holding row."""
        return checked_position(self, pieces, turn, dice)

    def bots(self) -> Mapping[str, Bot]:
        return {"greedy": greedy, "expert": expert}

    def judge(self) -> Judge | None:
        if self.players == 1 and 0 in self.die.weights:
            return None  # A marble may be stuck for good, which only the exact solution can tell.
        from boardkit.games.wahoo.expert import WahooJudge  # here, because it loads NumPy

        return WahooJudge()

    def position_bound(self, start: WahooState) -> int:
        return counting.position_bound(start)

    def solved(self) -> object:
        from boardkit.games.wahoo.solving import Solitaire  # here, because it loads NumPy

        return Solitaire(self) if self.players == 1 else None

    def threats(self, state: WahooState, attacker: str, *, fresh_turn: bool) -> Threats:
        from boardkit.games.wahoo.threats import threats  # here, because it loads NumPy

        return threats(state, attacker, fresh_turn=fresh_turn)

    def simulator(self) -> str | None:
        # A subclass may play differently.
        return "boardkit.games.wahoo.simulator" if type(self) is Wahoo else None

    def scene(self, state: WahooState) -> Scene:
        return wahoo_scene(state)


def _faces(faces: object, name: str) -> tuple[int, ...]:
    given = a_list(faces, name, "(1, 6) or (6,)")
    return tuple(sorted({whole_number(face, f"Each roll in {name}", 1, 6) for face in given}))
