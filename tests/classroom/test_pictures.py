"""One pupil's diagram, with its faults marked, and the place that an address names."""

from fractions import Fraction

import pytest

import boardkit as bk
from boardkit.lessons import Scale, TreeGrower
from boardkit.lessons.records import FillInRecord
from boardkit.teacher.answers import own_picture
from boardkit.teacher.place import Place, place_at


def test_a_wrong_box_is_marked_and_counted():
    tree = TreeGrower("Grow it.", bk.Draws(bk.Coin(), bk.Coin()).start())
    first, second, *_ = tree.blanks
    html = own_picture(tree, FillInRecord(answers={first: "0.5", second: "1/3"}))
    assert 'data-verdict="right">0.5<' in html
    assert 'data-verdict="wrong">1/3<' in html
    assert "✓ 1 right · ✗ 1 wrong · 8 empty" in html


def test_a_wrong_place_on_a_scale_is_shown_beside_the_right_one():
    scale = Scale("Place it.", {"Heads": Fraction(1, 2)})
    html = own_picture(scale, FillInRecord(answers={"Heads": "2/2"}))
    assert html.index("<b>○</b>") < html.index("<b>✗</b>")


@pytest.mark.parametrize(
    ("fragment", "place"),
    [
        ("", Place("Projector")),
        ("#/collect", Place("Collect work")),
        ("#/teacher?marks&pupil=1a", Place("Marks", "1a")),
        ("#class=2b", Place("Term", "", "2b")),
        ("#projector&pupil=1a", Place("Projector")),
        ("#%&=?", Place("Projector")),
    ],
)
def test_an_address_names_a_place(fragment, place):
    assert place_at(f"http://localhost/teacher{fragment}", "Projector") == place
