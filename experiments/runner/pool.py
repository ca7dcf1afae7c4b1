"""Spreads chunks over threads, processes or a Dask cluster."""

import multiprocessing
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Executor, Future, ThreadPoolExecutor, wait
from contextlib import ExitStack, contextmanager
from threading import Event
from typing import Any, TypeVar

import loky

from experiments.runner.chunk import Chunk
from experiments.runner.matchup import Matchup
from experiments.runner.parcel import Parcel, play_parcel
from experiments.runner.processes import worker_processes
from experiments.runner.worker import play_chunk
from policies.policy import Policy
from sim.errors import InputError
from sim.jit.entry import jit_is_on

BACKENDS = ("auto", "threads", "processes", "dask")
# Chunks that may be in play or waiting to be read. Each takes up to about 2 MB.
UNREAD_FOR_EACH_JOB, UNREAD_BESIDES = 4, 32
WAKING_SECONDS = 0.5  # to see a lost cluster, and on Windows Ctrl-C

Returned = TypeVar("Returned")
Task = tuple[Matchup, int, int]


class Pool:
    def __init__(self, jobs: int | None, backend: str, scheduler: str | None) -> None:
        if backend == "dask" and not scheduler and _is_importing_the_script():
            raise SystemExit(1)  # quietly: the process that started this worker says why
        self.jobs: int = jobs or loky.cpu_count()
        self.backend, self._scheduler = backend, scheduler
        self._has_jobs_set = jobs is not None
        self._closing = ExitStack()
        self._cluster: Any = None

    def close(self) -> None:
        self._closing.close()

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
        if backend == "dask":
            self._connect()
            in_play = self.jobs if self._cluster.threads > self.jobs else 2 * self.jobs
            with self._cluster.executor() as executor:
                yield from self._in_order(_sent(executor, tasks, wants_files), in_play)
        elif backend == "processes" and self.jobs > 1:
            with worker_processes(self.jobs) as executor:
                yield from self._in_order(_sent(executor, tasks, wants_files), 2 * self.jobs)
        else:
            with _threads(self.jobs) as (executor, halt):
                futures = (executor.submit(play_chunk, *one, wants_files, halt) for one in tasks)
                yield from self._in_order(futures, 2 * self.jobs)

    def _in_order(self, futures: Iterator[Future[Chunk]], most_in_play: int) -> Iterator[Chunk]:
        """Taking a future submits its task."""
        unread: deque[Future[Chunk]] = deque()
        while True:
            in_play = [future for future in unread if not future.done()]
            has_room = len(unread) < UNREAD_FOR_EACH_JOB * self.jobs + UNREAD_BESIDES
            if has_room and len(in_play) < most_in_play and (future := next(futures, None)):
                unread.append(future)
            elif not unread:
                return
            elif unread[0] not in in_play:
                yield unread.popleft().result()
            elif not wait(in_play, WAKING_SECONDS, FIRST_COMPLETED).done and self._cluster:
                self._cluster.check()

    def _connect(self) -> None:
        if self._cluster:
            return
        try:
            from experiments.runner.cluster import Cluster, connected
        except ImportError:
            raise InputError(
                'the dask back end needs Dask: pip install "dask[distributed]"'
            ) from None
        self._cluster = Cluster(self._closing.enter_context(connected(self._scheduler, self.jobs)))
        if not self._has_jobs_set:
            self.jobs = max(self._cluster.threads, 1)


@contextmanager
def _threads(jobs: int) -> Iterator[tuple[Executor, Event]]:
    """Even one job gets a thread, so that a long decision does not hold up Ctrl-C."""
    executor, halt = ThreadPoolExecutor(jobs), Event()
    try:
        yield executor, halt
    finally:
        halt.set()
        executor.shutdown(wait=False, cancel_futures=True)


def interruptibly(call: Callable[[], Returned], policies: Iterable[Policy]) -> Returned:
    """Make a call that asks these policies. Only another thread can leave a compiled bot behind."""
    if all(policy.is_light or policy.holds_the_gil for policy in policies):
        return call()
    with _threads(1) as (executor, _):
        future = executor.submit(call)
        while not wait([future], WAKING_SECONDS).done:
            pass
        return future.result()


def _sent(executor: Executor, tasks: Iterable[Task], wants_files: bool) -> Iterator[Future[Chunk]]:
    """For other processes. A matchup is packed once for all its chunks."""
    packed = None
    for matchup, start, stop in tasks:
        if matchup is not packed:
            packed, parcel = matchup, Parcel.of(matchup)
        yield executor.submit(play_parcel, parcel, start, stop, wants_files)


def _is_importing_the_script() -> bool:
    """A new worker imports the user's script, and so runs whatever no guard keeps from it."""
    return getattr(multiprocessing.current_process(), "_inheriting", False)
