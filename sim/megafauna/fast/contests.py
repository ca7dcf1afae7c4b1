"""Contests, a set of hexes at a time."""

from sim.jit import as_written, faster, kernel, members
from sim.jit.lanes import as_flags, lane_numbers, strides, where
from sim.megafauna import contests as plain
from sim.megafauna.contests import first_colour, second_colour
from sim.megafauna.creeples import offer_at
from sim.megafauna.moves import at_place
from sim.megafauna.names import HEXES, SEATS, Colour, Role
from sim.megafauna.rules import Rules
from sim.megafauna.species import is_plant, species_of
from sim.megafauna.state import Species, World
from sim.moves import Moves, offer_where

has_place_as_written = as_written(plain.has_place)


@faster(plain.may_hunt)
def may_hunt(species: Species) -> bool:
    return (not is_plant(species.seat)) | (species.organs[Colour.RED] > 0)


@faster(plain.can_eat)
def can_eat(hunter: Species, prey: Species) -> bool:
    is_own_shape = prey.shape == hunter.shape
    is_edible = is_own_shape | prey.is_easy_prey | (hunter.tools > 0)
    return is_edible & (not (is_own_shape & (hunter.seat == prey.seat)))


@kernel
def hexes_with_prey(world: World, rules: Rules, hunter: Species) -> int:
    """`can_eat` for the whole map."""
    edible = where(hunter.tools > 0, world.grazed, 0)
    for shape in members(rules.easy_prey | 1 << hunter.shape):
        for seat in range(SEATS):
            edible |= species_of(world, seat, shape).herbivores
    return int(edible & ~hunter.herbivores)


@faster(plain.organ_lead)
def organ_lead(
    world: World, rules: Rules, newcomer: Species, incumbent: Species, hex_: int, role: int
) -> int:
    first, second = first_colour(world, rules, hex_, role), second_colour(world, rules, hex_, role)
    lead = newcomer.organs[first] - incumbent.organs[first]
    return int(where(lead != 0, lead, newcomer.organs[second] - incumbent.organs[second]))


@kernel
def wins_as_carnivore(world: World, rules: Rules, newcomer: Species, hex_: int) -> bool:
    incumbent = world.species[world.carnivore[hex_]]
    lead = organ_lead(world, rules, newcomer, incumbent, hex_, Role.CARNIVORE)
    prey = world.species[world.herbivore[hex_]]
    is_closer_in_size = abs(newcomer.size - prey.size) < abs(incumbent.size - prey.size)
    return (lead > 0) | (lead == 0) & is_closer_in_size


@faster(plain.herbivore_places)
def herbivore_places(world: World, rules: Rules, species: Species, hexes: int) -> int:
    hexes &= world.habitat[species.shape] & ~species.herbivores
    places = hexes & ~world.grazed
    for hex_ in members(hexes & world.grazed):
        incumbent = world.species[world.herbivore[hex_]]
        places |= (organ_lead(world, rules, species, incumbent, hex_, Role.HERBIVORE) > 0) << hex_
    for hex_ in members(hexes & world.hunted & ~places):
        places |= (not can_eat(world.species[world.carnivore[hex_]], species)) << hex_
    return places


@faster(plain.carnivore_places)
def carnivore_places(world: World, rules: Rules, species: Species, hexes: int) -> int:
    if not may_hunt(species):
        return 0
    hexes &= world.habitat[species.shape] & ~species.carnivores
    with_prey = hexes & hexes_with_prey(world, rules, species)
    places = with_prey & ~world.hunted
    for hex_ in members(with_prey & world.hunted):
        places |= wins_as_carnivore(world, rules, species, hex_) << hex_
    return places


@faster(plain.has_place)
def has_place(world: World, rules: Rules, species: Species, hexes: int) -> bool:
    if hexes & world.habitat[species.shape] & ~world.grazed:
        return True
    return has_place_as_written(world, rules, species, hexes)


@faster(offer_at)
def offer_at_each(move: int, hexes: int, role: int, moves: Moves) -> None:
    for start in strides(HEXES):
        offer_where(moves, as_flags(hexes >> start), at_place(move, start + lane_numbers(), role))
