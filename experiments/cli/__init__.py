"""The `dinolab` command. Heavy imports wait until a command runs."""

import gc
import logging
import os
import signal
import socket
import sys
import threading
import time
from collections.abc import Sequence
from contextlib import redirect_stdout

from experiments.cli.commands import run_command
from sim.errors import InputError

BAD_INPUT, FAILURE, INTERRUPTED = 2, 1, 130
STOPPING_SECONDS = 3  # that a command has to tidy up after Ctrl-C
OBJECTS_BETWEEN_COLLECTIONS = 50_000  # imports make many, and no garbage


def execute(arguments: Sequence[str]) -> int:
    """Run one command line, and return its exit status."""
    handler = logging.StreamHandler(sys.stderr)
    logging.getLogger("dinolab").addHandler(handler)
    try:
        stdout = sys.stdout
        # With --json, whatever else is printed, by a plug-in say, goes to standard error.
        with redirect_stdout(sys.stderr if "--json" in arguments else stdout):
            return run_command(arguments, stdout)
    except SystemExit as ending:  # after --help
        return int(ending.code or 0)
    except InputError as error:
        print(f"error: {error}", file=sys.stderr)
        return BAD_INPUT
    except OSError as error:
        where = f"{error.filename}: " if error.filename else ""
        print(f"error: {where}{error.strerror or error}", file=sys.stderr)
        return FAILURE
    except KeyboardInterrupt:
        print("\nStopped. With --out, the same command goes on from here.", file=sys.stderr)
        return INTERRUPTED
    finally:
        logging.getLogger("dinolab").removeHandler(handler)


def _signal_sockets() -> tuple[socket.socket, socket.socket]:
    reader, writer = socket.socketpair()
    writer.setblocking(False)
    signal.set_wakeup_fd(writer.fileno())
    return reader, writer


def _enforce_ctrl_c(reader: socket.socket, writer: socket.socket) -> None:
    """Python handles a signal only between its own steps, so never while a compiled bot loops."""
    with reader, writer:
        while reader.recv(1)[0] != signal.SIGINT:
            pass
        time.sleep(STOPPING_SECONDS)
        os._exit(INTERRUPTED)


def main() -> None:
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    if "--json" in sys.argv:
        # A bot's native libraries and child processes write to descriptor 1 itself.
        sys.stdout = os.fdopen(os.dup(1), "w")
        os.dup2(2, 1)
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(encoding="utf-8", errors="backslashreplace")  # type: ignore[union-attr]
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Thread(target=_enforce_ctrl_c, args=_signal_sockets(), daemon=True).start()
    status = execute(sys.argv[1:])
    if status == INTERRUPTED:
        sys.stderr.flush()
        os._exit(status)  # a plug-in may be stuck in compiled code, where no thread can be joined
    sys.exit(status)
