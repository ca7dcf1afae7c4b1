"""Everything that chooses moves.

The names below are for the authors of plug-ins. They work compiled and interpreted alike.
"""

from policies import fast  # noqa: F401 (it registers the twins)
from policies.dinobot.registry import criterion
from policies.plugins.context import Context
from policies.plugins.handle import batched, plugin
from policies.plugins.notes import note
from policies.plugins.parts import action_of, hand_over, move_text, observe, rate_moves
from policies.plugins.trial import continue_trial, play_out, try_move
from sim.jit import Array, count_members, members
from sim.rng import below, uniform

__all__ = [
    "Array",
    "Context",
    "action_of",
    "batched",
    "below",
    "continue_trial",
    "count_members",
    "criterion",
    "hand_over",
    "members",
    "move_text",
    "note",
    "observe",
    "play_out",
    "plugin",
    "rate_moves",
    "try_move",
    "uniform",
]
