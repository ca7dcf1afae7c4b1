"""Dinolab's questions. Each command is a thin shell over the function of the same name here."""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from experiments.studies.ablate import ablate
    from experiments.studies.balance import balance
    from experiments.studies.bench import bench
    from experiments.studies.catalog import list, show
    from experiments.studies.compare import compare
    from experiments.studies.league import league
    from experiments.studies.position import position
    from experiments.studies.replay import play, replay
    from experiments.studies.run import run
    from experiments.studies.saved import load, report
    from experiments.studies.sheet import sheet
    from experiments.studies.sweep import sweep
    from experiments.studies.tune import tune
    from sim.errors import InputError

__version__ = "0.1.0"
__all__ = [
    "InputError",
    "ablate",
    "balance",
    "bench",
    "compare",
    "league",
    "list",
    "load",
    "play",
    "position",
    "replay",
    "report",
    "run",
    "sheet",
    "show",
    "sweep",
    "tune",
]
_HOMES = {
    "list": "catalog",
    "show": "catalog",
    "play": "replay",
    "load": "saved",
    "report": "saved",
}


def __getattr__(name: str) -> Any:
    """Import on first use, so that `dinolab --help` loads nothing heavy."""
    if name not in __all__:
        raise AttributeError(f"module 'experiments' has no attribute '{name}'")
    home = "sim.errors" if name == "InputError" else f"{__name__}.studies.{_HOMES.get(name, name)}"
    return getattr(importlib.import_module(home), name)


def __dir__() -> Any:
    return __all__
