"""Spreads chunks over threads, processes or a Dask cluster, through joblib."""

import logging
import pickle
import warnings
from collections.abc import Generator, Iterable, Sequence
from contextlib import ExitStack
from threading import Event
from typing import Any

import joblib

from experiments.runner.chunk import Chunk
from experiments.runner.matchup import Matchup
from experiments.runner.worker import play_chunk
from sim.errors import InputError
from sim.jit.entry import jit_is_on

BACKENDS = ("auto", "threads", "processes", "dask")
CONNECT_SECONDS = 10

Task = tuple[Matchup, int, int]


class Pool:
    def __init__(self, jobs: int | None, backend: str, scheduler: str | None) -> None:
        self.jobs = jobs or joblib.cpu_count()
        self.backend, self._scheduler = backend, scheduler
        self._has_jobs_set = jobs is not None
        self._cluster = ExitStack()
        self._client: Any = None

    def close(self) -> None:
        self._cluster.close()

    def play(
        self, tasks: Iterable[Task], matchups: Sequence[Matchup], wants_files: bool
    ) -> Generator[Chunk, None, None]:
        """The chunks, in the order of their tasks. Tasks are taken only as workers come free.

        `matchups` has one of each kind that the tasks use.
        """
        backend, is_light = self.backend, all(matchup.is_light for matchup in matchups)
        policies = [policy for matchup in matchups for policy in matchup.lineup]
        holds_the_gil = any(policy.holds_the_gil for policy in policies)
        if backend == "auto":
            backend = "processes" if holds_the_gil or not jit_is_on() else "threads"
        if backend == "dask" or (backend == "processes" and self.jobs > 1):
            pickle.dumps(policies)  # a policy that cannot travel says so here, in plain words
        if backend == "dask":
            self._connect()
        halt = Event() if backend == "threads" else None
        # With one job joblib plays in this thread, whatever the back end, and a long decision
        # would then hold up Ctrl-C. Two workers fed one task at a time avoid that.
        is_kept_apart = self.jobs == 1 and (backend == "dask" or (halt and not is_light))
        names = {"threads": "threading", "processes": "loky", "dask": "dask"}
        with joblib.parallel_config(backend=names[backend]):
            parallel = joblib.Parallel(
                n_jobs=2 if is_kept_apart else self.jobs,
                pre_dispatch=1 if is_kept_apart else 2 * self.jobs,
                return_as="generator",
                batch_size=1,
            )
        chunks = parallel(joblib.delayed(play_chunk)(*task, wants_files, halt) for task in tasks)
        try:
            for chunk in chunks:  # noqa: UP028 (it must be closed after the halt, and quietly)
                yield chunk
        finally:
            if halt:
                halt.set()
            with warnings.catch_warnings(action="ignore"):  # joblib's, about the tasks left over
                chunks.close()

    def _connect(self) -> None:
        if self._client:
            return
        try:
            from distributed import Client, LocalCluster
        except ImportError:
            raise InputError(
                "the dask back end needs an extra: pip install 'dinolab[dask]'"
            ) from None
        address: Any = self._scheduler or self._cluster.enter_context(
            LocalCluster(
                n_workers=self.jobs,
                threads_per_worker=1,
                host="127.0.0.1",
                dashboard_address=None,
                silence_logs=logging.ERROR,
            )
        )
        try:
            self._client = self._cluster.enter_context(Client(address, timeout=CONNECT_SECONDS))
            self._client.wait_for_workers(1, timeout=6 * CONNECT_SECONDS)
        except (OSError, ValueError) as error:
            raise InputError(f"cannot use the Dask scheduler at {address}: {error}") from None
        if not self._has_jobs_set:
            self.jobs = sum(self._client.nthreads().values())
