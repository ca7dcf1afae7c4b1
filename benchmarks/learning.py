"""How fast the expert plays and learns.

    python -m benchmarks.learning [--peers PYTHON]

With `--peers`, it also times `train` and a PPO to the same win rate against three greedy players.
"""

import argparse
import json
import logging
import statistics
import subprocess
import time
from collections.abc import Callable
from functools import partial

import dinolab
from sim.catalog import game_names

TURNS, GAMES = 3, 16_384
RATE, MOST_SECONDS = 0.25, 240  # as strong as greedy, and the PPO's allowance
FIELD = ["greedy"] * 3


def seconds(job: Callable[..., object], **options: object) -> float:
    began = time.perf_counter()
    job(progress=False, **options)
    return time.perf_counter() - began


def speed_up(slow: Callable[[], float], fast: Callable[[], float]) -> float:
    slow(), fast()  # these compile
    return statistics.median(slow() / fast() for _ in range(TURNS))


def seconds_to_train(game: str, rate: float) -> tuple[float, float]:
    """All of one call, its tests included. Each try starts from nothing, with more games."""
    games = 512
    while True:
        began = time.perf_counter()
        trained = dinolab.train(game, against=FIELD, games=games, progress=False).trained
        if trained["win_rate"] >= rate:
            return time.perf_counter() - began, trained["win_rate"]
        games += games // 2


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peers", help="the Python of an environment that has JAX and Optax")
    peers = parser.parse_args().peers
    logging.getLogger("dinolab").setLevel(logging.ERROR)
    for game in game_names():
        play, greedy = (
            partial(seconds, partial(dinolab.run, game, [name] * 4), games=GAMES)
            for name in ("expert", "greedy")
        )
        learn = partial(seconds, partial(dinolab.train, game), games=GAMES)
        share = speed_up(partial(greedy, jobs=1), partial(play, jobs=1))
        print(f"{game}: four experts play {share:.2f} of greedy's games a second", flush=True)
        for name, job in {"experts": play, "train": learn}.items():
            gain = speed_up(partial(job, jobs=1), partial(job, jobs=2))
            print(f"{game}: two cores over one, {name}: {gain:.2f}", flush=True)
        if peers:
            command = [peers, "-m", "benchmarks.ppo", game, str(RATE), str(MOST_SECONDS)]
            theirs, reached = json.loads(subprocess.check_output(command))
            ours, rate = seconds_to_train(game, max(reached, RATE))
            print(
                f"{game}: PPO won {reached:.1%} after {theirs:.0f} s, and train {rate:.1%} after "
                f"{ours:.1f} s: {'over ' if reached < RATE else ''}"
                f"{theirs / ours:.0f} times as fast",
                flush=True,
            )


if __name__ == "__main__":
    main()
