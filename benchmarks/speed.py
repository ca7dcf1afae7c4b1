"""Dinolab's speed beside its peers and beside its own source interpreted, all in one run.

    make bench

Without `--peers` it measures Dinolab alone. Timings on a shared machine wander, so every figure,
ours and the peers', is the median of several turns, taken in rotation.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from random import Random

import numpy as np

import dinolab
from checks.fuzz import new_position
from dinolab.learning import VectorEnv
from experiments.execution.play_chunk import play_chunk
from experiments.framework.study import Study
from experiments.studies.bench.study import kernel_speed
from sim.catalog import game_names

PEERS = [
    ("OpenSpiel", "hearts"),
    ("OpenSpiel", "oh_hell"),
    ("OpenSpiel", "euchre"),
    ("Pgx", "sparrow_mahjong"),
    ("Pgx", "connect_four"),
    ("Catanatron", "catan"),
]
TURNS, SECONDS, VECTOR_BATCH = 11, 1.0, 4096
PLUG_IN = str(Path(__file__).parents[1] / "checks" / "mirror.py")
POLICIES = {"random": "random", "dinobot": "dinobot", "greedy": "greedy", "random plug-in": PLUG_IN}

Row = dict[str, float]  # `games` and `decisions` are for one second
Timer = Callable[[], Row]


def kernel(game: str, policy: str, seconds: float = SECONDS) -> Row:
    study = Study("bench", game, {})
    speed = kernel_speed(study.matchup(study.load([policy] * 4), rotations=1), seconds)
    return {"games": speed["games_per_second"], "decisions": speed["decisions_per_second"]}


def medians(timers: dict[str, Timer]) -> dict[str, Row]:
    turns = [{name: timer() for name, timer in timers.items()} for _ in range(TURNS)]
    return {
        name: {key: statistics.median(turn[name][key] for turn in turns) for key in row}
        for name, row in turns[0].items()
    }


@contextmanager
def on_one_core(command: list[str], **environment: str) -> Iterator[Timer]:
    """A process that takes a turn for each line that it reads."""

    def pin() -> None:
        os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})

    def turn() -> Row:
        assert process.stdin
        assert process.stdout
        print(file=process.stdin, flush=True)
        return dict(json.loads(process.stdout.readline()))

    with subprocess.Popen(
        command,
        env=os.environ | environment,
        preexec_fn=pin if hasattr(os, "sched_setaffinity") else None,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    ) as process:
        turn()  # so that it has started up before anything else is timed
        yield turn


def mean_moves(game: str) -> float:
    counts, random = [], Random(0)
    for _ in range(100):
        position = new_position(game, ["random"] * 4, random)
        while not position.is_over:
            counts.append(len(position.codes))
            position.play_code(random.choice(position.codes))
    return statistics.mean(counts)


def stored_run(game: str, games: int, jobs: int) -> Row:
    with tempfile.TemporaryDirectory() as out:
        began = time.perf_counter()
        dinolab.run(game, ["random"] * 4, games=games, jobs=jobs, out=out, progress=False)
        return {"games": games / (time.perf_counter() - began)}


def with_measures(game: str, tallies: bool) -> Row:
    study = Study("bench", game, {})
    matchup = study.matchup(study.load(["random"] * 4), keeps_tallies=tallies)
    chunk = play_chunk(matchup, 0, 16_000, False)
    return {"games": chunk.games / chunk.seconds}


def vector(env: VectorEnv, random: np.random.Generator) -> Row:
    """With observations and masks written, and random actions drawn."""
    steps, began = 400, time.perf_counter()
    for _ in range(steps):
        env.step(env.random_actions(random))
    return {"decisions": steps * VECTOR_BATCH / (time.perf_counter() - began)}


def timers_of(game: str) -> dict[str, Timer]:
    for policy in POLICIES.values():
        kernel(game, policy, 0.01)
    games, env = int(kernel(game, "random")["games"] * 3), VectorEnv(game, VECTOR_BATCH)
    env.reset()
    timers: dict[str, Timer] = {
        **{name: partial(kernel, game, policy) for name, policy in POLICIES.items()},
        "stored": partial(stored_run, game, games, 1),
        "two jobs": partial(stored_run, game, 2 * games, 2),
        "with measures": partial(with_measures, game, True),
        "without measures": partial(with_measures, game, False),
        "vectorised": partial(vector, env, np.random.default_rng(0)),
    }
    return {f"{game} {name}": timer for name, timer in timers.items()}


def tell(game: str, rows: dict[str, Row], peers: list[str]) -> None:
    def ratio(name: str, other: str, unit: str = "games") -> float:
        return rows[f"{game} {name}"][unit] / rows[f"{game} {other}"][unit]

    print(f"\n{game}, {mean_moves(game):.1f} legal moves a decision")
    for name in POLICIES:
        row = rows[f"{game} {name}"]
        print(
            f"  {name}: {row['decisions']:,.0f} decisions/s "
            f"({ratio(name, 'random', 'decisions'):.2f} of random), "
            f"{row['games']:,.0f} games/s ({ratio(name, 'random'):.2f})"
        )
    random, interpreted, steps = (
        rows[f"{game} {name}"]["decisions"] for name in ("random", "interpreted", "vectorised")
    )
    print(f"  interpreted: {interpreted:,.0f} decisions/s; compiled is {random / interpreted:.0f}×")
    print(f"  a stored run: {ratio('stored', 'random'):.2f} of the bare kernel")
    print(f"  two jobs: {ratio('two jobs', 'stored'):.2f} times one")
    print(f"  measures: {ratio('with measures', 'without measures'):.2f} of the speed")
    print(f"  vectorised: {steps:,.0f} steps/s")
    for name in peers:
        theirs = rows[name]["decisions"]
        print(f"  over {name}: random {random / theirs:.1f}, vectorised {steps / theirs:.1f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peers", help="the Python of an environment that has the peers")
    parser.add_argument("--alone", help="take a turn at this game for each line read")
    given, timers = parser.parse_args(), {}
    if given.alone:
        for _ in sys.stdin:
            print(json.dumps(kernel(given.alone, "random")), flush=True)
        return
    script = str(Path(__file__).with_name("peers.py"))
    with ExitStack() as processes:
        for peer in PEERS if given.peers else []:
            timers[" ".join(peer)] = processes.enter_context(
                on_one_core([given.peers, script, *peer])
            )
        peers = list(timers)
        for game in game_names():
            timers |= timers_of(game)
            alone = [sys.executable, "-m", __spec__.name, "--alone", game]
            timers[f"{game} interpreted"] = processes.enter_context(
                on_one_core(alone, NUMBA_DISABLE_JIT="1")
            )
        rows = medians(timers)
    for name in peers:
        row = rows[name]
        print(
            f"{name}: {row['decisions']:,.0f} decisions/s, {row['games']:,.0f} games/s, "
            f"{row['moves']:.1f} legal moves"
        )
    for game in game_names():
        tell(game, rows, peers)


if __name__ == "__main__":
    main()
