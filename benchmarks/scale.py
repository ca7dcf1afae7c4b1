"""Time and memory as a study grows, and what each chunk costs the coordinator.

python -m benchmarks.scale
"""

import os
import subprocess
import sys
import tempfile
import time

import joblib

import dinolab
from experiments.execution.cluster import connected

DINOLAB = [sys.executable, "-m", "dinolab"]
RUN = "run evolution random random random random"
STUDIES = {
    f"{RUN} --decisions --measures": 100_000,
    "train evolution": 10_000,
    "rebalance evolution greedy --vary lake.start=0..9 --goal length=7..9": 40_000,
    "solo evolution --player greedy": 30_000,
    "review {played}": 10,
}
CLUSTER_GAMES, IDLE_SECONDS = 5_000_000, 15


def cost(line: str) -> tuple[float, float]:
    """Seconds, and the most megabytes in memory."""
    began = time.perf_counter()
    process = subprocess.Popen(
        [*DINOLAB, *line.split()], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, line
    return time.perf_counter() - began, usage.ru_maxrss / (
        2**20 if sys.platform == "darwin" else 2**10
    )


def growth() -> None:
    totals = []
    for games in ("1M", "10M"):
        with tempfile.TemporaryDirectory() as folder:
            run, report = cost(f"{RUN} --games {games} --out {folder}"), cost(f"report {folder}")
            stored = sum(entry.stat().st_size for entry in os.scandir(f"{folder}/games"))
        totals.append((run[0] + report[0], max(run[1], report[1])))
        print(
            f"{games} games and their report: {totals[-1][0]:.1f} s, {totals[-1][1]:.0f} MB; "
            f"{stored / 1e6:.0f} MB on disk"
        )
    print(
        f"Ratios: time {totals[1][0] / totals[0][0]:.2f}, memory {totals[1][1] / totals[0][1]:.2f}"
    )


def memory_of_each_study() -> None:
    with tempfile.TemporaryDirectory() as folder:
        cost(f"run evolution greedy random --games 200 --out {folder}/played")
        for number, (line, games) in enumerate(STUDIES.items()):
            line = line.format(played=f"{folder}/played")
            few, many = (
                cost(f"{line} --games {count} --out {folder}/{number}-{count}")[1]
                for count in (games, 10 * games)
            )
            print(
                f"{line.split()[0]}: {few:.0f} MB for {games:,} games, {many:.0f} MB for ten times"
            )


def idle_share() -> float:
    """The share of a core that a scheduler takes with nothing to do."""
    with connected(None, joblib.cpu_count()):
        began = time.process_time()
        time.sleep(IDLE_SECONDS)
        return (time.process_time() - began) / IDLE_SECONDS


def coordinator() -> None:
    """This process's CPU time, which includes the scheduler's, over a run on a local cluster."""
    idle = idle_share()

    def busy_seconds() -> float:
        return time.process_time() - idle * time.perf_counter()

    with tempfile.TemporaryDirectory() as folder:
        spent = []
        for games in (4, 8, CLUSTER_GAMES):  # the first pays for imports, the second for a cluster
            began, out = busy_seconds(), f"{folder}/{games}"
            dinolab.run(
                "evolution", ["random"] * 4, games=games, backend="dask", out=out, progress=False
            )
            spent.append(busy_seconds() - began)
        chunks = len(list(os.scandir(f"{out}/games")))
    extra = spent[2] - spent[1]
    print(
        f"Coordinator and scheduler: {idle:.0%} of a core when idle. Beyond that, "
        f"{1000 * extra / chunks:.1f} ms for each of {chunks} chunks, "
        f"or {extra * 1e6 / CLUSTER_GAMES:.2f} s a million games"
    )


if __name__ == "__main__":
    cost(RUN)  # which compiles
    growth()
    memory_of_each_study()
    coordinator()
