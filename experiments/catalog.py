"""Finds the commands, without importing what they need.

A module that offers commands has `COMMANDS`, which gives each one's topic and summary, and has
their functions and the types of their results in `__all__`.
"""

import importlib
import pkgutil
from enum import StrEnum
from types import ModuleType


class Topic(StrEnum):
    """The headings of `dinolab --help`, in order."""

    WINS = "Who wins?"
    FAIRNESS = "Is the game fair?"
    SOLO = "How do I make a solo mode?"
    STRENGTH = "How do I make a bot stronger?"
    WATCHING = "What happens in a game?"
    OVERVIEW = "What is there?"


def command_modules() -> list[ModuleType]:
    studies = importlib.import_module("experiments.studies")
    names = [f"studies.{module.name}" for module in pkgutil.iter_modules(studies.__path__)]
    return [importlib.import_module(f"experiments.{one}") for one in [*names, "table", "inspect"]]


def commands() -> dict[str, ModuleType]:
    """The module that offers each."""
    return {name: module for module in command_modules() for name in module.COMMANDS}
