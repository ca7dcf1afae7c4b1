"""Finds games. One is a folder of `sim` with a `rules.toml` and a `game.py`, or any FILE.py."""

import copyreg
import dataclasses
import hashlib
import importlib
import sys
from collections.abc import Callable
from contextlib import redirect_stdout
from pathlib import Path
from types import ModuleType
from typing import Any

from sim.checked_game import checked
from sim.errors import InputError, known, located
from sim.files import expanded, read_text
from sim.game import Game
from sim.user_code import described

_SOURCES: dict[Game, str] = {}
_VERSIONS: dict[tuple[Path, str], list[Game]] = {}  # by file and text


def game_names() -> list[str]:
    return sorted(file.parent.name for file in Path(__file__).parent.glob("*/rules.toml"))


def find_game(name: str | Path) -> Game:
    """By its name, or by its file."""
    if not str(name).lower().endswith((".py", ".py.txt")):
        return built_in_game(str(name))
    text = read_text(Path(name))
    return _outside_game(expanded(name).resolve(), text)


def built_in_game(name: str) -> Game:
    """Import one game, and no other."""
    module = importlib.import_module(f"sim.{known(name, game_names(), 'game')}.game")
    game: Game = module.GAME
    return game


def source_of(game: Game) -> str | None:
    """The text that an outside game was made from."""
    return _SOURCES.get(game)


def _outside_game(path: Path, text: str, fingerprint: str | None = None) -> Game:
    """The file is run again each time, since data that it reads may have changed."""
    versions = _VERSIONS.setdefault((path, text), [])
    if versions and fingerprint is None:
        fingerprint = _run(path, text, "probe").fingerprint
    for game in versions:
        if game.fingerprint == fingerprint:
            return game
    # Records are known by their module's name, so each version needs its own.
    facts = (str(path), text, len(versions)) if versions else (str(path), text)
    game = _run(path, text, hashlib.sha256(repr(facts).encode()).hexdigest()[:12])
    if fingerprint not in (None, game.fingerprint):
        raise InputError(
            f"{path} comes out differently each time that it is loaded, or on each machine"
        )
    versions.append(game)
    _SOURCES[game] = text
    return game


def _run(path: Path, text: str, stamp: str) -> Game:
    module = sys.modules[f"dinolab_game_{stamp}"] = ModuleType(f"dinolab_game_{stamp}")
    module.__file__ = str(path)
    try:
        with redirect_stdout(sys.stderr):
            exec(compile(text, str(path), "exec", dont_inherit=True), vars(module))
    except (Exception, SystemExit) as error:
        raise InputError(f"{path} failed to load: {described(error)}") from None
    game: Any = vars(module).get("GAME")
    if hasattr(game, "built"):
        with located(str(path)):
            game = game.built(path, text)
    if not isinstance(game, Game):
        raise InputError(f"{path} is not a game: it must set GAME = kit.DeclaredGame(...)")
    return checked(dataclasses.replace(game, file=path))


def _reduced(game: Game) -> tuple[Callable[..., Game], tuple[Any, ...]]:
    """An outside game travels as its text, since a worker may share no disk with us."""
    if game.file:
        return _outside_game, (game.file, _SOURCES[game], game.fingerprint)
    return built_in_game, (game.name,)


copyreg.pickle(Game, _reduced)
