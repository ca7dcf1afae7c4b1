"""What a bot reads of Megafauna: its `View`, its moves and its `Rules`."""

from typing import TypeAlias

from policies.megafauna import *  # noqa: F403
from policies.plugins import context
from sim.megafauna.rules import Rules as Rules
from sim.megafauna.state import World

View: TypeAlias = World
Context: TypeAlias = context.Context[Rules]
