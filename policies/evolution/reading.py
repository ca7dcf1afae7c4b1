"""What anyone at the table can read from a view."""

from sim.evolution.cards import NO_CARD, Trait, food_of
from sim.evolution.defences import can_attack
from sim.evolution.rules import Rules
from sim.evolution.species import has
from sim.evolution.state import Row, Species
from sim.evolution.view import View
from sim.jit import kernel


@kernel
def grazers_in(row: Row) -> int:
    """The population of a row's herbivores."""
    total = 0
    for place in range(row.count):
        total += row.species[place].population * (not has(row.species[place], Trait.CARNIVORE))
    return total


@kernel
def expected_lake(view: View, rules: Rules, own_card: int) -> float:
    """The lake once the food cards are up, if the others are average."""
    own = 0 if own_card == NO_CARD else food_of(own_card)
    return max(view.lake + own + (view.seats - 1) * rules.deck_food / rules.deck.count, 0.0)


@kernel
def largest_prey(view: View, rules: Rules, attacker: Species, ignored: int) -> int:
    """The size of the largest opposing species that it can attack, or 0."""
    largest = 0
    for seat in range(view.seats):
        if seat == view.seat:
            continue
        row = view.rows[seat]
        for place in range(row.count):
            size = row.species[place].size
            if size > largest and can_attack(attacker, row, place, rules, ignored):
                largest = size
    return largest


@kernel
def is_threatened(view: View, rules: Rules, place: int) -> bool:
    """Whether an opposing carnivore could attack one of its own species now."""
    for seat in range(view.seats):
        if seat == view.seat:
            continue
        for other in range(view.rows[seat].count):
            hunter = view.rows[seat].species[other]
            if has(hunter, Trait.CARNIVORE) and can_attack(
                hunter, view.rows[view.seat], place, rules, 0
            ):
                return True
    return False
