"""Who may attack whom."""

from sim.evolution.cards import Trait
from sim.evolution.rules import Rules
from sim.evolution.species import has, hunger
from sim.evolution.state import Row, Species
from sim.jit import kernel


@kernel
def strength(attacker: Species, rules: Rules) -> int:
    if has(attacker, Trait.PACK_HUNTING):
        return attacker.size + attacker.population * rules.pack_hunting_size
    return attacker.size


@kernel
def can_attack(attacker: Species, row: Row, place: int, rules: Rules, ignored: int) -> bool:
    """Whether it is larger than the species at this place, and no defence stands."""
    if strength(attacker, rules) <= row.species[place].size:
        return False
    return defences(attacker, row, place, rules) & ~ignored == 0


@kernel
def defences(attacker: Species, row: Row, place: int, rules: Rules) -> int:
    """The set of traits that keep the species at this place safe from this attacker."""
    prey = row.species[place]
    has_larger_neighbour = place + 1 < row.count and row.species[place + 1].size > prey.size
    holding = (
        (hunger(prey) == 0) << Trait.BURROWING
        | (not has(attacker, Trait.CLIMBING)) << Trait.CLIMBING
        | (attacker.population <= prey.population) << Trait.DEFENSIVE_HERDING
        | (strength(attacker, rules) <= prey.size + rules.hard_shell_size) << Trait.HARD_SHELL
        | has_larger_neighbour << Trait.SYMBIOSIS
    )
    return holding & prey.traits | is_sheltered(row, place, attacker) << Trait.WARNING_CALL


@kernel
def is_sheltered(row: Row, place: int, attacker: Species) -> bool:
    if has(attacker, Trait.AMBUSH):
        return False
    return calls_warning(row, place - 1) or calls_warning(row, place + 1)


@kernel
def calls_warning(row: Row, place: int) -> bool:
    return 0 <= place < row.count and has(row.species[place], Trait.WARNING_CALL)
