"""Who may attack whom, without branches. The attacker or the prey may be a row, side by side."""

from sim.evolution.defences import calls_warning, can_attack, has_larger_neighbour
from sim.evolution.fast.rows import places_with
from sim.evolution.rules import Rules, own_trait
from sim.evolution.species import has, hunger, lacks
from sim.evolution.state import Row, Species
from sim.evolution.traits import Trait
from sim.jit import faster, kernel, members
from sim.jit.lanes import Flags, Lanes, as_flags, lane_numbers, look_up, side_by_side, where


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


@kernel
def is_smaller(prey: Species, attacker: Species, rules: Rules) -> bool:
    """An empty place has size 0."""
    size = sturdiness(prey, rules, rules.with_defence_size & ~rules.armour)
    return (prey.size > 0) & (size <= strength(attacker, rules))


@kernel
def defences(
    attacker: Species,
    prey: Species,
    is_beside_larger: bool,
    is_warned: bool,
    rules: Rules,
    ignored: int,
) -> int:
    shell = where(
        has(prey, Trait.HARD_SHELL), rules.hard_shell_size * (~ignored >> Trait.HARD_SHELL & 1), 0
    )
    size = shell + sturdiness(prey, rules, rules.with_defence_size & ~(ignored & rules.armour))
    holding = (
        (hunger(prey) == 0) << Trait.BURROWING
        | lacks(attacker, Trait.CLIMBING) << Trait.CLIMBING
        | (attacker.population <= prey.population) << Trait.DEFENSIVE_HERDING
        | where(strength(attacker, rules) < size, rules.armour, 0)
        | is_beside_larger << Trait.SYMBIOSIS
    )
    for trait in members(rules.with_attacker_needs):
        holding = holding | lacks(attacker, own_trait(rules, trait).attacker_needs) << trait
    warning = (is_warned & lacks(attacker, Trait.AMBUSH)) << Trait.WARNING_CALL
    defending: int = holding & prey.traits | warning
    return defending & ~ignored


@faster(can_attack)
def each_can_attack(attacker: Species, row: Row, place: int, rules: Rules, ignored: int) -> bool:
    prey = row.species[place]
    is_warned = calls_warning(row, place - 1) | calls_warning(row, place + 1)
    standing = defences(attacker, prey, has_larger_neighbour(row, place), is_warned, rules, ignored)
    return is_smaller(prey, attacker, rules) & (standing == 0)


@kernel
def defences_of_row(attacker: Species, row: Row, rules: Rules, ignored: int) -> Lanes:
    prey, callers = side_by_side(row.species), places_with(row, 1 << Trait.WARNING_CALL)
    is_beside_larger = look_up(prey.size, lane_numbers() + 1) > prey.size
    is_warned = as_flags(callers << 1 | callers >> 1)
    return defences(attacker, prey, is_beside_larger, is_warned, rules, ignored)


@kernel
def open_to_attack(attacker: Species, row: Row, rules: Rules, ignored: int) -> Flags:
    is_undefended = defences_of_row(attacker, row, rules, ignored) == 0
    return is_undefended & is_smaller(side_by_side(row.species), attacker, rules)
