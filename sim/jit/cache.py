"""Where compiled code is kept: a file for each entry point, named after all that decides it.

Numba's own cache watches only the file of the cached function, trusts what it reads, and takes most
of a second to start.
"""

import hashlib
import logging
import os
import shutil
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import llvmlite
from filelock import FileLock
from platformdirs import user_cache_path

from sim.jit.machine_code import load, processor, unpacked

UNUSED_DAYS_KEPT = 30

log = logging.getLogger("dinolab")
_BEFORE_COMPILING: ContextVar[Callable[[], None]] = ContextVar("hook", default=lambda: None)


@contextmanager
def before_compiling(call: Callable[[], None]) -> Iterator[None]:
    """Meanwhile, `call` is told of each entry that the cache lacks and can keep."""
    token = _BEFORE_COMPILING.set(call)
    try:
        yield
    finally:
        _BEFORE_COMPILING.reset(token)


def cache_root() -> Path:
    chosen = os.environ.get("DINOLAB_CACHE")
    return Path(chosen) if chosen else user_cache_path("dinolab", appauthor=False)


def files_hash(files: Iterable[Path]) -> str:
    digest = hashlib.sha256()
    for path in sorted(files):
        digest.update(path.name.encode() + hashlib.sha256(path.read_bytes()).digest())
    return digest.hexdigest()


def entry_folder(name: str, key: str) -> Path | None:
    """A writable folder for one entry point, or None where there can be none."""
    folder = cache_root() / "kernels" / f"{name}-{hashlib.sha256(key.encode()).hexdigest()[:20]}"
    try:
        if not folder.exists():
            _forget_unused(folder.parent)
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "used").touch()
    except OSError:
        return None
    return folder


def _forget_unused(kernels: Path) -> None:
    oldest_kept = time.time() - UNUSED_DAYS_KEPT * 86_400
    for marker in kernels.glob("*/used"):
        if marker.stat().st_mtime < oldest_kept:
            shutil.rmtree(marker.parent, ignore_errors=True)


@cache
def _toolchain() -> object:
    settings = [
        os.environ.get(f"NUMBA_{name}")
        for name in ("CPU_NAME", "CPU_FEATURES", "BOUNDSCHECK", "OPT")
    ]
    # Its version is read so, because importing Numba is what the cache saves.
    numba = find_spec("numba")
    version = Path(str(numba and numba.origin)).with_name("_version.py").read_bytes()
    compiler = files_hash(Path(__file__).parent.glob("*.py"))
    return compiler, version, llvmlite.__version__, sys.version, sys.platform, processor(), settings


def cached_address(name: str, key: object, build: Callable[[], Any], title: str) -> tuple[int, Any]:
    """An entry's address, and what must live as long as it is used."""
    folder = entry_folder(name, repr((key, _toolchain())))
    if folder is None:
        if title:
            log.warning(
                "Compiling %s. It cannot be kept: set DINOLAB_CACHE to a writable folder.", title
            )
        compiled = build()
        return compiled.address, compiled
    with FileLock(folder / "lock"):
        with suppress(OSError):
            if code := unpacked((folder / "code").read_bytes()):
                return load(code), None
        if title:
            log.warning("Compiling %s. This happens once, and takes up to a minute.", title)
        _BEFORE_COMPILING.get()()
        compiled = build()
        from sim.jit.compiler import machine_code

        with suppress(OSError):  # a full disk
            if code := machine_code(compiled):
                (folder / "code").write_bytes(code.packed())
        return compiled.address, compiled
