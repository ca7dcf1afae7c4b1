"""Dinolab: a tournament simulator and bot-evaluation lab.

Each command is a function of the same name here. `dinolab.evolution` and `dinolab.megafauna` have
what bots read of each game, `dinolab.learning` has the environments, and `dinolab.kit` is for the
authors of games. Everything is imported on first use. `__init__.pyi` has the names for editors.
"""

import importlib
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import lazy_loader

for _name in ("sim", "policies", "experiments"):
    _spec = find_spec(_name)
    if _spec and _spec.origin and Path(_spec.origin).parents[1] != Path(__file__).parents[1]:
        raise ImportError(f"{_spec.origin} hides Dinolab's own package '{_name}': rename yours")

from experiments import catalog as _catalog  # noqa: E402
from experiments.version import __version__  # noqa: E402, F401
from sim.errors import InputError  # noqa: E402, F401

_submodule, _, _SUBMODULES = lazy_loader.attach(
    __name__, ["evolution", "kit", "learning", "megafauna"]
)


def __getattr__(name: str) -> Any:
    if name == "__all__":
        return __dir__()
    if name in _SUBMODULES or name.startswith("_"):
        return _submodule(name)
    for module in _catalog.command_modules():
        if name in module.__all__:
            return getattr(module, name)
    return _helpers()[name] if name in _helpers() else _submodule(name)


def __dir__() -> list[str]:
    commands = [name for module in _catalog.command_modules() for name in module.__all__]
    return ["InputError", *_SUBMODULES, *commands, *_helpers()]


def _helpers() -> dict[str, Any]:
    names = vars(importlib.import_module("dinolab._bots"))
    return {name: value for name, value in names.items() if not name.startswith("_")}
