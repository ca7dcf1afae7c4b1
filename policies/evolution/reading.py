"""What anyone at the table can read from a view."""

from typing import Annotated

from sim.evolution.attack import meat_of
from sim.evolution.cards import NO_CARD, food_of, trait_of
from sim.evolution.chain import Source
from sim.evolution.defences import prey_in
from sim.evolution.meals import amount_for
from sim.evolution.moves import Side, place_of, prey_place_of, prey_seat_of
from sim.evolution.rules import Rules
from sim.evolution.species import lacks, places_with, room
from sim.evolution.state import MAX_ROW, Row, Species
from sim.evolution.traits import Trait
from sim.evolution.view import View
from sim.game import MAX_SEATS
from sim.jit import (
    Array,
    Int32,
    Record,
    copy,
    first_members,
    kernel,
    members,
    only,
    record,
    without,
)


@record
class Hunters(Record):
    """The opponents' carnivores."""

    count: Int32
    species: Annotated[Array[Species], (MAX_SEATS - 1) * MAX_ROW]


@kernel
def list_hunters(view: View, hunters: Hunters) -> None:
    hunters.count = 0
    for seat in members(rivals_of(view)):
        for place in members(hunters_in(view.rows[seat])):
            copy(hunters.species[hunters.count], view.rows[seat].species[place])
            hunters.count += 1


@kernel
def grazers_in(row: Row) -> int:
    """The population of a row's herbivores."""
    population = 0
    for place in range(row.count):
        if lacks(row.species[place], Trait.CARNIVORE):
            population += row.species[place].population
    return population


@kernel
def hunters_in(row: Row) -> int:
    """The set of a row's carnivores."""
    return places_with(row, only(Trait.CARNIVORE))


@kernel
def species_at_end(row: Row, side: int) -> Species:
    """The species at one end of a row. That of an empty row is blank."""
    return row.species[0 if side == Side.LEFT else max(row.count - 1, 0)]


@kernel
def prey_of(view: View, attack: int) -> Species:
    return view.rows[prey_seat_of(attack)].species[prey_place_of(attack)]


@kernel
def traits_in_force(view: View, attack: int) -> int:
    """The prey's traits, but for those that the attacker's Intelligence ignores."""
    return without(prey_of(view, attack).traits, view.ignored.traits[place_of(attack)])


@kernel
def expected_lake(view: View, rules: Rules, own_card: int) -> float:
    """The lake once the food cards are up, if the others are average."""
    own = 0 if own_card == NO_CARD else food_of(own_card)
    return max(view.lake + own + (view.seats - 1) * rules.deck_food / rules.deck.count, 0.0)


@kernel
def largest_prey(view: View, rules: Rules, attacker: Species, ignored: int) -> int:
    """The meat of the largest opposing species that it can attack, or 0."""
    largest = 0
    for seat in members(rivals_of(view)):
        for place in members(prey_in(attacker, view.rows[seat], rules, ignored)):
            largest = max(largest, meat_of(view.rows[seat].species[place], rules))
    return largest


@kernel
def rivals_of(view: View) -> int:
    return without(first_members(view.seats), only(view.seat))


@kernel
def threatened_places(view: View, rules: Rules) -> int:
    """The set of its own species that an opposing carnivore could attack now."""
    threatened = 0
    for seat in members(rivals_of(view)):
        for place in members(hunters_in(view.rows[seat])):
            hunter = view.rows[seat].species[place]
            threatened |= prey_in(hunter, view.rows[view.seat], rules, 0)
    return threatened


@kernel
def traits_in_hand(view: View) -> int:
    traits = 0
    for index in range(view.hand.count):
        traits |= only(trait_of(view.hand.cards[index]))
    return traits


@kernel
def plants_taken(rules: Rules, row: Row, first: int, amount: int) -> int:
    """The plants that one meal takes, along the whole chain of Cooperation."""
    taken = 0
    for place in range(first, row.count):
        species = row.species[place]
        meal = min(amount_for(species, rules, amount, Source.LAKE), room(species, rules))
        taken += meal
        if meal == 0 or lacks(species, Trait.COOPERATION):
            break
        amount = rules.cooperation_food
    return taken
