"""The policy `random`."""

from dataclasses import replace
from typing import Any

from policies.policy import Policy, PolicyInstance, start_built_in
from sim.jit import Array, kernel
from sim.match import Sight
from sim.rng import below
from sim.rulebook import Rulebook


@kernel
def choose_at_random(view: Any, moves: Array[int], context: Any) -> int:
    return below(context.stream, len(moves))


class Random(Policy):
    """Every legal move is as likely as any other."""

    kind = "random"

    def start(self, rulebook: Rulebook, *, compiled: bool = True) -> PolicyInstance:
        return replace(start_built_in(self, rulebook, compiled, choose_at_random), sight=Sight.NONE)
