"""Wahoo's teams and its six-armed track, through everything that counts wins."""

import json
import random
from dataclasses import dataclass

import pytest

import boardkit as bk
from boardkit.engine.saving import dumps

PAIRS = bk.Wahoo(partners=True)
QUICK = {players: bk.Wahoo(players=players, partners=True, marbles=1) for players in (4, 6)}
HOME = [55, 56, 57, 58]
LAST_MOVE = PAIRS.position({"red": HOME, "yellow": [53, 56, 57, 58]}, dice=[2])

both_boards = pytest.mark.parametrize("rules", QUICK.values(), ids=repr)


def test_the_winners_are_the_whole_team():
    assert LAST_MOVE.winners == ()
    end = LAST_MOVE.play("53-55")
    assert (end.winner, end.winners) == ("red", ("red", "yellow"))
    assert end.status() == "Red and Yellow win."
    assert bk.Wahoo().position({"blue": HOME}).winners == ("blue",)
    won = QUICK[6].position({"blue": [83], "orange": [86]}, turn="orange")
    assert (won.winner, won.winners) == ("orange", ("blue", "orange"))


def test_only_one_team_can_be_home():
    assert not PAIRS.position({"red": HOME, "blue": HOME}).is_over
    with pytest.raises(bk.BoardkitError, match="cannot all be home"):
        PAIRS.position(dict.fromkeys(PAIRS.seats, HOME))


def test_a_resignation_gives_the_game_to_the_only_other_team():
    assert bk.Game(PAIRS).resign("yellow").after.winners == ("blue", "green")
    assert bk.Game(QUICK[6]).resign("red").after.winners == ()


@pytest.mark.parametrize("bot", ["greedy", "expert"])
def test_bots_spare_a_partner_and_not_a_rival(bot):
    def choice(other):
        state = PAIRS.position({"red": [8, 20], **other}, dice=[2])
        return PAIRS.bots()[bot](state, random.Random(0))

    assert choice({"yellow": [50]}) == "8-10"  # Yellow's 50 and green's 36 are red's 22.
    assert choice({"green": [36]}) == "20-22"


def test_an_expert_pair_beats_a_greedy_pair():
    bots = dict(zip(PAIRS.seats, ["expert", "greedy"] * 2, strict=True))
    results = bk.simulate(PAIRS, bots=bots, games=16, seed=1, rotate=True)
    assert results.entrant_wins["expert (red)"] >= 10


@both_boards
def test_a_simulation_gives_both_partners_the_teams_wins(rules):
    results = bk.simulate(rules, games=13, seed=1, rotate=True)
    winners = [results.replay(number).state.winners for number in range(13)]
    assert results.wins == {seat: sum(seat in it for it in winners) for seat in rules.seats}
    first_entrant = [rules.seats[number % rules.players] for number in range(13)]
    wins = sum(seat in team for seat, team in zip(first_entrant, winners, strict=True))
    assert results.entrant_wins["greedy (red)"] == wins
    assert "Partners share their wins: red and " in repr(results)


@both_boards
def test_a_tournament_seats_one_bot_in_a_team(rules):
    seats = set()

    def spy(state, rng):
        seats.add(state.turn)
        return state.moves()[0]

    bk.tournament(rules, ["greedy", spy], games=1, seed=1)
    assert seats == set(rules.team_of("blue"))


@both_boards
def test_a_review_gives_both_partners_the_teams_chance(rules):
    game = bk.Game(rules, bots="expert", seed=1)
    end = game.finish()
    chances = bk.review(game).chances
    assert all(chances[seat] == chances[rules.team_of(seat)[0]] for seat in rules.seats)
    assert sum(line[20] for line in chances.values()) == pytest.approx(2)
    assert tuple(seat for seat, line in chances.items() if line[-1] == 1) == end.winners


def test_the_coach_speaks_of_the_marbles_that_a_finished_player_moves():
    state = PAIRS.position({"red": HOME, "yellow": [16, 30], "green": [0]}, dice=[3])
    reasons = {str(tip.move): tip.reason for tip in bk.coach(state)}
    assert "Ends where Green hits" in reasons["16-19"]
    assert bk.coach(LAST_MOVE)[0].win_chance == 1


def test_the_coach_counts_a_partner_as_neither_danger_nor_prey():
    state = PAIRS.position({"red": [26, 30], "yellow": [0]}, dice=[2])
    reasons = {str(tip.move): tip.reason for tip in bk.coach(state)}
    assert reasons["26-28"].startswith("Sends your own team's yellow marble back")
    assert "Yellow" not in reasons["30-32"]


def test_a_chain_gives_both_partners_the_teams_chance():
    rules = QUICK[4]
    start = rules.position({"red": [55], "yellow": [54], "blue": [55], "green": [54]})
    # Every roll wins with chance 2/3, and the teams take turns.
    chances = bk.markov(rules, start=start).win_chance
    assert [*map(float, chances.values())] == pytest.approx([3 / 4, 1 / 4] * 2)


@both_boards
def test_they_pass_the_public_check(rules):
    assert "passed" in bk.check_game(rules, games=3)


def test_the_public_check_refuses_a_one_sided_team():
    @dataclass(frozen=True, kw_only=True, repr=False)
    class OneSided(bk.Wahoo):
        def team_of(self, seat):
            return ("red", "blue") if seat == "red" else (seat,)

    with pytest.raises(bk.BoardkitError, match=r"team_of\('red'\) must be"):
        bk.check_game(OneSided())


@both_boards
def test_partners_share_a_reward(rules):
    environment = pytest.importorskip("boardkit.envs", exc_type=bk.BoardkitError).env(rules)
    environment.reset(seed=1)
    rewards = {}
    for agent in environment.agent_iter():
        seen, rewards[agent], is_over, *_ = environment.last()
        assert environment.observation_space(agent).contains(seen)
        environment.step(None if is_over else seen["action_mask"].argmax())
    winners = environment.unwrapped.game.state.winners
    assert {seat for seat, reward in rewards.items() if reward == 1} == set(winners)
    assert sum(rewards.values()) == 0


def test_only_a_game_with_partners_saves_that_rule(tmp_path):
    assert "partners" not in json.loads(dumps(bk.Game(bk.Wahoo())))["rules"]
    game = bk.Game(QUICK[6], bots="greedy", seed=1)
    game.finish()
    game.save(tmp_path / "game.json")
    assert bk.load(tmp_path / "game.json").state == game.state
