"""Spreads chunks over threads, processes or a Dask cluster, through joblib."""

import multiprocessing
import signal
import warnings
from collections.abc import Generator, Iterable, Iterator, Sequence
from concurrent.futures import BrokenExecutor
from contextlib import ExitStack
from itertools import chain
from threading import Event
from typing import Any

import joblib

from experiments.runner.chunk import Chunk
from experiments.runner.matchup import Matchup
from experiments.runner.parcel import Parcel, play_parcel
from experiments.runner.worker import play_chunk
from sim.errors import InputError
from sim.jit.entry import jit_is_on

BACKENDS = ("auto", "threads", "processes", "dask")
# Chunks that may be in play or waiting to be read. Each takes up to about 2 MB.
UNREAD_FOR_EACH_JOB, UNREAD_BESIDES = 4, 32

Task = tuple[Matchup, int, int]


class Pool:
    def __init__(self, jobs: int | None, backend: str, scheduler: str | None) -> None:
        if backend == "dask" and not scheduler and _is_importing_the_script():
            raise SystemExit(1)  # quietly: the process that started this worker says why
        self.jobs = jobs or joblib.cpu_count()
        self.backend, self._scheduler = backend, scheduler
        self._has_jobs_set = jobs is not None
        self._cluster = ExitStack()
        self._client: Any = None
        self._cluster_threads = 0

    def close(self) -> None:
        self._cluster.close()

    def play(
        self, tasks: Iterable[Task], matchups: Sequence[Matchup], wants_files: bool
    ) -> Generator[Chunk, None, None]:
        """The chunks, in the order of their tasks. Tasks are taken only as workers come free.

        `matchups` has one of each kind that the tasks use.
        """
        backend = self.backend
        if backend == "auto":
            holds_the_gil = any(policy.holds_the_gil for one in matchups for policy in one.lineup)
            backend = "processes" if holds_the_gil or not jit_is_on() else "threads"
        halt = Event() if backend == "threads" else None
        if backend == "dask" or (backend == "processes" and self.jobs > 1):
            calls = _sent(tasks, wants_files)
        else:
            calls = (joblib.delayed(play_chunk)(*task, wants_files, halt) for task in tasks)
        is_light = all(matchup.is_light for matchup in matchups)
        try:
            yield from self._results(calls, backend, is_light, halt)
        except BrokenExecutor as error:
            raise ChildProcessError(
                "a worker process died. A plug-in may have crashed it, or memory ran out."
            ) from error

    def _results(
        self, calls: Iterator[Any], backend: str, is_light: bool, halt: Event | None
    ) -> Generator[Chunk, None, None]:
        """joblib plays on however many results lie unread, and deadlocks if its tasks wait.

        So its tasks end when the reader falls behind, and it starts anew once all are read.
        """
        if backend == "dask":
            self._connect()
        taken = read = 0

        def until_far_ahead(first: Any) -> Iterator[Any]:
            nonlocal taken
            for call in chain([first], calls):
                taken += 1
                yield call
                if taken - read >= UNREAD_FOR_EACH_JOB * self.jobs + UNREAD_BESIDES:
                    return

        for first in calls:
            chunks = self._parallel(backend, is_light)(until_far_ahead(first))
            try:
                for chunk in chunks:
                    read += 1
                    yield chunk
            except BaseException:
                if halt:
                    halt.set()
                with warnings.catch_warnings(action="ignore"):  # joblib's, about tasks left over
                    chunks.close()
                raise

    def _parallel(self, backend: str, is_light: bool) -> Any:
        jobs, in_play = self.jobs, 2 * self.jobs
        settings: dict[str, Any] = {"backend": "threading"}
        if backend == "dask":
            from experiments.runner.cluster import DaskBackend

            settings = {"backend": DaskBackend(client=self._client)}
            in_play = jobs if self._cluster_threads > jobs else in_play
        elif backend == "processes":
            # Ctrl-C reaches the workers too. They die of it at once, without a traceback.
            dying = (signal.SIGINT, signal.SIG_DFL)
            settings = {"backend": "loky", "initializer": signal.signal, "initargs": dying}
        elif jobs == 1 and not is_light:
            # With one job joblib plays in this thread, and a long decision would then hold up
            # Ctrl-C. Two workers fed one task at a time avoid that.
            jobs, in_play = 2, 1
        with joblib.parallel_config(**settings):
            return joblib.Parallel(jobs, pre_dispatch=in_play, return_as="generator", batch_size=1)

    def _connect(self) -> None:
        if self._client:
            return
        try:
            from experiments.runner.cluster import connected
        except ImportError:
            raise InputError(
                'the dask back end needs Dask: pip install "dask[distributed]"'
            ) from None
        self._client = self._cluster.enter_context(connected(self._scheduler, self.jobs))
        self._cluster_threads = sum(self._client.nthreads().values())
        if not self._has_jobs_set:
            self.jobs = max(self._cluster_threads, 1)


def _sent(tasks: Iterable[Task], wants_files: bool) -> Iterator[Any]:
    """Calls for other processes. A matchup is packed once for all its chunks."""
    packed = None
    for matchup, start, stop in tasks:
        if matchup is not packed:
            packed, parcel = matchup, Parcel.of(matchup)
        yield joblib.delayed(play_parcel)(parcel, start, stop, wants_files)


def _is_importing_the_script() -> bool:
    """A new worker imports the user's script, and so runs whatever no guard keeps from it."""
    return getattr(multiprocessing.current_process(), "_inheriting", False)
