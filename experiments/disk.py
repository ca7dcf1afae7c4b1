"""Writes files that appear whole or not at all."""

import json
import os
import re
from pathlib import Path
from typing import Any

from sim.errors import InputError
from sim.files import expanded

PARTIAL_SUFFIX = ".partial"
# How the pages, pictures and printed sheets of every release begin.
OUR_FILES = {
    "html": rb'initial-scale=1">\s<link rel="icon" href="data:,">\s<title>',
    "svg": rb'^<svg xmlns="[^"]*" viewBox="[^"]*" role="img"',
    "pdf": rb"/Title (\(|<FEFF)(Dinobot|00440069006E006F0062006F0074).*Skia",
}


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


def replaceable(path: Path, kind: str) -> Path:
    """The path, if a file of this kind may be written there: it is free, or holds one of ours."""
    path = expanded(path)
    if not path.suffix.lower().startswith(f".{kind[:3]}"):
        raise InputError(f"{path}: the name of this file must end in .{kind}")
    if path.is_file() and path.stat().st_size:
        with path.open("rb") as file:
            if not re.search(OUR_FILES[kind], file.read(1024), re.DOTALL):
                raise InputError(
                    f"{path} exists, and Dinolab did not write it. "
                    "Choose another name, or delete it."
                )
    return path


def _encoded(content: bytes | str) -> bytes:
    # A file's name need not be valid text, and commands quote file names.
    return content.encode(errors="backslashreplace") if isinstance(content, str) else content


def write_json(path: Path, document: Any) -> None:
    write_whole(path, json.dumps(document, indent=1, ensure_ascii=False) + "\n", durable=True)
