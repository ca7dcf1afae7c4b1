"""What a bot reads of Megafauna: its `View`, its moves and its `Rules`."""

from typing import TypeAlias

import policies
from policies.megafauna import *  # noqa: F403
from sim.megafauna.rules import Rules as Rules
from sim.megafauna.state import World

View: TypeAlias = World
Context: TypeAlias = policies.Context[Rules]
