"""What a bot reads of Evolution: its `View`, its moves and its `Rules`."""

from typing import TypeAlias

from policies.evolution import *  # noqa: F403
from policies.plugins import context
from sim.evolution.rules import Rules as Rules
from sim.evolution.view import View as View

Context: TypeAlias = context.Context[Rules]
