"""Whether a study may go on in a folder. It must be the same study, made from the same code."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from experiments.disk import PARTIAL_SUFFIX
from experiments.storage.folder import MANIFEST, RESULT, read_manifest, read_result
from experiments.storage.manifest import Manifest
from policies.loading import stored_policy
from sim.errors import InputError, quoted
from sim.files import Document
from sim.game import Game
from sim.rulebook import whole_rules

LOCK = ".lock"
# What a system or an interrupted start may leave in a folder that is otherwise empty.
LITTER = (LOCK, ".DS_Store", "Thumbs.db", "desktop.ini", "lost+found")
# What must stay the same for a study to go on. Users' code is judged by its fingerprints instead.
FIXED = ("study", "game", "game_version", "seed", "policies", "question", "rules")
FREE_KEYS = re.compile(r"policies\.\d+\.(file|uses|source|fingerprint|made_for)")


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


def continued(
    folder: Path, manifest: Manifest, game: Game, grown_from: Document | None
) -> Manifest | None:
    """The manifest that the folder has, if it has one.

    A study that lets policies join gives the question that it had before, as `grown_from`.
    """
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
    if edited := manifest.edited_since(earlier):
        raise InputError(
            f"{edited[0]} has changed since {folder} was begun, and old and new games must not "
            "mix. Undo the change, or choose another --out."
        )
    if earlier.adapts not in (None, manifest.adapts):
        had = "without" if earlier.adapts else "with"
        raise InputError(
            f"{folder} was begun {had} --no-adapt. Do the same, or choose another --out."
        )
    if manifest.games < (finished := _finished_games(folder, earlier)):
        raise InputError(
            f"{folder} was finished with {finished:,} games, more than {manifest.games:,}. "
            "Ask for at least as many, or choose another --out."
        )
    return earlier


def _finished_games(folder: Path, manifest: Manifest) -> int:
    with suppress(InputError):
        return int(read_result(folder, manifest)["games"])
    return manifest.games if (folder / RESULT).exists() else 0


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
