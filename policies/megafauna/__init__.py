"""Megafauna's part of each policy. The names below are for the authors of plug-ins."""

from policies.megafauna.losses import losses_of, losses_of_seat
from sim.megafauna.geography import neighbours
from sim.megafauna.moves import Kind, detail_of, disk_of, hex_of, kind_of, role_of, shape_of
from sim.megafauna.names import NONE, Biome, Colour, Disk, Phase, Reservoir, Role, Shape
from sim.megafauna.scoring import score_of
from sim.megafauna.species import litter_of, living_of_player, species_of

__all__ = [
    "NONE",
    "Biome",
    "Colour",
    "Disk",
    "Kind",
    "Phase",
    "Reservoir",
    "Role",
    "Shape",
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
