"""Trains on every core: batches of games, a step after each, and a test now and then."""

import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Event

from experiments.runner.lab import Lab
from experiments.training import checkpoint
from experiments.training.pupil import Pupil
from experiments.training.sparring import Sparring
from sim.files import Document

BATCH = 128  # games for each step
FEWEST_GAMES_A_THREAD = 8  # of a batch
SAVE_SECONDS = 10.0


def is_test_due(steps: int) -> bool:
    """After 0, 8, 12, 16, 24, 32, 48 steps and so on."""
    return steps == 0 or (steps >= 8 and steps // (steps & -steps) in (1, 3))


def run_course(
    pupil: Pupil,
    steps: int,
    new_sparring: Callable[[], Sparring],
    test: Callable[[], Document],
    lab: Lab,
    folder: Path | None,
) -> list[Document]:
    """Bring the pupil up to this many steps, and return its learning curve."""
    curve = checkpoint.restore(folder, pupil) if folder else []
    lab.progress.advance(pupil.steps * BATCH, were_stored=True)
    threads = min(lab.pool.jobs, BATCH // FEWEST_GAMES_A_THREAD)
    sparrings, halt, saved_at = [new_sparring() for _ in range(threads)], Event(), time.monotonic()
    with ThreadPoolExecutor(threads) as pool:
        try:
            while pupil.steps < steps:
                games = pupil.steps * BATCH
                if is_test_due(pupil.steps):
                    curve.append({"games": games, **test()})
                lab.progress.begin()
                numbers = iter(range(games, games + BATCH))
                for playing in [pool.submit(one.play, numbers, halt) for one in sparrings]:
                    playing.result()
                pupil.learn([one.lesson for one in sparrings])
                lab.progress.advance(BATCH)
                if folder and (pupil.steps == steps or time.monotonic() > saved_at + SAVE_SECONDS):
                    checkpoint.save(folder, pupil, curve)
                    saved_at = time.monotonic()
        finally:
            halt.set()
    return curve
