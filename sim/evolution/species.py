"""What a species is and can hold, and how it enters a row."""

from sim.evolution.cards import NO_CARD, trait_of
from sim.evolution.moves import Side
from sim.evolution.rules import Rules
from sim.evolution.state import Row, Species
from sim.evolution.traits import Trait
from sim.jit import clear, contains, copy, kernel, only, without


@kernel
def has(species: Species, trait: int) -> bool:
    """Whether a species has this trait. In a view, one that is hidden does not count."""
    return contains(species.traits, trait)


@kernel
def lacks(species: Species, trait: int) -> bool:
    return species.traits & only(trait) == 0


@kernel
def is_gone(species: Species) -> bool:
    return species.population == 0


@kernel
def hunger(species: Species) -> int:
    """How much of its population is unfed."""
    return species.population - species.food


@kernel
def most_fat(species: Species, rules: Rules) -> int:
    return species.size * rules.fat_per_size if has(species, Trait.FAT_TISSUE) else 0


@kernel
def room(species: Species, rules: Rules) -> int:
    """How much more it can take, as food or as fat."""
    return hunger(species) + most_fat(species, rules) - species.fat


@kernel
def add_trait(species: Species, card: int) -> None:
    species.cards[species.card_count] = card
    species.card_count += 1
    species.traits |= only(trait_of(card))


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
    species.cards[species.card_count] = NO_CARD
    species.traits = without(species.traits, only(trait))
    return card


@kernel
def add_species(row: Row, rules: Rules, side: int) -> None:
    place = row.count
    row.count += 1
    if side == Side.LEFT:
        make_way(row)
        place = 0
    species = row.species[place]
    clear(species)
    species.size = rules.start_size
    species.population = rules.start_population


@kernel
def make_way(row: Row) -> None:
    for place in range(row.count - 1, 0, -1):
        copy(row.species[place], row.species[place - 1])


@kernel
def copy_row(target: Row, source: Row) -> None:
    copy(target, source)


@kernel
def places_with(row: Row, traits: int) -> int:
    """The set of places whose species has any of these traits."""
    places = 0
    for place in range(row.count):
        if row.species[place].traits & traits:
            places |= only(place)
    return places


@kernel
def population_of(row: Row) -> int:
    population = 0
    for place in range(row.count):
        population += row.species[place].population
    return population


@kernel
def trait_count_of(row: Row) -> int:
    traits = 0
    for place in range(row.count):
        traits += row.species[place].card_count
    return traits


@kernel
def fat_of(row: Row) -> int:
    fat = 0
    for place in range(row.count):
        fat += row.species[place].fat
    return fat
