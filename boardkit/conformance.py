"""`check_game`: play a game, and name every way in which it breaks the state contract."""

import math
import random
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import fields
from functools import lru_cache, partial
from itertools import chain
from typing import Any

from boardkit.drawing.scene import Scene, scene_of
from boardkit.engine.bots import named_bots
from boardkit.engine.checks import whole_number
from boardkit.engine.dice import Die, checked_device, roll_chances
from boardkit.engine.errors import BoardkitError, users_frame
from boardkit.engine.game import Game, checked_rules
from boardkit.engine.replaying import loads
from boardkit.engine.rules import Rules
from boardkit.engine.saving import dumps
from boardkit.engine.state import Move, State
from boardkit.engine.step import Step, move_step, roll_step
from boardkit.engine.words import counted, shown

MOST_STEPS = 3_000
STATES_IN_DEPTH = 12  # from each game: every roll and move is tried in these
TEST_ROLLS, MOST_ERRORS = 6_000, 5  # A sound die is almost never five standard errors out.
NO_END = f"No game ended within {MOST_STEPS:,} steps. Set winner when someone has won."


class Fault(BoardkitError):
    """One way in which a game is wrong. Its text says what to do about it."""


def require(is_so: object, fault: str) -> None:
    if not is_so:
        raise Fault(fault)


def check_game(rules: Rules, *, games: int = 6, seed: int = 0) -> str:
    """Say what was checked, or raise a BoardkitError that lists the faults.

    It plays so many `games` of `rules` at random, from `seed`.

    Each bot plays. It tries every roll and move in a sample of their states, and compares the
    listed chances with real rolls.

    >>> import boardkit as bk
    >>> report = bk.check_game(bk.Wahoo(players=1, marbles=1), games=1)
    """
    checker = _Checker(checked_rules(rules), random.Random(seed))
    games = whole_number(games, "games", 1, 1_000)
    if checker.passes(_check_rules, rules, None) and checker.passes(_check_start, rules, None):
        bots = list(named_bots(rules))
        endings = [checker.play(bots[number % len(bots)]) for number in range(games)]
        if not any(endings) and not checker.faults:
            checker.faults[NO_END] = ""
    if checker.faults:
        lines = (f"- {fault}{where}" for fault, where in checker.faults.items())
        count = counted(len(checker.faults), "fault")
        raise BoardkitError("\n".join([f"{rules.title} has {count}:", *lines]))
    return f"{rules.title} passed: {counted(games, 'game')}, {counted(checker.steps, 'step')}."


class _Checker:
    def __init__(self, rules: Rules, rng: random.Random) -> None:
        self._rules, self._rng = rules, rng
        self.faults: dict[str, str] = {}  # each with where it was first seen
        self.steps = 0

    def passes(self, check: Callable[[Any], object], subject: object, state: object) -> bool:
        try:
            check(subject)
        except Exception as error:
            fault = str(error) if isinstance(error, BoardkitError) else _crash(error)
            self.faults.setdefault(fault.partition("\n")[0], f"\n  In {state!r}" * bool(state))
            return False
        return True

    def play(self, bot: str) -> bool:
        """Play one game, checking as it goes. Say whether it ended."""
        game = Game(self._rules, bots=bot, seed=self._rng.getrandbits(32))
        for _ in range(MOST_STEPS):
            state = game.state
            if state.is_over:
                break
            if not (
                self.passes(_check_moves, state, state) and self.passes(_check_step, game, state)
            ):
                return False
            self.steps += 1
        states = [step.before for step in game.history]
        for state in (*self._rng.sample(states, min(STATES_IN_DEPTH, len(states))), game.state):
            for check in (_check_chances, _check_every_way_on, _check_position, _check_scene):
                self.passes(check, state, state)
        if not self.faults:  # Any other fault would spoil the saved game too.
            self.passes(_check_saving, game, None)
        return game.state.is_over


def _crash(error: Exception) -> str:
    """What was raised, and where in the innermost of the game's own functions."""
    own = users_frame(error)
    raised = f"raised {type(error).__name__}: {error}".partition("\n")[0]
    if "unexpected keyword argument" in raised:
        raised += ". A field needs a type, as in `score: int = 0`"
    return f"{own.name}() {raised} (line {own.lineno})" if own else f"The game {raised}"


def _check_rules(rules: Rules) -> None:
    seats = rules.seats
    are_names = isinstance(seats, tuple) and all(isinstance(seat, str) and seat for seat in seats)
    require(are_names and seats, f"seats must be a tuple of names, not {shown(seats)}.")
    require(len(set(seats)) == len(seats), "Two seats have the same name.")
    teams = {seat: rules.team_of(seat) for seat in seats}
    for seat, team in teams.items():
        require(
            team == tuple(other for other in seats if teams[other] == team),
            f"team_of({seat!r}) must be a tuple of that seat and its partners, in seat order, "
            "and the same for each of them.",
        )
    require(isinstance(rules.bots(), Mapping), "bots() must give a dict of bots by name.")
    _check_value(rules, "house rule")


def _check_start(rules: Rules) -> None:
    start = rules.start()
    _check_state(start, rules, "start()")
    require(not start.is_over, "start() gives a game that is already over.")
    is_steady = all(rules.start() == start for _ in range(5))
    require(is_steady, "start() differs from call to call. Only the dice may be random.")


def _check_value(value: Any, kind: str) -> None:
    declared = {it.name for it in fields(value)}
    for name in getattr(type(value), "__annotations__", {}):
        is_meant = "ClassVar" in str(type(value).__annotations__[name]) or hasattr(Rules, name)
        require(
            name in declared or is_meant,
            f"{type(value).__name__}.{name} is not a field. "
            "Put @dataclass(frozen=True) above the class.",
        )
    for name in declared:
        is_taken = callable(getattr(Rules if isinstance(value, Rules) else State, name, None))
        require(not is_taken, f"The {kind} {name} hides a method of the same name. Rename it.")
        content = getattr(value, name)
        try:
            hash(content)
        except TypeError:
            advice = "Use a tuple or a frozenset"
            raise Fault(f"The {kind} {name} holds something that can change. {advice}.") from None


def _check_state(state: object, rules: Rules, maker: str) -> None:
    if not isinstance(state, State):
        raise Fault(f"{maker} must return a state, not {shown(state)}.")
    require(state.rules is rules or state.rules == rules, f"{maker} gives a state of other rules.")
    require(state.turn in rules.seats, f"{maker} gives a turn that is not one of the seats.")
    require(state.winner in (None, *rules.seats), f"{maker} gives a winner that is not a seat.")
    require(not (state.is_over and state.dice), f"{maker} leaves dice in a game that is over.")
    _check_value(state, "field")


def _check_moves(state: State) -> None:
    if state.needs_roll:
        checked_device(state.next_device(), state.rules.dice_per_roll)
        return
    moves = list(state.legal_moves())
    require(moves, "legal_moves() gives no move. Offer at least one, such as Move('pass').")
    require(all(isinstance(it, Move) for it in moves), "legal_moves() must give Move objects.")
    require(all(isinstance(it.notation, str) for it in moves), "A move's notation must be text.")
    require(isinstance(state.why_not("?"), str), "why_not() must give text.")
    require(len(set(map(str, moves))) == len(moves), "Two legal moves have the same notation.")
    require(list(state.legal_moves()) == moves, "legal_moves() differs from call to call.")
    for move in moves:
        require(isinstance(state.label(move), str), "label() must give text.")
        require(move.path[-1:] in ((), (move.target,)), "A move's path must end on its target.")


def _check_step(game: Game) -> None:
    state = game.state
    before = _values(state)
    _check_outcome(game.step())
    require(
        _values(state) == before, "A step changes the old state. Make a new one, with replace()."
    )


def _values(state: State) -> list[object]:
    return [getattr(state, it.name) for it in fields(state)]


def _check_outcome(step: Step) -> None:
    before, after, maker = step.before, step.after, "after_move()" if step.move else "after_roll()"
    _check_state(after, before.rules, maker)
    if len(before.rules.seats) > 1 and not after.is_over and after.turn != before.turn:
        require(step.ends_turn, "ends_turn() is false though the turn has passed on.")
        is_stale = step.move and before.dice and after.dice == before.dice
        require(not is_stale, "after_move() passes the turn on without clearing the dice.")


def _check_chances(state: State) -> None:
    """Odds and solutions believe `chances()`, while games and trials roll the device."""
    if not state.needs_roll:
        return
    device, listed = state.next_device(), state.chances()
    require(
        listed == roll_chances(device, state.rules.dice_per_roll),
        "chances() differs from what is rolled. Leave it alone, and give the die its weights, "
        "or return another die from next_device().",
    )
    _check_device(device)


@lru_cache(maxsize=256, typed=True)
def _check_device(device: Die) -> None:
    rng = random.Random(0)
    seen = Counter(device.roll(rng) for _ in range(TEST_ROLLS))
    for face in (*device.faces, *seen):
        chance = device.weight_of.get(face, 0) / sum(device.weights)
        due = TEST_ROLLS * chance
        require(
            abs(seen[face] - due) <= MOST_ERRORS * (math.sqrt(due * (1 - chance)) + bool(due)),
            f"chances() differs from what is rolled: {shown(face)} came {seen[face]:,} times in "
            f"{TEST_ROLLS:,}, and not about {due:,.0f}. A die's roll() must follow its weights.",
        )


def _check_every_way_on(state: State) -> None:
    """Each roll or move must give the same state twice."""
    ways: Iterator[Callable[[], Step]] = chain(
        (partial(roll_step, state, dice) for dice in state.chances()),
        (partial(move_step, state, move) for move in state.moves()),
    )
    for take in ways:
        step = take()
        _check_outcome(step)
        maker = "after_move()" if step.move else "after_roll()"
        require(
            take().after == step.after,
            f"{maker} differs from call to call. Only the dice may be random.",
        )
        require(isinstance(step.text, str) and step.text, "A step has no sentence to describe it.")


def _check_position(state: State) -> None:
    if (keywords := state.position_keywords()) is not None and not state.stopped:
        rules: Any = state.rules
        is_same = hasattr(rules, "position") and rules.position(**keywords) == state
        require(is_same, "rules.position(**state.position_keywords()) must rebuild the state.")


def _check_scene(state: State) -> None:
    own = state.rules.scene(state)
    require(own is None or isinstance(own, Scene), "scene() must return a Scene, or None.")
    scene, first = scene_of(state), scene_of(state.rules.start())
    require((scene.width, scene.height) == (first.width, first.height), "The scene's size changes.")
    scene.showing(state).svg()
    ways = [(move.source, move.target) for move in state.moves() if scene.line(move)]
    require(len(set(ways)) == len(ways), "Two moves join the same spots, so a click cannot choose.")


def _check_saving(game: Game) -> None:
    if not game.rules.die.mystery:  # which is saved as a fair one
        loaded = loads(dumps(game).encode(), [type(game.rules)], "a saved game")
        require(loaded.history == game.history, "A saved game comes back different.")
