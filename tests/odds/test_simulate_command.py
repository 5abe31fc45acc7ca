"""`boardkit simulate` says what `bk.simulate` does."""

import json

import pytest
from click.testing import CliRunner

import boardkit as bk
from boardkit.cli import main


def run(line, *more):
    return CliRunner().invoke(main, ["simulate", *line.split(), *map(str, more)])


def test_a_table_and_csv():
    line = "wahoo --games 6 --seed 1 --rotate --bots red=greedy,yellow=random"
    line += " --rule players=2 --rule center=true --rule die=1,1,1,1,1,3"
    rules = bk.Wahoo(players=2, center=True, die=bk.Die([1, 1, 1, 1, 1, 3]))
    bots = {"red": "greedy", "yellow": "random"}
    results = bk.simulate(rules, bots=bots, games=6, seed=1, rotate=True)
    assert run(line).stdout == f"{results}\n"
    assert run(line, "--format", "csv").stdout == results.to_csv()


def test_json():
    line = "forward-advance --rule scoring=once --games 2 --max-turns 3 --seed 4 --format json"
    record = json.loads(run(line).stdout)
    assert (record["format"], record["version"], record["seed"]) == ("boardkit-simulation", 1, 4)
    assert (record["rules"]["scoring"], record["unfinished"]) == ("once", 2)


def test_a_start_from_a_saved_game(tmp_path):
    game, path = bk.Game(bk.Wahoo(players=2), bots="greedy", seed=1), tmp_path / "game.json"
    game.finish(max_turns=30)
    game.save(path)
    results = bk.simulate(game.rules, start=game.state, games=3, seed=2)
    assert run("wahoo --games 3 --seed 2 --start", path).stdout == f"{results}\n"
    assert "is a game of Wahoo" in run("forward-advance --start", path).output
    game.finish()
    game.save(path)
    assert "is over" in run("wahoo --start", path).output


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("wahoo --games 0", "games must be"),
        ("wahoo --rule players", "needs a name and a value"),
        ("wahoo --rule speed=2", "no house rule 'speed'"),
        ("wahoo --rule die=fair", "weights must be a list"),
        ("wahoo --bots red=greedy", "none for blue"),
        ("wahoo --start missing.json", "Cannot open"),
        ("wahoo --start game.json --rule players=2", "leave out --rule"),
    ],
)
def test_a_mistake_gets_advice(line, advice):
    result = run(line)
    assert result.exit_code == 1
    assert advice in result.output
