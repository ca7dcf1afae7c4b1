"""Connects to a Dask cluster, and reports what goes wrong there."""

import logging
from collections.abc import Iterator
from concurrent.futures import CancelledError, Executor
from contextlib import ExitStack, contextmanager
from typing import Any

from distributed import Client, KilledWorker, LocalCluster

from experiments.runner.dealer import AgentFailed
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
            dashboard_address="127.0.0.1:0",  # None would still serve HTTP, on port 8787
            scheduler_kwargs={"dashboard": False},
            silence_logs=logging.CRITICAL,
            preload=[DIE_OF_CTRL_C],
        )
    except RuntimeError:
        raise ChildProcessError(
            "the local Dask workers did not start. Each imports your script, so a script must "
            'start its studies under `if __name__ == "__main__":`.'
        ) from None


class Cluster:
    def __init__(self, client: Any) -> None:
        self.client = client
        self.threads: int = sum(client.nthreads().values())

    @contextmanager
    def executor(self) -> Iterator[Executor]:
        executor = self.client.get_executor(pure=False)
        try:
            yield executor
        except (AgentFailed, ChildProcessError, InputError):
            raise
        except Exception as error:  # Dask passes on whatever went wrong on its way
            raise self._explained(error) from None
        finally:
            if self.client.status == "running":
                executor.shutdown(wait=False)

    def check(self) -> None:
        if self.client.status != "running":
            raise CancelledError

    def _explained(self, error: Exception) -> Exception:
        if isinstance(error, KilledWorker):
            return ChildProcessError(
                f"{error.allowed_failures + 1} Dask workers died while playing the same games. "
                "A plug-in may have crashed them, or memory ran out."
            )
        if isinstance(error, CancelledError) or self.client.status != "running":
            return ConnectionError("the connection to the Dask scheduler was lost")
        reason = " ".join(str(error).split())
        return ChildProcessError(f"the Dask cluster failed with {type(error).__name__}: {reason}")
