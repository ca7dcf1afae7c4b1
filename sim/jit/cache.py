"""Where compiled code is kept: a file for each entry point, named after all that decides it.

Numba's own cache can be read only by starting Numba, which takes most of a small job.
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
from importlib.metadata import version
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

from sim.jit.machine_code import MachineCode, processor, unpacked

UNUSED_DAYS_KEPT = 30

log = logging.getLogger("dinolab")
_MAY_COMPILE = ContextVar("may_compile", default=True)


class CacheMiss(Exception):
    """The cache lacks an entry point that it could keep."""


@contextmanager
def without_compiling() -> Iterator[None]:
    """Meanwhile, raise `CacheMiss` instead."""
    token = _MAY_COMPILE.set(False)
    try:
        yield
    finally:
        _MAY_COMPILE.reset(token)


def cache_root() -> Path:
    chosen = os.environ.get("DINOLAB_CACHE")
    return Path(chosen) if chosen else user_cache_path("dinolab", appauthor=False)


def files_hash(files: Iterable[Path]) -> str:
    digest = hashlib.sha256()
    for path in sorted(files):
        digest.update(path.name.encode() + hashlib.sha256(path.read_bytes()).digest())
    return digest.hexdigest()


def entry_folder(name: str, key: object) -> Path | None:
    """A writable folder for one entry point, or None where there can be none."""
    digest = hashlib.sha256(repr((key, _toolchain())).encode()).hexdigest()
    folder = cache_root() / "kernels" / f"{name}-{digest[:20]}"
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
    compiler = files_hash(Path(__file__).parent.glob("*.py"))
    return (
        compiler,
        [*map(version, ("numba", "llvmlite"))],
        sys.version,
        sys.platform,
        processor(),
        settings,
    )


def cached_address(
    symbol: str, key: object, build: Callable[[], MachineCode | int], title: str
) -> int:
    folder = entry_folder(symbol, key)
    if folder is None:
        log.warning(
            "Compiling %s. It cannot be kept: set DINOLAB_CACHE to a writable folder.", title
        )
        return _address(build())
    with FileLock(folder / "lock"):
        with suppress(OSError):
            if kept := unpacked(symbol, (folder / "code").read_bytes()):
                return kept.load()
        if not _MAY_COMPILE.get():
            raise CacheMiss
        log.warning("Compiling %s. This happens once, and takes up to a minute.", title)
        code = build()
        if isinstance(code, MachineCode):
            with suppress(OSError):  # a full disk
                (folder / "code").write_bytes(code.packed())
        return _address(code)


def _address(code: MachineCode | int) -> int:
    return code.load() if isinstance(code, MachineCode) else code
