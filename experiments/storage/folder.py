"""A study's folder: its manifest, its lock, and the rule that it is only ever continued."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout
from pydantic import ValidationError

from experiments.disk import PARTIAL_SUFFIX, write_json, write_whole
from experiments.shell import command_line
from experiments.storage.manifest import FOLDER_FORMAT, PROGRAM, Manifest
from experiments.storage.migrations import MANIFEST_STEPS, RESULT_STEPS
from policies.loading import stored_policy
from sim.errors import InputError, quoted
from sim.files import MEGABYTE, Document, read_text
from sim.game import Game
from sim.rulebook import whole_rules
from sim.schema import check_format, faults_of

MANIFEST, RESULT, LOCK = "manifest.json", "result.json", ".lock"
LARGEST_STORED_JSON = 64 * MEGABYTE
# What a system or an interrupted start may leave in a folder that is otherwise empty.
LITTER = (LOCK, ".DS_Store", "Thumbs.db", "desktop.ini", "lost+found")
# What must stay the same for a study to go on. A plug-in's code is judged by its games instead.
FIXED = ("study", "game", "game_version", "seed", "policies", "question", "rules")
FREE_KEYS = re.compile(r"policies\.\d+\.(file|uses|source|fingerprint|made_for)")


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


def write_result(folder: Path, manifest: Manifest, result: Document, arms: Document) -> None:
    header = {"format": FOLDER_FORMAT, "program": PROGRAM, "games": manifest.games}
    write_json(folder / RESULT, {**header, "result": result, "arms": arms})


def how_to_finish(folder: Path, manifest: Manifest) -> str:
    if manifest.command is None:
        return f"To finish it, make the same call of {manifest.study}() again."
    return f"To finish it, run: {manifest.command} {command_line(['--out', folder])}"


def earlier_manifest(folder: Path, study: str, game: str) -> Manifest | None:
    """Of a folder that this kind of study may go on in, or None if the folder is new."""
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file, not a folder")
    if not (folder / MANIFEST).exists():
        names = [path.name for path in folder.iterdir()] if folder.exists() else []
        if any(name not in LITTER and not name.endswith(PARTIAL_SUFFIX) for name in names):
            raise InputError(
                f"{folder} holds files but no {MANIFEST}, so they are not Dinolab's or that "
                "file is lost: choose another --out"
            )
        return None
    earlier = read_manifest(folder)
    _refuse_differences(
        folder, {"study": earlier.study, "game": earlier.game}, {"study": study, "game": game}
    )
    return earlier


@contextmanager
def claimed(
    folder: Path, manifest: Manifest, game: Game, grown_from: Document | None
) -> Iterator[Manifest]:
    """Lock a folder for this study, and yield the manifest that it was begun with.

    A study that lets policies join gives the question that it had before, as `grown_from`.
    """
    _continued(
        folder, manifest, game, grown_from
    )  # a folder that is refused does not even get a lock
    try:
        folder.mkdir(parents=True, exist_ok=True)
        lock = FileLock(folder / LOCK, timeout=0)
        lock.acquire()
    except Timeout:
        raise InputError(f"{folder} is in use by another Dinolab process") from None
    except (PermissionError, NotADirectoryError, FileExistsError) as error:
        raise InputError(f"cannot write to {folder}: {error.strerror}") from None
    try:
        earlier = _continued(folder, manifest, game, grown_from)
        for partial in folder.rglob(f".*{PARTIAL_SUFFIX}"):
            partial.unlink()
        before = (folder / MANIFEST).read_bytes() if earlier else b""
        if earlier is None:
            write_json(folder / MANIFEST, manifest.model_dump())
        elif earlier.games != manifest.games or len(earlier.policies) < len(manifest.policies):
            # All else stays as the study began, since its arms are named by it.
            extended: Document = {"games": manifest.games, "command": manifest.command}
            if joined := manifest.policies[len(earlier.policies) :]:
                extended |= {"policies": earlier.policies + joined, "question": manifest.question}
            write_json(folder / MANIFEST, earlier.model_dump() | extended)
        try:
            yield earlier or manifest
        except OtherCode:
            write_whole(folder / MANIFEST, before, durable=True)
            raise
    finally:
        lock.release()


def _continued(
    folder: Path, manifest: Manifest, game: Game, grown_from: Document | None
) -> Manifest | None:
    earlier = earlier_manifest(folder, manifest.study, manifest.game)
    if earlier is None:
        return None
    stored, asked = (json.loads(json.dumps(one.model_dump())) for one in (earlier, manifest))
    # Today's loaders fill in the keys that were added since.
    stored["rules"] = whole_rules(game, earlier.rules).document
    stored["policies"] = [_filled(game, entry, folder) for entry in earlier.policies]
    if grown_from is not None:
        asked |= {"policies": asked["policies"][: len(earlier.policies)], "question": grown_from}
    _refuse_differences(folder, *({key: one[key] for key in FIXED} for one in (stored, asked)))
    for table in game.ordered_tables:
        if list(stored["rules"][table]) != list(asked["rules"][table]):
            raise InputError(
                f"{folder} holds a different study: its {table} are in another order. "
                "Choose another --out."
            )
    if manifest.games < earlier.games:
        raise InputError(
            f"{folder} was begun with {earlier.games:,} games, more than {manifest.games:,}. "
            "Ask for at least as many, or choose another --out."
        )
    return earlier


def _filled(game: Game, entry: Document, folder: Path) -> Document:
    if entry["policy"] == "plugin" or entry.get("uses"):  # loading it would run its code
        return {"label": entry["label"]} | game.seat_options().model_dump() | entry
    return {"label": entry["label"], **stored_policy(game, entry, folder).stored_document()}


def _refuse_differences(folder: Path, stored: Document, asked: Document) -> None:
    if difference := next(_differences(stored, asked, ""), None):
        raise InputError(f"{folder} holds a different study: {difference}. Choose another --out.")


def _differences(stored: Any, asked: Any, path: str) -> Iterator[str]:
    if isinstance(stored, dict) and isinstance(asked, dict):
        for key in {**stored, **asked}:
            if not FREE_KEYS.fullmatch(path + key):
                yield from _differences(stored.get(key), asked.get(key), f"{path}{key}.")
    elif isinstance(stored, list) and isinstance(asked, list) and len(stored) == len(asked):
        for index, pair in enumerate(zip(stored, asked, strict=True)):
            yield from _differences(*pair, f"{path}{index}.")
    elif path == "policies." and stored != asked:
        yield f"it has {len(stored)} policies, not {len(asked)}"
    elif stored != asked:
        yield f"its {path[:-1]} is {quoted(stored)}, not {quoted(asked)}"
