"""Compiles entry points with Numba, through the cache."""

import logging
import shutil
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import numba
from filelock import FileLock
from numba.core.compiler_lock import global_compiler_lock

from sim.jit import lane_lowering  # noqa: F401 (it registers the compiled lanes)
from sim.jit.cache import entry_folder, sources_hash, were_edited
from sim.jit.lowering import KERNEL_OPTIONS, numba_type
from sim.jit.records import Record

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
    function: Callable[..., int],
    classes: Sequence[type[Record]],
    title: str,
    packages: Sequence[str],
) -> Any:
    def build(cache: bool) -> Any:
        options = KERNEL_OPTIONS | {"forceinline": False}  # or a large one is compiled twice
        return numba.cfunc(entry_signature(classes), cache=cache, **options)(function)

    key = (
        sources_hash(packages),
        [cls.tag for cls in classes],
        function.__code__.co_filename,
        numba.__version__,
        sys.version,
        numba.config.BOUNDSCHECK,
    )
    if were_edited(packages):
        log.warning("Compiling %s as it was imported. Restart Python to use your edits.", title)
        return build(cache=False)
    folder = entry_folder(function.__name__, repr(key))
    if folder is None:
        log.warning(
            "Compiling %s. It cannot be kept: set DINOLAB_CACHE to a writable folder.", title
        )
        return build(cache=False)
    with global_compiler_lock, FileLock(folder / "lock"):
        code = folder / "code"
        if not any(code.rglob("*.nbc")):
            log.warning("Compiling %s. This happens once, and takes up to a minute.", title)
        try:
            with _configured("CACHE_DIR", str(code)):
                return build(cache=True)
        except numba.NumbaError:
            raise
        except Exception:  # a damaged cache file or a full disk; either can raise anything
            shutil.rmtree(code, ignore_errors=True)
            return build(cache=False)
