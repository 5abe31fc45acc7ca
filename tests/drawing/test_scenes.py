"""Scenes, and the pictures and films made from them."""

import io
from collections import Counter
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

import boardkit as bk
from boardkit.drawing import svg
from boardkit.drawing.dice import die_look
from boardkit.drawing.motion import film_of
from boardkit.drawing.scene import scene_of
from boardkit.drawing.shapes import Circle, Text

RULES = [
    bk.Wahoo(),
    bk.Wahoo(players=3, marbles=2, center=True),
    bk.ForwardAdvance(),
    bk.ForwardAdvance(size=(6, 16), scoring="once"),
    bk.ForwardAdvance(size=(16, 6)),
]


def played(rules):
    game = bk.Game(rules, bots="greedy", seed=4)
    game.finish(max_turns=60)
    return game


@pytest.mark.parametrize("rules", RULES, ids=repr)
def test_every_move_is_drawn_from_its_piece_to_where_that_piece_ends_up(rules):
    moves = [step for step in played(rules).history if step.move and step.move.target is not None]
    assert any(step.move.captures for step in moves) or rules.size == (6, 16)
    for step in moves:
        before, after = scene_of(step.before), scene_of(step.after)
        line = before.line(step.move)
        [lifted] = [piece for piece in before.pieces if piece.at == pytest.approx(line[0], abs=0.1)]
        [landed] = [piece for piece in after.pieces if piece.at == pytest.approx(line[-1], abs=0.1)]
        assert lifted.look == landed.look
        assert len({piece.at for piece in after.pieces}) == len(before.pieces)
        assert all(0 < x < after.width and 0 < y < after.height for x, y in line)


@pytest.mark.parametrize("rules", RULES[::2], ids=repr)
def test_every_film_ends_on_the_still_picture(rules):
    history = played(rules).history
    for count, step in enumerate(history, 1):
        scene = scene_of(step.after).showing(step.after, history[:count])
        film = film_of(step, scene)
        assert Counter([*film.still, *film.frames[-1]]) == Counter(scene.foreground)


def test_spent_dice_look_spent():
    game = bk.Game(bk.ForwardAdvance())
    game.roll(3, 3, 5)
    game.play("e2-e3")
    dice = scene_of(game.state).showing(game.state, game.history).dice
    assert [die.look for die in dice] == [die_look(3, True), die_look(3, False), die_look(5, False)]


@pytest.mark.parametrize("rules", RULES[:3:2], ids=repr)
def test_states_and_games_display_as_described_pictures(rules):
    game = played(rules)
    for thing in (game, game.state):
        picture = ElementTree.fromstring(thing._repr_svg_())
        assert game.state.status() in picture.get("aria-label")


def test_the_png_has_a_marble_where_the_scene_does():
    scene = scene_of(bk.Wahoo().position({"blue": [2]}, turn="blue"))
    image = Image.open(io.BytesIO(scene.png(width=int(scene.width))))
    x, y = scene.spots[2].at
    red, _, blue = image.getpixel((x + 11, y - 3))
    assert blue > 2 * red


def test_text_stays_text_in_a_picture():
    picture = svg.document([Text(0, 0, "<script>&")], (0, 0, 9, 9), '"><script>')
    assert ElementTree.fromstring(picture)[-1].text == "<script>&"


def test_shapes_hold_plain_floats_and_refuse_what_would_break_a_canvas():
    assert type(Circle(np.int64(1), np.float32(2), 3).y) is float
    for radius in (-1, float("nan"), None):
        with pytest.raises(bk.BoardkitError, match="radius"):
            Circle(0, 0, radius)
