"""Who may attack whom. `ignored` is the set of traits that the attacker's Intelligence names."""

from sim.evolution.rules import Rules, own_trait
from sim.evolution.species import has, hunger, lacks
from sim.evolution.state import Row, Species
from sim.evolution.traits import Trait
from sim.jit import contains, kernel, members, only, without


@kernel
def can_attack(attacker: Species, row: Row, place: int, rules: Rules, ignored: int) -> bool:
    """Whether it is large enough for the species at this place, and no defence stands."""
    return is_possible_prey(row.species[place], attacker, rules) and (
        defences(attacker, row, place, rules, ignored) == 0
    )


@kernel
def prey_in(attacker: Species, row: Row, rules: Rules, ignored: int) -> int:
    """The set of places in this row that it can attack."""
    places = 0
    for place in range(row.count):
        if can_attack(attacker, row, place, rules, ignored):
            places |= only(place)
    return places


@kernel
def is_possible_prey(prey: Species, attacker: Species, rules: Rules) -> bool:
    """Whether the attacker would be large enough, but for Hard Shell and the like."""
    return is_large_enough(attacker, prey, rules, rules.armour)


@kernel
def is_large_enough(attacker: Species, prey: Species, rules: Rules, ignored: int) -> bool:
    return (
        size_in_attack(attacker, rules) >= size_in_defence(prey, rules, ignored) + rules.size_margin
    )


@kernel
def size_in_attack(attacker: Species, rules: Rules) -> int:
    size = attacker.size
    if has(attacker, Trait.PACK_HUNTING):
        size += attacker.population * rules.pack_hunting_size
    for trait in members(attacker.traits & rules.own_traits):
        size += own_trait(rules, trait).attack_size
    return size


@kernel
def size_in_defence(prey: Species, rules: Rules, ignored: int) -> int:
    size, traits = prey.size, without(prey.traits, ignored & rules.armour)
    if contains(traits, Trait.HARD_SHELL):
        size += rules.hard_shell_size
    for trait in members(traits & rules.own_traits):
        size += own_trait(rules, trait).defence_size
    return size


@kernel
def defences(attacker: Species, row: Row, place: int, rules: Rules, ignored: int) -> int:
    """The set of traits that keep the species at this place safe from this attacker."""
    prey, standing = row.species[place], 0
    if has(prey, Trait.BURROWING) and hunger(prey) == 0:
        standing |= only(Trait.BURROWING)
    if has(prey, Trait.CLIMBING) and lacks(attacker, Trait.CLIMBING):
        standing |= only(Trait.CLIMBING)
    if has(prey, Trait.DEFENSIVE_HERDING) and attacker.population <= prey.population:
        standing |= only(Trait.DEFENSIVE_HERDING)
    if has(prey, Trait.SYMBIOSIS) and has_larger_neighbour(row, place):
        standing |= only(Trait.SYMBIOSIS)
    if is_warned(row, place) and lacks(attacker, Trait.AMBUSH):
        standing |= only(Trait.WARNING_CALL)
    if not is_large_enough(attacker, prey, rules, ignored):
        standing |= prey.traits & rules.armour
    for trait in members(prey.traits & rules.with_attacker_needs):
        if lacks(attacker, own_trait(rules, trait).attacker_needs):
            standing |= only(trait)
    return without(standing, ignored)


@kernel
def has_larger_neighbour(row: Row, place: int) -> bool:
    """To its right, by plain size."""
    return place + 1 < row.count and row.species[place + 1].size > row.species[place].size


@kernel
def is_warned(row: Row, place: int) -> bool:
    return calls_warning(row, place - 1) or calls_warning(row, place + 1)


@kernel
def calls_warning(row: Row, place: int) -> bool:
    return 0 <= place < row.count and has(row.species[place], Trait.WARNING_CALL)
