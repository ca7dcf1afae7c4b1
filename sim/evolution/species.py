"""What a species is and can hold, and how species enter and leave a row."""

import ctypes

from sim.evolution.cards import NO_CARD, Trait, trait_of
from sim.evolution.moves import Side
from sim.evolution.rules import Rules
from sim.evolution.state import MAX_ROW, MAX_TRAITS, Row, Species
from sim.jit import clear, copy, copy_start, kernel
from sim.jit.lanes import as_set, side_by_side, summed

# Few rows are longer than this, and it is just half of the record.
USUAL_ROW = 6
USUAL_ROW_BYTES = ctypes.sizeof(Row) // 2


@kernel
def has(species: Species, trait: int) -> bool:
    return species.traits >> trait & 1 != 0


@kernel
def lacks(species: Species, trait: int) -> bool:
    return species.traits >> trait & 1 == 0


@kernel
def places_with(row: Row, traits: int) -> int:
    """The set of places whose species has any of these traits."""
    return as_set(side_by_side(row.species).traits & traits != 0)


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
    for place in range(MAX_TRAITS):
        index += place * (trait_of(species.cards[place]) == trait)
    card = species.cards[index]
    species.face_down -= index >= species.card_count - species.face_down
    species.card_count -= 1
    for place in range(MAX_TRAITS - 1):
        species.cards[place] = species.cards[place + (place >= index)]
    species.cards[MAX_TRAITS - 1] = NO_CARD
    species.traits &= ~(1 << trait)
    return card


@kernel
def copy_row(target: Row, source: Row) -> None:
    is_long = max(target.count, source.count) > USUAL_ROW
    copy_start(target, source, USUAL_ROW_BYTES)
    if is_long:
        copy(target, source)


@kernel
def add_species(row: Row, rules: Rules, side: int) -> None:
    place = row.count
    row.count += 1
    if side == Side.LEFT:
        for later in range(MAX_ROW - 1, 0, -1):
            copy(row.species[later], row.species[later - 1])
        place = 0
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
    return summed(side_by_side(row.species).population)


@kernel
def trait_count_of(row: Row) -> int:
    return summed(side_by_side(row.species).card_count)
