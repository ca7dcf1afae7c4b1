"""Trophic places: who can eat whom, who wins a contest, and which places a species can take."""

from sim.jit import kernel, members
from sim.jit.lanes import where
from sim.megafauna.names import LIVING_BIOMES, NONE, SEATS, Colour, Role, Shape
from sim.megafauna.rules import Rules
from sim.megafauna.species import is_plant, species_of, tool_count
from sim.megafauna.state import Species, World


@kernel
def may_hunt(species: Species) -> bool:
    return (not is_plant(species.seat)) | (species.organs[Colour.RED] > 0)


@kernel
def can_eat(hunter: Species, prey: Species) -> bool:
    is_own_shape = prey.shape == hunter.shape
    is_edible = is_own_shape | (prey.shape == Shape.ARCHETYPE) | (tool_count(hunter) > 0)
    return is_edible & (not (is_own_shape & (hunter.seat == prey.seat)))


@kernel
def hexes_with_prey(world: World, hunter: Species) -> int:
    """Where it can eat the herbivore: `can_eat` for the whole map."""
    edible = where(tool_count(hunter) > 0, world.grazed, 0)
    for seat in range(SEATS):
        edible |= species_of(world, seat, Shape.ARCHETYPE).herbivores
        edible |= species_of(world, seat, hunter.shape).herbivores
    return int(edible & ~hunter.herbivores)


@kernel
def first_colour(world: World, rules: Rules, hex_: int, role: int) -> int:
    """The colour of organ that a contest for this place compares first."""
    return rules.first_colour[role * LIVING_BIOMES + world.biome[hex_]]


@kernel
def organ_lead(
    world: World, rules: Rules, newcomer: Species, incumbent: Species, hex_: int, role: int
) -> int:
    """Above zero if the newcomer's organs win this place, and below if they lose it."""
    first = first_colour(world, rules, hex_, role)
    second = rules.second_colour[role * LIVING_BIOMES + world.biome[hex_]]
    lead = newcomer.organs[first] - incumbent.organs[first]
    return int(where(lead != 0, lead, newcomer.organs[second] - incumbent.organs[second]))


@kernel
def wins_as_carnivore(world: World, rules: Rules, newcomer: Species, hex_: int) -> bool:
    incumbent = world.species[world.carnivore[hex_]]
    lead = organ_lead(world, rules, newcomer, incumbent, hex_, Role.CARNIVORE)
    prey = world.species[world.herbivore[hex_]]
    is_closer_in_size = abs(newcomer.size - prey.size) < abs(incumbent.size - prey.size)
    return (lead > 0) | (lead == 0) & is_closer_in_size


@kernel
def herbivore_places(world: World, rules: Rules, species: Species, hexes: int) -> int:
    """Those of these hexes whose herbivore place the species can legally take."""
    hexes &= world.habitat[species.shape] & ~species.herbivores
    places = hexes & ~world.grazed
    for hex_ in members(hexes & world.grazed):
        incumbent = world.species[world.herbivore[hex_]]
        places |= (organ_lead(world, rules, species, incumbent, hex_, Role.HERBIVORE) > 0) << hex_
    # Being inedible wins too. A carnivore can always eat the incumbent, or it would not be there.
    for hex_ in members(hexes & world.hunted & ~places):
        places |= (not can_eat(world.species[world.carnivore[hex_]], species)) << hex_
    return places


@kernel
def carnivore_places(world: World, rules: Rules, species: Species, hexes: int) -> int:
    """Those of these hexes whose carnivore place the species can legally take."""
    if not may_hunt(species):
        return 0
    hexes &= world.habitat[species.shape] & ~species.carnivores
    with_prey = hexes & hexes_with_prey(world, species)
    places = with_prey & ~world.hunted
    for hex_ in members(with_prey & world.hunted):
        places |= wins_as_carnivore(world, rules, species, hex_) << hex_
    return places


@kernel
def has_place(world: World, rules: Rules, species: Species, hexes: int) -> bool:
    if hexes & world.habitat[species.shape] & ~world.grazed:
        return True
    return (
        herbivore_places(world, rules, species, hexes) != 0
        or carnivore_places(world, rules, species, hexes) != 0
    )


@kernel
def ousted_by(world: World, species: Species, hex_: int, role: int) -> tuple[int, int]:
    """The herbivore and the carnivore that taking this place would endanger; each may be `NONE`."""
    carnivore, is_grazing = world.carnivore[hex_], role == Role.HERBIVORE
    keeps_its_prey = is_grazing & can_eat(world.species[max(carnivore, 0)], species)
    return where(is_grazing, world.herbivore[hex_], NONE), where(keeps_its_prey, NONE, carnivore)
