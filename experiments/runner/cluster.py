"""Connects to a Dask cluster, and makes joblib's back end report what goes wrong there."""

import asyncio
import logging
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import ExitStack, contextmanager
from typing import Any

from distributed import Client, KilledWorker, LocalCluster
from joblib._dask import DaskDistributedBackend

from experiments.runner.worker import AgentFailed
from sim.errors import InputError

CONNECT_SECONDS = 10
# Ctrl-C reaches local workers too, and each would print a traceback.
DIE_OF_CTRL_C = "import signal\nsignal.signal(signal.SIGINT, signal.SIG_DFL)\n"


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
            client.wait_for_workers(1, timeout=6 * CONNECT_SECONDS)
        except (OSError, ValueError) as error:
            raise InputError(f"cannot use the Dask scheduler at {address}: {error}") from None
        yield client


def _has_no_traceback(record: logging.LogRecord) -> bool:
    """A client logs one if it is closed while it looks for a lost scheduler."""
    return record.exc_info is None


def _local_cluster(workers: int) -> Any:
    try:
        return LocalCluster(
            n_workers=workers,
            threads_per_worker=1,
            host="127.0.0.1",
            dashboard_address=None,
            silence_logs=logging.CRITICAL,
            preload=[DIE_OF_CTRL_C],
        )
    except RuntimeError:
        raise ChildProcessError(
            "the local Dask workers did not start. Each imports your script, so a script must "
            'start its studies under `if __name__ == "__main__":`.'
        ) from None


class DaskBackend(DaskDistributedBackend):  # type: ignore[misc]
    def effective_n_jobs(self, n_jobs: int) -> int:
        """Never 1, which joblib takes to mean playing in the calling process."""
        return max(n_jobs, 2)

    def submit(self, func: Any, callback: Callable[[Any], None]) -> None:
        """Always calls back. joblib's own does not if Dask fails to send, run or fetch a task."""

        async def attempt() -> None:
            try:
                [(function, arguments, _)] = func.items
                future = self.client.submit(function, *arguments, pure=False)
                outcome: Any = [await self.client.gather(future, asynchronous=True)]
            except (Exception, asyncio.CancelledError) as error:
                outcome = self._explained(error)
            callback(outcome)

        self.client.loop.add_callback(attempt)

    def _explained(self, error: BaseException) -> BaseException:
        if isinstance(error, AgentFailed | ChildProcessError):
            return error
        if isinstance(error, KilledWorker):
            return ChildProcessError(
                f"{error.allowed_failures + 1} Dask workers died while playing the same games. "
                "A plug-in may have crashed them, or memory ran out."
            )
        is_cut_off = isinstance(error, CancelledError | asyncio.CancelledError)
        if is_cut_off or self.client.status != "running":
            return ConnectionError("the connection to the Dask scheduler was lost")
        reason = " ".join(str(error).split())
        return ChildProcessError(f"the Dask cluster failed with {type(error).__name__}: {reason}")
