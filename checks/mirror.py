"""Exactly as strong as `random`, but never the same game."""

from typing import Any

from dinolab import below


def choose(view: Any, moves: Any, context: Any) -> int:
    return len(moves) - 1 - below(context.stream, len(moves))
