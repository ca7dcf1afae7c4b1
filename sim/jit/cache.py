"""Where compiled code is kept.

Numba's cache watches only the file of the cached function, not the files of what it calls. So
each entry point gets a folder named after a hash of every source that it can reach.
"""

import hashlib
import os
import shutil
import sys
import time
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from platformdirs import user_cache_path

UNUSED_DAYS_KEPT = 30


def cache_root() -> Path:
    chosen = os.environ.get("DINOLAB_CACHE")
    return Path(chosen) if chosen else user_cache_path("dinolab", appauthor=False)


def _folder_hash(folder: Path) -> bytes:
    digest = hashlib.sha256()
    for path in sorted(folder.glob("*.py")):
        digest.update(path.name.encode() + hashlib.sha256(path.read_bytes()).digest())
    return digest.digest()


# Taken when a folder's first kernel is defined, so it describes the code that this process runs.
hash_at_import = cache(_folder_hash)


def _folders(packages: Iterable[str]) -> list[Path]:
    return [Path(folder) for name in sorted(packages) for folder in sys.modules[name].__path__]


def sources_hash(packages: Iterable[str]) -> str:
    """A hash of the Python files that lie directly in these imported packages."""
    return hashlib.sha256(b"".join(map(hash_at_import, _folders(packages)))).hexdigest()


def were_edited(packages: Iterable[str]) -> bool:
    """Since their import. This process may then hold a mix of old and new code."""
    return any(hash_at_import(folder) != _folder_hash(folder) for folder in _folders(packages))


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
