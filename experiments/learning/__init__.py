"""The games for learning agents: many at once over NumPy arrays, or one through PettingZoo."""

from typing import Any

from experiments.learning.vector import Step, VectorEnv

__all__ = ["Step", "VectorEnv", "pettingzoo_env"]


def pettingzoo_env(game: str, players: int = 4, **options: Any) -> Any:
    """A PettingZoo AEC environment. It takes `rules`, `set` and `render_mode`."""
    try:
        from experiments.learning.zoo import TableEnv
    except ModuleNotFoundError as error:
        raise ImportError("this needs PettingZoo: pip install pettingzoo") from error
    from pettingzoo.utils import OrderEnforcingWrapper

    return OrderEnforcingWrapper(TableEnv(game, players, **options))
