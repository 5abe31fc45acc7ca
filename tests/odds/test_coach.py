"""The coach's ranking, and the facts in its reasons."""

import pytest

import boardkit as bk
from boardkit.coaching.danger import how_often
from boardkit.odds.chance import Chance
from tests.games.tiny import Pig

WAHOO = bk.Wahoo(players=2, marbles=2)


def reasons(state):
    return {str(tip.move): tip.reason for tip in bk.coach(state)}


@pytest.mark.parametrize("rules", [bk.Wahoo(), bk.ForwardAdvance()], ids=repr)
def test_every_legal_move_is_ranked_and_explained(rules):
    game = bk.Game(rules, bots="greedy", seed=4)
    game.finish(max_turns=70)
    choices = [step.before for step in game.history if len(step.before.moves()) > 1]
    for state in choices[:: len(choices) // 6]:
        advice = bk.coach(state)
        assert {tip.move for tip in advice} == set(state.moves())
        chances = [tip.win_chance for tip in advice]
        assert 1 >= chances[0] >= chances[-1] >= 0
        assert chances == sorted(chances, reverse=True)
        assert all(tip.reason.endswith(".") for tip in advice[:3])


def test_wahoos_reasons_quote_the_exact_threat():
    state = WAHOO.position({"red": [35, 50], "yellow": [20, 57]}, dice=[5])
    assert bk.threats(WAHOO.position(state.pieces, turn="yellow"))["red", 50] > 0.19
    said = reasons(state)
    assert (
        said["50-55"]
        == "Gets a marble safely home. Leaves the hole that Yellow hits about 1 time in 5."
    )
    assert "Keeps a marble on hole 50, which Yellow hits about 1 time in 5." in said["35-40"]


def test_a_reason_says_more_than_the_name_of_its_move():
    said = reasons(bk.Wahoo(players=2).position({"red": [20]}, dice=[1]))
    assert said["enter"].startswith("Gives you one more marble to race with, and leaves 2 waiting.")


def test_forward_advances_reasons_give_the_rest_of_the_turn():
    state = bk.ForwardAdvance().position({"red": {"a1": 5}, "green": {"c1": 2}}, dice=[1, 5, 5])
    assert reasons(state)["a1-b1"].endswith("Then b1-c1.")


@pytest.mark.parametrize(
    ("chance", "said"),
    [
        ((1, 6), "1 time in 6"),
        ((3, 36), "1 time in 12"),
        ((5, 6), "5 times in 6"),
        ((7, 36), "about 1 time in 5"),
        ((91, 216), "about 2 times in 5"),
    ],
)
def test_a_chance_is_said_simply_and_marked_if_rounded(chance, said):
    assert how_often(Chance(*chance)) == said


def test_it_says_when_its_figures_were_not_checked():
    def trust(**house_rules):
        return bk.coach(bk.Wahoo(**house_rules).start().roll(6)).trust

    assert "within 3 points" in trust()
    assert "not been checked" in trust(center=True)
    assert "not been checked" in trust(players=1)
    assert "taken to be fair" in trust(die=bk.Die([1, 1, 1, 1, 1, 5], mystery=True))


def test_a_lone_player_is_told_the_turns_left():
    rules = bk.Wahoo(players=1, marbles=1)
    state = rules.position({"red": [5]}, dice=[6])
    best = bk.coach(state)[0]
    assert str(best.move) == "5-19"
    assert best.turns_left == pytest.approx(bk.solve(rules).expected_turns(state), abs=1)


def test_a_small_game_is_coached_exactly():
    state = Pig(goal=10).start()
    advice = bk.coach(state)
    assert advice[0].win_chance == pytest.approx(bk.solve(state.rules).win_chance(state)["Ann"])
    assert (str(advice[0].move), advice.trust) == ("roll", "These are exact, for best play.")


def test_it_needs_a_choice():
    with pytest.raises(bk.BoardkitError, match="Roll first"):
        bk.coach(WAHOO.start())


def test_it_owns_up_where_a_win_chance_says_too_little():
    part_set = bk.ForwardAdvance().position({"red": {"a6": 4}, "green": {"h7": 5}}, dice=[4])
    assert "only rank the moves" in bk.coach(part_set).trust


def test_a_die_with_one_face_still_gets_figures():
    rules = bk.Wahoo(players=2, marbles=2, die=bk.Die(weights=[1, 0, 0, 0, 0, 0]))
    assert 0 <= bk.coach(rules.position({"red": [5]}, dice=[1]))[0].win_chance <= 1


def test_a_lone_player_who_cannot_finish_is_not_promised_a_win():
    rules = bk.Wahoo(players=1, marbles=3, die=bk.Die(weights=[0, 1, 0, 0, 0, 1]))
    tip = bk.coach(rules.position({"red": [58, 56, 50]}, dice=[2]))[0]
    assert (tip.win_chance, tip.turns_left) == (0, None)
