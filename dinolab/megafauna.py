"""What a bot reads of Megafauna: its `View`, its moves and its `Rules`."""

from typing import TypeAlias

from policies.megafauna.losses import losses_of as losses_of, losses_of_seat as losses_of_seat
from policies.plugins.context import Context as AnyContext
from sim.megafauna.geography import neighbours as neighbours
from sim.megafauna.moves import (
    Kind as Kind,
    detail_of as detail_of,
    disk_of as disk_of,
    hex_of as hex_of,
    kind_of as kind_of,
    role_of as role_of,
    shape_of as shape_of,
)
from sim.megafauna.names import (
    NONE as NONE,
    Biome as Biome,
    Colour as Colour,
    Disk as Disk,
    Phase as Phase,
    Reservoir as Reservoir,
    Role as Role,
    Shape as Shape,
)
from sim.megafauna.rules import Rules as Rules
from sim.megafauna.scoring import score_of as score_of
from sim.megafauna.species import (
    litter_of as litter_of,
    living_of_player as living_of_player,
    species_of as species_of,
)
from sim.megafauna.state import World

View: TypeAlias = World
Context: TypeAlias = AnyContext[Rules]
