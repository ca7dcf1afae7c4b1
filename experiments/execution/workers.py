"""Runs tasks through joblib: on threads, processes, a Dask cluster, or a back end of the user's."""

import os
import pickle
import signal
import sys
import threading
import time
import warnings
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import BrokenExecutor
from contextlib import ExitStack, suppress
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar

import joblib
import psutil
from joblib.parallel import LokyBackend, get_active_backend

from sim.errors import InputError, normal, quoted, suggestion
from sim.jit.entry import jit_is_on

BACKENDS = {"auto": None, "threads": "threading", "processes": "loky", "dask": None}
# Results that may be in the making or waiting to be read. A chunk takes up to about 2 MB.
UNREAD_FOR_EACH_JOB, UNREAD_BESIDES = 4, 32

Returned = TypeVar("Returned")
_HALT: ContextVar[threading.Event | None] = ContextVar("halt", default=None)


class Halted(Exception):
    """Nobody waits for this task any more."""


def stop_if_halted() -> None:
    """A long task calls this often, since a thread cannot be stopped from outside."""
    if (halt := _HALT.get()) and halt.is_set():
        raise Halted


class Workers:
    def __init__(self, jobs: int | None, backend: str = "auto", scheduler: str | None = None):
        self._jobs, self._scheduler, self._closing = jobs, scheduler, ExitStack()
        self._name = normal(str(backend)) if normal(str(backend)) in BACKENDS else backend
        if scheduler and self._name != "dask":
            raise InputError("--scheduler needs --backend dask")
        try:
            joblib.Parallel(backend=BACKENDS.get(self._name, backend))
        except ValueError:
            advice = suggestion(str(backend), BACKENDS)
            raise InputError(f"joblib has no back end {quoted(backend)}. {advice}") from None

    def close(self) -> None:
        self._closing.close()

    @cached_property
    def _backend(self) -> Any:
        """None leaves the choice to an enclosing `parallel_config`, or else to `prefer`."""
        if self._name == "processes" and self._jobs == 1:
            return "threading"
        if self._name != "dask":
            return BACKENDS.get(self._name, self._name)
        try:
            from experiments.execution.cluster import DaskBackend, connected
        except ImportError:
            raise InputError('this back end needs Dask: pip install "dask[distributed]"') from None
        cluster = connected(self._scheduler, self._jobs or joblib.cpu_count())
        return DaskBackend(self._closing.enter_context(cluster))

    def _configured(self, prefer: str | None = None) -> Any:
        return joblib.parallel_config(
            prefer=prefer, **{"backend": self._backend} if self._backend else {}
        )

    @cached_property
    def jobs(self) -> int:
        with self._configured():
            return self._jobs or int(joblib.effective_n_jobs(get_active_backend()[1] or -1))

    def map(
        self,
        function: Callable[..., Returned],
        tasks: Iterable[tuple[Any, ...]],
        *,
        holds_the_gil: bool = False,
    ) -> Generator[Returned, None, None]:
        """`function(*task)` for each task, in order. Tasks are taken as workers come free."""
        parallel = self._parallel(self.jobs > 1 and (holds_the_gil or not jit_is_on()))
        halt, waiting, started, read = threading.Event(), iter(tasks), 0, 0

        def window(first: tuple[Any, ...]) -> Iterator[Any]:
            """Ends when far ahead, since joblib starts tasks however slowly results are read."""
            nonlocal started
            task: tuple[Any, ...] | None = first
            while task is not None:
                started += 1
                yield joblib.delayed(_Task(function, task, halt))()
                has_room = started - read < UNREAD_FOR_EACH_JOB * self.jobs + UNREAD_BESIDES
                task = next(waiting, None) if has_room else None

        results: Any = None
        try:
            for first in waiting:
                results = parallel(window(first))
                for result in results:
                    if isinstance(result, Exception):
                        raise result
                    yield result
                    read += 1
        except BrokenExecutor:
            raise ChildProcessError(
                "a worker process died. A plug-in may have crashed it, or memory ran out."
            ) from None
        finally:
            halt.set()
            if isinstance(results, Generator):
                with warnings.catch_warnings(action="ignore"):  # that tasks were cancelled
                    results.close()

    def _parallel(self, prefers_processes: bool) -> Any:
        with self._configured("processes" if prefers_processes else "threads"):
            backend, _ = get_active_backend()
            is_loky = isinstance(backend, LokyBackend) and not backend.backend_kwargs
            has_queue = self.jobs > 1 and backend.effective_n_jobs(self.jobs) <= self.jobs
            return joblib.Parallel(
                # With one, joblib would play on this thread, where compiled code delays Ctrl-C.
                n_jobs=max(self.jobs, 2),
                pre_dispatch=2 * self.jobs if has_queue else self.jobs,
                batch_size=1,
                return_as="generator" if backend.supports_return_generator else "list",
                **{"initializer": _end_with, "initargs": (os.getpid(),)} if is_loky else {},
            )


@dataclass
class _Task:
    """A call. Its user's mistakes come back as results, so that the earliest is the one raised."""

    function: Callable[..., Any]
    arguments: tuple[Any, ...]
    halt: threading.Event | None = None

    def __call__(self) -> Any:
        _HALT.set(self.halt)
        try:
            return self.function(*self.arguments)
        except (InputError, ChildProcessError) as error:
            return error

    def __reduce__(self) -> tuple[Any, ...]:
        """It travels as bytes, so that a cluster's scheduler loads nothing of a plug-in's."""
        try:
            content = pickle.dumps((self.function, self.arguments))
        except InputError as error:
            return _Task, (InputError, error.args)
        return _Task, (_call_pickled, (content, os.getpid()))


def _call_pickled(content: bytes, sender: int) -> Any:
    if os.getpid() != sender:
        sys.stdout = sys.stderr  # a worker's prints must not mix with the result
    try:
        function, arguments = pickle.loads(content)
    except Exception as error:  # it imports the plug-in's libraries, which may raise anything
        raise ChildProcessError(
            f"a worker cannot load the policies ({type(error).__name__}: {error}). "
            "It needs the same Python, Dinolab and libraries."
        ) from None
    return function(*arguments)


def _end_with(parent: int) -> None:
    """Make a worker process die of Ctrl-C without a traceback, and when its parent is killed."""

    def watch() -> None:
        with suppress(psutil.NoSuchProcess):
            process = psutil.Process(parent)
            while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
                time.sleep(0.5)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_DFL)
    threading.Thread(target=watch, daemon=True).start()
