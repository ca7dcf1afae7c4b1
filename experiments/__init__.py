"""Dinolab's questions. `__init__.pyi` lists them, and each is imported on first use."""

from importlib.util import find_spec
from pathlib import Path

import lazy_loader

from experiments.version import __version__  # noqa: F401

for _name in ("sim", "policies"):
    _spec = find_spec(_name)
    if _spec and _spec.origin and Path(_spec.origin).parents[1] != Path(__file__).parents[1]:
        raise ImportError(f"{_spec.origin} hides Dinolab's own package '{_name}': rename yours")

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
