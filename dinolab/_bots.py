"""What the authors of plug-ins call. It all works compiled and interpreted alike."""

from policies.dinobot.registry import criterion as criterion
from policies.plugins.context import Context as Context
from policies.plugins.handle import batched as batched, plugin as plugin
from policies.plugins.notes import note as note
from policies.plugins.parts import (
    action_of as action_of,
    hand_over as hand_over,
    move_text as move_text,
    observe as observe,
    rate_moves as rate_moves,
)
from policies.plugins.trial import (
    continue_trial as continue_trial,
    play_out as play_out,
    try_move as try_move,
)
from sim.jit import Array as Array, count_members as count_members, members as members
from sim.rng import below as below, uniform as uniform
