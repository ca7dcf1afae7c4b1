"""Dinolab: a tournament simulator and bot-evaluation lab.

Each command is a function of the same name here. `dinolab.evolution` and `dinolab.megafauna` have
what bots read of each game, `dinolab.learning` has the environments, and `dinolab.kit` is for the
authors of games. Everything is imported on first use.
"""

import importlib
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any

_spec = find_spec("experiments")
if _spec and _spec.origin and Path(_spec.origin).parents[1] != Path(__file__).parents[1]:
    raise ImportError(f"{_spec.origin} hides Dinolab's own package 'experiments': rename yours")
_lab = importlib.import_module("experiments")  # which checks the other two packages likewise

__version__: str = _lab.__version__
_MODULES = ("evolution", "kit", "learning", "megafauna")

if TYPE_CHECKING:
    from dinolab import evolution as evolution
    from dinolab import kit as kit
    from dinolab import learning as learning
    from dinolab import megafauna as megafauna
    from experiments import *  # noqa: F403
    from policies import *  # noqa: F403
else:

    def __getattr__(name: str) -> Any:
        if name in _MODULES:
            return importlib.import_module(f"{__name__}.{name}")
        if name in _lab.__all__:
            return getattr(_lab, name)
        helpers = importlib.import_module("policies")
        if name == "__all__":
            return [*_lab.__all__, *helpers.__all__, *_MODULES]
        if name in helpers.__all__:
            return getattr(helpers, name)
        raise AttributeError(f"module 'dinolab' has no attribute '{name}'")

    def __dir__() -> Any:
        return __getattr__("__all__")
