"""Times a warm start from our cache of object code, against one from Numba's own cache.

python -m benchmarks.cache
"""

import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from typing import Any

TURNS = 9


def use_numbas_cache() -> None:
    """Keep each entry point as a `cfunc`, in a folder that is named by the same hash as ours."""
    from sim.jit import compiler, entry, kernel
    from sim.jit.cache import entry_folder
    from sim.jit.numba_internals import KERNEL_OPTIONS
    from sim.jit.reach import reach_hash

    def load(function: Callable[..., int], classes: Sequence[Any], *_: object) -> Any:
        folder = entry_folder("numba", reach_hash((kernel(function), *classes)))
        compiled = compiler.cached_by_numba(function, classes, folder, **KERNEL_OPTIONS)
        return entry.CompiledEntry(compiled.address, len(classes), compiled)

    vars(entry)["load_entry"] = load


def small_job(cache: str) -> None:
    import dinolab

    if cache == "numba":
        use_numbas_cache()
    dinolab.run("evolution", "dinobot", "greedy", "random", "random", games=1000, jobs=1)


def seconds(cache: str) -> float:
    began = time.perf_counter()
    subprocess.run([sys.executable, "-m", "benchmarks.cache", cache], check=True)
    return time.perf_counter() - began


def main() -> None:
    ratios = [seconds("numba") / seconds("ours") for _ in range(1 + TURNS)][1:]
    print(f"From Numba's cache, 1,000 games take {statistics.median(ratios):.2f} times as long.")


if __name__ == "__main__":
    small_job(sys.argv[1]) if sys.argv[1:] else main()
