"""The games as environments for learning agents."""

from experiments.learning import Step, VectorEnv, pettingzoo_env

__all__ = ["Step", "VectorEnv", "pettingzoo_env"]
