"""Where compiled code is kept.

Numba's cache watches only the file of the cached function, not what it calls, and trusts what it
reads. So each entry point gets a folder named after all that it can reach, with a checksum.
"""

import hashlib
import os
import shutil
import time
from collections.abc import Iterable
from pathlib import Path

from platformdirs import user_cache_path

UNUSED_DAYS_KEPT = 30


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
