"""Taking food, and the traits that a meal sets off."""

from sim.evolution.cards import Trait
from sim.evolution.rules import Rules
from sim.evolution.species import has, hunger, room
from sim.evolution.state import Row, Species, State
from sim.jit import Code, kernel


class Source(Code):
    LAKE = 0
    BANK_PLANTS = 1
    BANK_MEAT = 2


@kernel
def take_meal(state: State, rules: Rules, row: Row, place: int, amount: int, source: int) -> None:
    """Feed a species, then its Foraging, then its Cooperation and so on to the right."""
    is_plants = source != Source.BANK_MEAT
    while place < row.count:
        species = row.species[place]
        if is_plants and has(species, Trait.CARNIVORE):
            return
        if take(state, rules, species, amount, source) == 0:
            return
        if is_plants and has(species, Trait.FORAGING):
            take(state, rules, species, rules.foraging_plants, source)
        if not has(species, Trait.COOPERATION):
            return
        place, amount = place + 1, rules.cooperation_food


@kernel
def take(state: State, rules: Rules, species: Species, amount: int, source: int) -> int:
    """Take as much as there is room for. What hunger does not need is stored as fat."""
    taken = min(amount, room(species, rules))
    if source == Source.LAKE:
        taken = min(taken, state.lake)
        state.lake -= taken
    eaten = min(taken, hunger(species))
    species.food += eaten
    species.fat += taken - eaten
    return taken
