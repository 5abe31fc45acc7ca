"""Games that are broken on purpose. The check must name each fault."""

import random
from dataclasses import dataclass, field, replace

import pytest

import boardkit as bk
from boardkit.drawing import Box, Circle, Scene, Spot, marble

STEP, WAIT = bk.Move("step", 0, 1), bk.Move("wait")


@dataclass(frozen=True)
class Race(bk.Rules):
    seats = ("red", "blue")

    def start(self):
        return self.state(rules=self, turn="red")


@dataclass(frozen=True)
class RaceState(bk.State):
    total: int = 0

    def legal_moves(self):
        return STEP, WAIT

    def after_move(self, move):
        total = self.total + self.dice[0] * (move == STEP)
        winner = self.turn if total >= 20 else None
        return replace(self, total=total, dice=(), turn=self.next_seat, winner=winner)


def race(rules=None, **state):
    """The race, with some of its state's or its rules' attributes replaced."""
    kind = type("BrokenState", (RaceState,), state)
    return type("Broken", (Race,), {"state": kind, **(rules or {})})()


def spoiled(**changes):
    def after_move(self, move):
        return replace(RaceState.after_move(self, move), **changes)

    return race(after_move=after_move)


def mutates(self, move):
    after = RaceState.after_move(self, move)
    object.__setattr__(self, "total", after.total)
    return after


def uses_random(self, dice):
    return replace(self, dice=dice, total=self.total + random.randrange(2))


def with_scene(make):
    return race({"scene": lambda self, state: make(state)})


@dataclass(frozen=True)
class WithList(Race):
    state = RaceState
    prizes: list = field(default_factory=list)


@dataclass(frozen=True)
class WithSet(Race):
    state = RaceState
    prizes: frozenset = frozenset([1])


SPOTS = {0: Spot((0, 0), "here"), 1: Spot((9, 9), "there")}
BROKEN = {
    "seats must be a tuple of names": race({"seats": (1, 2)}),
    "same name": race({"seats": ("red", "red")}),
    "house rule prizes holds something that can change": WithList(),
    "Cannot save frozenset": WithSet(),
    r"start\(\) must return a state": race({"start": lambda self: None}),
    r"start\(\) differs": race(
        {"start": lambda it: RaceState(rules=it, turn="red", total=random.random())}
    ),
    "BrokenState.lives is not a field": race(__annotations__={"lives": int}, lives=3),
    "field total holds something that can change": spoiled(total=[]),
    "turn that is not one of the seats": spoiled(turn="Blue"),
    "winner that is not a seat": spoiled(winner=True),
    "leaves dice in a game that is over": spoiled(winner="red", dice=(1,)),
    "No game ended": spoiled(winner=None),
    "without clearing the dice": race(after_move=lambda it, _: replace(it, turn=it.next_seat)),
    r"after_move\(\) must return a state": race(after_move=lambda self, move: None),
    "changes the old state": race(after_move=mutates),
    r"after_roll\(\) differs from call to call": race(after_roll=uses_random),
    r"<lambda>\(\) raised ZeroDivisionError": race(after_roll=lambda it, dice: 1 / 0),
    "notation must be text": race(legal_moves=lambda self: [bk.Move(1)]),
    r"label\(\) must give text": race(label=lambda self, move: None),
    r"why_not\(\) must give text": race(why_not=lambda self, notation: None),
    "dict of bots": race({"bots": lambda self: []}),
    "gives no move": race(legal_moves=lambda self: []),
    "must give Move objects": race(legal_moves=lambda self: ["step"]),
    "same notation": race(legal_moves=lambda self: [STEP, STEP]),
    r"legal_moves\(\) differs": race(legal_moves=lambda self: random.sample([STEP, WAIT], 2)),
    "path must end on its target": race(legal_moves=lambda self: [bk.Move("go", 0, 1, (2,))]),
    r"ends_turn\(\) is false": race(ends_turn=lambda self, action, after: False),
    "no sentence": race(describe_roll=lambda self, dice, after: None),
    "must rebuild the state": race(position_keywords=lambda self: {"turn": self.turn}),
    "returned an illegal move": race({"bots": lambda self: {"cheat": lambda state, rng: "fly"}}),
    "must return a Scene": with_scene(lambda state: [Box(0, 0, 9, 9)]),
    "size changes": with_scene(lambda it: Scene(width=50 + it.total, height=50, backdrop=[])),
    "is not a color": with_scene(
        lambda it: Scene(width=9, height=9, backdrop=[], pieces=[marble("rde", 0, 0)])
    ),
    "pieces must be stamps": with_scene(
        lambda it: Scene(width=9, height=9, backdrop=[], pieces=[Circle(0, 0, 1)])
    ),
    "join the same spots": race(
        {"scene": lambda self, state: Scene(width=9, height=9, backdrop=[], spots=SPOTS)},
        legal_moves=lambda self: [STEP, bk.Move("leap", 0, 1)],
    ),
}


def test_the_sound_game_passes():
    assert bk.check_game(race()).startswith("Broken passed: 6 games")


@pytest.mark.parametrize("fault", BROKEN)
def test_the_fault_is_named(fault):
    with pytest.raises(bk.BoardkitError, match=f"has 1 fault:\n- .*{fault}"):
        bk.check_game(BROKEN[fault])


class Sticky(bk.Die):
    def roll(self, rng=None):
        return 6 if rng.random() < 0.1 else super().roll(rng)


LOADED_CHANCES = bk.Wahoo(die=bk.Die([1, 1, 1, 1, 1, 2])).roll_chances


@pytest.mark.parametrize(
    "rules",
    [
        race(chances=lambda self: dict(LOADED_CHANCES) if self.needs_roll else {}),
        race({"roll_chances": LOADED_CHANCES}),
        race(next_device=lambda self: Sticky()),
    ],
    ids=["the state's", "the rules'", "the die's"],
)
def test_chances_that_differ_from_the_rolls_are_caught(rules):
    with pytest.raises(bk.BoardkitError, match=r"chances\(\) differs from what is rolled"):
        bk.check_game(rules)


def test_a_field_that_hides_a_method_is_named():
    @dataclass(frozen=True)
    class Hiding(RaceState):
        status: str = "racing"

    with pytest.raises(bk.BoardkitError, match="field status hides a method"):
        bk.check_game(race({"state": Hiding}))


def test_a_field_with_no_type_gets_advice_and_a_line_number():
    rules = race(laps=0, after_move=lambda self, move: replace(self, laps=1))
    with pytest.raises(bk.BoardkitError, match=r"A field needs a type.*\(line \d+\)"):
        bk.check_game(rules)


def test_several_faults_are_named_together():
    rules = race({"scene": lambda self, state: 1}, describe_roll=lambda self, dice, after: "")
    with pytest.raises(bk.BoardkitError, match="has 2 faults"):
        bk.check_game(rules)
