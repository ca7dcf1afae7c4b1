"""Dinolab's speed beside its peers and beside its own source interpreted, all in one run.

    make bench

Without `--peers` it measures Dinolab alone. Timings on a shared machine wander, so ours are the
median of several turns, taken in rotation.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

import numpy as np

import experiments
from checks.fuzz import new_position
from experiments.learning import VectorEnv
from experiments.runner.worker import play_chunk
from experiments.studies.bench import kernel_speed
from experiments.studies.study import Study
from sim.catalog import game_names

PEERS = [
    ("OpenSpiel", "hearts"),
    ("OpenSpiel", "oh_hell"),
    ("OpenSpiel", "euchre"),
    ("Pgx", "sparrow_mahjong"),
    ("Pgx", "connect_four"),
    ("Catanatron", "catan"),
]
TURNS, SECONDS, VECTOR_BATCH = 5, 0.6, 4096
PLUG_IN = str(Path(__file__).parents[1] / "checks" / "mirror.py")


def kernel(game: str, policy: str, seconds: float = SECONDS) -> dict[str, float]:
    study = Study("bench", game, {})
    matchup = study.matchup(study.load([policy] * 4), rotations=1)
    return kernel_speed(matchup, seconds)


def medians(timers: dict[str, Callable[[], float]]) -> dict[str, float]:
    turns = [{name: timer() for name, timer in timers.items()} for _ in range(TURNS)]
    return {name: statistics.median(turn[name] for turn in turns) for name in timers}


def on_one_core(command: list[str], **environment: str) -> Any:
    def pin() -> None:
        os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})

    pinning = pin if hasattr(os, "sched_setaffinity") else None
    done = subprocess.run(
        command,
        env=os.environ | environment,
        preexec_fn=pinning,
        check=True,
        stdout=subprocess.PIPE,
    )
    return json.loads(done.stdout.splitlines()[-1])


def mean_moves(game: str) -> float:
    counts, random = [], Random(0)
    for _ in range(100):
        position = new_position(game, ["random"] * 4, random)
        while not position.is_over:
            counts.append(len(position.codes))
            position.play_code(random.choice(position.codes))
    return statistics.mean(counts)


def whole_run(game: str, games: int, jobs: int, is_stored: bool) -> float:
    with tempfile.TemporaryDirectory() as folder:
        out, began = folder if is_stored else None, time.perf_counter()
        experiments.run(game, ["random"] * 4, games=games, jobs=jobs, out=out, progress=False)
        return games / (time.perf_counter() - began)


def with_measures(game: str, tallies: bool) -> float:
    study = Study("bench", game, {})
    chunk = play_chunk(
        study.matchup(study.load(["random"] * 4), keeps_tallies=tallies), 0, 16_000, False
    )
    return chunk.games / chunk.seconds


def vector(game: str) -> float:
    """Steps a second, with observations and masks written and random actions drawn."""
    env, random = VectorEnv(game, VECTOR_BATCH), np.random.default_rng(0)
    env.reset()
    steps, began = 400, time.perf_counter()
    for _ in range(steps):
        env.step(env.random_actions(random))
    return steps * VECTOR_BATCH / (time.perf_counter() - began)


def measure(game: str, peers: dict[str, Any]) -> None:
    policies = {
        "random": "random",
        "dinobot": "dinobot",
        "greedy": "greedy",
        "random plug-in": PLUG_IN,
    }
    for policy in policies.values():
        kernel(game, policy, 0.01)
    games = int(kernel(game, "random")["games_per_second"] * 2)
    timers: dict[str, Callable[[], float]] = {
        name: partial(lambda policy: kernel(game, policy)["decisions_per_second"], policy)
        for name, policy in policies.items()
    }
    timers |= {
        "stored": partial(whole_run, game, games, 1, True),
        "stored, two jobs": partial(whole_run, game, 2 * games, 2, True),
        "with measures": partial(with_measures, game, True),
        "without measures": partial(with_measures, game, False),
    }
    speed = medians(timers)
    length = {}
    for name, policy in policies.items():
        sample = kernel(game, policy, 0.2)
        length[name] = sample["decisions_per_second"] / sample["games_per_second"]
    random, random_games = speed["random"], speed["random"] / length["random"]
    interpreted = on_one_core(
        [sys.executable, "-m", __spec__.name, "--alone", game], NUMBA_DISABLE_JIT="1"
    )
    print(f"\n{game}, {mean_moves(game):.1f} legal moves a decision")
    for name in policies:
        rate = speed[name] / length[name]
        print(
            f"  {name}: {speed[name]:,.0f} decisions/s ({speed[name] / random:.2f} of random), "
            f"{rate:,.0f} games/s ({rate / random_games:.2f})"
        )
    print(
        f"  interpreted: {interpreted:,.0f} decisions/s; "
        f"compiled is {random / interpreted:.0f} times that"
    )
    print(f"  a stored run: {speed['stored'] / random_games:.2f} of the bare kernel")
    print(f"  two jobs: {speed['stored, two jobs'] / speed['stored']:.2f} times one")
    print(f"  measures: {speed['with measures'] / speed['without measures']:.2f} of the speed")
    steps = vector(game)
    print(f"  vectorised: {steps:,.0f} steps/s")
    for name, row in peers.items():
        print(
            f"  over {name}: random {random / row['decisions']:.1f}, "
            f"vectorised {steps / row['decisions']:.1f}"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peers", help="the Python of an environment that has the peers")
    parser.add_argument("--alone", help="print one game's decisions a second, and nothing else")
    given, peers = parser.parse_args(), {}
    if given.alone:
        print(kernel(given.alone, "random", 3)["decisions_per_second"])
        return
    for engine, game in PEERS if given.peers else []:
        script = str(Path(__file__).with_name("peers.py"))
        row = peers[f"{engine} {game}"] = on_one_core([given.peers, script, engine, game])
        print(
            f"{engine} {game}: {row['decisions']:,.0f} decisions/s, {row['games']:,.0f} games/s, "
            f"{row['moves']:.1f} legal moves",
            flush=True,
        )
    for game in game_names():
        measure(game, peers)


if __name__ == "__main__":
    main()
