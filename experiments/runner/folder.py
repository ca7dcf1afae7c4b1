"""A study's folder: its manifest, its lock, and the rule that it is only ever continued."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from experiments.disk import PARTIAL_SUFFIX, write_json
from experiments.shell import command_line
from policies.plugins.fingerprint import agrees
from sim.errors import InputError, quoted
from sim.files import MEGABYTE, Document, read_text
from sim.schema import check_format

MANIFEST, RESULT, LOCK = "manifest.json", "result.json", ".lock"
PROGRAM = "dinolab"
LARGEST_STORED_JSON = 64 * MEGABYTE
# What a system or an interrupted start may leave in a folder that is otherwise empty.
LITTER = (LOCK, ".DS_Store", "Thumbs.db", "desktop.ini", "lost+found")
MANIFEST_FIELDS = {
    "study": str,
    "game": str,
    "game_version": int,
    "seed": int,
    "games": int,
    "rules": dict,
    "policies": list,
    "question": dict,
    "command": str,
}
# These may change without changing a game.
FREE_KEYS = re.compile(r"format|version|code|command|games|policies\.\d+\.(file|source)")


class OtherCode(InputError):
    """A folder's games were played by code that this Dinolab cannot go on from."""


def read_stored(path: Path) -> Document:
    text = read_text(path, LARGEST_STORED_JSON)
    try:
        document = json.loads(text)
    except (ValueError, RecursionError):
        raise InputError(f"{path} is damaged: it is not valid JSON") from None
    if not isinstance(document, dict) or document.get("program") != PROGRAM:
        raise InputError(f"{path} was not written by Dinolab")
    check_format(document.get("format"), str(path))
    return document


def read_manifest(folder: Path) -> Document:
    if not (folder / MANIFEST).is_file():
        problem = f"it has no {MANIFEST}" if folder.is_dir() else "there is no such folder"
        raise InputError(f"{folder} is not a Dinolab result: {problem}")
    manifest = read_stored(folder / MANIFEST)
    for key, kind in MANIFEST_FIELDS.items():
        if not isinstance(manifest.get(key), kind):
            raise InputError(f"{folder / MANIFEST} is damaged: '{key}' is missing or wrong")
    policies, rotations = manifest["policies"], manifest["question"].get("rotations")
    are_named = all(isinstance(one, dict) and isinstance(one.get("label"), str) for one in policies)
    if not are_named or (manifest["study"] == "run" and rotations not in (1, len(policies))):
        raise InputError(f"{folder / MANIFEST} is damaged: its line-up is missing or wrong")
    return manifest


def how_to_finish(folder: Path, manifest: Document) -> str:
    return f"To finish it, run: {manifest['command']} {command_line(['--out', folder])}"


@contextmanager
def claimed(folder: Path, manifest: Document) -> Iterator[Document | None]:
    """Lock a folder for this study, and yield the manifest that it had, if it had one."""
    _earlier_manifest(folder, manifest)  # a folder that is refused does not even get a lock
    try:
        folder.mkdir(parents=True, exist_ok=True)
        lock = FileLock(folder / LOCK, timeout=0)
        lock.acquire()
    except Timeout:
        raise InputError(f"{folder} is in use by another Dinolab process") from None
    except (PermissionError, NotADirectoryError, FileExistsError) as error:
        raise InputError(f"cannot write to {folder}: {error.strerror}") from None
    try:
        earlier = _earlier_manifest(folder, manifest)
        for partial in folder.rglob(f".*{PARTIAL_SUFFIX}"):
            partial.unlink()
        if earlier is None or earlier["games"] != manifest["games"]:
            # The code that began the study is the one that later code is checked against.
            write_json(folder / MANIFEST, manifest | {"code": (earlier or manifest).get("code")})
        try:
            yield earlier
        except OtherCode:
            write_json(folder / MANIFEST, earlier)
            raise
    finally:
        lock.release()


def may_play_otherwise(earlier: Document, manifest: Document) -> bool:
    """Whether the code that began a study is not known to be this code."""

    def marks(one: Document) -> list[object]:
        return [one.get("code"), *(policy.get("fingerprint") for policy in one["policies"])]

    return marks(earlier) != marks(manifest)


def _earlier_manifest(folder: Path, manifest: Document) -> Document | None:
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file, not a folder")
    if not (folder / MANIFEST).exists():
        names = [path.name for path in folder.iterdir()] if folder.exists() else []
        if any(name not in LITTER and not name.endswith(PARTIAL_SUFFIX) for name in names):
            raise InputError(f"{folder} holds files that are not Dinolab's: choose another --out")
        return None
    earlier = read_manifest(folder)
    asked = json.loads(json.dumps(manifest))
    if difference := next(_differences(earlier, asked, ""), None):
        raise InputError(f"{folder} holds a different study: {difference}. Choose another --out.")
    if manifest["games"] < earlier["games"]:
        raise InputError(
            f"{folder} was begun with {earlier['games']:,} games, more than {manifest['games']:,}. "
            "Ask for at least as many, or choose another --out."
        )
    return earlier


def _differences(stored: Any, asked: Any, path: str) -> Iterator[str]:
    if isinstance(stored, dict) and isinstance(asked, dict):
        for key in {**stored, **asked}:
            if not FREE_KEYS.fullmatch(path + key):
                yield from _differences(stored.get(key), asked.get(key), f"{path}{key}.")
    elif isinstance(stored, list) and isinstance(asked, list) and len(stored) == len(asked):
        for index, pair in enumerate(zip(stored, asked, strict=True)):
            yield from _differences(*pair, f"{path}{index}.")
    elif path.endswith(".fingerprint."):
        if not agrees(stored, asked):
            yield f"the code of {path.removesuffix('.fingerprint.')} has changed"
    elif path == "policies." and stored != asked:
        yield f"it has {len(stored)} policies, not {len(asked)}"
    elif stored != asked:
        yield f"its {path[:-1]} is {quoted(stored)}, not {quoted(asked)}"
