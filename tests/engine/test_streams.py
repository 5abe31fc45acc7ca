"""Seeded games are part of the interface. If a literal here has to change, saved games break."""

import pickle
import zlib
from collections import Counter

import pytest

import boardkit as bk
from boardkit.engine.streams import Stream
from tests.games.tiny import SnakesAndLadders


def dice(game):
    return [face for step in game.history for face in step.dice]


def finished(rules, bots, seed, max_turns=2_000):
    game = bk.Game(rules, bots=bots, seed=seed)
    game.finish(max_turns=max_turns)
    return game


def test_the_generator_gives_splitmix64s_published_outputs():
    stream = Stream()
    stream.key = 1234567
    assert [stream.getrandbits(64) for _ in range(5)] == [
        6457827717110365317,
        3203168211198807973,
        9817491932198370423,
        4593380528125082431,
        16408922859458223821,
    ]


@pytest.mark.parametrize("rules", [bk.Wahoo(), bk.ForwardAdvance()], ids=repr)
@pytest.mark.parametrize(
    ("seed", "faces"),
    [
        (0, [1, 6, 2, 6, 4, 2, 6, 2, 2, 4, 5, 2]),
        (1, [5, 6, 3, 5, 3, 6, 5, 2, 1, 1, 3, 2]),
        (2**64 - 1, [6, 2, 4, 4, 6, 5, 1, 3, 2, 3, 4, 1]),
    ],
)
def test_seeded_dice_never_change(rules, seed, faces):
    count = rules.dice_per_roll
    rolls = [sorted(faces[at : at + count]) for at in range(0, 12, count)]
    assert dice(finished(rules, "random", seed, 12))[:12] == [f for roll in rolls for f in roll]


@pytest.mark.parametrize(
    ("rules", "bots", "turns", "winner", "steps", "checksum"),
    [
        (bk.Wahoo(), "random", 2_000, "red", 1408, 921083384),
        (bk.Wahoo(), "greedy", 2_000, "yellow", 950, 1860361279),
        (
            bk.Wahoo(players=3, center=True, die=bk.Die([2, 1, 1, 1, 1, 3])),
            *("random", 2_000, "blue", 532, 1705510542),
        ),
        (bk.ForwardAdvance(), "random", 100, None, 358, 2251160902),
        (bk.ForwardAdvance(), "greedy", 2_000, "green", 436, 3644588619),
        (bk.ForwardAdvance(scoring="once"), "greedy", 2_000, "red", 187, 4102190828),
    ],
)
def test_seeded_games_never_change(rules, bots, turns, winner, steps, checksum):
    game = finished(rules, bots, 1, turns)
    record = " ".join(str(step.move or step.dice) for step in game.history)
    assert (game.state.winner, len(game.history)) == (winner, steps)
    assert zlib.crc32(record.encode()) == checksum


def hungry(state, rng):
    rng.shuffle(list(range(50)))
    return state.moves()[-1]


def test_a_bot_never_changes_the_dice():
    games = [finished(bk.Wahoo(), bots, 3, 60) for bots in ("random", "greedy", hungry)]
    assert len({tuple(dice(game)[:60]) for game in games}) == 1


def test_every_decision_of_every_seat_draws_its_own_numbers():
    drawn = []

    def spy(state, rng):
        drawn.extend(rng.random() for _ in range(3))
        return state.moves()[0]

    for turn in bk.Wahoo().seats:
        start = bk.Wahoo().position({}, turn=turn, dice=[2])
        bk.Game(bk.Wahoo(), bots=spy, seed=1, start=start).finish(max_turns=1)
    finished(bk.Wahoo(), spy, 1, 20)
    assert len(set(drawn)) == len(drawn) > 60


def reseeding(state, rng):
    move = rng.choice(state.moves())
    rng.seed(0)
    return move


@pytest.mark.parametrize("bots", ["random", reseeding])
def test_undo_never_rerolls_the_dice_or_a_bot(bots):
    game = finished(bk.ForwardAdvance(), bots, 5, 6)
    history = game.history
    for _ in history:
        game.undo()
    assert tuple(game.step() for _ in history) == history


def test_real_dice_take_the_place_of_one_seeded_roll():
    game = bk.Game(SnakesAndLadders(), seed=1)
    assert [game.roll().dice, game.roll(1).dice, game.roll().dice] == [(5,), (1,), (3,)]


def test_a_game_without_a_seed_draws_one_and_records_it():
    game, other = (finished(bk.Wahoo(), "random", None, 30) for _ in range(2))
    assert game.seed != other.seed
    assert finished(bk.Wahoo(), "random", game.seed, 30).history == game.history


def test_a_stream_pickles_where_it_stands():
    stream = Stream(1, 2)
    stream.gauss()
    twin = pickle.loads(pickle.dumps(stream))
    assert (twin.gauss(), twin.randrange(10**30)) == (stream.gauss(), stream.randrange(10**30))


def test_a_loaded_die_follows_its_weights():
    die, stream = bk.Die(weights=[1, 0, 1, 0, 0, 2]), Stream(1)
    counts = Counter(die.roll(stream) for _ in range(4_000))
    assert counts == pytest.approx({1: 1_000, 3: 1_000, 6: 2_000}, abs=100)  # 3 standard errors
