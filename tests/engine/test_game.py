"""A Game: stepping, bots, limits, stopping, and refusals that change nothing."""

import copy
import subprocess
import sys
from xml.etree import ElementTree

import pytest

import boardkit as bk
from tests.games.tiny import Pig

RULES = bk.Wahoo(players=2, die=bk.Die(weights=[1, 1, 0, 1, 1, 1]))


def choosing(**keywords):
    """Red has a 6 to play, and two ways to play it."""
    return bk.Game(RULES, start=RULES.position({"red": [9]}, dice=[6]), seed=1, **keywords)


def snapshot(game):
    return game.state, game.history, game.undone, dict(game.bots)


@pytest.mark.parametrize(
    ("mistake", "reason"),
    [
        (lambda game: game.roll(7), "from 1 to 6, not 7"),
        (lambda game: game.roll("6"), "not '6'"),
        (lambda game: game.roll(3), "never shows a 3"),
        (lambda game: game.roll(1, 2), "is 1 die, not 2"),
        (lambda game: game.play("enter"), "must roll first"),
        (lambda game: game.play(None), "None is not a move"),
        (lambda game: game.undo(), "nothing to undo"),
        (lambda game: game.finish(), "none for red and yellow"),
        (lambda game: game.finish(max_turns=0), "max_turns must be"),
        (lambda game: game.resign("blue"), "'red' or 'yellow', not 'blue'"),
        (lambda game: setattr(game, "bots", "clever"), "Use 'random', 'greedy' or 'expert'"),
    ],
)
def test_a_mistake_is_explained_and_changes_nothing(mistake, reason):
    game = bk.Game(RULES, seed=1)
    first = game.roll()
    game.undo()
    before = snapshot(game)
    with pytest.raises(bk.BoardkitError, match=reason):
        mistake(game)
    assert snapshot(game) == before
    assert game.roll() == first


@pytest.mark.parametrize(
    ("rules", "keywords", "reason"),
    [
        (bk.Wahoo, {}, r"write Wahoo\(\)"),
        ("wahoo", {}, "the rules of a game"),
        (RULES, {"seed": -1}, "seed must be a whole number"),
        (RULES, {"bots": {"blue": "random"}}, "not 'blue'"),
        (RULES, {"bots": ["random"]}, "bots must be a dict"),
        (RULES, {"start": {"red": [1]}}, "start must be a state"),
        (RULES, {"start": bk.Wahoo().start()}, r"a position of Wahoo\(\)"),
    ],
)
def test_an_impossible_game_is_refused(rules, keywords, reason):
    with pytest.raises(bk.BoardkitError, match=reason):
        bk.Game(rules, **keywords)


def test_step_plays_a_forced_move_but_never_chooses_for_a_person():
    game = bk.Game(RULES)
    game.roll(6)
    assert str(game.step().move) == "enter"
    with pytest.raises(bk.BoardkitError, match="Red has no bot and must choose"):
        choosing().step()


def test_no_roll_is_due_while_a_move_is():
    with pytest.raises(bk.IllegalMove, match="Red can play enter or 9-15"):
        choosing().roll()


def test_a_new_step_ends_redo():
    game = choosing()
    game.play("enter")
    game.undo()
    game.play("9-15")
    with pytest.raises(bk.BoardkitError, match="nothing to redo"):
        game.redo()


def test_a_move_equals_its_notation_but_not_another_route():
    (move,) = bk.Wahoo().start().roll(6).moves()
    assert move == "enter"
    assert {move: "found"}["enter"] == "found"
    assert move not in ("pass", None, bk.Move("enter"))


def test_a_bot_called_by_the_apps_name_gets_a_hint():
    with pytest.raises(bk.BoardkitError, match="The app's hard bot is 'expert'"):
        bk.Game(RULES, bots="hard")


def test_a_bot_may_answer_in_notation():
    assert choosing(bots=lambda state, rng: "9-15").step().after.pieces["red"] == (15,)


def crashes(state, rng):
    return 1 / 0


def cheats(state, rng):
    return "9-55"


def forgets(state, rng):
    pass


@pytest.mark.parametrize(
    ("bot", "fault"),
    [(crashes, "ZeroDivisionError"), (cheats, "'9-55' is not legal"), (forgets, "None is not a")],
)
def test_a_failing_bot_is_reported_by_name_with_the_position(bot, fault):
    game = choosing(bots=bot)
    with pytest.raises(bk.BoardkitError, match=f"'{bot.__name__}', playing red.*{fault}") as error:
        game.finish()
    assert repr(game.state) in str(error.value)
    assert game.history == ()


def test_finish_stops_at_its_limit_and_can_go_on():
    game = bk.Game(bk.ForwardAdvance(), bots=lambda state, rng: "end")
    assert not game.finish(max_turns=5).is_over
    assert sum(step.ends_turn for step in game.history) == 5
    assert not game.finish().is_over
    assert sum(step.ends_turn for step in game.history) == 2_005


def test_finish_gives_up_on_an_endless_turn():
    game = bk.Game(Pig(die=bk.Die(weights=[0, 1])), bots=lambda state, rng: "roll")
    assert not game.finish().is_over
    assert len(game.history) == 10_000


@pytest.mark.parametrize(("players", "winner"), [(1, None), (2, "yellow"), (4, None)])
def test_resigning_leaves_a_winner_only_between_two(players, winner):
    game = bk.Game(bk.Wahoo(players=players))
    game.roll(6)
    assert game.resign().text.startswith("Red resigned.")
    assert (game.state.is_over, game.state.winner, game.state.moves()) == (True, winner, ())


def test_a_player_may_resign_out_of_turn():
    assert choosing().resign("yellow").text == "Yellow resigned. Red wins."


def test_nothing_follows_a_draw_but_undo():
    game = choosing()
    assert game.agree_draw().text == "The players agreed to a draw."
    for act in (game.roll, game.step, game.resign, game.agree_draw, lambda: game.play("enter")):
        with pytest.raises(bk.BoardkitError, match="over"):
            act()
    game.undo()
    assert game.state == choosing().state


def test_a_watcher_hears_each_change_once_and_not_a_copy():
    game, heard = choosing(bots="random"), []
    game.watch(lambda: heard.append(len(game.history)))
    game.step()
    game.undo()
    game.redo()
    copy.copy(game).step()
    game.finish(max_turns=3)
    assert heard == [1, 0, 1, len(game.history)]


def test_a_game_prints_its_last_step_and_its_board():
    game = choosing()
    step = game.play("enter")
    assert str(game) == f"{step.text}\n{game.state}"


@pytest.mark.parametrize("rules", [bk.Wahoo(), bk.ForwardAdvance()], ids=repr)
def test_games_and_states_display_as_pictures(rules):
    game = bk.Game(rules, bots="greedy", seed=1)
    game.finish(max_turns=9)
    for shown in (game, game.state):
        assert ElementTree.fromstring(shown._repr_svg_()).tag.endswith("svg")


def test_a_game_without_a_board_has_no_picture():
    assert bk.Game(Pig())._repr_svg_() is None


PLAY_AND_LIST_MODULES = """
import sys
import boardkit as bk
for rules in bk.Wahoo(), bk.ForwardAdvance():
    game = bk.Game(rules, bots="greedy")
    game.finish(max_turns=10)
    str(game), game._repr_svg_(), game.save(sys.argv[1]), bk.load(sys.argv[1])
print(*sys.modules)
"""
HEAVY = {"anywidget", "ipycanvas", "ipywidgets", "IPython", "numpy", "PIL", "matplotlib"}


def test_playing_loads_no_heavy_library(tmp_path):
    command = [sys.executable, "-c", PLAY_AND_LIST_MODULES, tmp_path / "game.json"]
    modules = subprocess.check_output(command, text=True).split()
    assert "boardkit" in modules
    assert HEAVY.isdisjoint(modules)
