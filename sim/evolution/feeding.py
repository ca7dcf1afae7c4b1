"""From the turning up of the traits to the end of the round."""

from sim.evolution.attack import attack, go_extinct
from sim.evolution.cards import NO_CARD, NO_TRAIT, Cards, Trait, food_of, is_repeat, push, remove
from sim.evolution.deal import seat_after, seat_in_turn
from sim.evolution.defences import defences, strength
from sim.evolution.meals import Source, take_meal
from sim.evolution.moves import (
    Kind,
    card_of,
    kind_of,
    make_attack,
    make_move,
    other_trait_of,
    place_of,
    prey_place_of,
    prey_seat_of,
)
from sim.evolution.rules import Rules
from sim.evolution.species import has, hunger, room
from sim.evolution.state import TALLIED_ROUNDS, Event, Phase, Row, State
from sim.jit import clear, kernel, members
from sim.moves import Moves, offer, offer_if

HUNTS_OR_THINKS = 1 << Trait.CARNIVORE | 1 << Trait.INTELLIGENCE


@kernel
def begin_feeding(state: State, rules: Rules) -> None:
    for turn in range(state.seats):
        row = state.players[seat_in_turn(state, state.first, turn)].row
        for place in range(row.count):
            act_before_feeding(state, rules, row, place)
    for seat in range(state.seats):
        player = state.players[seat]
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
def act_before_feeding(state: State, rules: Rules, row: Row, place: int) -> None:
    species = row.species[place]
    species.face_down = 0
    if has(species, Trait.FERTILE) and state.lake > 0:
        grown = species.population + rules.fertile_population
        species.population = min(grown, rules.max_population)
    if has(species, Trait.FAT_TISSUE):
        moved = min(species.fat, hunger(species))
        species.fat -= moved
        species.food += moved
    if has(species, Trait.LONG_NECK):
        take_meal(state, rules, row, place, rules.long_neck_plants, Source.BANK_PLANTS)


@kernel
def list_feedings(state: State, rules: Rules, moves: Moves) -> None:
    row = state.players[state.to_move].row
    must_feed, with_more_choices = False, 0
    for place in range(row.count):
        species = row.species[place]
        has_room = room(species, rules) > 0
        can_graze = has_room & (state.lake > 0) & (not has(species, Trait.CARNIVORE))
        offer_if(moves, can_graze, make_move(Kind.GRAZE, place, NO_CARD, 0))
        must_feed |= can_graze & (hunger(species) > 0)
        with_more_choices |= (has_room & (species.traits & HUNTS_OR_THINKS != 0)) << place
    for place in members(with_more_choices):
        must_feed |= list_hunting_and_thinking(state, rules, place, moves)
    offer_if(moves, (moves.count > 0) & (not must_feed), make_move(Kind.PASS, 0, NO_CARD, 0))


@kernel
def list_hunting_and_thinking(state: State, rules: Rules, place: int, moves: Moves) -> bool:
    """For a species with room. Returns whether it is hungry and can attack."""
    player, listed = state.players[state.to_move], moves.count
    species, worth_ignoring = player.row.species[place], 1 << NO_TRAIT
    if has(species, Trait.CARNIVORE):
        worth_ignoring = list_attacks(state, rules, place, moves)
    must_attack = hunger(species) > 0 and moves.count > listed
    if has(species, Trait.INTELLIGENCE):
        for trait in members(worth_ignoring):
            list_intelligence(player.hand, place, trait, moves)
    return must_attack


@kernel
def list_attacks(state: State, rules: Rules, place: int, moves: Moves) -> int:
    """Offer a carnivore's attacks, and return the traits that Intelligence could ignore."""
    attacker, ignored = state.players[state.to_move].row.species[place], state.ignored.traits[place]
    in_the_way = 0
    for seat in range(state.seats):
        row = state.players[seat].row
        for prey_place in range(row.count):
            prey = row.species[prey_place]
            is_itself = seat == state.to_move and prey_place == place
            if is_itself or strength(attacker, rules) <= prey.size:
                continue
            standing = defences(attacker, row, prey_place, rules) & ~ignored
            if standing == 0:
                offer(moves, make_attack(place, seat, prey_place))
            in_the_way |= standing | prey.traits & 1 << Trait.HORNS
    return in_the_way & ~ignored


@kernel
def list_intelligence(hand: Cards, place: int, ignored: int, moves: Moves) -> None:
    for index in range(hand.count):
        if not is_repeat(hand, index):
            offer(moves, make_move(Kind.INTELLIGENCE, place, hand.cards[index], ignored))


@kernel
def feed(state: State, rules: Rules, move: int) -> None:
    """Graze or attack, which ends the turn."""
    if kind_of(move) == Kind.GRAZE:
        take_meal(state, rules, state.players[state.to_move].row, place_of(move), 1, Source.LAKE)
    else:
        attack(state, rules, place_of(move), prey_seat_of(move), prey_place_of(move))
    state.passes = 0
    end_feeding_turn(state)


@kernel
def use_intelligence(state: State, rules: Rules, move: int) -> None:
    """It does not use up the turn."""
    player, place = state.players[state.to_move], place_of(move)
    remove(player.hand, card_of(move))
    push(state.discards, card_of(move))
    if other_trait_of(move) == NO_TRAIT:
        take_meal(state, rules, player.row, place, rules.intelligence_plants, Source.BANK_PLANTS)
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


@kernel
def end_round(state: State, rules: Rules) -> None:
    for turn in range(state.seats):
        player = state.players[seat_in_turn(state, state.first, turn)]
        place = 0
        while place < player.row.count:
            species = player.row.species[place]
            state.tally.events[Event.POPULATION_STARVED] += hunger(species)
            species.population = species.food
            player.bag += species.food
            species.food = 0
            if species.population == 0:
                go_extinct(state, rules, player, place, Event.EXTINCTIONS_BY_HUNGER)
            else:
                place += 1
    state.passes = 0
    if state.last_round:
        state.phase = Phase.OVER
        return
    state.last_round, state.next_round_is_last = state.next_round_is_last, False
    state.first = seat_after(state, state.first)
    state.round += 1
    state.phase = Phase.DEAL
