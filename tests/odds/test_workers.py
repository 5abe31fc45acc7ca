"""The same games come back from threads, processes and clusters, with Numba or without."""

import multiprocessing
import os
import subprocess
import sys
import threading
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import pytest

import boardkit as bk
from boardkit.sampling import workers

SHORT = bk.Wahoo(players=2, marbles=2)


def cell_bot():
    """A bot that, like one from a notebook cell, no other process could import."""
    return lambda state, rng: state.moves()[rng.randrange(len(state.moves()))]


def played(bots, games=12, **keywords):
    return bk.simulate(SHORT, bots=bots, games=games, seed=1, rotate=True, **keywords).to_csv()


def run_script(tmp_path, text):
    script = tmp_path / "script.py"
    script.write_text(f"import sys\nimport boardkit as bk\n{text}", encoding="utf-8")
    done = subprocess.run([sys.executable, script], capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_a_simulator_on_threads():
    pytest.importorskip("numba")
    assert played("random", 30_000, workers=2) == played("random", 30_000)


@pytest.mark.parametrize(
    "make",
    [
        lambda: ThreadPoolExecutor(2),
        lambda: ProcessPoolExecutor(1, mp_context=multiprocessing.get_context("spawn")),
    ],
    ids=["threads", "processes"],
)
def test_an_executor_is_borrowed_and_left_running(make):
    with make() as executor:
        assert played(cell_bot(), executor=executor) == played(cell_bot())
        assert played("greedy", 5_000, executor=executor) == played("greedy", 5_000)
    with pytest.raises(bk.BoardkitError, match="still running"):
        played("greedy", executor=executor)


def test_a_dask_cluster():
    from distributed import Client, LocalCluster

    local = {"host": "127.0.0.1", "dashboard_address": None, "worker_dashboard_address": None}
    local["scheduler_kwargs"] = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=1, threads_per_worker=1, **local) as cluster, Client(cluster) as c:
        assert played(cell_bot(), executor=c.get_executor()) == played(cell_bot())
        assert played("greedy", 5_000, executor=c.get_executor()) == played("greedy", 5_000)


def test_a_script_needs_no_main_guard(tmp_path):
    script = """
import os
here = os.getpid()
def bot(state, rng):
    assert os.getpid() != here
    return rng.choice(state.moves())
print(bk.simulate(bk.Wahoo(), bots=bot, games=6, seed=1, workers=2).rolls)
"""
    expected = bk.simulate(bk.Wahoo(), bots="random", games=6, seed=1).rolls
    assert run_script(tmp_path, script) == f"{expected}\n"


def test_a_small_job_loads_no_compiler(tmp_path):
    script = "bk.simulate(bk.Wahoo(), games=5, workers=2)\nprint('numba' in sys.modules)"
    assert run_script(tmp_path, script) == "False\n"


def test_without_numba_a_large_job_gives_the_same_games(tmp_path):
    script = """
sys.modules["numba"] = None
from boardkit.sampling import simulation
simulation._is_small = lambda job, games: False
print(bk.simulate(bk.Wahoo(), games=5, seed=1).rolls)
"""
    assert run_script(tmp_path, script) == f"{bk.simulate(bk.Wahoo(), games=5, seed=1).rolls}\n"


@pytest.mark.parametrize("count", [1, 2])
def test_a_failing_bot_is_named_with_its_game_and_position(count):
    def careless(state, rng):
        return 1 / 0

    blame = r"(?s)In game 0: The bot 'careless'.*ZeroDivisionError.*The position: Wahoo"
    with pytest.raises(bk.BoardkitError, match=blame):
        played(careless, workers=count)


def test_a_bot_that_ends_its_process():
    with pytest.raises(bk.BoardkitError, match="workers have stopped"):
        played(lambda state, rng: os._exit(1), workers=2)


def test_a_bot_that_cannot_be_sent():
    lock = threading.Lock()
    with pytest.raises(bk.BoardkitError, match=r"cannot be sent.*workers=1"):
        played(lambda state, rng: lock, workers=2)


@pytest.mark.parametrize("bots", ["random", cell_bot()], ids=["threads", "processes"])
def test_an_interrupt_among_workers_keeps_the_first_games(bots, monkeypatch):
    real, batches = workers._result, iter(range(3))

    def interrupted(future):
        if next(batches, None) is None:
            raise KeyboardInterrupt
        return real(future)

    with monkeypatch.context() as patch:
        patch.setattr(workers, "_result", interrupted)
        kept = played(bots, 1_000_000, workers=2)
    assert kept == played(bots, 3)
