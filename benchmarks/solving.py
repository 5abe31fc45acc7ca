"""How long `solve` and `markov` take, each in a fresh process, imports included.

Run `python benchmarks/solving.py`. On a busy machine, trust the CPU seconds.
"""

import subprocess
import sys

CALLS = [
    "solve(Wahoo(players=1))",
    "solve(Wahoo(players=1, center=True))",
    "solve(Wahoo(players=2, marbles=1))",
    "markov(Wahoo(players=1, marbles=1))",
    "markov(Wahoo(players=2, marbles=1))",
    "markov(Wahoo(players=1))",
    "solve(Wahoo())",
    "markov(Wahoo())",
    "solve(ForwardAdvance())",
    "markov(ForwardAdvance())",
]

TIMED = """
import time, psutil
wall, cpu = time.perf_counter(), time.process_time()
from boardkit import BoardkitError, ForwardAdvance, Wahoo, markov, solve
try:
    result, outcome = {call}, "answered"
except BoardkitError:
    outcome = "refused"
wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
held = psutil.Process().memory_info().rss / 1e6
print(f"{{outcome:9}}{{wall:6.2f}} s{{cpu:6.2f}} s of CPU{{held:5.0f}} MB held")
"""


def main():
    for call in CALLS:
        line = subprocess.check_output([sys.executable, "-c", TIMED.format(call=call)], text=True)
        print(f"{call:40}{line}", end="", flush=True)


if __name__ == "__main__":
    main()
