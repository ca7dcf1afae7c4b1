"""The games as environments for learning agents."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from experiments.environments.vector import Step as Step, VectorEnv as VectorEnv
from sim.rulebook import RulesSource


def pettingzoo_env(
    game: str | Path,
    players: int | None = None,
    *,
    rules: RulesSource = None,
    set: Mapping[str, Any] | None = None,
    render_mode: str | None = None,
) -> Any:
    """A PettingZoo AEC environment, in which the caller plays every seat."""
    try:
        from experiments.environments.pettingzoo import TableEnv
    except ModuleNotFoundError as error:
        raise ImportError("this needs PettingZoo: pip install pettingzoo") from error
    from pettingzoo.utils import OrderEnforcingWrapper

    vector = VectorEnv(game, 1, players=players, rules=rules, set=set, restarts=False)
    return OrderEnforcingWrapper(TableEnv(vector, render_mode))
