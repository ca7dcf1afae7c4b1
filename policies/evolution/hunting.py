"""Who could eat whom, worked out once a decision for the learned player's features.

A set of rivals has a bit for each of the opponents' species.
"""

from typing import Annotated

from sim.evolution.defences import has_larger_neighbour, is_warned, size_in_attack, size_in_defence
from sim.evolution.fast.defences import defences, is_smaller
from sim.evolution.fast.rows import places_with
from sim.evolution.rules import Rules, own_trait
from sim.evolution.species import has, hunger
from sim.evolution.state import MAX_ROW, Row, Species
from sim.evolution.traits import TRAIT_NUMBERS, Trait
from sim.evolution.view import View
from sim.game import MAX_SEATS
from sim.jit import (
    Array,
    Int32,
    Int64,
    Record,
    clear,
    copy,
    count_members,
    kernel,
    members,
    record,
)
from sim.seats import seat_in_turn

LARGEST = 16  # a size or a population above it is told apart no further
MOST_RIVALS = (MAX_SEATS - 1) * MAX_ROW


@record
class Quarry(Record):
    """Sets of rivals."""

    within: Annotated[Array[Int64], LARGEST + 1]  # that this size in attack is enough for
    herding: Annotated[Array[Int64], LARGEST + 1]  # safe from this population
    at_least: Annotated[Array[Int64], 4]  # of this size, from 1
    safe: Int64
    warned: Int64
    climbing: Int64
    horned: Int64
    needing: Annotated[Array[Int64], TRAIT_NUMBERS]  # by the own trait that hides them


@record
class Hunters(Record):
    """The opponents' carnivores."""

    count: Int32
    strongest: Int32
    species: Annotated[Array[Species], MOST_RIVALS]


@record
class Peril(Record):
    """Of one of its own species."""

    threats: Int32  # carnivores that could attack it now
    stopping: Int32  # the traits of which each would stop them all
    needed: Int32  # the traits of which each alone stops one


@kernel
def list_hunters(view: View, rules: Rules, hunters: Hunters) -> None:
    hunters.count = hunters.strongest = 0
    for turn in range(1, view.seats):
        row = view.rows[seat_in_turn(view, view.seat, turn)]
        for place in members(places_with(row, 1 << Trait.CARNIVORE)):
            copy(hunters.species[hunters.count], row.species[place])
            hunters.count += 1
            hunters.strongest = max(hunters.strongest, size_in_attack(row.species[place], rules))


@kernel
def survey_quarry(view: View, rules: Rules, quarry: Quarry) -> None:
    clear(quarry)
    rival = 1
    for turn in range(1, view.seats):
        row = view.rows[seat_in_turn(view, view.seat, turn)]
        for place in range(row.count):
            note_rival(row, place, rules, rival, quarry)
            rival <<= 1
    for size in range(LARGEST):
        quarry.within[size + 1] |= quarry.within[size]
        quarry.herding[LARGEST - size - 1] |= quarry.herding[LARGEST - size]
    for size in range(3, 0, -1):
        quarry.at_least[size - 1] |= quarry.at_least[size]


@kernel
def note_rival(row: Row, place: int, rules: Rules, rival: int, quarry: Quarry) -> None:
    species = row.species[place]
    quarry.within[capped(size_in_defence(species, rules, 0) + rules.size_margin)] |= rival
    quarry.herding[capped(species.population)] |= rival * has(species, Trait.DEFENSIVE_HERDING)
    quarry.at_least[min(species.size, 4) - 1] |= rival
    is_safe = has(species, Trait.BURROWING) & (hunger(species) == 0)
    if has(species, Trait.SYMBIOSIS):
        is_safe |= has_larger_neighbour(row, place)
    quarry.safe |= rival * is_safe
    quarry.warned |= rival * is_warned(row, place)
    quarry.climbing |= rival * has(species, Trait.CLIMBING)
    quarry.horned |= rival * has(species, Trait.HORNS)
    for trait in members(species.traits & rules.with_attacker_needs):
        quarry.needing[trait] |= rival


@kernel
def capped(number: int) -> int:
    return max(min(number, LARGEST), 0)


@kernel
def prey_of(attacker: Species, rules: Rules, quarry: Quarry) -> int:
    """The rivals that it could attack, were it a carnivore."""
    barred = quarry.safe | quarry.herding[capped(attacker.population)]
    barred |= quarry.warned * (not has(attacker, Trait.AMBUSH))
    barred |= quarry.climbing * (not has(attacker, Trait.CLIMBING))
    for trait in members(rules.with_attacker_needs):
        barred |= quarry.needing[trait] * (
            not has(attacker, own_trait(rules, trait).attacker_needs)
        )
    return quarry.within[capped(size_in_attack(attacker, rules))] & ~barred


@kernel
def richness(prey: int, quarry: Quarry) -> int:
    """0 for no prey, 1 for only horned, and up to 13 by how many there are and how large."""
    harmless = prey & ~quarry.horned
    if harmless == 0:
        return int(prey != 0)
    largest = 0
    for size in range(1, 4):
        largest += harmless & quarry.at_least[size] != 0
    count = count_members(harmless)
    return 2 + largest + 4 * (int(count > 1) + int(count > 3))


@kernel
def assess_peril(row: Row, place: int, rules: Rules, hunters: Hunters, peril: Peril) -> None:
    species, armed = row.species[place], Species()
    copy(armed, species)
    armed.traits = (1 << TRAIT_NUMBERS) - 2 & ~rules.with_defence_size | species.traits
    warned, is_beside_larger = is_warned(row, place), has_larger_neighbour(row, place)
    peril.threats, peril.stopping, peril.needed = 0, armed.traits, 0
    for index in range(hunters.count):
        hunter = hunters.species[index]
        if not is_smaller(species, hunter, rules):
            continue
        standing = defences(hunter, species, is_beside_larger, warned, rules, 0)
        if standing == 0:
            peril.threats += 1
            peril.stopping &= defences(hunter, armed, is_beside_larger, warned, rules, 0)
        elif count_members(standing) == 1:
            peril.needed |= standing
