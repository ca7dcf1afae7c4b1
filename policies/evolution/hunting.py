"""Who could eat whom, as the learned player's features put it."""

from typing import Annotated, TypeAlias

from policies.evolution.reading import Hunters, rivals_of
from sim.evolution.defences import defences, is_possible_prey, prey_in
from sim.evolution.rules import Rules
from sim.evolution.species import lacks
from sim.evolution.state import MAX_ROW, Row, Species
from sim.evolution.traits import NO_TRAIT, TRAIT_NUMBERS, Trait
from sim.evolution.view import View
from sim.game import MAX_SEATS
from sim.jit import (
    Array,
    Bool,
    Int32,
    Record,
    count_members,
    first_members,
    kernel,
    members,
    only,
    outlined,
    record,
    without,
)

EVERY_TRAIT = without(first_members(TRAIT_NUMBERS), only(NO_TRAIT))
Column: TypeAlias = Annotated[Array[Int32], MAX_SEATS * MAX_ROW]


@record
class Threats(Record):
    """What threatens one of its own species."""

    count: Int32  # carnivores that could attack it now
    stopping: Int32  # the traits of which each would stop them all
    needed: Int32  # the traits of which each alone stops one


@record
class Memo(Record):
    """The opponents' species, field by field. Only the twin of `rate_prey` fills or reads it."""

    is_filled: Bool
    count: Int32
    size: Column
    population: Column
    food: Column
    traits: Column
    is_beside_larger: Column
    is_warned: Column


@outlined
def rate_prey(view: View, rules: Rules, attacker: Species, memo: Memo) -> int:
    """Its prey as a number: 0 for none, 1 for only horned, and up to 13 by count and size."""
    has_prey, count, largest = False, 0, 0
    for seat in members(rivals_of(view)):
        for place in members(prey_in(attacker, view.rows[seat], rules, 0)):
            prey, has_prey = view.rows[seat].species[place], True
            if lacks(prey, Trait.HORNS):
                count, largest = count + 1, max(largest, prey.size)
    return prey_rating(has_prey, count, largest)


@kernel
def prey_rating(has_prey: bool, hornless: int, largest: int) -> int:
    if hornless == 0:
        return 1 if has_prey else 0
    return 1 + min(largest, 4) + 4 * min(hornless // 2, 2)


@kernel
def assess_threats(row: Row, place: int, rules: Rules, hunters: Hunters, threats: Threats) -> None:
    species = row.species[place]
    traits = species.traits
    armed = traits | without(EVERY_TRAIT, rules.with_defence_size)
    threats.count, threats.stopping, threats.needed = 0, armed, 0
    for index in range(hunters.count):
        hunter = hunters.species[index]
        if not is_possible_prey(species, hunter, rules):
            continue
        standing = defences(hunter, row, place, rules, 0)
        if standing == 0:
            threats.count += 1
            species.traits = armed  # only to ask which traits would stop this one
            threats.stopping &= defences(hunter, row, place, rules, 0)
            species.traits = traits
        elif count_members(standing) == 1:
            threats.needed |= standing
