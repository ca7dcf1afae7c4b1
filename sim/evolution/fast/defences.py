"""Who may attack whom, without branches. The attacker or the prey may be a row, side by side."""

from typing import Any

from sim.evolution import defences as plain
from sim.evolution.defences import calls_warning, has_larger_neighbour
from sim.evolution.fast.rows import places_with
from sim.evolution.rules import Rules, own_trait
from sim.evolution.species import has, hunger, lacks
from sim.evolution.state import Row, Species
from sim.evolution.traits import Trait
from sim.jit import faster, kernel, members
from sim.jit.lanes import Flags, Lanes, as_flags, as_set, lane_numbers, look_up, side_by_side, where


@kernel
def strength(attacker: Species, rules: Rules) -> int:
    """The largest size in defence that it can attack."""
    pack = has(attacker, Trait.PACK_HUNTING) * attacker.population
    size = attacker.size + pack * rules.pack_hunting_size - rules.size_margin
    for trait in members(rules.with_attack_size):
        size = size + has(attacker, trait) * own_trait(rules, trait).attack_size
    return size


@kernel
def sturdiness(prey: Species, rules: Rules, own_traits: int) -> int:
    """Its size with these own traits, which all have a size in defence."""
    size = prey.size + 0
    for trait in members(own_traits):
        size = size + has(prey, trait) * own_trait(rules, trait).defence_size
    return size


@faster(plain.is_possible_prey)
def is_smaller(prey: Species, attacker: Species, rules: Rules) -> bool:
    """An empty place has size 0."""
    size = sturdiness(prey, rules, rules.with_defence_size & ~rules.armour)
    return (prey.size > 0) & (size <= strength(attacker, rules))


@kernel
def is_within_reach(prey: Species, reach: int, rules: Rules, ignored: int) -> Any:
    """Whether an attacker of this `strength` is large enough, armour and all."""
    shell = rules.hard_shell_size * (~ignored >> Trait.HARD_SHELL & 1)
    size = sturdiness(prey, rules, rules.with_defence_size & ~(ignored & rules.armour))
    return (prey.size > 0) & (size + where(has(prey, Trait.HARD_SHELL), shell, 0) <= reach)


@kernel
def wards(
    attacker: Species, prey: Species, is_beside_larger: bool, is_warned: bool, rules: Rules
) -> int:
    """The defences that hold at any size."""
    holding = (
        (hunger(prey) == 0) << Trait.BURROWING
        | lacks(attacker, Trait.CLIMBING) << Trait.CLIMBING
        | (attacker.population <= prey.population) << Trait.DEFENSIVE_HERDING
        | is_beside_larger << Trait.SYMBIOSIS
    )
    for trait in members(rules.with_attacker_needs):
        holding = holding | lacks(attacker, own_trait(rules, trait).attacker_needs) << trait
    warning: int = (is_warned & lacks(attacker, Trait.AMBUSH)) << Trait.WARNING_CALL
    return holding & prey.traits | warning


@kernel
def wards_at(attacker: Species, row: Row, place: int, rules: Rules) -> int:
    is_warned = calls_warning(row, place - 1) | calls_warning(row, place + 1)
    return wards(attacker, row.species[place], has_larger_neighbour(row, place), is_warned, rules)


@faster(plain.can_attack)
def each_can_attack(attacker: Species, row: Row, place: int, rules: Rules, ignored: int) -> Any:
    is_reached = is_within_reach(row.species[place], strength(attacker, rules), rules, ignored)
    return is_reached & (wards_at(attacker, row, place, rules) & ~ignored == 0)


@kernel
def neighbours_help(row: Row) -> tuple[Flags, Flags]:
    """The places beside a larger species, and those beside a Warning Call."""
    sizes, callers = side_by_side(row.species).size, places_with(row, 1 << Trait.WARNING_CALL)
    return look_up(sizes, lane_numbers() + 1) > sizes, as_flags(callers << 1 | callers >> 1)


@kernel
def defences_of_row(attacker: Species, row: Row, rules: Rules, ignored: int) -> Lanes:
    is_beside_larger, is_warned = neighbours_help(row)
    prey = side_by_side(row.species)
    is_reached = is_within_reach(prey, strength(attacker, rules), rules, ignored)
    armour = where(is_reached, 0, prey.traits & rules.armour)
    return (wards(attacker, prey, is_beside_larger, is_warned, rules) | armour) & ~ignored


@kernel
def open_to_attack(attacker: Species, row: Row, rules: Rules, ignored: int) -> Flags:
    is_beside_larger, is_warned = neighbours_help(row)
    prey = side_by_side(row.species)
    is_unwarded = wards(attacker, prey, is_beside_larger, is_warned, rules) & ~ignored == 0
    return is_unwarded & is_within_reach(prey, strength(attacker, rules), rules, ignored)


@faster(plain.prey_in)
def prey_in(attacker: Species, row: Row, rules: Rules, ignored: int) -> int:
    return as_set(open_to_attack(attacker, row, rules, ignored))


@faster(plain.defences)
def defences(attacker: Species, row: Row, place: int, rules: Rules, ignored: int) -> int:
    prey = row.species[place]
    is_reached = is_within_reach(prey, strength(attacker, rules), rules, ignored)
    armour: int = where(is_reached, 0, prey.traits & rules.armour)
    return (wards_at(attacker, row, place, rules) | armour) & ~ignored
