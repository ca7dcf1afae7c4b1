"""What a species is and can hold, and how species enter and leave a row."""

from sim.evolution.cards import Trait, trait_of
from sim.evolution.moves import Side
from sim.evolution.rules import Rules
from sim.evolution.state import Row, Species
from sim.jit import clear, copy, kernel


@kernel
def has(species: Species, trait: int) -> bool:
    return species.traits >> trait & 1 != 0


@kernel
def hunger(species: Species) -> int:
    return species.population - species.food


@kernel
def fat_space(species: Species, rules: Rules) -> int:
    return has(species, Trait.FAT_TISSUE) * species.size * rules.fat_per_size - species.fat


@kernel
def room(species: Species, rules: Rules) -> int:
    """How much more it can take, as food or as fat."""
    return hunger(species) + fat_space(species, rules)


@kernel
def add_trait(species: Species, card: int) -> None:
    species.cards[species.card_count] = card
    species.card_count += 1
    species.traits |= 1 << trait_of(card)


@kernel
def remove_trait(species: Species, trait: int) -> int:
    """Take a trait off a species that has it, and return its card."""
    index = 0
    while trait_of(species.cards[index]) != trait:
        index += 1
    card = species.cards[index]
    if index >= species.card_count - species.face_down:
        species.face_down -= 1
    species.card_count -= 1
    for later in range(index, species.card_count):
        species.cards[later] = species.cards[later + 1]
    species.cards[species.card_count] = 0
    species.traits &= ~(1 << trait)
    return card


@kernel
def add_species(row: Row, rules: Rules, side: int) -> None:
    place = row.count
    row.count += 1
    while side == Side.LEFT and place > 0:
        copy(row.species[place], row.species[place - 1])
        place -= 1
    species = row.species[place]
    clear(species)
    species.size = rules.start_size
    species.population = rules.start_population


@kernel
def remove_species(row: Row, place: int) -> None:
    row.count -= 1
    for later in range(place, row.count):
        copy(row.species[later], row.species[later + 1])
    clear(row.species[row.count])


@kernel
def population_of(row: Row) -> int:
    total = 0
    for place in range(row.count):
        total += row.species[place].population
    return total


@kernel
def trait_count_of(row: Row) -> int:
    total = 0
    for place in range(row.count):
        total += row.species[place].card_count
    return total
