"""The coach, the review, the odds and the clicks, in games that boardkit has never met."""

from dataclasses import dataclass, replace

import nbformat
import pytest

import boardkit as bk
from boardkit.drawing import Scene, Spot
from boardkit.server.notebooks import bundled_notebooks
from tests.games.tiny import Pig, SnakesAndLadders
from tests.widgets.looking import labels, press, words


def example(name):
    cells, names = nbformat.read(bundled_notebooks() / name, 4).cells, {"__name__": __name__}
    exec("\n".join(it.source for it in cells if "the-game" in it.metadata.get("tags", ())), names)
    return names


ShutTheBox = example("shut-the-box.ipynb")["ShutTheBox"]


@dataclass(frozen=True)
class Gamble(bk.Rules):
    """Settle for no winner, or roll: `wins` faces win, and the others lose."""

    wins: int = 2
    seats = ("ann", "ben")

    def start(self):
        return GambleState(rules=self, turn="ann")


@dataclass(frozen=True)
class GambleState(bk.State):
    rolling: bool = False

    def waits_for_dice(self):
        return self.rolling

    def legal_moves(self):
        return bk.Move("gamble"), bk.Move("settle")

    def after_move(self, move):
        return replace(self, rolling=move == "gamble", stopped=move == "settle")

    def after_roll(self, dice):
        return replace(self, winner="ann" if dice[0] <= self.rules.wins else "ben")


@dataclass(frozen=True)
class Clicks(bk.Rules):
    dice_per_roll = 5
    seats = ("you",)

    def start(self):
        return ClicksState(rules=self, turn="you")

    def scene(self, state):
        spots = {name: Spot((50 + 100 * n, 50), name) for n, name in enumerate("abcd")}
        return Scene(width=400, height=100, backdrop=(), spots=spots)


@dataclass(frozen=True)
class ClicksState(bk.State):
    def legal_moves(self):
        routes = [("walk", "a", "b"), ("fly", "a", "b"), ("turn", "a", "a"), ("hop", "c", "b")]
        return [bk.Move(*it) for it in (*routes, ("mark", None, "d"), ("rest1",), ("rest2",))]

    def label(self, move):
        return move.notation.title().strip("12")

    def after_move(self, move):
        return replace(self, dice=(), stopped=True)


class Thrifty(Gamble):
    """For points: settling scores Ann 3, and a gamble 12 if it is won."""

    def solved(self):
        def score(state):
            return {"ann": 3 if state.stopped else 12 * (state.winner == "ann"), "ben": -1}

        return bk.solve(self, score=score)


def test_a_game_for_points_is_judged_by_its_expected_score():
    game = bk.Game(Thrifty())
    gamble, settle = bk.coach(game.state)
    assert (gamble.expected_score, settle.figure) == (pytest.approx(4), "3.0 points")
    assert gamble.win_chance == pytest.approx(1 / 3)
    board = bk.Board(game, odds=True)
    assert "Exact expected score, with best play Ann 4.0 points Ben -1.0 points" in words(board)
    game.play("settle")
    assert "Cost 1.0 points: Ann played settle." in words(bk.Review(game))
    assert list(bk.review(game).plot().lines[1].get_ydata()) == [-1, -1]


def test_a_solitaire_that_can_be_lost_is_coached_by_its_chance_to_win():
    # With tiles 1 to 3 and a roll of 3, what is left must be rolled at once: a 3, 2 times in 36.
    advice = bk.coach(ShutTheBox(tiles=3).start().roll(1, 2))
    assert [tip.win_chance for tip in advice] == pytest.approx([2 / 36] * 3)
    assert advice[0].turns_left is None
    assert advice[0].figure == "5.6%"


def test_a_lost_solitaire_is_reviewed_and_adds_up():
    game = bk.Game(ShutTheBox(tiles=5), bots="random", seed=5)
    assert game.finish().winner is None
    you = bk.review(game).accounts["you"]
    assert you.end == 0 < you.start
    assert you.remainder == pytest.approx(0, abs=1e-9)
    page = words(bk.Review(game))
    assert "Chance to win, in %" in page
    assert "turns" not in page.lower()


@pytest.mark.parametrize(("wins", "best"), [(0, "settle"), (2, "settle"), (4, "gamble")])
def test_a_draw_ranks_between_a_win_and_a_loss(wins, best):
    advice = bk.coach(Gamble(wins=wins).start())
    assert (
        advice[0].move == best == bk.solve(Gamble(wins=wins)).best_move(Gamble(wins=wins).start())
    )
    assert "The chance of no winner is 100.0%." in repr(advice)


def test_a_draw_that_was_thrown_away_is_a_costly_move():
    game = bk.Game(Gamble(wins=0))
    game.play("gamble")
    game.roll()
    [moment] = bk.review(game).costliest()
    assert (moment.best, moment.own_change) == ("settle", pytest.approx(-0.5))


@pytest.mark.parametrize(
    ("rules", "is_coached"),
    [(Pig(goal=6), True), (Pig(), False), (SnakesAndLadders(players=1), False), (Clicks(), False)],
    ids=["small", "large", "no choices", "no winner ever"],
)
def test_coach_is_shown_only_where_it_works(rules, is_coached):
    board = bk.Board(bk.Game(rules))
    assert ("bk-hidden" not in board._coach.button._dom_classes) == is_coached
    if is_coached:
        press(board, "Coach")
        assert "Exact chance to win" in words(board)


def test_odds_give_each_roll_and_the_exact_chance_to_win():
    page = words(board := bk.Board(bk.Game(ShutTheBox(tiles=2)), odds=True))
    # A 3 wins at once. After a 2, no roll can make the 1.
    assert "Exact chance to win, with best play You 5.6%" in page
    assert "1 and 2: shut 1 or shut 2 then 100.0% to win" in page
    assert "6 and 6: the game ends then 0.0% to win" in page
    assert (labels(board).count("5.6%"), labels(board).count("2.8%")) == (15, 6)


def test_odds_of_a_large_game_give_the_roll_that_could_be_chosen():
    board = bk.Board(bk.Game(Pig()), odds=True)
    assert "1: the turn ends" in words(board)
    assert "to win" not in words(board)
    assert labels(board).count("16.7%") == 6


def test_rolls_too_many_to_list_go_by_their_total():
    board = bk.Board(bk.Game(Clicks()), odds=True)
    assert words(board).count("A total of") == 26
    assert labels(board).count("10.0%") == 2  # 780 in 7,776, for 17 and for 18


@pytest.mark.parametrize(
    ("clicks", "move"),
    [
        (["Mark"], "mark"),
        (["Pick a", "Turn"], "turn"),
        (["Pick a", "Walk or Fly", "Walk"], "walk"),
        (["Pick a", "Walk or Fly", "Fly"], "fly"),
        (["Pick a", "Walk or Fly", "Pick c", "Hop"], "hop"),
        (["Rest (rest2)"], "rest2"),
    ],
)
def test_every_move_can_be_clicked(clicks, move):
    board = bk.Board(bk.Game(Clicks()))
    press(board, "Roll", *clicks)
    assert board.game.history[-1].move == move


def test_a_page_leaves_out_advice_on_code(tmp_path):
    bk.Game(Gamble()).save(tmp_path / "game.json")
    with pytest.raises(bk.BoardkitError, match=r"bk\.load\(path, YourRules\)"):
        bk.load(tmp_path / "game.json")
    app = bk.App()
    app._ui.act(lambda: app._open("game.json", (tmp_path / "game.json").read_bytes()))
    assert "Gamble" in app._ui.alert.value
    assert "bk.load" not in app._ui.alert.value
