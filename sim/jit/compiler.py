"""Compiles entry points with Numba, through the cache."""

import logging
import shutil
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numba
from filelock import FileLock
from numba.core.compiler_lock import global_compiler_lock

from sim.jit import lane_lowering, unit_lowering  # noqa: F401 (they register primitives)
from sim.jit.cache import entry_folder, files_hash
from sim.jit.kernels import kernel
from sim.jit.lowering import KERNEL_OPTIONS, numba_type
from sim.jit.reach import reach_hash
from sim.jit.records import Record

COMPILER_HASH = files_hash(Path(__file__).parent.glob("*.py"))

log = logging.getLogger("dinolab")


def entry_signature(classes: Sequence[type[Record]]) -> Any:
    return numba.int64(*map(numba_type, classes))


@contextmanager
def _configured(setting: str, value: object) -> Iterator[None]:
    """Only for the moment, so that a user's own Numba code keeps its settings."""
    usual = getattr(numba.config, setting)
    setattr(numba.config, setting, value)
    try:
        yield
    finally:
        setattr(numba.config, setting, usual)


def compile_cached(
    function: Callable[..., int], classes: Sequence[type[Record]], title: str
) -> Any:
    def build(cache: bool) -> Any:
        options = KERNEL_OPTIONS | {"forceinline": False}  # or a large one is compiled twice
        return numba.cfunc(entry_signature(classes), cache=cache, **options)(function)

    source = Path(function.__code__.co_filename)
    key = (
        reach_hash(kernel(function), classes),
        COMPILER_HASH,
        # Numba compiles again if any of these differs, and the user should be told why it waits.
        (source, source.stat().st_mtime, numba.config.CPU_NAME, numba.config.CPU_FEATURES),
        numba.__version__,
        sys.version,
        numba.config.BOUNDSCHECK,
    )
    folder = entry_folder(function.__name__, repr(key))
    if folder is None:
        log.warning(
            "Compiling %s. It cannot be kept: set DINOLAB_CACHE to a writable folder.", title
        )
        return build(cache=False)
    with global_compiler_lock, FileLock(folder / "lock"):
        code, checksum = folder / "code", folder / "checksum"
        try:
            if not checksum.is_file() or checksum.read_bytes() != _checksum_of(code):
                shutil.rmtree(code, ignore_errors=True)
                log.warning("Compiling %s. This happens once, and takes up to a minute.", title)
            with _configured("CACHE_DIR", str(code)):
                compiled = build(cache=True)
            if not compiled.cache_hits:
                checksum.write_bytes(_checksum_of(code))
        except OSError:  # a full disk
            return build(cache=False)
        return compiled


def _checksum_of(code: Path) -> bytes:
    return files_hash(code.rglob("*.nb?")).encode()
