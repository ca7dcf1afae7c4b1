"""An attack, step by step, and extinction."""

from sim.evolution.cards import NO_CARD, Trait, add_to_hand, push
from sim.evolution.deal import draw, seat_in_turn
from sim.evolution.meals import Source, take_meal
from sim.evolution.rules import Rules
from sim.evolution.species import has, remove_species
from sim.evolution.state import Event, Player, Species, State
from sim.jit import kernel


@kernel
def attack(state: State, rules: Rules, place: int, prey_seat: int, prey_place: int) -> None:
    hunter, victim = state.players[state.to_move], state.players[prey_seat]
    attacker, prey = hunter.row.species[place], victim.row.species[prey_place]
    meat = prey.size
    state.tally.events[Event.ATTACKS] += 1

    lose_population(victim, prey, 1)
    if has(prey, Trait.HORNS) and not state.ignored.traits[place] >> Trait.HORNS & 1:
        lose_population(hunter, attacker, rules.horns_damage)

    if prey.population == 0:
        go_extinct(state, rules, victim, prey_place, Event.EXTINCTIONS_BY_ATTACK)
        if prey_seat == state.to_move and prey_place < place:
            place -= 1  # the row has closed up
    if hunter.row.species[place].population == 0:
        go_extinct(state, rules, hunter, place, Event.EXTINCTIONS_BY_ATTACK)
    else:
        take_meal(state, rules, hunter.row, place, meat, Source.BANK_MEAT)
    feed_scavengers(state, rules)


@kernel
def lose_population(owner: Player, species: Species, loss: int) -> None:
    species.population = max(species.population - loss, 0)
    if species.food > species.population:
        owner.bag += species.food - species.population
        species.food = species.population


@kernel
def feed_scavengers(state: State, rules: Rules) -> None:
    for turn in range(state.seats):
        row = state.players[seat_in_turn(state, state.to_move, turn)].row
        for place in range(row.count):
            if has(row.species[place], Trait.SCAVENGER):
                take_meal(state, rules, row, place, rules.scavenger_meat, Source.BANK_MEAT)


@kernel
def go_extinct(state: State, rules: Rules, owner: Player, place: int, cause: int) -> None:
    species = owner.row.species[place]
    owner.bag += species.food + species.fat
    traits = species.card_count
    for index in range(traits):
        push(state.discards, species.cards[index])
    remove_species(owner.row, place)
    for _ in range(traits):
        card = draw(state, rules)
        if card != NO_CARD:
            add_to_hand(owner.hand, card)
    state.tally.events[cause] += 1
