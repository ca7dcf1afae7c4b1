"""What a game adds for learning agents: a fixed action space, and a view as a row of numbers."""

import importlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from sim.errors import InputError
from sim.game import Game
from sim.jit import Array, generic


@generic
def action_of(view: Any, rules: Any, move: int) -> int:
    """A legal move's number in the fixed action space, or `NO_ACTION` if it has none."""
    raise NotImplementedError


@generic
def observe(view: Any, rules: Any, row: Array[int]) -> None:
    """Write a view into a zeroed row of 16-bit numbers, with its own seat first."""


NO_ACTION = -1


@dataclass(frozen=True)
class Encoding:
    """Each part of the action space and of an observation, in order, with its length."""

    actions: Sequence[tuple[str, int]]
    observation: Sequence[tuple[str, int]]


def starts(parts: Sequence[tuple[str, int]]) -> dict[str, int]:
    """Where each part begins, and under `end` the whole length."""
    found, start = {}, 0
    for name, length in [*parts, ("end", 0)]:
        found[name], start = start, start + length
    return found


def encoding_of(game: Game) -> Encoding:
    try:
        encoding: Encoding = importlib.import_module(f"{game.package}.encoding").ENCODING
    except ModuleNotFoundError:
        raise InputError(f"{game.name} has no encoding.py for learning agents") from None
    return encoding
