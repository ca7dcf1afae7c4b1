"""What a bot's author and a player wait for: logs, models, reviews, and a move at the table.

python -m benchmarks.authoring
"""

import tempfile
import time
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

import numpy as np

import dinolab
from benchmarks.learning import seconds, speed_up
from dinolab.learning import VectorEnv
from experiments.framework.study import Study
from experiments.table.session import Session
from sim.catalog import game_names

HIDDEN, MODEL_GAMES = 32, 1024


def stored(game: str, **options: Any) -> float:
    with tempfile.TemporaryDirectory() as out:
        run = partial(dinolab.run, game, "dinobot", "greedy", "random", "random")
        return seconds(run, games=40_000, out=out, **options)


def batching(game: str) -> float:
    """Whole numbers in floats add up exactly in any order, so both ways play the same games."""
    env, random = VectorEnv(game, 1), np.random.default_rng(0)
    first = random.integers(-2, 3, (env.observation_size, HIDDEN)).astype(np.float32)
    second = random.integers(-2, 3, (HIDDEN, env.actions)).astype(np.float32)

    def rated(observations: Any) -> Any:
        return np.maximum(observations.astype(np.float32) @ first, 0) @ second

    @dinolab.batched
    def at_once(observations: Any, masks: Any) -> Any:
        return np.where(masks, rated(observations), -np.inf).argmax(axis=1)

    def one_by_one(view: Any, moves: Any, context: Any) -> int:
        ratings = rated(dinolab.observe(view, context))
        actions = [dinolab.action_of(move, view, context) for move in moves]
        return actions.index(max(sorted(set(actions) - {-1}), key=ratings.__getitem__))

    runs = [
        dinolab.run(game, model, ["random"] * 3, games=MODEL_GAMES, jobs=1, progress=False)
        for model in (at_once, at_once, one_by_one)
    ]
    assert runs[1].digest == runs[2].digest
    return runs[1].games_per_second / runs[2].games_per_second


def reviewing(game: str) -> float:
    with tempfile.TemporaryDirectory() as out:
        dinolab.run(game, "greedy", ["expert"] * 3, games=100, out=out, progress=False)
        dinolab.review(out, games=1, progress=False)
        return seconds(partial(dinolab.review, out))


def answering(game: str, experts: int) -> list[float]:
    """Milliseconds from a move until every bot has replied and the page's state is ready."""
    study, random, waits = Study("table", game, {}), Random(0), []
    lineup = [study.roster.add(name) for name in ["human", *["expert"] * experts]]
    with tempfile.TemporaryDirectory() as out:
        session = Session(study.matchup(lineup, rotations=1), Path(out))
        for _ in range(3):
            state = session.state(0)
            while not state["is_over"]:
                began = time.perf_counter()
                session.move(0, random.choice(state["moves"])["move"])
                state = session.state(0, state["version"])
                waits.append(1000 * (time.perf_counter() - began))
            session.again()
    return waits


def main() -> None:
    for game in game_names():
        share = speed_up(partial(stored, game), partial(stored, game, decisions=True))
        print(f"{game}: --decisions keeps {share:.2f} of the speed", flush=True)
        print(f"{game}: a batched model is {batching(game):.0f} times as fast", flush=True)
        print(f"{game}: 100 games are reviewed in {reviewing(game):.0f} s", flush=True)
        for experts in (1, 3):
            median, most = np.percentile(answering(game, experts), [50, 95])
            print(f"{game}: {experts} answer in {median:.0f} ms, and 95% in {most:.0f} ms")


if __name__ == "__main__":
    main()
