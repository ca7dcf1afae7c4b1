"""What anyone at the table can read from a view."""

from typing import Any

from sim.evolution.attack import meat_of
from sim.evolution.cards import NO_CARD, food_of, trait_of
from sim.evolution.fast.defences import is_within_reach, open_to_attack, strength, wards_at
from sim.evolution.fast.rows import places_with
from sim.evolution.rules import Rules
from sim.evolution.species import has, lacks, room
from sim.evolution.state import Row, Species
from sim.evolution.traits import Trait
from sim.evolution.view import View
from sim.jit import kernel, members
from sim.jit.lanes import (
    Lanes,
    as_set,
    first_lanes,
    greater,
    highest,
    lane_numbers,
    load_lanes,
    side_by_side,
    strides,
    summed,
    united,
    where,
)


@kernel
def grazers_in(row: Row) -> int:
    """The population of a row's herbivores."""
    every = side_by_side(row.species)
    return summed(every.population * lacks(every, Trait.CARNIVORE))


@kernel
def expected_lake(view: View, rules: Rules, own_card: int) -> float:
    """The lake once the food cards are up, if the others are average."""
    own = 0 if own_card == NO_CARD else food_of(own_card)
    return max(view.lake + own + (view.seats - 1) * rules.deck_food / rules.deck.count, 0.0)


@kernel
def largest_prey(view: View, rules: Rules, attacker: Species, ignored: int) -> int:
    """The meat of the largest opposing species that it can attack, or 0."""
    largest = lane_numbers() * 0
    for seat in members(rivals_of(view)):
        is_prey = open_to_attack(attacker, view.rows[seat], rules, ignored)
        largest = greater(largest, meat_of(side_by_side(view.rows[seat].species), rules) * is_prey)
    return int(highest(largest))


@kernel
def largest_prey_of_each(view: View, rules: Rules, attackers: Any) -> Lanes:
    """The same for sixteen species side by side."""
    largest, reach = lane_numbers() * 0, strength(attackers, rules)
    for seat in members(rivals_of(view)):
        row = view.rows[seat]
        for place in range(row.count):
            is_unwarded = wards_at(attackers, row, place, rules) == 0
            is_prey = is_unwarded & is_within_reach(row.species[place], reach, rules, 0)
            largest = greater(largest, meat_of(row.species[place], rules) * is_prey)
    return largest


@kernel
def rivals_of(view: View) -> int:
    return (1 << view.seats) - 1 & ~(1 << view.seat)


@kernel
def threatened_places(view: View, rules: Rules) -> int:
    """The set of its own species that an opposing carnivore could attack now."""
    threatened = 0
    for seat in members(rivals_of(view)):
        for place in members(places_with(view.rows[seat], 1 << Trait.CARNIVORE)):
            hunter = view.rows[seat].species[place]
            threatened |= as_set(open_to_attack(hunter, view.rows[view.seat], rules, 0))
    return threatened


@kernel
def traits_in_hand(view: View) -> int:
    traits = 0
    for start in strides(view.hand.count):
        held = 1 << trait_of(load_lanes(view.hand.cards, start))
        traits |= united(where(first_lanes(view.hand.count - start), held, 0))
    return traits


@kernel
def plants_taken(rules: Rules, row: Row, place: int, amount: int) -> int:
    """By one meal, along the whole chain of Cooperation."""
    taken = 0
    while amount > 0 and place < row.count and not has(row.species[place], Trait.CARNIVORE):
        species = row.species[place]
        meal = min(
            amount + rules.foraging_plants * has(species, Trait.FORAGING), room(species, rules)
        )
        taken += meal
        place += 1
        amount = rules.cooperation_food * (meal > 0 and has(species, Trait.COOPERATION))
    return taken
