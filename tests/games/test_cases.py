"""The worked positions in cases/: each lists every legal move, and may refuse or play some."""

import json
from pathlib import Path

import pytest

import boardkit as bk

FILES = {
    "wahoo": bk.Wahoo,
    "wahoo-partners-and-six": bk.Wahoo,
    "forward-advance": bk.ForwardAdvance,
}
CASES = [
    pytest.param(game, case, id=f"{name}: {case['name']}")
    for name, game in FILES.items()
    for case in json.loads((Path(__file__).parent / "cases" / f"{name}.json").read_bytes())
]


def notations(state):
    return sorted(map(str, state.moves()))


@pytest.mark.parametrize(("game", "case"), CASES)
def test_case(game, case):
    keywords = {name: case[name] for name in ("turn", "dice", "scored") if name in case}
    state = game(**case["rules"]).position(case["pieces"], **keywords)
    assert notations(state) == sorted(case["moves"])
    for move in case.get("refused", ()):
        with pytest.raises(bk.IllegalMove):
            state.play(move)
    for move in case.get("play", ()):
        state = state.play(move)
    if "after" in case:
        assert case["after"] | {"moves": sorted(case["after"]["moves"])} == {
            "pieces": json.loads(json.dumps(state.pieces)),
            "turn": state.turn,
            "dice": list(state.dice),
            "winner": state.winner,
            "moves": notations(state),
        }
