"""Trains on every core: batches of games, a step after each, and a test now and then."""

import time
from collections.abc import Callable
from pathlib import Path

from experiments.execution.reusable import Reusable
from experiments.execution.runner import Runner
from experiments.training import checkpoint
from experiments.training.optimiser import Optimiser
from experiments.training.rollouts import Rollouts, play_rollouts
from sim.files import Document

BATCH = 128  # games for each step
FEWEST_GAMES_IN_TASK = 8  # of a batch
SAVE_SECONDS = 10.0


def is_test_due(steps: int) -> bool:
    """After 0, 8, 12, 16, 24, 32, 48 steps and so on."""
    return steps == 0 or (steps >= 8 and steps // (steps & -steps) in (1, 3))


def training_loop(
    optimiser: Optimiser,
    steps: int,
    rollouts: Reusable[Rollouts],
    test: Callable[[], Document],
    runner: Runner,
    folder: Path | None,
    *,
    holds_the_gil: bool,
) -> list[Document]:
    """Bring the optimiser up to this many steps, and return the learning curve."""
    curve = checkpoint.restore(folder, optimiser) if folder else []
    runner.progress.update(optimiser.steps * BATCH)
    parts, saved_at = min(runner.workers.jobs, BATCH // FEWEST_GAMES_IN_TASK), time.monotonic()
    while optimiser.steps < steps:
        games, snapshot = optimiser.steps * BATCH, optimiser.snapshot()
        if is_test_due(optimiser.steps):
            curve.append({"games": games, **test()})
        tasks = [
            (rollouts, snapshot, range(games + one, games + BATCH, parts)) for one in range(parts)
        ]
        optimiser.learn(list(runner.workers.map(play_rollouts, tasks, holds_the_gil=holds_the_gil)))
        runner.progress.update(BATCH)
        if folder and (optimiser.steps == steps or time.monotonic() > saved_at + SAVE_SECONDS):
            checkpoint.save(folder, optimiser, curve)
            saved_at = time.monotonic()
    return curve
