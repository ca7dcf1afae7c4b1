"""Trophic places: who can eat whom, who wins a contest, and which places a species can take."""

from sim.jit import kernel, members, only
from sim.megafauna.names import LIVING_BIOMES, NONE, Colour, Role
from sim.megafauna.rules import Rules
from sim.megafauna.species import is_plant, number_of
from sim.megafauna.state import Species, World


@kernel
def may_hunt(species: Species) -> bool:
    return not is_plant(species.seat) or species.organs[Colour.RED] > 0


@kernel
def can_eat(hunter: Species, prey: Species) -> bool:
    if number_of(hunter) == number_of(prey):
        return False
    return prey.is_easy_prey or prey.shape == hunter.shape or hunter.tools > 0


@kernel
def first_colour(world: World, rules: Rules, hex_: int, role: int) -> int:
    """The colour of organ that a contest for this place compares first."""
    return rules.first_colour[role * LIVING_BIOMES + world.biome[hex_]]


@kernel
def second_colour(world: World, rules: Rules, hex_: int, role: int) -> int:
    return rules.second_colour[role * LIVING_BIOMES + world.biome[hex_]]


@kernel
def organ_lead(
    world: World, rules: Rules, newcomer: Species, incumbent: Species, hex_: int, role: int
) -> int:
    """Above zero if the newcomer's organs win this place, and below if they lose it."""
    colour = first_colour(world, rules, hex_, role)
    if newcomer.organs[colour] == incumbent.organs[colour]:
        colour = second_colour(world, rules, hex_, role)
    return newcomer.organs[colour] - incumbent.organs[colour]


@kernel
def can_graze(world: World, rules: Rules, newcomer: Species, hex_: int) -> bool:
    """The hex's carnivore can always eat the incumbent, or it would not be there."""
    if world.herbivore[hex_] == NONE:
        return True
    if world.herbivore[hex_] == number_of(newcomer):
        return False
    if world.carnivore[hex_] != NONE and not can_eat(
        world.species[world.carnivore[hex_]], newcomer
    ):
        return True
    incumbent = world.species[world.herbivore[hex_]]
    return organ_lead(world, rules, newcomer, incumbent, hex_, Role.HERBIVORE) > 0


@kernel
def can_hunt(world: World, rules: Rules, newcomer: Species, hex_: int) -> bool:
    if world.herbivore[hex_] == NONE or not may_hunt(newcomer):
        return False
    prey = world.species[world.herbivore[hex_]]
    if not can_eat(newcomer, prey):
        return False
    if world.carnivore[hex_] == NONE:
        return True
    incumbent = world.species[world.carnivore[hex_]]
    lead = organ_lead(world, rules, newcomer, incumbent, hex_, Role.CARNIVORE)
    if lead != 0:
        return lead > 0
    return abs(newcomer.size - prey.size) < abs(incumbent.size - prey.size)


@kernel
def herbivore_places(world: World, rules: Rules, species: Species, hexes: int) -> int:
    """Those of these hexes whose herbivore place the species can legally take."""
    places = 0
    for hex_ in members(hexes & world.habitat[species.shape]):
        if can_graze(world, rules, species, hex_):
            places |= only(hex_)
    return places


@kernel
def carnivore_places(world: World, rules: Rules, species: Species, hexes: int) -> int:
    places = 0
    for hex_ in members(hexes & world.habitat[species.shape]):
        if can_hunt(world, rules, species, hex_):
            places |= only(hex_)
    return places


@kernel
def has_place(world: World, rules: Rules, species: Species, hexes: int) -> bool:
    return (
        herbivore_places(world, rules, species, hexes) != 0
        or carnivore_places(world, rules, species, hexes) != 0
    )
