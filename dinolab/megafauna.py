"""What a bot reads of Megafauna: its `View`, its moves and its `Rules`."""

from typing import TypeAlias

from policies.megafauna.losses import losses_of, losses_of_seat
from policies.plugins.context import Context as AnyContext
from sim.megafauna.geography import neighbours
from sim.megafauna.moves import Kind, detail_of, disk_of, hex_of, kind_of, role_of, shape_of
from sim.megafauna.names import NONE, Biome, Colour, Disk, Phase, Reservoir, Role, Shape
from sim.megafauna.rules import Rules
from sim.megafauna.scoring import score_of
from sim.megafauna.species import litter_of, living_of_player, species_of
from sim.megafauna.state import World

View: TypeAlias = World
Context: TypeAlias = AnyContext[Rules]

__all__ = [
    "NONE",
    "Biome",
    "Colour",
    "Context",
    "Disk",
    "Kind",
    "Phase",
    "Reservoir",
    "Role",
    "Rules",
    "Shape",
    "View",
    "detail_of",
    "disk_of",
    "hex_of",
    "kind_of",
    "litter_of",
    "living_of_player",
    "losses_of",
    "losses_of_seat",
    "neighbours",
    "role_of",
    "score_of",
    "shape_of",
    "species_of",
]
