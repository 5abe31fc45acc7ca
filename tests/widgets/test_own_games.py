"""Games from outside the package, in the app."""

import asyncio
import json
import random
from dataclasses import dataclass, make_dataclass, replace
from typing import Literal

import pytest

import boardkit as bk
from boardkit.coaching import judging
from boardkit.engine.links import link_to, link_to_game, packed
from boardkit.engine.saving import dumps
from boardkit.games.registry import leaflet_for
from boardkit.widgets.board.board import Board
from tests.games.tiny import Pig, PigState, SnakesAndLadders
from tests.in_memory import reads
from tests.widgets.looking import control, everything, labels, words
from tests.widgets.test_nothing_lost import HOME, Tab


@dataclass(frozen=True, kw_only=True, repr=False)
class FancyPig(Pig):
    """Beat <b>everyone</b>.

    - Roll,
      or hold.
    """

    goal: int  # with no default
    stake: float = 0.5
    bad_faces: tuple[int, ...] = (1,)
    is_rushed: bool = False
    ending: "Literal['first', 'last']" = "first"

    def __post_init__(self):
        if self.goal < 1:
            raise ValueError("the goal is too low")


@dataclass(frozen=True)
class Idle(bk.Rules):
    seats = ("solo",)

    def start(self):
        return IdleState(rules=self, turn="solo")


class IdleState(bk.State):
    def after_roll(self, dice):
        return replace(self, stopped=True)


def game_in(tab):
    return tab.part(Board).game


def has(tab, label):
    return any(getattr(it, "description", "") == label for it in everything(tab.app))


def begin(tab, **house_rules):
    tab.press("New game")
    control(tab.app, "Ben").value = ""
    for label, value in house_rules.items():
        control(tab.app, label.replace("_", " ")).value = value
    tab.press("Start the game")


def test_the_form_comes_from_the_fields_and_the_rules_from_the_docstring():
    tab = Tab(games=[FancyPig(goal=9)])
    begin(tab, Goal="12", Stake="2", Bad_faces="1, 2", Is_rushed=True, Ending="last")
    tab.press("Roll")
    tab.reload()
    chosen = FancyPig(goal=12, stake=2.0, bad_faces=(1, 2), is_rushed=True, ending="last")
    assert (game_in(tab).rules, len(game_in(tab).history)) == (chosen, 2)
    tab.press("How to play")
    assert "Goal: 12 " in tab
    assert "How to play Fancy Pig Beat <b>everyone</b>. • Roll, or hold." in tab


@pytest.mark.parametrize(
    ("label", "text", "fault"),
    [
        ("Goal", "2.5", "Goal must be a whole number, not '2.5'."),
        ("Goal", "0", "the goal is too low"),
        ("Stake", "nan", "Stake must be a number"),
        ("Bad faces", "1, x", "Each of Bad faces must be a whole number"),
        ("Players", "0", "make no game"),
    ],
)
def test_a_house_rule_that_makes_no_game_is_explained(label, text, fault):
    tab = Tab(games=[FancyPig(goal=9)])
    tab.press("New game")
    control(tab.app, label).value = text
    assert fault in tab
    assert "Start the game" not in labels(tab.app)


def test_only_what_can_work_is_shown():
    tab = Tab(games=[Pig(goal=5), Idle(), SnakesAndLadders(), bk.Wahoo()])
    tab.press("New game")
    assert not any(has(tab, it) for it in ("Odds lab", "Length", "Who starts"))
    assert has(tab, "Review")
    tab.press("Idle", "How to play")
    assert not has(tab, "Review")
    assert "no written rules" in tab
    tab.press("Wahoo", "Odds lab", "Snakes And Ladders")
    assert not has(tab, "Odds lab")
    assert game_in(tab).rules == SnakesAndLadders()


def test_races_are_numbered_where_their_rules_would_not_fit_on_a_tab():
    races = [bk.Race(squares=30, jumps={3: 16, 29: 8}), bk.Race(squares=40, jumps={5: 20, 38: 2})]
    tab = Tab(games=races)
    tab.press("Race 2")
    assert game_in(tab).rules == races[1]


def test_two_tabs_of_one_class_each_keep_their_game():
    tab = Tab(games=[Pig(goal=5), Pig(goal=6)])
    begin(tab, Goal="6")
    tab.press("Hold", "Pig (goal 6)")
    tab.reload()
    assert not game_in(tab).history
    tab.press("Pig (goal 5)")
    assert (game_in(tab).rules.goal, len(game_in(tab).history)) == (6, 1)


def test_a_game_that_is_taken_off_the_list_is_there_when_it_comes_back():
    tab = Tab(games=[bk.Wahoo(), Pig(goal=5)])
    tab.press("Odds lab", "Empty board", "Pig")
    begin(tab)
    tab.press("Hold")
    before = json.loads(tab.session.autosave.text())["app"]
    for tab.games in ([SnakesAndLadders()], [bk.Wahoo(), Pig(goal=5)]):
        tab.reload()
        assert "have changed" not in tab
    assert len(game_in(tab).history) == 1
    assert json.loads(tab.session.autosave.text())["app"]["lab"] == before["lab"]


def test_changed_code_costs_no_other_game_and_can_be_changed_back():
    class Stuck(PigState):
        def after_move(self, move):
            raise KeyError("oops")

    def start(self):
        return Stuck(rules=self, turn="Ann", scores=(0, 0))

    changed = make_dataclass("Pig", [], bases=(Pig,), frozen=True, namespace={"start": start})
    tab = Tab(games=[Pig(goal=5), SnakesAndLadders()])
    for title, step in (("Snakes And Ladders", "Roll"), ("Pig", "Hold")):
        tab.press(title)
        begin(tab)
        tab.press(step)
    tab.games = [changed(goal=5), SnakesAndLadders()]
    tab.reload()
    assert "The rules of Pig have changed" in tab
    tab.press("Snakes And Ladders")
    assert len(game_in(tab).history) == 1
    tab.games = [Pig(goal=5)]
    tab.reload()
    assert len(game_in(tab).history) == 1


def test_a_game_that_nobody_began_follows_the_notebook():
    tab = Tab(games=[Pig(goal=5)])
    tab.games = [Pig(goal=7)]
    tab.reload()
    assert game_in(tab).rules.goal == 7


def test_a_link_brings_a_game_that_has_no_positions():
    game = bk.Game(Pig(goal=6), seed=1)
    game.play("hold")
    tab = Tab(games=[bk.Wahoo(), Pig(goal=5)])
    tab.go(link_to_game(game, HOME))
    assert game_in(tab).history == game.history
    tab.press("Save or open", "Link to this game")
    assert link_to_game(game, HOME) in words(tab.app)
    assert "only on this computer" in words(tab.app)
    state = replace(SnakesAndLadders().start(), squares=(5, 7))
    tab = Tab(games=[SnakesAndLadders()])
    tab.go(link_to(state, HOME))
    assert game_in(tab).state == state


def test_a_link_opens_only_a_game_that_is_on_offer():
    tab = Tab(games=[SnakesAndLadders()])
    tab.go(f"{HOME}#game={packed(dumps(bk.Game(Pig())))}")
    assert "Cannot open this link" in tab
    assert "bk.load" not in tab
    assert game_in(tab).rules == SnakesAndLadders()


@pytest.mark.parametrize(
    ("games", "fault"),
    [
        ([], "must be a list"),
        (Pig(), "must be a list"),
        ([Pig], r"write Pig\(\)"),
        (["Wahoo"], "must hold rules"),
        ([Pig(), make_dataclass("Pig", [], bases=(Pig,), frozen=True)()], "Two classes"),
        ([FancyPig(goal=3, stake=frozenset())], "could not keep a game of Fancy Pig"),
    ],
)
def test_games_that_cannot_be_offered_are_refused(games, fault):
    with pytest.raises(bk.BoardkitError, match=fault):
        bk.App(games=games)


class Slip(IdleState):
    def after_roll(self, dice):
        return random.choice(())


class Slipshod(Idle):
    def start(self):
        return Slip(rules=self, turn="solo")


def test_a_fault_in_a_game_is_traced_to_its_own_line():
    tab = Tab(games=[Slipshod()])
    tab.press("Roll")
    line = Slip.after_roll.__code__.co_firstlineno + 1
    assert f"empty sequence (line {line}, in after_roll)" in tab


def test_a_refused_house_rule_is_explained_once():
    tab = Tab(games=[FancyPig(goal=9)])
    tab.press("New game")
    start = control(tab.app, "Start the game")
    control(tab.app, "Goal").value = "0"
    start.click()  # The press that ends the typing is on its way before the button is disabled.
    assert words(tab.app).count("the goal is too low") == 1


def test_a_review_says_that_it_is_solving_before_it_does(monkeypatch):
    solve, on_the_page = judging._solution, []

    def watched(rules):
        on_the_page.append(words(review))
        return solve(rules)

    async def cell():
        nonlocal review
        review = bk.Review(game)
        await reads(review, "Luck or skill?")

    game, review = bk.Game(Pig(goal=5), bots="random", seed=1), None
    game.finish()
    monkeypatch.setattr(judging, "_solution", watched)
    asyncio.run(cell())
    assert "Working out best play" in on_the_page[0]


def test_a_game_built_on_ours_shows_its_players_no_code():
    class Sprint(bk.Wahoo):
        pass

    leaflet = leaflet_for(Sprint())
    assert leaflet.aim == "Race your marbles round the cross and into your home row."
    assert not leaflet.rules(Sprint())
