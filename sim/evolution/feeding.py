"""From the turning up of the traits to the end of the round."""

from sim.evolution.attack import attack, go_extinct
from sim.evolution.cards import NO_CARD, NO_TRAIT, Trait, food_of, push, take_from_hand
from sim.evolution.defences import defences_of_row, is_smaller
from sim.evolution.meals import Source, note_appetites, take_meal
from sim.evolution.moves import (
    Kind,
    card_of,
    kind_of,
    make_attack,
    make_move,
    offer_with_each_card,
    other_trait_of,
    place_of,
    prey_place_of,
    prey_seat_of,
)
from sim.evolution.rules import Rules
from sim.evolution.species import has, hunger, places_with
from sim.evolution.state import MAX_ROW, TALLIED_ROUNDS, Event, Phase, Player, State
from sim.jit import clear, kernel, members, outlined
from sim.jit.lanes import (
    LANES,
    Flags,
    as_flags,
    as_set,
    first_lanes,
    lane_numbers,
    side_by_side,
    summed,
    united,
    where,
)
from sim.moves import Moves, offer_if, offer_where
from sim.seats import seat_after, seat_in_turn

ACTS_BEFORE_FEEDING = 1 << Trait.FERTILE | 1 << Trait.FAT_TISSUE | 1 << Trait.LONG_NECK


@outlined
def begin_feeding(state: State, rules: Rules) -> None:
    for turn in range(state.seats):
        player = state.players[seat_in_turn(state, state.first, turn)]
        for place in members(places_with(player.row, ACTS_BEFORE_FEEDING)):
            act_before_feeding(state, rules, player, place)
    for seat in range(state.seats):
        player = state.players[seat]
        note_appetites(rules, player)
        for place in range(MAX_ROW):
            player.row.species[place].face_down = 0
        if player.food_card != NO_CARD:
            state.lake += food_of(player.food_card)
            push(state.discards, player.food_card)
            player.food_card = NO_CARD
    state.lake = max(state.lake, 0)
    if state.round <= TALLIED_ROUNDS:
        state.tally.lake[state.round - 1] = state.lake
    state.phase = Phase.FEED
    state.passes = 0


@kernel
def act_before_feeding(state: State, rules: Rules, owner: Player, place: int) -> None:
    species = owner.row.species[place]
    young = (has(species, Trait.FERTILE) & (state.lake > 0)) * rules.fertile_population
    species.population = min(species.population + young, rules.max_population)
    moved = min(species.fat, hunger(species))  # only Fat Tissue holds any
    species.fat -= moved
    species.food += moved
    if has(species, Trait.LONG_NECK):
        take_meal(state, rules, owner, place, rules.long_neck_plants, Source.BANK_PLANTS)


@kernel
def list_feedings(state: State, rules: Rules, moves: Moves) -> None:
    appetites = state.players[state.to_move].appetites
    can_graze = where(state.lake > 0, appetites.with_room & appetites.grazers, 0)
    offer_where(moves, as_flags(can_graze), make_move(Kind.GRAZE, lane_numbers(), NO_CARD, 0))
    must_feed = can_graze & appetites.hungry != 0
    for place in members(appetites.with_room & appetites.choosers):
        must_feed |= list_hunting_and_thinking(state, rules, place, moves)
    offer_if(moves, (moves.count > 0) & (not must_feed), make_move(Kind.PASS, 0, NO_CARD, 0))


@outlined
def list_hunting_and_thinking(state: State, rules: Rules, place: int, moves: Moves) -> bool:
    """For a species with room. Returns whether it is hungry and can attack."""
    player, listed = state.players[state.to_move], moves.count
    species = player.row.species[place]
    if has(species, Trait.CARNIVORE):
        list_attacks(state, rules, place, moves)
    must_attack = (hunger(species) > 0) & (moves.count > listed)
    if has(species, Trait.INTELLIGENCE) & (player.hand.count > 0):
        is_hunter = has(species, Trait.CARNIVORE)
        for trait in members(in_the_way(state, rules, place) if is_hunter else 1 << NO_TRAIT):
            thought = make_move(Kind.INTELLIGENCE, place, NO_CARD, trait)
            offer_with_each_card(moves, player.hand, thought)
    return must_attack


@kernel
def list_attacks(state: State, rules: Rules, place: int, moves: Moves) -> None:
    attacker, ignored = state.players[state.to_move].row.species[place], state.ignored.traits[place]
    for seat in range(state.seats):
        is_open = defences_of_row(attacker, state.players[seat].row, rules) & ~ignored == 0
        is_prey = smaller_species(state, rules, place, seat)
        offer_where(moves, is_prey & is_open, make_attack(place, seat, lane_numbers()))


@kernel
def in_the_way(state: State, rules: Rules, place: int) -> int:
    """The set of traits that a carnivore's Intelligence could ignore."""
    attacker, traits = state.players[state.to_move].row.species[place], 0
    for seat in range(state.seats):
        row = state.players[seat].row
        horns = side_by_side(row.species).traits & 1 << Trait.HORNS
        standing = defences_of_row(attacker, row, rules) | horns
        traits |= united(where(smaller_species(state, rules, place, seat), standing, 0))
    return traits & ~state.ignored.traits[place]


@kernel
def smaller_species(state: State, rules: Rules, place: int, seat: int) -> Flags:
    """Those of a seat that the mover's carnivore is large enough to attack."""
    attacker = state.players[state.to_move].row.species[place]
    is_itself = lane_numbers() == where(seat == state.to_move, place, LANES)
    return is_smaller(side_by_side(state.players[seat].row.species), attacker, rules) & ~is_itself


@kernel
def feed(state: State, rules: Rules, move: int) -> None:
    """Graze or attack, which ends the turn."""
    if kind_of(move) == Kind.GRAZE:
        take_meal(state, rules, state.players[state.to_move], place_of(move), 1, Source.LAKE)
    else:
        attack(state, rules, place_of(move), prey_seat_of(move), prey_place_of(move))
    state.passes = 0
    end_feeding_turn(state)


@kernel
def use_intelligence(state: State, rules: Rules, move: int) -> None:
    """It does not use up the turn."""
    player, place = state.players[state.to_move], place_of(move)
    take_from_hand(player.hand, card_of(move))
    push(state.discards, card_of(move))
    if other_trait_of(move) == NO_TRAIT:
        take_meal(state, rules, player, place, rules.intelligence_plants, Source.BANK_PLANTS)
    else:
        state.ignored.traits[place] |= 1 << other_trait_of(move)
    state.passes = 0
    state.tally.events[Event.USES_OF_INTELLIGENCE] += 1


@kernel
def pass_feeding(state: State, rules: Rules) -> None:
    state.passes += 1
    end_feeding_turn(state)
    if state.passes == state.seats:
        end_round(state, rules)


@kernel
def end_feeding_turn(state: State) -> None:
    clear(state.ignored)
    state.to_move = seat_after(state, state.to_move)


@outlined
def end_round(state: State, rules: Rules) -> None:
    for turn in range(state.seats):
        player = state.players[seat_in_turn(state, state.first, turn)]
        every = side_by_side(player.row.species)
        state.tally.events[Event.POPULATION_STARVED] += summed(hunger(every))
        player.bag += summed(every.food)
        starved = as_set((every.food == 0) & first_lanes(player.row.count))
        for place in range(MAX_ROW):
            species = player.row.species[place]
            species.population, species.food = species.food, 0
        for gone, place in enumerate(members(starved)):  # the row closes up each time
            go_extinct(state, rules, player, place - gone, Event.EXTINCTIONS_BY_HUNGER)
    state.passes = 0
    if state.last_round:
        state.phase = Phase.OVER
        return
    state.last_round, state.next_round_is_last = state.next_round_is_last, False
    state.first = seat_after(state, state.first)
    state.round += 1
    state.phase = Phase.DEAL
