"""Taking food, and the traits that a meal sets off."""

from sim.evolution.cards import Trait
from sim.evolution.defences import strength
from sim.evolution.rules import Rules
from sim.evolution.species import has, hunger, lacks, room
from sim.evolution.state import Player, Species, State
from sim.jit import Code, kernel
from sim.jit.lanes import as_set, side_by_side


class Source(Code):
    LAKE = 0
    BANK_PLANTS = 1
    BANK_MEAT = 2


@kernel
def take_meal(
    state: State, rules: Rules, owner: Player, place: int, amount: int, source: int
) -> None:
    """Feed a species, with its Foraging, then its Cooperation and so on to the right."""
    is_plants = source != Source.BANK_MEAT
    while place < owner.row.count and amount > 0:
        species = owner.row.species[place]
        if is_plants & has(species, Trait.CARNIVORE):
            return
        amount += (is_plants & has(species, Trait.FORAGING)) * rules.foraging_plants
        taken = take(state, rules, species, amount, source)
        note_appetite(rules, owner, place)
        if (taken == 0) | lacks(species, Trait.COOPERATION):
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


@kernel
def note_appetites(rules: Rules, player: Player) -> None:
    every, appetites = side_by_side(player.row.species), player.appetites
    appetites.hungry = as_set(hunger(every) > 0)
    appetites.with_room = as_set(room(every, rules) > 0)
    appetites.grazers = as_set(lacks(every, Trait.CARNIVORE))
    can_be_larger = strength(every, rules) > 1  # a shortcut: the others have no prey
    might_attack = has(every, Trait.CARNIVORE) & can_be_larger
    appetites.choosers = as_set(might_attack | has(every, Trait.INTELLIGENCE))
    appetites.scavengers = as_set(has(every, Trait.SCAVENGER))


@kernel
def note_appetite(rules: Rules, player: Player, place: int) -> None:
    """After a meal or a loss of population, which can only lessen it."""
    species = player.row.species[place]
    player.appetites.hungry &= ~((hunger(species) == 0) << place)
    player.appetites.with_room &= ~((room(species, rules) == 0) << place)
