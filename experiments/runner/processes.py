"""Worker processes on this machine. They serve study after study, and end with their parent."""

import os
import signal
import threading
import time
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, Executor
from contextlib import contextmanager, suppress

import loky
import psutil

THREAD_LIMITS = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "NUMBA_NUM_THREADS")
IDLE_SECONDS = 300


@contextmanager
def worker_processes(jobs: int) -> Iterator[Executor]:
    # A bot's libraries would each start a thread for every core.
    share = str(max(loky.cpu_count() // jobs, 1))
    executor = loky.get_reusable_executor(
        jobs,
        timeout=IDLE_SECONDS,
        initializer=_begin,
        initargs=(os.getpid(),),
        env={name: os.environ.get(name, share) for name in THREAD_LIMITS},
    )
    try:
        yield executor
    except BrokenExecutor as error:
        raise ChildProcessError(
            "a worker process died. A plug-in may have crashed it, or memory ran out."
        ) from error
    except BaseException:
        executor.shutdown(kill_workers=True)
        raise


def _begin(parent: int) -> None:
    # Ctrl-C reaches the workers too. They die of it at once, without a traceback.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    threading.Thread(target=_end_with, args=(parent,), daemon=True).start()


def _end_with(parent: int) -> None:
    with suppress(psutil.NoSuchProcess):
        process = psutil.Process(parent)
        while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
            time.sleep(0.5)
    os._exit(1)
