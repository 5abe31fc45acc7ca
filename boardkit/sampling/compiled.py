"""What simulators share: how they are compiled, and the engine's random numbers in Numba's terms.

Importing this loads Numba, so only simulators do.
"""

import hashlib
from collections.abc import Callable
from itertools import accumulate
from pathlib import Path
from typing import Any, NamedTuple, TypeVar, cast

import numba
import numpy as np
from numba.extending import intrinsic
from numpy.typing import NDArray

from boardkit.engine import streams
from boardkit.engine.streams import DICE_STREAM, DRAWS_PER_STEP
from boardkit.sampling.job import Job

Function = TypeVar("Function", bound=Callable[..., Any])
Ints = NDArray[np.int64]
Key = np.uint64

GAMMA = np.uint64(streams.GAMMA)

# Simulators allocate nothing, so they can do without Numba's runtime (_nrt), which would count
# references to every array at every call.
_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def compiled(function: Function) -> Function:
    """Compile part of a simulator. It is merged into its callers, so short functions are free."""
    options: dict[str, Any] = _OPTIONS | {"forceinline": True, "no_cpython_wrapper": True}
    return cast(Function, numba.njit(**options)(function))


def entry_point(function: Function) -> Function:
    """Compile the function that Python calls. Threads can share it, and it is cached on disk."""
    # Numba notices changes to the function's own file only. It names the cache after the function,
    # so a name that depends on the rest keeps a stale simulator from ever being loaded.
    function.__qualname__ += f"_{_fingerprint(function)}"
    try:
        return cast(Function, numba.njit(nogil=True, cache=True, **_OPTIONS)(function))
    except RuntimeError:  # neither the package's folder nor the user's cache can be written to
        return cast(Function, numba.njit(nogil=True, **_OPTIONS)(function))


def _fingerprint(function: Callable[..., Any]) -> str:
    """A digest of what Numba does not watch: this code, constants, and the names of classes."""
    names = [*globals().items(), *function.__globals__.items()]
    constants = [(name, value) for name, value in names if name.isupper()]
    # Numba unpickles an old cache before it checks the date, and fails on a class that has gone.
    classes = [value for _, value in names if isinstance(value, type)]
    source = Path(__file__).read_bytes()
    return hashlib.sha256(source + repr([constants, classes]).encode()).hexdigest()[:12]


class Series(NamedTuple):
    """The part of a job that is the same for any game, in numbers."""

    seed: Key
    max_turns: int
    die: tuple[int, ...]  # the running totals of its weights
    greedy: NDArray[np.bool_]  # by game number, over one rotation, and then by seat


def series_of(job: Job) -> Series:
    seatings = (job.bots(number).values() for number in range(len(job.entrants)))
    greedy = np.array([[bot == "greedy" for bot in bots] for bots in seatings])
    return Series(Key(job.seed), job.max_turns, (*accumulate(job.rules.die.weights),), greedy)


@intrinsic
def _count_bits(typing_context: Any, mask: Any) -> Any:
    return mask(mask), lambda context, builder, signature, args: builder.ctpop(args[0])


@compiled
def count_bits(mask: int) -> int:
    """`int.bit_count`, which Numba lacks, as one machine instruction."""
    return _count_bits(mask)  # type: ignore


# These mirror engine/streams.py. Unsigned 64-bit numbers wrap round, so they need no mask.


@compiled
def _scramble(number: Key) -> Key:
    number = (number ^ number >> Key(30)) * Key(0xBF58476D1CE4E5B9)
    number = (number ^ number >> Key(27)) * Key(0x94D049BB133111EB)
    return number ^ number >> Key(31)


@compiled
def _stream_key(series: Series, game: int, stream: int) -> Key:
    seed = series.seed + _scramble(Key(game))
    return _scramble(_scramble(seed + GAMMA) + Key(stream + 1) * GAMMA)


@compiled
def dice_key(series: Series, game: int) -> Key:
    return _stream_key(series, game, DICE_STREAM)


@compiled
def bot_key(series: Series, game: int, seat: int, step: int) -> Key:
    """The key of a seat's stream, moved on to the stretch for this step's decision."""
    return _stream_key(series, game, seat + 1) + Key(step) * Key(DRAWS_PER_STEP) * GAMMA


@compiled
def below(limit: int, key: Key, position: int) -> int:
    """What `rng.choice(range(limit))` gives at this position of a stream."""
    bits = _scramble(key + Key(position + 1) * GAMMA) >> Key(11)
    return int(np.int64(bits) / 2.0**53 * limit)


@compiled
def roll_die(die: tuple[int, ...], key: Key, position: int) -> int:
    drawn, face = below(die[-1], key, position), 1
    for total in die:
        face += drawn >= total
    return face
