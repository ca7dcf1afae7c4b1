"""Writes files that appear whole or not at all."""

import json
import os
from pathlib import Path
from typing import Any

PARTIAL_SUFFIX = ".partial"


def write_whole(path: Path, content: bytes | str, *, durable: bool = False) -> None:
    """`durable` waits for the disk, for files whose loss in a power cut would go unnoticed."""
    # Parquet readers skip names that start with a dot.
    partial = path.with_name(f".{path.name}.{os.getpid()}{PARTIAL_SUFFIX}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with partial.open("wb") as file:
            file.write(_encoded(content))
            if durable:
                file.flush()
                os.fsync(file.fileno())
        partial.replace(path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        if partial.parent.is_dir():
            partial.unlink(missing_ok=True)


def _encoded(content: bytes | str) -> bytes:
    # A file's name need not be valid text, and commands quote file names.
    return content.encode(errors="backslashreplace") if isinstance(content, str) else content


def write_json(path: Path, document: Any) -> None:
    write_whole(path, json.dumps(document, indent=1, ensure_ascii=False) + "\n", durable=True)
