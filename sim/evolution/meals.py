"""Taking food, and all that a meal sets off."""

from sim.evolution.chain import Chain, Fight, Happening, Link, Source, add_link
from sim.evolution.effects import do_next_effect
from sim.evolution.extinction import NOWHERE, neighbour
from sim.evolution.rules import Rules, When
from sim.evolution.species import has, hunger, room
from sim.evolution.state import Species, State
from sim.evolution.told import Told
from sim.evolution.traits import Trait
from sim.jit import copy, kernel, outlined, tell
from sim.seats import seat_in_turn


@outlined
def take_meal(state: State, rules: Rules, seat: int, place: int, amount: int, source: int) -> None:
    chain = Chain()
    add_link(chain, Happening.MEAL, seat, place, source, amount)
    follow(state, rules, chain, Fight())


@kernel
def eat(state: State, rules: Rules, species: Species, amount: int, source: int) -> bool:
    """Whether it took anything. What hunger does not need is stored as fat."""
    taken = min(amount_for(species, rules, amount, source), room(species, rules))
    if source == Source.LAKE:
        taken = min(taken, state.lake)
        state.lake -= taken
    eaten = min(taken, hunger(species))
    species.food += eaten
    species.fat += taken - eaten
    tell(Told.ATE, species, eaten, taken - eaten, source)
    return taken > 0


@kernel
def amount_for(species: Species, rules: Rules, amount: int, source: int) -> int:
    if amount == 0 or source == Source.BANK_MEAT:
        return amount
    if has(species, Trait.CARNIVORE):
        return 0
    return amount + rules.foraging_plants if has(species, Trait.FORAGING) else amount


@kernel
def serve(state: State, rules: Rules, chain: Chain, meal: Link) -> None:
    """Own traits act on a meal before Cooperation does, and `grazes` before `full`."""
    seat, place, source = meal.seat, meal.place, meal.kind
    species = state.players[seat].row.species[place]
    was_hungry = hunger(species) > 0
    tell(Told.SERVED, chain.count)
    if not eat(state, rules, species, meal.number, source):
        return
    if has(species, Trait.COOPERATION):
        add_link(chain, Happening.COOPERATION, seat, place, source, rules.cooperation_food)
    if was_hungry and hunger(species) == 0:
        add_link(chain, Happening.MOMENT, seat, place, When.FULL, 0)
    if source == Source.LAKE:
        add_link(chain, Happening.MOMENT, seat, place, When.GRAZES, 0)


@kernel
def cooperate(state: State, chain: Chain, share: Link) -> None:
    right = neighbour(state.players[share.seat].row, share.place, 1)
    if right != NOWHERE:
        tell(Told.OWED, Trait.COOPERATION, chain.count)
        add_link(chain, Happening.MEAL, share.seat, right, share.kind, share.number)


@outlined
def set_off(state: State, rules: Rules, seat: int, place: int, when: int, fight: Fight) -> None:
    """Let a species' own traits act at this moment."""
    chain = Chain()
    add_link(chain, Happening.MOMENT, seat, place, when, 0)
    follow(state, rules, chain, fight)


@outlined
def set_off_everywhere(state: State, rules: Rules, first: int, when: int, fight: Fight) -> None:
    """In turn from this seat, each row from the left."""
    for turn in range(state.seats):
        seat = seat_in_turn(state, first, turn)
        for place in range(state.players[seat].row.count):
            if state.players[seat].row.species[place].traits & rules.acting[when]:
                set_off(state, rules, seat, place, when, fight)


@outlined
def follow(state: State, rules: Rules, chain: Chain, fight: Fight) -> None:
    link = Link()
    while chain.count > 0:
        chain.count -= 1
        copy(link, chain.links[chain.count])
        if link.happening == Happening.MEAL:
            serve(state, rules, chain, link)
        elif link.happening == Happening.COOPERATION:
            cooperate(state, chain, link)
        else:
            do_next_effect(state, rules, chain, link, fight)
