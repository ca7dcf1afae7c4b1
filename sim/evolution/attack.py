"""An attack, step by step, and extinction."""

from sim.evolution.cards import Trait, sort_hand
from sim.evolution.deal import draw
from sim.evolution.meals import Source, note_appetite, note_appetites, take_meal
from sim.evolution.rules import Rules
from sim.evolution.species import has, remove_species
from sim.evolution.state import MAX_TRAITS, Event, Player, State
from sim.jit import kernel, members, outlined
from sim.seats import seat_in_turn


@outlined
def attack(state: State, rules: Rules, place: int, prey_seat: int, prey_place: int) -> None:
    hunter, victim = state.players[state.to_move], state.players[prey_seat]
    prey = victim.row.species[prey_place]
    meat = prey.size
    state.tally.events[Event.ATTACKS] += 1

    lose_population(rules, victim, prey_place, 1)
    if has(prey, Trait.HORNS) and not state.ignored.traits[place] >> Trait.HORNS & 1:
        lose_population(rules, hunter, place, rules.horns_damage)

    if prey.population == 0:
        go_extinct(state, rules, victim, prey_place, Event.EXTINCTIONS_BY_ATTACK)
        note_appetites(rules, victim)
        if prey_seat == state.to_move and prey_place < place:
            place -= 1  # the row has closed up
    if hunter.row.species[place].population == 0:
        go_extinct(state, rules, hunter, place, Event.EXTINCTIONS_BY_ATTACK)
        note_appetites(rules, hunter)
    else:
        take_meal(state, rules, hunter, place, meat, Source.BANK_MEAT)
    feed_scavengers(state, rules)


@kernel
def lose_population(rules: Rules, owner: Player, place: int, loss: int) -> None:
    species = owner.row.species[place]
    species.population = max(species.population - loss, 0)
    surplus = max(species.food - species.population, 0)
    owner.bag += surplus
    species.food -= surplus
    note_appetite(rules, owner, place)


@kernel
def feed_scavengers(state: State, rules: Rules) -> None:
    for turn in range(state.seats):
        owner = state.players[seat_in_turn(state, state.to_move, turn)]
        for place in members(owner.appetites.scavengers & owner.appetites.with_room):
            take_meal(state, rules, owner, place, rules.scavenger_meat, Source.BANK_MEAT)


@kernel
def go_extinct(state: State, rules: Rules, owner: Player, place: int, cause: int) -> None:
    species = owner.row.species[place]
    owner.bag += species.food + species.fat
    traits = species.card_count
    for index in range(MAX_TRAITS):  # the empty places land beyond the pile's count
        state.discards.cards[state.discards.count + index] = species.cards[index]
    state.discards.count += traits
    remove_species(owner.row, place)
    draw(state, rules, owner.hand, traits)
    sort_hand(owner.hand)
    state.tally.events[cause] += 1
