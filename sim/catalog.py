"""Finds games by name. A game is a folder of `sim` with a `rules.toml` and a `game.py`."""

import importlib
from pathlib import Path

import sim
from sim.errors import known
from sim.game import Game


def game_names() -> list[str]:
    files = (file for folder in sim.__path__ for file in Path(folder).glob("*/rules.toml"))
    return sorted(file.parent.name for file in files)


def find_game(name: str) -> Game:
    """Import one game, and no other."""
    module = importlib.import_module(f"sim.{known(name, game_names(), 'game')}.game")
    game: Game = module.GAME
    return game
