"""Finds games. One is a folder of `sim` with a `rules.toml` and a `game.py`, or any FILE.py."""

import copyreg
import dataclasses
import hashlib
import importlib
import sys
import traceback
from collections.abc import Callable
from contextlib import redirect_stdout
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any

from sim.errors import InputError, known
from sim.files import expanded, read_text
from sim.game import Game

_SOURCES: dict[Game, str] = {}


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


@cache
def _outside_game(path: Path, text: str) -> Game:
    # Records are known by their module's name, so each version of a file needs its own.
    stamp = hashlib.sha256(repr((str(path), text)).encode()).hexdigest()[:12]
    module = sys.modules[f"dinolab_game_{stamp}"] = ModuleType(f"dinolab_game_{stamp}")
    module.__file__ = str(path)
    try:
        with redirect_stdout(sys.stderr):
            exec(compile(text, str(path), "exec", dont_inherit=True), vars(module))
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [f", at line {frame.lineno}" for frame in frames if frame.filename == str(path)]
        raise InputError(
            f"{path} failed to load{''.join(lines[-1:])}: {type(error).__name__}: {error}"
        ) from None
    if not isinstance(game := vars(module).get("GAME"), Game):
        raise InputError(f"{path} is not a game: it must set GAME = dinolab.kit.Game(...)")
    game = dataclasses.replace(game, file=path)
    _SOURCES[game] = text
    return game


def _reduced(game: Game) -> tuple[Callable[..., Game], tuple[Any, ...]]:
    """An outside game travels as its text, since a worker may share no disk with us."""
    return (
        (_outside_game, (game.file, _SOURCES[game])) if game.file else (built_in_game, (game.name,))
    )


copyreg.pickle(Game, _reduced)
