"""PettingZoo, pandas, Matplotlib and pictures for slides."""

import copy
import pickle
from xml.etree import ElementTree

import numpy as np
import pytest
from matplotlib.figure import Figure
from pettingzoo.test import api_test, seed_test
from PIL import Image, ImageChops, ImageStat

import boardkit as bk
from boardkit.envs import env

RULES = [bk.Wahoo(), bk.Wahoo(players=2, marbles=1, center=True), bk.ForwardAdvance()]


@pytest.fixture(scope="module")
def game():
    game = bk.Game(bk.Wahoo(players=2, marbles=1), bots="greedy", seed=1)
    game.finish()
    return game


# PettingZoo would rather have agents called player_0, and waives its other wishes only by name.
@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("rules", RULES, ids=repr)
def test_pettingzoos_own_tests(rules):
    api_test(env(rules, max_turns=60), num_cycles=400)
    seed_test(lambda: env(rules), num_cycles=100)


@pytest.mark.parametrize("rules", RULES, ids=repr)
def test_an_episode_is_the_seeded_game(rules):
    game, environment = bk.Game(rules, bots="greedy", seed=5), env(rules)
    winner, rewards = game.finish().winner, {}
    moves = (step for step in game.history if step.move)
    environment.reset(seed=5)
    for agent in environment.agent_iter():
        seen, rewards[agent], is_over, _, _ = environment.last()
        step = None if is_over else next(moves)
        offered = {environment.unwrapped.actions[n] for n in np.flatnonzero(seen["action_mask"])}
        assert offered == (set(map(str, step.before.moves())) if step else set())
        environment.step(step and environment.unwrapped.actions.index(str(step.move)))
    assert rewards[winner] == 1
    assert sum(rewards.values()) == pytest.approx(0)


def test_rendering_and_a_masked_action():
    text, picture = (env(bk.Wahoo(), render_mode=mode) for mode in ("ansi", "rgb_array"))
    for environment in (text, picture):
        environment.reset(seed=1)
    assert "Red rolled" in text.render()
    assert picture.render().shape == (520, 520, 3)
    with pytest.raises(bk.IllegalMove):
        text.step(5)


def test_a_history_in_pandas(game):
    table = game.to_pandas()
    assert list(table.text) == [step.text for step in game.history]
    assert table.turn.max() == table.ends_turn.sum()
    assert table.dice.explode().count() == table.move.count() == len(table) / 2
    assert list(bk.Game(bk.Wahoo()).to_pandas().columns) == list(table.columns)


def test_every_chart_takes_axes_and_gives_them_back(game):
    rules = bk.Wahoo(players=1, marbles=1)
    roll = bk.Future(rules.start(), steps=1).distribution(lambda state: state.dice[0])
    for subject in (roll, bk.markov(rules).turns, bk.simulate(rules, games=5), bk.review(game)):
        ax = Figure().add_subplot()
        assert subject.plot(ax=ax) is ax
        assert ax.has_data()
        with pytest.raises(bk.BoardkitError, match="Matplotlib axes"):
            subject.plot(ax=Figure())


def test_a_position_as_svg_and_png(game, tmp_path):
    for name in ("a.svg", "a.PNG", "a.gif"):
        bk.export(game.state, tmp_path / name, width=300)
    assert ElementTree.parse(tmp_path / "a.svg").getroot().get("width") == "300"
    assert Image.open(tmp_path / "a.PNG").size == Image.open(tmp_path / "a.gif").size == (300, 300)


def test_a_game_as_a_gif_has_a_frame_for_each_move_and_ends_on_the_win(game, tmp_path):
    for name in ("a.gif", "end.png"):
        bk.export(game, tmp_path / name, width=200)
    gif, end = Image.open(tmp_path / "a.gif"), Image.open(tmp_path / "end.png")

    def distance_from_end(frame):
        gif.seek(frame)
        return sum(ImageStat.Stat(ImageChops.difference(gif.convert("RGB"), end)).rms)

    assert gif.n_frames == len(game.history) / 2 + 1
    assert distance_from_end(gif.n_frames - 1) < distance_from_end(0) / 2


@pytest.mark.parametrize(
    ("name", "width", "cause"),
    [
        ("a.jpg", 500, ".svg, .png or .gif"),
        ("no/a.svg", 500, "Cannot save"),
        ("a.gif", 3000, "too many"),
    ],
)
def test_a_bad_export_is_refused(name, width, cause, tmp_path):
    game = bk.Game(bk.Wahoo(), bots="random", seed=1)
    game.finish(max_turns=80)
    with pytest.raises(bk.BoardkitError, match=cause):
        bk.export(game, tmp_path / name, width=width)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("rules", [bk.Wahoo(partners=True), bk.ForwardAdvance()], ids=str)
@pytest.mark.parametrize("twin", [copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))])
def test_a_copy_in_mid_game_goes_on_alike_and_apart(rules, twin):
    def play(environment, steps):
        for _ in range(steps):
            environment.step(np.flatnonzero(environment.last()[0]["action_mask"])[0])
        return environment.unwrapped.game.history

    first = env(rules)
    first.reset(seed=3)
    so_far, second = play(first, 15), twin(first)
    later = play(second, 25)
    assert first.unwrapped.game.history == so_far != later
    assert play(first, 25) == later
