"""Everything that chooses moves.

The names below are for the authors of plug-ins. They work compiled and interpreted alike.
"""

from policies.dinobot.registry import criterion
from policies.plugins.context import Context
from policies.plugins.handle import plugin
from policies.plugins.trial import continue_trial, try_move
from sim.jit import Array, count_members, members
from sim.rng import below, uniform

__all__ = [
    "Array",
    "Context",
    "below",
    "continue_trial",
    "count_members",
    "criterion",
    "members",
    "plugin",
    "try_move",
    "uniform",
]
