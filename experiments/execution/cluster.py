"""A Dask cluster as a joblib back end."""

import logging
import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Future
from contextlib import ExitStack, contextmanager, suppress
from typing import Any

import psutil
from distributed import Client, KilledWorker, LocalCluster
from joblib import ParallelBackendBase

from sim.errors import InputError

CONNECT_SECONDS = 10


class DaskBackend(ParallelBackendBase):  # type: ignore[misc]
    """joblib's own waits for ever on a task whose workers died, and leaves a lone worker idle."""

    supports_retrieve_callback = True

    def __init__(self, client: Any) -> None:
        super().__init__(nesting_level=0)
        self._client, self._executor = client, client.get_executor(pure=False)
        self._threads = sum(client.nthreads().values())

    def effective_n_jobs(self, n_jobs: int) -> int:
        return int(max(self._threads, n_jobs))

    def submit(self, func: Any, callback: Callable[[Any], None] | None = None) -> Any:
        future = self._executor.submit(func)
        future.add_done_callback(callback)
        return future

    def retrieve_result_callback(self, out: Future[Any]) -> Any:
        try:
            return out.result()
        except KilledWorker as error:
            raise ChildProcessError(
                f"{error.allowed_failures + 1} Dask workers died while playing the same games. "
                "A plug-in may have crashed them, or memory ran out."
            ) from None
        except Exception as error:  # Dask passes on whatever went wrong on its way
            if isinstance(error, CancelledError) or self._client.status != "running":
                raise ConnectionError("the connection to the Dask scheduler was lost") from None
            reason = f"{type(error).__name__}: {' '.join(str(error).split())}"
            raise ChildProcessError(f"the Dask cluster failed with {reason}") from None


@contextmanager
def connected(scheduler: str | None, workers: int) -> Iterator[Any]:
    """A client of that scheduler, or else of a new local cluster."""
    with ExitStack() as stack:
        client_log = logging.getLogger("distributed.client")
        client_log.addFilter(_has_no_traceback)
        stack.callback(client_log.removeFilter, _has_no_traceback)
        address = scheduler or stack.enter_context(_local_cluster(workers))
        try:
            client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
            stack.enter_context(client)
            client.wait_for_workers(1 if scheduler else workers, timeout=6 * CONNECT_SECONDS)
        except (OSError, ValueError) as error:
            raise InputError(f"cannot use the Dask scheduler at {address}: {error}") from None
        yield client


def _has_no_traceback(record: logging.LogRecord) -> bool:
    """A client logs one if it is closed while it looks for a lost scheduler."""
    return record.exc_info is None


@contextmanager
def _local_cluster(workers: int) -> Iterator[str]:
    """Dask's command starts the workers. `LocalCluster`'s would each run the user's script."""
    with LocalCluster(
        n_workers=0,
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",  # None would still serve HTTP, on port 8787
        scheduler_kwargs={"dashboard": False},
        silence_logs=logging.CRITICAL,
    ) as cluster:
        words = [sys.executable, "-m", "dask", "worker", cluster.scheduler_address]
        words += [f"--nworkers={workers}", "--nthreads=1", "--host=127.0.0.1", "--no-dashboard"]
        environment = os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))}
        with psutil.Popen(words, env=environment, stderr=subprocess.DEVNULL) as command:
            try:
                yield cluster.scheduler_address
            finally:
                for process in [command, *command.children(recursive=True)]:
                    with suppress(psutil.NoSuchProcess):
                        process.kill()
