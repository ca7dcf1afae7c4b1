"""Who may attack whom. Either the attacker or the prey may be a whole row, side by side."""

from sim.evolution.cards import Trait
from sim.evolution.rules import Rules
from sim.evolution.species import has, hunger, lacks, places_with
from sim.evolution.state import Row, Species
from sim.jit import kernel
from sim.jit.lanes import Flags, Lanes, as_flags, lane_numbers, look_up, side_by_side


@kernel
def strength(attacker: Species, rules: Rules) -> int:
    pack = has(attacker, Trait.PACK_HUNTING) * attacker.population
    return attacker.size + pack * rules.pack_hunting_size


@kernel
def can_attack(attacker: Species, row: Row, place: int, rules: Rules, ignored: int) -> bool:
    """Whether it is larger than the species at this place, and no defence stands."""
    prey = row.species[place]
    has_larger_neighbour = place + 1 < row.count and row.species[place + 1].size > prey.size
    is_warned = calls_warning(row, place - 1) | calls_warning(row, place + 1)
    standing = defences(attacker, prey, has_larger_neighbour, is_warned, rules)
    return (strength(attacker, rules) > prey.size) & (standing & ~ignored == 0)


@kernel
def open_to_attack(attacker: Species, row: Row, rules: Rules, ignored: int) -> Flags:
    """The same for every place of a row."""
    is_undefended = defences_of_row(attacker, row, rules) & ~ignored == 0
    return is_undefended & is_smaller(side_by_side(row.species), attacker, rules)


@kernel
def calls_warning(row: Row, place: int) -> bool:
    return 0 <= place < row.count and has(row.species[place], Trait.WARNING_CALL)


@kernel
def is_smaller(prey: Species, attacker: Species, rules: Rules) -> bool:
    """An empty place has size 0."""
    return (prey.size > 0) & (prey.size < strength(attacker, rules))


@kernel
def defences_of_row(attacker: Species, row: Row, rules: Rules) -> Lanes:
    prey, callers = side_by_side(row.species), places_with(row, 1 << Trait.WARNING_CALL)
    has_larger_neighbour = look_up(prey.size, lane_numbers() + 1) > prey.size
    is_warned = as_flags(callers << 1 | callers >> 1)
    return defences(attacker, prey, has_larger_neighbour, is_warned, rules)


@kernel
def defences(
    attacker: Species, prey: Species, has_larger_neighbour: bool, is_warned: bool, rules: Rules
) -> int:
    """The set of traits that keep the prey safe from this attacker."""
    holding = (
        (hunger(prey) == 0) << Trait.BURROWING
        | lacks(attacker, Trait.CLIMBING) << Trait.CLIMBING
        | (attacker.population <= prey.population) << Trait.DEFENSIVE_HERDING
        | (strength(attacker, rules) <= prey.size + rules.hard_shell_size) << Trait.HARD_SHELL
        | has_larger_neighbour << Trait.SYMBIOSIS
    )
    return holding & prey.traits | (is_warned & lacks(attacker, Trait.AMBUSH)) << Trait.WARNING_CALL
