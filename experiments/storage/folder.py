"""Reads the manifest and the result in a study's folder."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pydantic import ValidationError

from experiments.shell import command_line
from experiments.storage.manifest import FOLDER_FORMAT, PROGRAM, Manifest
from experiments.storage.migrations import MANIFEST_STEPS, RESULT_STEPS
from sim.errors import InputError
from sim.files import MEGABYTE, Document, read_bytes
from sim.schema import check_format, faults_of

MANIFEST, RESULT = "manifest.json", "result.json"
EXTENSION = "extension.json"  # the manifest of an extension that is not finished yet
LARGEST_STORED_JSON = 64 * MEGABYTE


def read_stored(path: Path) -> Document:
    content = read_bytes(path, LARGEST_STORED_JSON)
    try:
        document = json.loads(content)
    except (ValueError, RecursionError):
        raise InputError(f"{path} is damaged: it is not valid JSON") from None
    if not isinstance(document, dict) or document.get("program") != PROGRAM:
        raise InputError(f"{path} was not written by Dinolab")
    check_format(document.get("format"), str(path), FOLDER_FORMAT)
    return document


@contextmanager
def blaming(path: Path) -> Iterator[None]:
    """For code that takes a stored file at its word."""
    try:
        yield
    except ValidationError as error:
        raise InputError(f"{path} is damaged: {faults_of(error)}") from None
    except (KeyError, TypeError, AttributeError) as error:
        raise InputError(f"{path} is damaged: it lacks what it should hold ({error})") from None


def read_manifest(folder: Path) -> Manifest:
    if not (folder / MANIFEST).is_file():
        problem = f"it has no {MANIFEST}" if folder.is_dir() else "there is no such folder"
        raise InputError(f"{folder} is not a Dinolab result: {problem}")
    document = read_stored(folder / MANIFEST)
    with blaming(folder / MANIFEST):
        for step in MANIFEST_STEPS[document["format"] - 1 :]:
            document = step(document)
        return Manifest.model_validate(document | {"format": FOLDER_FORMAT})


def read_result(folder: Path, manifest: Manifest) -> Document:
    """The `result`, with the `games` that were asked for and the `arms` that it rests on."""
    document = read_stored(folder / RESULT)
    with blaming(folder / RESULT):
        for step in RESULT_STEPS[document["format"] - 1 :]:
            document = step(document, manifest, folder)
        return {key: document[key] for key in ("result", "games", "arms")}


def read_extension(folder: Path) -> Manifest | None:
    if not (folder / EXTENSION).is_file():
        return None
    with blaming(folder / EXTENSION):
        return Manifest.model_validate(read_stored(folder / EXTENSION))


def how_to_finish(folder: Path, manifest: Manifest) -> str:
    if manifest.command is None:
        return f"To finish it, make the same call of {manifest.study}() again."
    return f"To finish it, run: {manifest.command} {command_line(['--out', folder])}"
